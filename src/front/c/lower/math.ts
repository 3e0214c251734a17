import * as ir from "../../../ir/mod.ts";
import type { Expression } from "../../../ir/mod.ts";
import { apply, bitcast, convert, number, op, vector } from "../../../semantics/build.ts";
import { partAt, partsOf } from "./access.ts";
import type { Formula } from "./formulas.ts";

// What GLSL or HLSL has built in and WGSL does not. The matrices are the IR's, which are made of columns.

/** The remainder with the sign of the divisor. */
export const MOD: Formula = {
  name: "mod",
  parameters: ["x", "y"],
  write: (_, x, y) => op(x, "-", op(y, "*", apply("floor", op(x, "/", y)))),
};

export const OUTER_PRODUCT: Formula = {
  name: "outer_product",
  parameters: ["column", "row"],
  write: (_, column, row) => matrix(partsOf(row).map((scale) => op(column, "*", scale))),
};

export function matrix(columns: readonly Expression[]): Expression {
  return ir.construct(columns[0], ir.matrixOf(columns[0].type as ir.VectorType, columns.length), columns);
}

/** Applies what works on vectors to each column. A scalar operand goes to every one. */
export function byColumn(each: (...columns: Expression[]) => Expression, ...args: Expression[]): Expression {
  const { count } = args.find(({ type }) => type.kind === "matrix")!.type;
  return matrix(Array.from({ length: count }, (_, i) => {
    return each(...args.map((argument) => argument.type.kind === "matrix" ? partAt(argument, i) : argument));
  }));
}

/** The adjugate over the determinant. */
export const INVERSE: Formula = {
  name: "inverse",
  parameters: ["m"],
  write(keep, m) {
    const indices = Array.from({ length: m.type.count }, (_, i) => i);
    const entries = partsOf(m).map(partsOf);
    const minors = new Map<string, Expression>();
    const minor = (columns: number[], rows: number[]): Expression => {
      if (columns.length === 1) return entries[columns[0]][rows[0]];
      const name = `minor${columns.join("")}_${rows.join("")}`;
      if (!minors.has(name)) {
        const terms = rows.map((row) => op(entries[columns[0]][row], "*", minor(columns.slice(1), without(rows, row))));
        minors.set(name, keep(name, terms.reduce((sum, term, i) => op(sum, i % 2 === 0 ? "+" : "-", term))));
      }
      return minors.get(name)!;
    };
    const cofactor = (column: number, row: number): Expression => {
      const value = minor(without(indices, column), without(indices, row));
      return (column + row) % 2 === 0 ? value : ir.unary(value, "-", value);
    };
    const adjugate = matrix(indices.map((column) => vector(...indices.map((row) => cofactor(row, column)))));
    return op(adjugate, "*", op(number(m.type.scalar!, 1), "/", minor(indices, indices)));
  },
};

function without(indices: readonly number[], left: number): number[] {
  return indices.filter((index) => index !== left);
}

const INFINITY_BITS = 0x7f80_0000;

/** These look at the bits, since a target may assume that no float is a NaN or infinite. Each uses `x` once. */
export function isNan(x: Expression): Expression {
  return op(magnitudeBits(x), ">", INFINITY_BITS);
}

export function isInfinite(x: Expression): Expression {
  return op(magnitudeBits(x), "==", INFINITY_BITS);
}

function magnitudeBits(x: Expression): Expression {
  return op(bitcast(ir.U32, convert(ir.F32, x)), "&", 0x7fff_ffff);
}

/** The upper 32 bits of the product of two integers, from their halves. */
export const MULTIPLY_HIGH: Formula = {
  name: "multiply_high",
  parameters: ["x", "y"],
  write(keep, x, y) {
    const [a, b] = [bitcast(ir.U32, x), bitcast(ir.U32, y)];
    const low = (value: Expression): Expression => op(value, "&", 0xffff);
    const high = (value: Expression): Expression => op(value, ">>", 16);
    const first = keep("first", op(op(high(a), "*", low(b)), "+", high(op(low(a), "*", low(b)))));
    const second = op(op(low(a), "*", high(b)), "+", low(first));
    const unsigned = op(op(op(high(a), "*", high(b)), "+", high(first)), "+", high(second));
    if (x.type.scalar === ir.U32) return unsigned;
    const correction = op(op(op(x, ">>", 31), "&", y), "+", op(op(y, ">>", 31), "&", x));
    return op(bitcast(ir.I32, unsigned), "-", correction);
  },
};

const onFirstAxis = (x: Expression): Expression => vector(x, number(x.type, 0));

/** The geometric functions, for vectors of one component. */
export const SCALAR_GEOMETRY = {
  dot: (x, y) => op(x, "*", y),
  normalize: (x) => apply("sign", x),
  faceForward: (n, i, reference) => apply("select", ir.unary(n, "-", n), n, op(op(reference, "*", i), "<", 0)),
  reflect: (i, n) => op(i, "-", op(op(op(n, "*", i), "*", 2), "*", n)),
  refract: (i, n, eta) => partAt(apply("refract", onFirstAxis(i), onFirstAxis(n), eta), 0),
} satisfies Record<string, (...args: Expression[]) => Expression>;
