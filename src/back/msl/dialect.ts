import * as ir from "../../ir/mod.ts";
import { type BuiltinCall, type Declaration, type Expression, F16, F32, I32, U32 } from "../../ir/mod.ts";
import { areAscending, type Dialect, type ExpressionLowering } from "../../lower/for-c/mod.ts";
import { apply, convert, number, op, splat } from "../../semantics/build.ts";
import { SPELLINGS } from "./builtins.ts";
import { isVec3, type Layout } from "./layout.ts";

export class MslDialect implements Dialect {
  readonly checksTexels = false;
  readonly assumesNoOverflow = true;
  /** For each buffer whose length is asked for, the module-scope value that stands for it. */
  readonly lengths = new Map<Declaration, Declaration>();

  constructor(readonly layout: Layout) {}

  lacks({ callee: { name }, args, type }: BuiltinCall): boolean {
    if (name === "dot" || name === "sign") return type.scalar!.family !== "float";
    if (name === "smoothstep") return !areAscending(args[0], args[1]);
    return SPELLINGS[name] === undefined && name !== "firstLeadingBit";
  }

  expand(node: Expression, lowering: ExpressionLowering): Expression {
    return node.kind === "builtin" ? this.#expandBuiltin(node, lowering) : node;
  }

  splits({ target, operator, value }: ir.Assign): boolean {
    const type = target.type.element!;
    if (operator === "%") return type.scalar!.family === "float";
    return type.kind === "matrix" || value.type.kind === "matrix" ||
      isVec3(type) && (target.type.space === "storage" || this.layout.isPacked(target));
  }

  #expandBuiltin(call: BuiltinCall, lowering: ExpressionLowering): Expression {
    const { callee: { name }, args, type } = call;
    const [first] = args;
    switch (name) {
      case "all":
      case "any":
        return first.type.kind === "scalar" ? first : call;
      case "length":
        return first.type.kind === "scalar" ? apply("abs", first) : call;
      case "distance":
        return first.type.kind === "scalar" ? apply("abs", op(first, "-", args[1])) : call;
      case "mix":
      case "select":
        return ir.mapOperands(call, (argument) => splat(argument, type.count));
      case "quantizeToF16":
        return convert(F32, convert(F16, first));
      case "firstLeadingBit":
        return lowering.callHelper(call, name, { value: first }, (_, value) => firstLeadingBit(value));
      case "arrayLength":
        return ir.name(call, this.#lengthOf(ir.rootOf(first), lowering.counter));
      default:
        return call;
    }
  }

  #lengthOf(buffer: Declaration, counter: ir.DeclarationCounter): Declaration {
    let length = this.lengths.get(buffer);
    if (length === undefined) {
      this.lengths.set(buffer, length = ir.declare(counter, buffer, "let", `${buffer.name}_length`, U32));
      length.uses = [buffer];
    }
    return length;
  }
}

function firstLeadingBit(value: Expression): Expression {
  const bits = value.type.scalar === I32 ? op(value, "^", op(value, ">>", 31)) : value;
  return op(number(value.type, 31), "-", apply("countLeadingZeros", bits));
}
