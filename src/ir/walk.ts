import {
  address,
  binary,
  builtinCall,
  call,
  construct,
  dereference,
  type Expression,
  index,
  load,
  member,
  type Operation,
  operation,
  swizzle,
  unary,
} from "./expressions.ts";
import type { Declaration, Global } from "./module.ts";
import type { Block, Loop, Statement } from "./statements.ts";

/** Visits the direct operands of an expression, in the order of their evaluation. */
export function forEachOperand(expression: Expression, visit: (operand: Expression) => void): void {
  switch (expression.kind) {
    case "constant":
    case "name":
      return;
    case "binary":
      visit(expression.left);
      return visit(expression.right);
    case "index":
      visit(expression.operand);
      return visit(expression.selector);
    case "construct":
    case "call":
    case "builtin":
      for (let i = 0; i < expression.args.length; i++) visit(expression.args[i]);
      return;
    default:
      return visit(expression.operand);
  }
}

/** The expression with each direct operand replaced, in the order of evaluation; itself if none changes. */
export function mapOperands(expression: Expression, replace: (operand: Expression) => Expression): Expression {
  const mapped = rebuild(expression, replace);
  mapped.precision = expression.precision;
  return mapped;
}

function rebuild(node: Expression, replace: (operand: Expression) => Expression): Expression {
  switch (node.kind) {
    case "constant":
    case "name":
      return node;
    case "binary": {
      const left = replace(node.left);
      const right = replace(node.right);
      return left === node.left && right === node.right ? node : binary(node, node.type, node.operator, left, right);
    }
    case "index": {
      const operand = replace(node.operand);
      const selector = replace(node.selector);
      return operand === node.operand && selector === node.selector ? node : index(node, operand, selector);
    }
    case "construct":
    case "call":
    case "builtin": {
      const args = mapList(node.args, replace);
      if (args === node.args) return node;
      if (node.kind === "construct") return construct(node, node.type, args);
      return node.kind === "call" ? call(node, node.callee, args) : builtinCall(node, node.type, node.callee, args);
    }
  }
  const operand = replace(node.operand);
  if (operand === node.operand) return node;
  switch (node.kind) {
    case "load":
      return load(operand);
    case "address":
      return address(node, operand);
    case "dereference":
      return dereference(node, operand);
    case "unary":
      return unary(node, node.operator, operand);
    case "member":
      return member(node, operand, node.selector);
    case "swizzle":
      return swizzle(node, operand, node.selector);
    default:
      return operation(node.kind, node, node.type, operand);
  }
}

/** Like `map`, but gives back the same list if no item changes. */
export function mapList<Item>(items: readonly Item[], replace: (item: Item) => Item): readonly Item[] {
  let mapped: Item[] | undefined;
  for (let i = 0; i < items.length; i++) {
    const item = replace(items[i]);
    if (item !== items[i]) (mapped ??= items.slice())[i] = item;
  }
  return mapped ?? items;
}

/** Visits every statement in a block at any depth, each before those inside it. */
export function forEachStatement(block: Block, visit: (statement: Statement) => void): void {
  for (let i = 0; i < block.length; i++) {
    const statement = block[i];
    visit(statement);
    switch (statement.kind) {
      case "scope":
        forEachStatement(statement.body, visit);
        break;
      case "if":
        forEachStatement(statement.accept, visit);
        forEachStatement(statement.reject, visit);
        break;
      case "switch":
        for (const { body } of statement.cases) forEachStatement(body, visit);
        break;
      case "loop":
        if (statement.initializer !== undefined) visit(statement.initializer);
        forEachStatement(statement.body, visit);
        forEachStatement(statement.continuing, visit);
    }
  }
}

/** Visits the outermost expressions that belong to this statement itself. */
export function forEachExpression(statement: Statement, visit: (expression: Expression) => void): void {
  switch (statement.kind) {
    case "declare":
      return statement.declaration.initializer && visit(statement.declaration.initializer);
    case "assign":
      visit(statement.target);
      return visit(statement.value);
    case "evaluate":
      return visit(statement.expression);
    case "if":
      return visit(statement.condition);
    case "switch":
      return visit(statement.selector);
    case "loop":
      if (statement.condition !== undefined) visit(statement.condition);
      return statement.breakIf && visit(statement.breakIf);
    case "return":
      return statement.value && visit(statement.value);
  }
}

/** The variable or parameter that a reference, a pointer or a texture comes from, seen through any `let`. */
export function rootOf(view: Expression): Declaration {
  const named = namedIn(view);
  return named.kind === "let" ? originOf(named).root : named;
}

/** Whether a reference or a pointer stands for all of its root, and not for a part. */
export function isWholeView(view: Expression): boolean {
  if (view.kind === "name") return view.declaration.kind !== "let" || originOf(view.declaration).isWhole;
  if (view.kind === "swizzle") {
    return view.selector.length === view.operand.type.element!.count && isWholeView(view.operand);
  }
  return (view.kind === "address" || view.kind === "dereference") && isWholeView(view.operand);
}

function namedIn(view: Expression): Declaration {
  let node = view;
  // The only calls that give a pointer are the views into a buffer.
  while (node.kind !== "name") node = node.kind === "builtin" ? node.args[0] : (node as Operation).operand;
  return node.declaration;
}

interface Origin {
  readonly root: Declaration;
  readonly isWhole: boolean;
}

/** Remembered, so that a long chain of `let`s is followed once. */
const origins = new WeakMap<Declaration, Origin>();

function originOf(last: Declaration): Origin {
  const unknown: Declaration[] = [];
  for (let link = last; link.kind === "let" && !origins.has(link); link = namedIn(link.initializer!)) {
    unknown.push(link);
  }
  for (const link of unknown.reverse()) {
    origins.set(link, { root: rootOf(link.initializer!), isWhole: isWholeView(link.initializer!) });
  }
  return origins.get(last)!;
}

/** Everything that the roots use, directly or not, and the roots themselves. */
export function reachableFrom(roots: readonly Global[]): Set<Global> {
  const reached = new Set(roots);
  // A set's iterator also visits what is added on the way, so this needs no recursion.
  for (const { uses } of reached) for (let i = 0; i < uses!.length; i++) reached.add(uses![i]);
  return reached;
}

/** Visits every expression in a block at any depth, each before its operands. */
export function forEachNode(block: Block, visit: (node: Expression) => void): void {
  const descend = (node: Expression): void => {
    visit(node);
    forEachOperand(node, descend);
  };
  forEachStatement(block, (statement) => forEachExpression(statement, descend));
}

/**
 * Whether all that a loop does between passes fits in a `for` header: it only assigns and calls, from outside the body.
 */
export function continuesSimply({ body, continuing, breakIf }: Loop): boolean {
  if (!continuing.every(({ kind }) => kind === "assign" || kind === "evaluate")) return false;
  const tail: Block = breakIf === undefined ? continuing : [...continuing, { kind: "evaluate", expression: breakIf }];
  const named = new Set<Declaration | undefined>();
  forEachNode(
    tail,
    (node) => named.add(node.kind === "name" || node.kind === "constant" ? node.declaration : undefined),
  );
  return !body.some((statement) => statement.kind === "declare" && named.has(statement.declaration));
}
