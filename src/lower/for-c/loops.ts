import * as ir from "../../ir/mod.ts";
import type { Block, Loop, Statement } from "../../ir/mod.ts";
import { assign, BlockBuilder, BREAK, number, when } from "../../semantics/build.ts";

/**
 * Brings a loop to one of the two forms that C has: a `for`, with no `breakIf` and a simple `continuing`, or a `do`,
 * with a `breakIf` and nothing else but its body.
 */
export function shapeLoop(loop: Loop, counter: ir.DeclarationCounter): Statement {
  const { initializer, condition, body, continuing, breakIf } = loop;
  const fitsC = breakIf === undefined ||
    condition === undefined && initializer === undefined && continuing.length === 0;
  if (fitsC && (continuing.length < 2 || continuing.every(fitsComma)) && ir.continuesSimply(loop)) return loop;

  // What comes before the first `continue` stays as it is, so `continuing` can still see its declarations.
  const first = body.findIndex(continues);
  const block = new BlockBuilder(counter);
  for (const statement of first < 0 ? body : body.slice(0, first)) block.add(statement);
  if (first >= 0) runOnce(block, body.slice(first));
  for (const statement of continuing) block.add(statement);
  if (breakIf !== undefined) block.add(when(breakIf, [BREAK]));
  return { ...loop, body: block.statements, continuing: [], breakIf: undefined };
}

/** WebGL's comma operator takes neither `void` nor arrays. */
function fitsComma(statement: Statement): boolean {
  return statement.kind === "assign" && !(statement.value.type.traits & ir.Trait.HasArray);
}

/** Within `do … while (false)`, a `continue` goes on after it. A `break` has to be passed on with a flag. */
function runOnce(block: BlockBuilder, statements: Block): void {
  const yes = number(ir.BOOL, 1);
  let isDone: ir.Name | undefined;
  const flagBreaks = (inner: Block): Block =>
    inner.flatMap((statement): Statement[] => {
      if (statement.kind === "break") return [assign(isDone ??= block.var("done", number(ir.BOOL, 0)), yes), statement];
      if (statement.kind === "scope") return [{ ...statement, body: flagBreaks(statement.body) }];
      return [
        statement.kind === "if"
          ? when(statement.condition, flagBreaks(statement.accept), flagBreaks(statement.reject))
          : statement,
      ];
    });
  const body = flagBreaks(statements);
  block.add({ kind: "loop", initializer: undefined, condition: undefined, body, continuing: [], breakIf: yes });
  if (isDone !== undefined) block.add(when(ir.load(isDone), [BREAK]));
}

/** Whether a statement holds a `continue` of the loop around it. */
function continues(statement: Statement): boolean {
  switch (statement.kind) {
    case "scope":
      return statement.body.some(continues);
    case "if":
      return statement.accept.some(continues) || statement.reject.some(continues);
    case "switch":
      return statement.cases.some(({ body }) => body.some(continues));
    default:
      return statement.kind === "continue";
  }
}
