import {
  type Block,
  type Call,
  type Declaration,
  Effect,
  type Expression,
  forEachExpression,
  forEachOperand,
  forEachStatement,
  type FunctionDeclaration,
  reachableFrom,
  rootOf,
} from "../ir/mod.ts";
import type { Reporter } from "../text/diagnostics.ts";

/** For each variable or pointer parameter, the `Reads` and `Writes` that a function does to it, itself or by a call. */
type Accesses = Map<Declaration, number>;

/**
 * Refuses calls in which a function could reach the same memory by two names and write to it by one. `calls` are
 * those that pass a pointer, and `unreachable` holds code that is not in the IR but still counts.
 */
export function checkAliasing(
  reporter: Reporter,
  functions: readonly FunctionDeclaration[],
  calls: readonly Call[],
  unreachable: ReadonlyMap<FunctionDeclaration, Block>,
): void {
  const suspects = calls.filter(mayAlias);
  if (suspects.length === 0) return;
  // Only the roots of arguments can clash, so no other variable is followed through the call graph.
  const roots = new Set(suspects.flatMap(({ args }) => args.filter(isPointer).map(rootOf)));
  const needed = reachableFrom(suspects.map(({ callee }) => callee));
  const accesses = new Map<FunctionDeclaration, Accesses>();
  for (const func of functions) {
    if (needed.has(func)) accesses.set(func, gather([...func.body, ...unreachable.get(func) ?? []], roots, accesses));
  }
  for (const call of suspects) checkCall(reporter, call, accesses.get(call.callee));
}

function isPointer({ type }: Expression): boolean {
  return type.kind === "pointer";
}

function mayAlias({ args }: Call): boolean {
  const roots = args.filter(isPointer).map(rootOf);
  return roots.some((root, i) => root.uses !== undefined || roots.indexOf(root) < i);
}

function gather(body: Block, roots: Set<Declaration>, known: Map<FunctionDeclaration, Accesses>): Accesses {
  const accesses: Accesses = new Map();
  const note = (root: Declaration, effects: number): void => {
    if (root.kind === "parameter" || root.uses !== undefined && roots.has(root)) {
      accesses.set(root, (accesses.get(root) ?? 0) | effects & (Effect.Reads | Effect.Writes));
    }
  };
  const visit = (node: Expression): void => {
    if (node.kind === "load") note(rootOf(node.operand), Effect.Reads);
    else if (node.kind === "builtin" && node.args.length > 0 && isPointer(node.args[0])) {
      // A barrier orders writes, but makes none.
      note(rootOf(node.args[0]), node.callee.family === "barrier" ? Effect.Reads : node.callee.effects);
    } else if (node.kind === "call") {
      for (const [root, effects] of known.get(node.callee) ?? []) {
        note(root.kind === "parameter" ? rootOf(node.args[node.callee.parameters.indexOf(root)]) : root, effects);
      }
    }
    forEachOperand(node, visit);
  };
  forEachStatement(body, (statement) => {
    if (statement.kind === "assign") note(rootOf(statement.target), Effect.Writes);
    forEachExpression(statement, visit);
  });
  return accesses;
}

function checkCall(reporter: Reporter, { callee, args }: Call, accesses: Accesses | undefined): void {
  const earlier = new Map<Declaration, { effects: number; argument: Expression }>();
  args.forEach((argument, i) => {
    const effects = isPointer(argument) ? accesses?.get(callee.parameters[i]) ?? 0 : 0;
    if (effects === 0) return;
    const root = rootOf(argument);
    const other = earlier.get(root);
    const direct = root.uses === undefined ? 0 : accesses!.get(root) ?? 0;
    if (other !== undefined && (effects | other.effects) & Effect.Writes) {
      const message = `two arguments point into '${root.name}', and '${callee.name}' writes through one of them`;
      reporter.error("aliasing", argument, message, { notes: [[other.argument, "the other argument is here"]] });
    } else if (direct !== 0 && (effects | direct) & Effect.Writes) {
      const message = `this points into '${root.name}', which '${callee.name}' also uses by name, and one use writes`;
      reporter.error("aliasing", argument, message, { notes: [[callee, `'${callee.name}' is declared here`]] });
    }
    earlier.set(root, other ?? { effects, argument });
  });
}
