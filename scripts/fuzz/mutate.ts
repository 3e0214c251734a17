/** Gives a whole number below its argument. */
export type Random = (bound: number) => number;

/** A linear congruential generator, whose upper bits are random enough to pick mutations with. */
export function seededRandom(seed: number): Random {
  let state = Math.imul(seed + 1, 0x9e3779b1) ^ seed >>> 7;
  return (bound) => {
    state = Math.imul(state ^ state >>> 15, 1664525) + 1013904223 | 0;
    return Math.floor((state >>> 0) / 2 ** 32 * bound);
  };
}

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[random(items.length)];
}

/** Good enough for every language that shaderc reads. Each token keeps the space before it. */
function tokensOf(source: string): string[] {
  return source.match(/\s*(?:\/\/.*\n?|\d[\w.]*|\w+|<<=?|>>=?|[-+*/%&|^<>=!]=|&&|\|\||\+\+|--|->|\S)/g) ?? [];
}

/** Names, numbers and operators are swapped for their own sort, which more often gets past the parser. */
function sortOf(token: string): string {
  const text = token.trim();
  return /^\d/.test(text) ? "number" : /^\w/.test(text) ? "name" : /^[-+*/%&|^<>=!~]/.test(text) ? "operator" : text;
}

const ODD_CHARACTERS = [
  ..."\0\t\r\n\v\u0085\u00a0\u200e\u2028\ufeffé𐰓#$\\\"'`?@_.;,:<>(){}[]/*-+0189efhiupx",
  "\ud800",
];

/** The statement or declaration around a token: what lies between two of `;`, `{` and `}`. */
function statementAround(tokens: readonly string[], at: number): [start: number, end: number] {
  const isEnd = (token: string): boolean => /[;{}]$/.test(token);
  let [start, end] = [at, at];
  while (start > 0 && !isEnd(tokens[start - 1])) start--;
  while (end < tokens.length && !isEnd(tokens[end++]));
  return [start, end];
}

function mutateTokens(random: Random, tokens: string[], vocabulary: readonly string[]): void {
  const at = random(tokens.length);
  const alike = (pool: readonly string[]): string => {
    const same = pool.filter((token) => sortOf(token) === sortOf(tokens[at]));
    return ` ${pick(random, same.length > 0 ? same : pool).trim()} `;
  };
  const [start, end] = statementAround(tokens, at);
  const elsewhere = (): number => statementAround(tokens, random(tokens.length))[0];
  pick(random, [
    () => tokens.splice(at, 1, alike(tokens)),
    () => tokens.splice(at, 1, alike(tokens)),
    () => tokens.splice(at, 1, alike(vocabulary)),
    () => tokens.splice(at, 1, alike(vocabulary)),
    () => tokens.splice(at, 1),
    () => tokens.splice(at, 0, ` ${pick(random, vocabulary)} `),
    () => tokens.splice(at, 2, ...tokens.slice(at, at + 2).reverse()),
    () => tokens.splice(start, end - start),
    () => tokens.splice(elsewhere(), 0, ...tokens.slice(start, end)),
    () => tokens.splice(start, 0, ` ${pick(random, vocabulary)} `),
  ])();
}

function mutateText(random: Random, source: string): string {
  const at = random(source.length + 1);
  const inserted = random(3) === 0 ? "" : pick(random, ODD_CHARACTERS);
  return source.slice(0, at) + inserted + source.slice(at + (inserted === "" ? 1 + random(3) : random(2)));
}

/** Changes a source in one or two places, by token or by character. `vocabulary` holds tokens and short phrases. */
export function mutate(random: Random, source: string, vocabulary: readonly string[]): string {
  let mutant = source;
  for (let changes = random(4) === 0 ? 2 : 1; changes > 0; changes--) {
    const tokens = tokensOf(mutant);
    if (random(6) === 0 || tokens.length === 0) mutant = mutateText(random, mutant);
    else {
      mutateTokens(random, tokens, vocabulary);
      mutant = tokens.join("");
    }
  }
  return mutant;
}
