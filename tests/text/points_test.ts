import assert from "node:assert/strict";
import { prune } from "../../src/lower/prune.ts";
import { reflectModule } from "../../src/reflect/reflection.ts";
import { TARGETS } from "../../src/targets.ts";
import { CLANG, mslErrors } from "../msl/clang.ts";
import { read } from "../spirv/support.ts";
import { findGlslang, glslangError } from "../support/glslang.ts";
import { disassemble, SPIRV_TOOLS, spirvError } from "../support/spirv-tools.ts";
import { testWith } from "../support/tools.ts";

const SOURCE = `
  struct Point { @location(0) point_size: f32, @builtin(position) at: vec4f }
  @vertex fn place() -> Point { return Point(8, vec4(1)); }
  @fragment fn shade(@location(0) point_coord: vec2f) -> @location(0) vec4f { return point_coord.xyxy; }`;

/** WGSL has no such builtin values, so the variables of those names are made into them. */
function write<Target extends "spirv" | "msl" | "glsl">(target: Target, entry: number) {
  const { module: whole, reporter } = read(SOURCE);
  for (const { name, io } of whole.entryPoints.flatMap(({ inputs, outputs }) => [...inputs, ...outputs])) {
    if (name.startsWith("point_")) Object.assign(io, { builtin: name, location: undefined });
  }
  const module = prune(whole, [whole.entryPoints[entry]]);
  const job = { module, reflection: reflectModule(module), wgsl: undefined, options: {}, reporter };
  return TARGETS[target].write(job).code as Target extends "spirv" ? Uint32Array : string;
}

testWith(SPIRV_TOOLS, "points: SPIR-V has one size, and the coordinate", () => {
  const [vertex, fragment] = [write("spirv", 0), write("spirv", 1)];
  assert.deepEqual([vertex, fragment].map(spirvError), [undefined, undefined]);
  assert.equal(disassemble(vertex).match(/BuiltIn PointSize/g)!.length, 1);
  assert.match(disassemble(fragment), /BuiltIn PointCoord/);
});

testWith({ "clang-22": CLANG }, "points: MSL has their attributes", async () => {
  const codes = [write("msl", 0), write("msl", 1)];
  assert.deepEqual(await mslErrors(codes), [undefined, undefined]);
  assert.match(codes.join(""), /\[\[point_size\]\][^]*\[\[point_coord\]\]/);
});

testWith({ glslang: findGlslang() }, "points: GLSL keeps the shader's size, and turns the coordinate over", () => {
  const [vertex, fragment] = [write("glsl", 0), write("glsl", 1)];
  assert.equal(glslangError({ code: vertex, stage: "vertex" }), undefined);
  assert.equal(glslangError({ code: fragment, stage: "fragment" }), undefined);
  assert.deepEqual(vertex.match(/gl_PointSize.*/g), ["gl_PointSize = result.point_size;"]);
  assert.match(fragment, /1\.0 - gl_PointCoord\.y/);
});
