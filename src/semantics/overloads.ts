import { Trait, type Type } from "../ir/mod.ts";
import { NO_CONVERSION } from "./conversions.ts";

/** One way to call something, with every type filled in. */
export interface Overload {
  readonly parameters: readonly Type[];
  readonly result: Type;
  /** The names of the parameters, where the types alone do not tell them apart. */
  readonly names?: readonly string[];
}

/** What it costs to pass a value of one type as another. Each language has its own. */
export type Rank<From = Type, To = Type> = (from: From, to: To) => number;

/** The overload that fits each argument at least as well as any other does, if there is just one. */
function bestOverload<Candidate extends Overload>(
  candidates: readonly Candidate[],
  args: readonly Type[],
  rank: Rank,
): Candidate | undefined {
  const viable = candidates.filter(({ parameters }) =>
    parameters.length === args.length && parameters.every((type, i) => rank(args[i], type) !== NO_CONVERSION)
  );
  const beats = (a: Candidate, b: Candidate): boolean => {
    const differences = args.map((type, i) => rank(type, a.parameters[i]) - rank(type, b.parameters[i]));
    return Math.min(...differences) < 0 && Math.max(...differences) <= 0;
  };
  return viable.find((a) => viable.every((b) => a === b || beats(a, b)));
}

/** The overloads that fit with the least sum of ranks. More than one make a call ambiguous. */
export function cheapestOverloads<From, To, Candidate extends { readonly parameters: readonly To[] }>(
  candidates: readonly Candidate[],
  args: readonly From[],
  rank: Rank<From, To>,
): Candidate[] {
  let cheapest: Candidate[] = [];
  let least = NO_CONVERSION;
  for (const candidate of candidates) {
    const { parameters } = candidate;
    if (parameters.length !== args.length) continue;
    const cost = args.reduce((sum, argument, i) => sum + rank(argument, parameters[i]), 0);
    if (cost < least) [cheapest, least] = [[candidate], cost];
    else if (cost === least && cost !== NO_CONVERSION) cheapest.push(candidate);
  }
  return cheapest;
}

/** A step of the search for a remembered answer, indexed by the id of the next argument's type. */
class Memo<Candidate> {
  overload: Candidate | undefined = undefined;
  readonly next: (Memo<Candidate> | undefined)[] = [];
}

/** The overloads of one function or operator. It remembers its choice for each list of built-in types. */
export class OverloadSet<Candidate extends Overload = Overload> {
  readonly #forConstants = new Memo<Candidate>();
  readonly #forRuntime = new Memo<Candidate>();

  constructor(
    /** The types of the arguments narrow down the overloads where there would be too many to list. */
    readonly candidates: (args: readonly Type[]) => readonly Candidate[],
    readonly rank: Rank,
  ) {}

  /** Arguments stay abstract only if all of them are constant expressions. */
  resolve(args: readonly { readonly type: Type }[], allConstant: boolean): Candidate | undefined {
    let memo = allConstant ? this.#forConstants : this.#forRuntime;
    for (let i = 0; i < args.length; i++) {
      const { id } = args[i].type;
      if (id < 0) return this.#choose(args, allConstant);
      const next = memo.next[id];
      if (next === undefined) return this.#remember(args, allConstant);
      memo = next;
    }
    return memo.overload ?? this.#remember(args, allConstant);
  }

  /** As `resolve`, but it makes no list once the answer is known. Operators are the most common calls by far. */
  resolvePair(
    left: { readonly type: Type },
    right: { readonly type: Type },
    allConstant: boolean,
  ): Candidate | undefined {
    const [first, second] = [left.type.id, right.type.id];
    const memo = allConstant ? this.#forConstants : this.#forRuntime;
    const known = first >= 0 && second >= 0 ? memo.next[first]?.next[second]?.overload : undefined;
    return known ?? this.resolve([left, right], allConstant);
  }

  #remember(args: readonly { readonly type: Type }[], allConstant: boolean): Candidate | undefined {
    const overload = this.#choose(args, allConstant);
    if (overload === undefined || args.some(({ type }) => type.id < 0)) return overload;
    let memo = allConstant ? this.#forConstants : this.#forRuntime;
    for (const { type } of args) memo = memo.next[type.id] ??= new Memo<Candidate>();
    return memo.overload = overload;
  }

  #choose(args: readonly { readonly type: Type }[], allConstant: boolean): Candidate | undefined {
    const types = args.map(({ type }) => type);
    const candidates = this.candidates(types);
    return bestOverload(allConstant ? candidates : candidates.filter(isConcrete), types, this.rank);
  }
}

export function isConcrete({ parameters }: Overload): boolean {
  return parameters.every((type) => !(type.traits & Trait.Abstract));
}

/** The overloads that come closest to a call that none fits, best first, with the arguments that each refuses. */
export function closestOverloads<Candidate extends Overload>(
  candidates: readonly Candidate[],
  args: readonly Type[],
  rank: Rank,
): { overload: Candidate; refused: number[] }[] {
  const scored = candidates.map((overload) => {
    const { parameters } = overload;
    const refused = parameters.flatMap((type, i) =>
      i < args.length && rank(args[i], type) === NO_CONVERSION ? [i] : []
    );
    // An earlier argument is more likely to be the right one, and a type of the same shape is a near miss.
    const misses = refused.map((i) => 100 - i + (parameters[i].count === args[i].count ? 0 : 20));
    const cost = Math.abs(parameters.length - args.length) * 150 + misses.reduce((a, b) => a + b, 0);
    return { overload, refused, cost };
  });
  return scored.sort((a, b) => a.cost - b.cost);
}
