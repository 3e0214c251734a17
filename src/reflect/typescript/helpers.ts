import { F16, F32, I32, type MatrixType, type ScalarType, type VectorType } from "../../ir/mod.ts";
import { doc, type Lines, spaced } from "./text.ts";

const WRITE_F16 = `/** Rounds to the nearest f16, as \`DataView.setFloat16\` does where there is one. */
function writeF16(view: DataView, offset: number, value: number): void {
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  const size = Math.abs(value);
  let bits = Number.isNaN(value) ? 0x7e00 : 0x7c00;
  if (size < 65520) {
    const exponent = Math.max(17 - Math.clz32(size * 2 ** 14), -14);
    // A number of 2 ** 52 or more has no fraction, so the sum is rounded to even.
    bits = ((exponent + 14) << 10) + (size * 2 ** (10 - exponent) + 2 ** 52 - 2 ** 52);
  }
  view.setUint16(offset, sign | bits, true);
}`;

const READ_F16 = `function readF16(view: DataView, offset: number): number {
  const bits = view.getUint16(offset, true);
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return fraction === 0 ? sign * Infinity : NaN;
  return sign * (exponent === 0 ? fraction * 2 ** -24 : (fraction + 0x400) * 2 ** (exponent - 25));
}`;

const LENGTH_OF = `function lengthOf(value: ArrayLike<unknown>, most: number): number {
  if (value.length > most) throw new RangeError(\`\${value.length} elements do not fit in an array of \${most}\`);
  return value.length;
}`;

/** As in `Float32Array` and `setFloat32`. Callers keep f16 values in wider numbers. */
function elementName(scalar: ScalarType): string {
  return scalar === F32 || scalar === F16 ? "Float32" : scalar === I32 ? "Int32" : "Uint32";
}

/** The aliases and functions that readers and writers share. A module gets just those that it uses. */
export class Helpers {
  readonly #aliases = new Map<string, Lines>();
  readonly #functions = new Map<string, string>();

  get aliases(): string[] {
    return [...this.#aliases.keys()].sort().flatMap((name) => this.#aliases.get(name) as string[]);
  }

  get functions(): string[] {
    return spaced([...this.#functions.keys()].sort().map((name) => this.#functions.get(name)!.split("\n")));
  }

  numbers(scalar: ScalarType): string {
    return `readonly number[] | ${elementName(scalar)}Array`;
  }

  alias(type: VectorType | MatrixType): string {
    const { scalar, count } = type;
    const name = `${type.name[0].toUpperCase()}${type.name.slice(1, -5)}${scalar === F16 ? "h" : scalar.name[0]}`;
    if (type.kind === "vector") {
      const tuple = `readonly [${Array(count).fill("number").join(", ")}]`;
      this.#aliases.set(name, [`export type ${name} = ${tuple} | ${elementName(scalar)}Array;`]);
    } else {
      const rows = type.element.count;
      const padded = rows === 3 ? `, or ${count * 4} if each column is padded` : "";
      const about = doc(`${count * rows} numbers, column after column${padded}.`);
      this.#aliases.set(name, [...about, `export type ${name} = ${this.numbers(scalar)};`]);
    }
    return name;
  }

  lengthOf(array: string, most: number): string {
    return `${this.#define("lengthOf", LENGTH_OF)}(${array}, ${most})`;
  }

  writeScalar(scalar: ScalarType, at: string, value: string): string {
    if (scalar === F16) return `${this.#define("writeF16", WRITE_F16)}(view, ${at}, ${value});`;
    return `view.set${elementName(scalar)}(${at}, ${value}, true);`;
  }

  readScalar(scalar: ScalarType, at: string): string {
    if (scalar === F16) return `${this.#define("readF16", READ_F16)}(view, ${at})`;
    return `view.get${elementName(scalar)}(${at}, true)`;
  }

  writeVector({ scalar, count }: VectorType, at: string, value: string): string {
    const name = `writeVector${scalar.name.toUpperCase()}`;
    this.#define(
      name,
      `function ${name}(view: DataView, offset: number, value: ArrayLike<number>, count: number): void {
  for (let i = 0; i < count; i++) ${this.writeScalar(scalar, `offset + i * ${scalar.size}`, "value[i]!")}
}`,
    );
    return `${name}(view, ${at}, ${value}, ${count});`;
  }

  readVector(type: VectorType, at: string): string {
    const { scalar, count } = type;
    const name = `readVector${scalar.name.toUpperCase()}`;
    this.#define(
      name,
      `function ${name}<Vector>(view: DataView, offset: number, count: number): Vector {
  return Array.from({ length: count }, (_, i) => ${this.readScalar(scalar, `offset + i * ${scalar.size}`)}) as Vector;
}`,
    );
    return `${name}<${this.alias(type)}>(view, ${at}, ${count})`;
  }

  writeMatrix({ scalar, count, element }: MatrixType, at: string, value: string): string {
    const name = `writeMatrix${scalar.name.toUpperCase()}`;
    this.#define(
      name,
      `function ${name}(view: DataView, offset: number, value: ArrayLike<number>, columns: number, rows: number): void {
  const stride = rows === 2 ? 2 : 4;
  const step = value.length / columns;
  if (step !== rows && step !== stride) throw new RangeError(\`\${value.length} numbers are no mat\${columns}x\${rows}\`);
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      ${this.writeScalar(scalar, `offset + (column * stride + row) * ${scalar.size}`, "value[column * step + row]!")}
    }
  }
}`,
    );
    return `${name}(view, ${at}, ${value}, ${count}, ${element.count});`;
  }

  readMatrix({ scalar, count, element }: MatrixType, at: string): string {
    const name = `readMatrix${scalar.name.toUpperCase()}`;
    this.#define(
      name,
      `function ${name}(view: DataView, offset: number, columns: number, rows: number): number[] {
  const stride = rows === 2 ? 2 : 4;
  const value: number[] = [];
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      value.push(${this.readScalar(scalar, `offset + (column * stride + row) * ${scalar.size}`)});
    }
  }
  return value;
}`,
    );
    return `${name}(view, ${at}, ${count}, ${element.count})`;
  }

  #define(name: string, text: string): string {
    this.#functions.set(name, text);
    return name;
  }
}
