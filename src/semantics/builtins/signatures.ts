import {
  ABSTRACT_FLOAT,
  ABSTRACT_INT,
  atomicOf,
  BOOL,
  F16,
  F32,
  I32,
  matrixOf,
  pointerTo,
  type ResultFamily,
  type ScalarType,
  shapedLike,
  Trait,
  type Type,
  U32,
  vectorOf,
  VOID,
} from "../../ir/mod.ts";
import type { Overload } from "../overloads.ts";
import { resultStruct } from "./results.ts";

export interface Signatures {
  /** The overloads to choose from for arguments of these types. */
  readonly overloads: (args: readonly Type[]) => readonly Overload[];
  /** The general forms, for people to read. */
  readonly describe: () => readonly string[];
}

export const FLOATS: readonly ScalarType[] = [ABSTRACT_FLOAT, F32, F16];
export const CONCRETE_INTEGERS: readonly ScalarType[] = [I32, U32];
export const INTEGERS: readonly ScalarType[] = [ABSTRACT_INT, I32, U32];
export const CONCRETE_NUMBERS: readonly ScalarType[] = [F32, I32, U32, F16];
export const SIGNED: readonly ScalarType[] = [ABSTRACT_INT, ABSTRACT_FLOAT, F32, I32, F16];
export const NUMBERS: readonly ScalarType[] = [ABSTRACT_INT, ABSTRACT_FLOAT, ...CONCRETE_NUMBERS];
export const SCALARS: readonly ScalarType[] = [...NUMBERS, BOOL];

/**
 * Signatures from patterns such as `"T, T, T<bool> -> T"`.
 *
 * `S` is one of `scalars`, and `T` is `S` or a vector of it. `vecN`, `vec3` or `matCxR` is made of `S` unless it names
 * another scalar, and each letter in it stands for 2, 3 or 4. `I` is `i32` or `u32`.
 * `frexp<T>` and `modf<T>` are the result structs.
 */
export function generic(scalars: readonly ScalarType[], ...patterns: string[]): Signatures {
  let overloads: Overload[] | undefined;
  const where = scalars.length === 0 ? "" : ` where S is ${scalars.map(({ name }) => name).join(" | ")}`;
  return {
    overloads: () => overloads ??= patterns.flatMap((pattern) => instantiate(pattern, scalars)),
    describe: () => patterns.map((pattern) => `(${pattern.replace(/ ?->/, ") ->")}${where}`),
  };
}

export function fixed(pattern: string): Signatures {
  return generic([], pattern);
}

export function either(...all: Signatures[]): Signatures {
  return {
    overloads: (args) => all.flatMap((signatures) => signatures.overloads(args)),
    describe: () => all.flatMap((signatures) => signatures.describe()),
  };
}

const NAMED: Readonly<Record<string, Type>> = {
  void: VOID,
  "abstract-int": ABSTRACT_INT,
  bool: BOOL,
  i32: I32,
  u32: U32,
  f32: F32,
};
const SIZES = [2, 3, 4];

/** What the letters of a pattern stand for: a size, or an index into a list of scalars. */
type Letters = Readonly<Record<string, number>>;

function instantiate(pattern: string, scalars: readonly ScalarType[]): Overload[] {
  const terms = pattern.split(/, | ?-> /).filter((term) => term !== "");
  const ranges = { S: scalars.map((_, i) => i), T: [1, ...SIZES], I: [0, 1], N: SIZES, C: SIZES, R: SIZES, K: SIZES };
  let bindings: Letters[] = [{}];
  for (const [letter, range] of Object.entries(ranges)) {
    if (letter === "S" ? scalars.length === 0 : !pattern.includes(letter)) continue;
    bindings = bindings.flatMap((letters) => range.map((value) => ({ ...letters, [letter]: value })));
  }
  return bindings.map((letters) => {
    const parameters = terms.map((term) => typeOf(term, scalars[letters.S], letters));
    return { result: parameters.pop()!, parameters };
  });
}

function typeOf(term: string, scalar: ScalarType, letters: Letters): Type {
  const open = term.indexOf("<");
  const head = open < 0 ? term : term.slice(0, open);
  const inner = open < 0 ? scalar : typeOf(term.slice(open + 1, -1), scalar, letters);
  const size = (at: number): number => letters[head[at]] ?? Number(head[at]);
  if (head === "S") return scalar;
  if (head === "T") return shapedLike(inner as ScalarType, letters.T);
  if (head === "I") return CONCRETE_INTEGERS[letters.I];
  if (head.startsWith("vec")) return vectorOf(inner as ScalarType, size(3));
  if (head.startsWith("mat")) return matrixOf(vectorOf(inner as ScalarType, size(5)), size(3));
  return NAMED[head] ?? resultStruct(head as ResultFamily, inner);
}

/** Takes a pointer to an atomic and then `values` of its scalar. */
export function atomic(values: number, result: "S" | "void" | "exchange result"): Signatures {
  const resultType = (scalar: ScalarType): Type =>
    result === "S" ? scalar : result === "void" ? VOID : resultStruct("atomicCompareExchangeWeak", scalar);
  return {
    overloads: () =>
      CONCRETE_INTEGERS.flatMap((scalar) =>
        (["storage", "workgroup"] as const).map((space) => ({
          parameters: [pointerTo(atomicOf(scalar), space, "read_write"), ...new Array<Type>(values).fill(scalar)],
          result: resultType(scalar),
        }))
      ),
    describe: () => [`(ptr<storage | workgroup, atomic<S>>${", S".repeat(values)}) -> ${result} where S is i32 | u32`],
  };
}

/** Takes a pointer for which `result` gives a type, and then `integers` arguments that are `i32` or `u32`. */
function ofPointer(form: string, integers: number, result: (stored: Type, pointer: Type) => Type | false): Signatures {
  return {
    overloads: ([pointer]) => {
      const type = pointer?.kind === "pointer" && result(pointer.element, pointer);
      let lists: Type[][] = type ? [[pointer]] : [];
      for (let i = 0; i < integers; i++) lists = lists.flatMap((list) => [[...list, I32], [...list, U32]]);
      return lists.map((parameters) => ({ parameters, result: type as Type }));
    },
    describe: () => [form],
  };
}

export const ARRAY_LENGTH: Signatures = ofPointer(
  "(ptr<space, array<E>>) -> u32",
  0,
  (stored) => stored.kind === "array" && (stored.traits & Trait.RuntimeSized) !== 0 && U32,
);

export const UNIFORM_LOAD: Signatures = ofPointer("(ptr<workgroup, E | atomic<E>>) -> E", 0, (stored, pointer) => {
  if (pointer.space !== "workgroup") return false;
  return stored.kind === "atomic" ? stored.element : (stored.traits & Trait.Constructible) !== 0 && stored;
});

export const BUFFER_LENGTH: Signatures = ofPointer(
  "(ptr<space, buffer>) -> u32",
  0,
  ({ kind }) => kind === "buffer" && U32,
);

/** The result is a pointer to the call's template argument, which takes the place of the `void` given here. */
export function bufferView(...integers: string[]): Signatures {
  const form = `<E>(ptr<space, buffer>, ${integers.map((name) => `${name}: I`).join(", ")}) -> ptr<space, E>`;
  return ofPointer(form, integers.length, ({ kind }) => kind === "buffer" && VOID);
}
