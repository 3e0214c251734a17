import type { Span } from "../../../text/source.ts";
import { reportRedeclaration } from "../syntax/parser.ts";
import type { Item } from "../syntax/tree.ts";
import type { Checker } from "./checker.ts";

const enum Visit {
  NotYet,
  Open,
  Done,
}

/**
 * The items in an order in which each follows all that it mentions, and otherwise keeps its place. It reports names
 * that are declared twice and cycles. With `roots`, it gives only what the items of those names reach.
 */
export function orderItems(checker: Checker, roots: ReadonlySet<string> | undefined): Item[] {
  const { items, names } = checker.unit;
  const indexOf = new Array<number>(names.length).fill(-1);
  const visits = new Array<Visit>(items.length).fill(Visit.NotYet);
  items.forEach(({ declaration }, i) => {
    if (declaration.kind === "assert") return;
    const first = indexOf[declaration.symbol];
    if (first < 0) return void (indexOf[declaration.symbol] = i);
    reportRedeclaration(checker.reporter, names[declaration.symbol], declaration, items[first].declaration);
    visits[i] = Visit.Done;
  });

  // The search keeps its own stack, since a chain of declarations can be as long as the source.
  const ordered: Item[] = [];
  const path: number[] = [];
  const nextMention: number[] = [];
  const open = (index: number): void => {
    visits[index] = Visit.Open;
    path.push(index);
    nextMention.push(0);
  };
  for (let root = 0; root < items.length; root++) {
    const { declaration } = items[root];
    if (visits[root] !== Visit.NotYet) continue;
    if (roots === undefined || declaration.kind === "fn" && roots.has(names[declaration.symbol])) open(root);
    while (path.length > 0) {
      const top = path.length - 1;
      const item = items[path[top]];
      if (nextMention[top] === item.mentions.length) {
        ordered.push(item);
        visits[path.pop()!] = Visit.Done;
        nextMention.pop();
        continue;
      }
      const { symbol } = item.mentions[nextMention[top]++];
      const target = indexOf[symbol];
      if (target < 0) continue;
      if (visits[target] === Visit.NotYet) open(target);
      else if (visits[target] === Visit.Open && checker.globals[symbol] !== null) {
        const from = path.lastIndexOf(target);
        reportCycle(checker, path.slice(from).map((index, i) => [items[index], nextMention[from + i] - 1]));
        checker.globals[symbol] = null;
      }
    }
  }
  return ordered;
}

const MOST_NOTES = 10;

/** Each step is an item and the index of its mention of the next. */
function reportCycle({ names, reporter }: Checker, steps: readonly (readonly [Item, number])[]): void {
  const nameOf = ({ declaration }: Item): string => "symbol" in declaration ? names[declaration.symbol] : "";
  const notes = steps.slice(0, MOST_NOTES).map(([item, index]): [Span, string] => {
    const mention = item.mentions[index];
    return [mention, `'${nameOf(item)}' uses '${names[mention.symbol]}' here`];
  });
  const [[first]] = steps;
  const message = first.declaration.kind === "fn" ? "calls itself, and WGSL has no recursion" : "depends on itself";
  reporter.error("cycle", first.declaration, `'${nameOf(first)}' ${message}`, { notes });
}
