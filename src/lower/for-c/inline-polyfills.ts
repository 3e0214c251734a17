import * as ir from "../../ir/mod.ts";
import { type BuiltinCall, type Expression, F32 } from "../../ir/mod.ts";
import { apply, convert, evaluate, number, op } from "../../semantics/build.ts";
import type { ExpressionLowering } from "./expressions.ts";

// Polyfills that are written in place, as not every target can pass their arguments to a function.

/** `workgroupUniformLoad` */
export function loadUniformly(call: BuiltinCall, lowering: ExpressionLowering): Expression {
  const pointer = lowering.pin(call.args[0]);
  const source = pointer.kind === "address" ? pointer.operand : ir.dereference(call, pointer);
  const load = pointer.type.element!.kind === "atomic" ? apply("atomicLoad", pointer) : ir.load(source);
  const barrier = (): void => lowering.block.add(evaluate(lowering.finish(apply("workgroupBarrier"), call)));
  barrier();
  const value = lowering.block.let(
    "loaded",
    lowering.finish(load, ir.builtinCall(call, call.type, call.callee, [pointer])),
  );
  barrier();
  return value;
}

/** `textureSampleBaseClampToEdge`. An external texture is read as the plain one that the host binds for it. */
export function sampleClampedToEdge(call: BuiltinCall, lowering: ExpressionLowering): Expression {
  const [given, sampler, coords] = call.args;
  const type = ir.textureOf({ family: "sampled", dimension: "2d", arrayed: false, multisampled: false });
  const texture = { ...given, type };
  const size = convert(F32, apply("textureDimensions", texture));
  const halfTexel = lowering.block.let("half_texel", lowering.finish(op(number(F32, 0.5), "/", size), call));
  const inside = apply("clamp", coords, halfTexel, op(number(F32, 1), "-", halfTexel));
  return lowering.finish(apply("textureSampleLevel", texture, sampler, inside, number(F32, 0)), call);
}
