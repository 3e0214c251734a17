import * as ir from "../../../ir/mod.ts";
import type { EntryPoint, Expression, FunctionDeclaration, Module } from "../../../ir/mod.ts";
import { Rewriter } from "../../../lower/rewrite.ts";
import { helperFunction, op, when, zero } from "../../../semantics/build.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import { groupBy } from "../../../text/group-by.ts";
import { partAt } from "../../c/lower/access.ts";
import { fold } from "../../c/lower/fold.ts";
import { summarize } from "../../c/lower/summary.ts";
import type { WhlslChecker } from "../check/checker.ts";
import type { Type } from "../types.ts";
import { fieldStep, indexStep, type Root, spotOf } from "./places.ts";
import type { Direct, Pointed } from "./spots.ts";

// The IR can store no pointer and no texture, so the program stores numbers that name them. Whatever uses such a number
// calls an accessor: a function that tries each root that the number could name. Those differ from one entry point to
// the next, so the checker calls stubs, and each entry point then gets its own accessors and its own copy of their
// callers.

/** The most roots and parts that all accessors together may try. It grows faster than the source can. */
const MOST_TRIES = 500_000;

export interface Accessor {
  readonly at: Span;
  readonly stub: FunctionDeclaration;
  /** Adds the statements of the body. If they do not return, the result is zero. */
  write(candidates: Candidates, parameters: readonly Expression[]): void;
}

export interface Candidates {
  readonly roots: readonly Root[];
  /** Counts one try. */
  spend(): void;
}

export interface Request extends Omit<Accessor, "stub"> {
  /** Requests with the same key share an accessor. */
  readonly key: string;
  readonly name: string;
  readonly args: Readonly<Record<string, Expression>>;
  readonly result: ir.Type;
  readonly effects: number;
}

export function callAccessor(
  checker: WhlslChecker,
  { at, key, name, args, result, effects, write }: Request,
): Expression {
  let accessor = checker.accessors.get(key);
  if (accessor === undefined) {
    const parameters = Object.entries(args).map(([name, { type }]) =>
      ir.declare(checker, NOWHERE, "parameter", name, type)
    );
    const stub = Object.assign(ir.declareFunction(checker, NOWHERE, name, parameters, result), { effects });
    checker.accessors.set(key, accessor = { at, stub, write });
  }
  return ir.call(at, accessor.stub, Object.values(args));
}

/** Calls an accessor that does `act` to the part of a root that a pointer leads to. */
export function throughPointer(
  { checker, type: wanted, space, pointer }: Pointed,
  verb: string,
  values: readonly Expression[],
  result: ir.Type,
  effects: number,
  act: (spot: Direct, values: readonly Expression[]) => Expression | undefined,
): Expression {
  const write = ({ roots, spend }: Candidates, [address, ...given]: readonly Expression[]): void => {
    const known = new Map<Type, boolean>([[wanted, true]]);
    const contains = (type: Type): boolean => {
      spend();
      if (!known.has(type)) {
        const parts = type.kind === "array"
          ? [type.element!]
          : Array.from(type.fields?.values() ?? [], ({ type }) => type);
        known.set(type, parts.some(contains));
      }
      return known.get(type)!;
    };
    // A pointer that is not null leads to a value of its type, so the last candidate needs no test.
    const search = (spot: Direct, type: Type, offset: Expression): void => {
      if (type === wanted) return checker.emit({ kind: "return", value: act(spot, given) });
      if (type.kind === "array") {
        const { stride } = type.ir;
        return search(spot.part(indexStep(type, op(offset, "/", stride))), type.element!, op(offset, "%", stride));
      }
      const fields = [...type.fields!.values()].filter((field) => contains(field.type));
      for (const field of fields) {
        const { offset: first, size } = field.member;
        const enter = (): void =>
          search(spot.part(fieldStep(NOWHERE, field)), field.type, first === 0 ? offset : op(offset, "-", first));
        if (field === fields.at(-1)) enter();
        else checker.emit(when(op(offset, "<", first + size), checker.gather(enter)));
      }
    };
    for (const root of roots) {
      if (!contains(root.type) || root.space !== space) continue;
      const found = checker.gather(() => search(spotOf(checker, root), root.type, partAt(address, 1)));
      checker.emit(when(fold(op(partAt(address, 0), "==", root.id)), found));
    }
  };
  const args = { pointer, ...Object.fromEntries(values.map((value, i) => [i === 0 ? "value" : "other", value])) };
  const key = `${verb} ${space} ${wanted.name}`;
  const name = key.replace(/\W+/g, "_").replace(/_$/, "");
  return callAccessor(checker, { at: pointer, key, name, args, result, effects, write });
}

/** An entry point, and the roots whose addresses can get out while it runs. */
export interface Reach {
  readonly entryPoint: EntryPoint;
  readonly roots: readonly Root[];
}

/**
 * Gives each entry point its accessors. The `module` has the functions of the source in order, and no entry points.
 * All the functions that remain become the checker's helpers. One that no entry point reaches stays only if it needs no
 * accessor.
 */
export function specialize(checker: WhlslChecker, module: Module, reaches: readonly Reach[]): EntryPoint[] {
  const generic = new Set<ir.Global>(Array.from(checker.accessors.values(), ({ stub }) => stub));
  for (const func of module.functions) if (func.uses.some((used) => generic.has(used))) generic.add(func);
  const accessors = new Map<ir.Global, Accessor>(Array.from(checker.accessors.values(), (own) => [own.stub, own]));
  const order = new Map<ir.Global, number>(module.functions.map((func, i) => [func, i]));
  const obstacles = groupBy(checker.obstacles, ({ owner }) => owner);
  const firstNewHelper = checker.helpers.length;
  const copies: FunctionDeclaration[] = [];
  // Each entry point replaces anew all that it reaches, so one rewriter serves them all.
  const rewriter = new Rewriter(module);
  let tries = 0;
  const spend = (at: Span, amount = 1): void => {
    if ((tries += amount) <= MOST_TRIES) return;
    checker.reporter.halt("limit", at, "the pointers of this program can lead to too many places");
  };

  const entryPoints = reaches.map(({ entryPoint, roots }) => {
    const reached = [...ir.reachableFrom([entryPoint.function])].filter((global) => generic.has(global));
    if (reached.length === 0) return entryPoint;
    spend(entryPoint.function, reached.length);
    checker.stage = entryPoint.stage;
    const written = reached.flatMap((stub) => {
      const accessor = accessors.get(stub);
      return accessor ? [[stub, writeAccessor(checker, accessor, { roots, spend: () => spend(accessor.at) })]] : [];
    });
    rewriter.declarationCount = checker.declarationCount;
    for (const [stub, own] of written) copies.push(rewriter.replace(stub, own) as FunctionDeclaration);
    const copy = (func: FunctionDeclaration): FunctionDeclaration => {
      const own = rewriter.rewriteFunction(func);
      summarize(checker, own);
      for (const obstacle of obstacles.get(func) ?? []) checker.obstacles.push({ ...obstacle, owner: own });
      return own;
    };
    const callers = reached.filter((func) => order.has(func)).sort((a, b) => order.get(a)! - order.get(b)!);
    for (const func of callers) copies.push(copy(func as FunctionDeclaration));
    const own = { ...entryPoint, function: copy(entryPoint.function) };
    checker.declarationCount = rewriter.declarationCount;
    return own;
  });
  const functions = [...checker.helpers.splice(0).slice(firstNewHelper), ...module.functions, ...copies];
  for (const func of functions) if (!generic.has(func)) checker.helpers.push(func);
  checker.definitions.clear();
  return entryPoints;
}

function writeAccessor(checker: WhlslChecker, { stub, write }: Accessor, candidates: Candidates): FunctionDeclaration {
  const types = Object.fromEntries(stub.parameters.map(({ name, type }) => [name, type]));
  const before = checker.obstacles.length;
  const func = helperFunction(checker, stub.name, types, (block, ...parameters) => {
    for (const statement of checker.gather(() => write(candidates, parameters))) block.add(statement);
    return stub.result === ir.VOID ? undefined : zero(stub.result);
  });
  summarize(checker, func);
  for (const obstacle of checker.obstacles.splice(before)) checker.obstacles.push({ ...obstacle, owner: func });
  return func;
}
