import { type BinaryOperator, BOOL, type UnaryOperator } from "../../ir/mod.ts";
import { literalRank } from "../conversions.ts";
import { OverloadSet } from "../overloads.ts";
import { either, fixed, FLOATS, generic, INTEGERS, NUMBERS, SCALARS, type Signatures, SIGNED } from "./signatures.ts";

// The operand types of the IR's operators, which are WGSL's.

const overloadsOf = (...all: Signatures[]): OverloadSet => new OverloadSet(either(...all).overloads, literalRank);

const ARITHMETIC = generic(NUMBERS, "T, T -> T", "vecN, S -> vecN", "S, vecN -> vecN");
const SUM = overloadsOf(ARITHMETIC, generic(FLOATS, "matCxR, matCxR -> matCxR"));
const QUOTIENT = overloadsOf(ARITHMETIC);
const PRODUCT = overloadsOf(
  ARITHMETIC,
  generic(FLOATS, "matCxR, vecC -> vecR", "vecR, matCxR -> vecC", "matKxR, matCxK -> matCxR"),
  generic(FLOATS, "matCxR, S -> matCxR", "S, matCxR -> matCxR"),
);
const BITWISE = overloadsOf(generic([...INTEGERS, BOOL], "T, T -> T"));
const SHIFT = overloadsOf(generic(INTEGERS, "T, T<u32> -> T"));
const LOGICAL = overloadsOf(fixed("bool, bool -> bool"));
const EQUALITY = overloadsOf(generic(SCALARS, "T, T -> T<bool>"));
const ORDER = overloadsOf(generic(NUMBERS, "T, T -> T<bool>"));

/** An operator with its overloads, so that a parser can hand over both without a look-up by name. */
export interface Operator<Spelling> {
  readonly spelling: Spelling;
  readonly overloads: OverloadSet;
}

function operators<Spelling extends string>(sets: Record<Spelling, OverloadSet>): Record<Spelling, Operator<Spelling>> {
  const entries = Object.entries(sets).map(([spelling, overloads]) => [spelling, { spelling, overloads }]);
  return Object.fromEntries(entries);
}

export const UNARY_OPERATORS: Readonly<Record<UnaryOperator, Operator<UnaryOperator>>> = operators({
  "-": overloadsOf(generic(SIGNED, "T -> T")),
  "!": overloadsOf(generic([BOOL], "T -> T")),
  "~": overloadsOf(generic(INTEGERS, "T -> T")),
});

export const BINARY_OPERATORS: Readonly<Record<BinaryOperator, Operator<BinaryOperator>>> = operators({
  "+": SUM,
  "-": SUM,
  "*": PRODUCT,
  "/": QUOTIENT,
  "%": QUOTIENT,
  "&": BITWISE,
  "|": BITWISE,
  "^": overloadsOf(generic(INTEGERS, "T, T -> T")),
  "<<": SHIFT,
  ">>": SHIFT,
  "&&": LOGICAL,
  "||": LOGICAL,
  "==": EQUALITY,
  "!=": EQUALITY,
  "<": ORDER,
  "<=": ORDER,
  ">": ORDER,
  ">=": ORDER,
});
