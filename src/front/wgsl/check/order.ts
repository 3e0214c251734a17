import type { Span } from "../../../text/source.ts";
import { reportRedeclaration } from "../syntax/parser.ts";
import { reusedNotes } from "../syntax/symbol-notes.ts";
import type { Item, Unread } from "../syntax/tree.ts";
import type { Checker } from "./checker.ts";

const enum Visit {
  Open,
  Done,
}

const freshIndices = reusedNotes();

/** An item on the path of the search, and how many of its mentions have been followed. */
interface Step {
  readonly index: number;
  readonly item: Item;
  followed: number;
}

/**
 * Visits each item after all that it mentions, and otherwise in its place. It reports names that are declared twice,
 * and cycles. It passes over those that have a meaning already. With `roots`, it visits only what the items of those
 * names reach.
 */
export function forEachInOrder(
  checker: Checker,
  roots: ReadonlySet<string> | undefined,
  visit: (item: Item) => void,
): void {
  const { unit } = checker;
  const { items, names } = unit;
  const indexOf = freshIndices(names.length);
  const visits = new Array<Visit | undefined>(items.length);
  for (let i = 0; i < items.length; i++) {
    const { declaration } = items[i];
    if (declaration.kind === "assert") continue;
    if (indexOf[declaration.symbol] < 0) indexOf[declaration.symbol] = i;
    const first = indexOf[declaration.symbol];
    if (first !== i) {
      reportRedeclaration(checker.reporter, names[declaration.symbol], declaration, items[first].declaration);
    }
    if (first !== i || checker.globals[declaration.symbol] !== undefined) visits[i] = Visit.Done;
  }

  // The search keeps its own stack, since a chain of declarations can be as long as the source.
  const path: Step[] = [];
  const open = (index: number): void => {
    const item = unit.read(items[index]);
    visits[index] = item === undefined ? Visit.Done : Visit.Open;
    if (item !== undefined) path.push({ index, item, followed: 0 });
    else checker.globals[(items[index].declaration as Unread).symbol] = null;
  };
  for (let root = 0; root < items.length; root++) {
    const { declaration } = items[root];
    if (visits[root] !== undefined) continue;
    if (roots === undefined || declaration.kind !== "assert" && roots.has(names[declaration.symbol])) open(root);
    while (path.length > 0) {
      const step = path[path.length - 1];
      if (step.followed === step.item.mentions.length) {
        visits[path.pop()!.index] = Visit.Done;
        visit(step.item);
        continue;
      }
      const { symbol } = step.item.mentions[step.followed++];
      const target = indexOf[symbol];
      if (target < 0) continue;
      if (visits[target] === undefined) open(target);
      else if (visits[target] === Visit.Open && checker.globals[symbol] !== null) {
        reportCycle(checker, path.slice(path.findLastIndex(({ index }) => index === target)));
        checker.globals[symbol] = null;
      }
    }
  }
}

const MOST_NOTES = 10;

function reportCycle({ names, reporter }: Checker, steps: readonly Step[]): void {
  const nameOf = ({ declaration }: Item): string => "symbol" in declaration ? names[declaration.symbol] : "";
  const notes = steps.slice(0, MOST_NOTES).map(({ item, followed }): [Span, string] => {
    const mention = item.mentions[followed - 1];
    return [mention, `'${nameOf(item)}' uses '${names[mention.symbol]}' here`];
  });
  const first = steps[0].item;
  const message = first.declaration.kind === "fn" ? "calls itself, and WGSL has no recursion" : "depends on itself";
  reporter.error("cycle", first.declaration, `'${nameOf(first)}' ${message}`, { notes });
}
