import * as ir from "../../../ir/mod.ts";
import type { Expression } from "../../../ir/mod.ts";
import { Behavior, switchBehavior } from "../../../semantics/behavior.ts";
import { assign, number, op, when } from "../../../semantics/build.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { lower, share } from "../lower/hoist.ts";
import type * as syntax from "../syntax/tree.ts";
import type { Checker } from "./checker.ts";
import { checkApart, checkStatements } from "./statements.ts";

/** Labels that follow one another, and the statements up to the next label. */
interface Group {
  readonly labels: syntax.Label[];
  readonly statements: syntax.Statement[];
}

interface Clause extends ir.Case {
  readonly fallsThrough: boolean;
}

/** Where each value has its label. That of `default` is undefined. */
type Labels = Map<number | undefined, Span>;

export function checkSwitch(checker: Checker, node: syntax.Switch): number {
  const state = checker.function!;
  let selector = lower(checker, checker.checkSelector(node.selector));
  const groups = groupsOf(checker, node);
  const seen: Labels = new Map();
  const hoisted: ir.Statement[] = [];
  let behavior = 0;
  const checkGroup = ({ labels, statements }: Group, i: number): Clause => {
    const keys = labels.map((label) => checkLabel(checker, label, selector.type, seen));
    const isLast = i === groups.length - 1;
    state.switchDepth++;
    const checked = checkApart(checker, () => checkStatements(checker, statements), isLast ? undefined : hoisted);
    state.switchDepth--;
    behavior |= isLast ? checked.behavior : checked.behavior & ~Behavior.Next;
    const { block: body } = checked;
    if (body.at(-1)?.kind === "break") body.pop();
    const fallsThrough = !isLast && (checked.behavior & Behavior.Next) !== 0;
    return { values: keys.filter((key) => key !== undefined), isDefault: keys.includes(undefined), body, fallsThrough };
  };
  const clauses = checker.scopes.within(() => groups.map(checkGroup));

  if (clauses.some(({ fallsThrough }) => fallsThrough)) selector = share(checker, selector, "selector");
  const cases: ir.Case[] = [];
  for (let first = 0, last = 0; last < clauses.length; last++) {
    if (clauses[last].fallsThrough) continue;
    cases.push(joined(checker, selector, clauses.slice(first, last + 1)));
    first = last + 1;
  }
  const statement = switchOver(selector, cases);
  checker.emit(hoisted.length === 0 ? statement : { kind: "scope", body: [...hoisted, statement] });
  return switchBehavior(seen.has(undefined) ? behavior : behavior | Behavior.Next);
}

function groupsOf({ reporter }: Checker, { body }: syntax.Switch): Group[] {
  const groups: Group[] = [];
  for (const statement of body.statements) {
    const startsGroup = statement.kind === "label" && groups.at(-1)?.statements.length !== 0;
    if (startsGroup) groups.push({ labels: [], statements: [] });
    const group = groups.at(-1) ?? reporter.fail("invalid-switch", statement, "a switch must start with a label");
    if (statement.kind === "label") group.labels.push(statement);
    else group.statements.push(statement);
  }
  return groups;
}

function checkLabel(checker: Checker, label: syntax.Label, type: ir.Type, seen: Labels): number | undefined {
  const value = label.value && checker.checkLabel(label.value, type);
  const first = seen.get(value);
  if (first !== undefined) {
    const message = `the switch has two labels for ${value ?? "the default"}`;
    checker.reporter.error("invalid-switch", label, message, { notes: [[first, "the first is here"]] });
  }
  if (seen.set(value, label).size > LIMITS.caseSelectors) {
    checker.reporter.halt("limit", label, `a switch can have at most ${LIMITS.caseSelectors} labels`);
  }
  return value;
}

function switchOver(selector: Expression, cases: ir.Case[]): ir.Switch {
  if (!cases.some(({ isDefault }) => isDefault)) cases.push({ values: [], isDefault: true, body: [] });
  return { kind: "switch", selector, cases };
}

/** One case for clauses that each fall into the next. It finds out which was entered, and runs that and the rest. */
function joined(checker: Checker, selector: Expression, clauses: readonly Clause[]): ir.Case {
  const body = clauses.length === 1 ? clauses[0].body : checker.gather(() => {
    const entered = checker.temporary("entered", ir.I32, undefined);
    const finders = clauses.map(({ values, isDefault }, i) => {
      return { values, isDefault, body: [assign(entered, number(ir.I32, i))] };
    });
    checker.emit(switchOver(selector, finders));
    clauses.slice(0, -1).forEach(({ body }, i) => checker.emit(when(op(ir.load(entered), "<=", i), body)));
    for (const statement of clauses.at(-1)!.body) checker.emit(statement);
  });
  const values = clauses.flatMap(({ values }) => values);
  return { values, isDefault: clauses.some(({ isDefault }) => isDefault), body };
}
