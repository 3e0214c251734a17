import * as ir from "../../ir/mod.ts";
import { zero } from "../../semantics/build.ts";
import type { GlslPrinter } from "./printer.ts";

/** A constructor must list every element, which reads well only up to this many bytes. */
const MOST_SPELLED_OUT = 64;

/** A struct that nests more deeply may repeat its parts at each level. */
const DEEPEST_SPELLED_OUT = 4;

/** Whether a constant is an array or a struct of zeros that a function should make. */
export function isLargeZero({ type, value }: ir.Constant): boolean {
  if ((value as ir.Value[]).length !== 0) return false;
  // glslang garbles a constant that is an array of one array of matrices.
  if (type.element?.kind === "array" || type.depth > DEEPEST_SPELLED_OUT) return true;
  return (type.traits & ir.Trait.HasArray) !== 0 && type.size > MOST_SPELLED_OUT;
}

/** The name of a function that gives the zero value of an array or a struct. */
export function zeroFunction(printer: GlslPrinter, type: ir.Type): string {
  const { out, namer } = printer;
  const typeName = printer.typeName(type);
  return printer.helper(
    `zero_${typeName.replace(/\W+/g, "_").replace(/_$/, "")}`,
    (name) => {
      out.open(`${typeName} ${name}()`);
      if (type.kind === "struct") {
        out.line(`return ${printer.expression(ir.construct(zero(type), type, printer.partsOf(zero(type))))};`);
      } else {
        const [result, i] = [namer.local("result"), namer.local("i")];
        out.line(`${printer.declarator(type, result)};`);
        const element = printer.expression(zero(type.element!));
        out.line(`for (int ${i} = 0; ${i} < ${type.count}; ${i}++) ${result}[${i}] = ${element};`);
        out.line(`return ${result};`);
      }
      out.close();
    },
    undefined,
    `zero ${typeName}`,
  );
}
