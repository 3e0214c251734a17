import type { Expression } from "../../../ir/mod.ts";
import { Behavior } from "../../../semantics/behavior.ts";
import type { Reporter } from "../../../text/diagnostics.ts";
import { Word } from "../../c/preprocess/tokens.ts";
import type * as syntax from "../../c/syntax/tree.ts";
import type { Trap, Variables } from "../syntax/tree.ts";
import { rangeOf } from "../types.ts";
import type { WhlslChecker } from "./checker.ts";
import { checkConstant, checkExpression } from "./expressions.ts";
import { codeOf } from "./operands.ts";

// WHLSL's view of control flow is coarser than the IR's: a statement surely returns, surely jumps, or neither.

/** Refuses what cannot be reached or does nothing. It gives `Return`, `Break` for either jump, or `Next`. */
export function checkFlow(reporter: Reporter, statements: readonly syntax.Statement[]): Behavior {
  for (let i = 0; i < statements.length; i++) {
    const behavior = flowOf(reporter, statements[i]);
    if (behavior === Behavior.Next) continue;
    const next = statements.slice(i + 1).find((node) => node.kind !== "block" || node.end - node.start > 1);
    if (next !== undefined) reporter.error("unreachable", next, "this statement can never run");
    return behavior;
  }
  return Behavior.Next;
}

function flowOf(reporter: Reporter, node: syntax.Statement): Behavior {
  switch (node.kind) {
    case "return":
      return Behavior.Return;
    case "break":
    case "continue":
      return Behavior.Break;
    case "declaration":
      return (node as Variables | Trap).form === "trap" ? Behavior.Return : Behavior.Next;
    case "block":
      return checkFlow(reporter, node.statements);
    case "if": {
      const accept = flowOf(reporter, node.accept);
      return node.reject !== undefined && flowOf(reporter, node.reject) === accept ? accept : Behavior.Next;
    }
    case "for":
    case "while":
    case "do": {
      const { kind, condition } = node;
      const isEntered = kind === "do" || !condition || condition.kind === "boolean" && condition.symbol === Word.True;
      return flowOf(reporter, node.body) === Behavior.Return && isEntered ? Behavior.Return : Behavior.Next;
    }
    case "switch": {
      const flows = casesOf(node).map(({ body }) => checkFlow(reporter, body));
      return flows.length > 0 && flows.every((flow) => flow === Behavior.Return) ? Behavior.Return : Behavior.Next;
    }
    case "evaluate":
      if (!isEffect(node.expression)) {
        reporter.error("unused-result", node, "a statement must be a call, an assignment, '++' or '--'");
      }
  }
  return Behavior.Next;
}

function isEffect(expression: syntax.Expression): boolean {
  let node = expression;
  for (; node.kind === "binary" && node.operator === ","; node = node.left) if (!isEffect(node.right)) return false;
  return node.kind === "call" || node.kind === "assign" || node.kind === "prefix" || node.kind === "postfix";
}

function casesOf(node: syntax.Switch): { label: syntax.Label | undefined; body: syntax.Statement[] }[] {
  const cases: ReturnType<typeof casesOf> = [];
  for (const statement of node.body.statements) {
    if (statement.kind === "label") cases.push({ label: statement, body: [] });
    else if (cases.length === 0) cases.push({ label: undefined, body: [statement] });
    else cases.at(-1)!.body.push(statement);
  }
  return cases;
}

/** Gives the selector, and adds the value of each label to `labels`. A switch must cover every value of its type. */
export function checkSwitchHeader(
  checker: WhlslChecker,
  node: syntax.Switch,
  labels: Map<syntax.Expression, number>,
): Expression {
  const selector = checkExpression(checker, node.selector);
  const { type } = selector;
  if (type.bits === 0 && type.kind !== "enum") {
    const message = `a selector must be an integer or an enum, but it is ${type.name}`;
    checker.reporter.fail("type-mismatch", node.selector, message);
  }
  const cases = casesOf(node);
  const covered = new Set<number | undefined>();
  for (const { label } of cases) {
    if (label?.value !== undefined) labels.set(label.value, checkConstant(checker, label.value, type, "a label"));
    covered.add(label?.value && labels.get(label.value));
  }
  if (!covered.has(undefined)) {
    let missing: string | number | undefined;
    if (type.values !== undefined) missing = [...type.values].find(([, value]) => !covered.has(value))?.[0];
    else {
      const [least, most] = rangeOf(type);
      for (let i = least; i <= most && missing === undefined; i++) if (!covered.has(i)) missing = i;
    }
    if (missing !== undefined) {
      const name = type.values === undefined ? missing : `${type.name}.${missing}`;
      checker.reporter.error("invalid-switch", node, `the switch has no default and no label for ${name}`);
    }
  }
  // Each case is a scope of its own, which in C takes braces.
  const statements = cases.flatMap(({ label, body }): syntax.Statement[] => {
    const declares = body.some(({ kind }) => kind === "declaration");
    return [...label ? [label] : [], ...declares ? [{ ...node.body, statements: body }] : body];
  });
  Object.assign(node.body, { statements });
  return codeOf(checker, selector);
}
