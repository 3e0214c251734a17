import * as ir from "../ir/mod.ts";
import { type Declaration, type Expression, F16, F32, type Module, type Statement, type Type } from "../ir/mod.ts";
import { convert } from "../semantics/build.ts";
import { FoldFailure } from "../semantics/constants/arithmetic.ts";
import { roundToF16 } from "../semantics/constants/float16.ts";
import { foldValue } from "../semantics/constants/fold.ts";
import { withScalar } from "../semantics/conversions.ts";
import { Rewriter } from "./rewrite.ts";

/**
 * Does `mediump` and `lowp` float arithmetic in 16 bits, and keeps such locals in 16 bits. Buffers, the inputs and
 * outputs of stages and the parameters of functions keep their types, so the host sees no difference.
 */
export function useHalfFloats(module: Module): Module {
  const narrower = new Narrower(module);
  const narrowed = narrower.finish(module.functions.map((func) => narrower.rewriteFunction(func)));
  return narrower.hasNarrowed ? { ...narrowed, extensions: new Set([...module.extensions, "f16"]) } : module;
}

const F16_MAX = 65504;

function isRelaxed(precision: ir.Precision, type: Type): boolean {
  return (precision === "mediump" || precision === "lowp") && type.scalar === F32 && type.kind !== "array" &&
    type.kind !== "struct";
}

/** Every expression keeps its type. A widening that meets a narrowing cancels out, which leaves whole trees narrow. */
class Narrower extends Rewriter {
  hasNarrowed = false;
  /** The variables that are pointed to, or updated with a wider value. */
  readonly #keptWide = new Set<Declaration>();

  override rewriteFunction(old: ir.FunctionDeclaration): ir.FunctionDeclaration {
    ir.forEachNode(old.body, (node) => node.kind === "address" && this.#keptWide.add(ir.rootOf(node)));
    ir.forEachStatement(old.body, (node) => {
      if (node.kind === "assign" && node.operator && node.value.precision === "highp") {
        this.#keptWide.add(ir.rootOf(node.target));
      }
    });
    return super.rewriteFunction(old);
  }

  override expression(node: Expression): Expression {
    const copy = super.expression(node);
    if (copy.type.kind === "reference") return copy;
    const result = copy.type === node.type ? this.#inHalves(copy) ?? copy : copy;
    return node.type.scalar === F32 && result.type.scalar === F16 ? convert(F32, result) : result;
  }

  override statement(node: Statement, out: Statement[]): void {
    if (node.kind === "assign") {
      const [target, value] = [this.expression(node.target), this.expression(node.value)];
      out.push({ ...node, target, value: target.type === node.target.type ? value : this.#narrow(value) });
    } else if (node.kind === "declare" && this.#canNarrow(node.declaration)) {
      const { kind, type, initializer } = node.declaration;
      const narrow = withScalar(ir.valueType(type), F16);
      const declared = kind === "var" ? ir.referenceTo(narrow, "function", "read_write") : narrow;
      this.hasNarrowed = true;
      const value = initializer && this.#narrow(this.expression(initializer));
      out.push({ kind: "declare", declaration: this.redeclare(node.declaration, declared, value) });
    } else super.statement(node, out);
  }

  #canNarrow(declaration: Declaration): boolean {
    const { kind, precision, type } = declaration;
    return kind !== "const" && isRelaxed(precision, ir.valueType(type)) && !this.#keptWide.has(declaration);
  }

  /** The same operation on narrow operands, if its precision allows that and the IR has it. */
  #inHalves(node: Expression): Expression | undefined {
    if (!isRelaxed(node.precision, node.type)) return undefined;
    const narrow = (operand: Expression): Expression => this.#narrow(operand);
    const type = withScalar(node.type, F16);
    let result: Expression;
    if (node.kind === "binary") result = ir.binary(node, type, node.operator, narrow(node.left), narrow(node.right));
    else if (node.kind === "construct") result = ir.construct(node, type, node.args.map(narrow));
    else if (node.kind === "unary" || node.kind === "swizzle" && node.operand.kind === "convert") {
      result = ir.mapOperands(node, narrow);
    } else if (node.kind === "builtin" && node.callee.fold !== undefined) {
      const args = node.args.map(narrow);
      if (node.callee.overloads.resolve(args, false)?.result !== type) return undefined;
      result = ir.builtinCall(node, type, node.callee, args);
    } else return undefined;
    try {
      // Rounding may have made constant operands wrong, as with two edges of `smoothstep` that are now equal.
      foldValue(result);
    } catch (thrown) {
      if (thrown instanceof FoldFailure) return undefined;
      throw thrown;
    }
    this.hasNarrowed = true;
    return result;
  }

  #narrow(value: Expression): Expression {
    if (value.type.scalar !== F32) return value;
    if (value.kind === "convert" && value.operand.type.scalar === F16) return value.operand;
    return value.kind === "constant"
      ? ir.constant(value, withScalar(value.type, F16), rounded(value.value))
      : convert(F16, value);
  }
}

function rounded(value: ir.Value): ir.Value {
  return typeof value === "object"
    ? value.map(rounded)
    : roundToF16(Math.min(Math.max(Number(value), -F16_MAX), F16_MAX));
}
