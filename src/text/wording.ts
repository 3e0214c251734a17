import type { Details } from "./diagnostics.ts";

/** "1 argument", "2 arguments". */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** "a, b or c". */
export function orList(items: readonly string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} or ${items.at(-1)}`;
}

/** "'a', 'b' or 'c'". */
export function alternatives(names: readonly string[]): string {
  return orList(names.map((name) => `'${name}'`));
}

/** Offers the candidate that `name` is most likely a slip for, or else all of them if they are few. */
export function suggest(name: string, candidates: readonly string[]): Details {
  const near = nearestName(name, candidates);
  if (near !== undefined) return { help: `did you mean '${near}'?` };
  return candidates.length > 0 && candidates.length <= 8 ? { help: `expected ${alternatives(candidates)}` } : {};
}

/** Bounds the work for one suggestion, so that many errors in a huge file stay cheap. */
const MOST_CANDIDATES = 4000;
const LONGEST_NAME = 64;

function nearestName(name: string, candidates: readonly string[]): string | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  let nearest: string | undefined;
  let bound = Math.min(3, Math.floor(name.length / 3));
  for (const candidate of candidates.slice(0, MOST_CANDIDATES)) {
    if (Math.abs(candidate.length - name.length) > bound) continue;
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase(), bound);
    if (distance <= bound) [nearest, bound] = [candidate, distance - 1];
  }
  return nearest;
}

/** Counts insertions, deletions, replacements and swaps of neighbours, and gives up past `bound`. */
function editDistance(a: string, b: string, bound: number, i = 0, j = 0): number {
  while (i < a.length && a[i] === b[j]) i++, j++;
  if (i === a.length || j === b.length) return a.length - i + b.length - j;
  if (bound <= 0) return 1;
  const swapped = a[i] === b[j + 1] && a[i + 1] === b[j] ? editDistance(a, b, bound - 1, i + 2, j + 2) : Infinity;
  return 1 + Math.min(
    swapped,
    editDistance(a, b, bound - 1, i + 1, j + 1),
    editDistance(a, b, bound - 1, i + 1, j),
    editDistance(a, b, bound - 1, i, j + 1),
  );
}
