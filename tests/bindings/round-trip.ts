import assert from "node:assert/strict";
import { reflect, type StructInfo } from "../../mod.ts";
import { dawnDevice, validationError } from "../support/dawn.ts";
import { importBindings } from "./support.ts";

const RUNTIME_COUNT = 3;
const Usage = { MAP_READ: 1, COPY_SRC: 4, COPY_DST: 8, UNIFORM: 64, STORAGE: 128 };

/** Works from the names of types alone, so that it shares no offset with the code that it tests. */
class Sampler {
  /** Each scalar of the values made so far. */
  readonly scalars: number[] = [];

  constructor(readonly structs: readonly StructInfo[]) {}

  /** A value whose scalars differ from their neighbours, and which f16 holds exactly. */
  value(type: string): unknown {
    const { members, element, count, isMatrix } = this.#shapeOf(type);
    if (members) return Object.fromEntries(members.map(({ name, type }) => [name, this.value(type)]));
    if (element) {
      return Array.from({ length: count || RUNTIME_COUNT }, () => this.value(element)).flat(Number(isMatrix));
    }
    const next = this.scalars.length % 1000 + 1;
    this.scalars.push(type.includes("u32") ? next : type.includes("i32") ? -next : next - 0.5);
    return this.scalars.at(-1);
  }

  /** WGSL that copies each scalar at a place to `seen`. */
  copy(type: string, place: string, depth = 0): string {
    const { members, element, count } = this.#shapeOf(type);
    if (members) return members.map(({ name, type }) => this.copy(type, `${place}.${name}`, depth)).join("\n");
    if (!element) return `seen[next] = f32(${type.startsWith("atomic") ? `atomicLoad(&${place})` : place}); next++;`;
    const index = `i${depth}`;
    const body = this.copy(element, `${place}[${index}]`, depth + 1);
    return `for (var ${index} = 0u; ${index} < ${count || RUNTIME_COUNT}; ${index}++) { ${body} }`;
  }

  #shapeOf(type: string) {
    const members = this.structs.find(({ name }) => name === type)?.members;
    const [, arrayElement, length] = /^array<(.*?)(?:, (\d+))?>$/.exec(type) ?? [];
    const [, size, rows, scalar] = /^(?:vec|mat)(\d)(?:x(\d))?<(.*)>$/.exec(type) ?? [];
    const element = arrayElement ?? (rows ? `vec${rows}<${scalar}>` : scalar);
    return { members, element, count: Number(length ?? size ?? 0), isMatrix: rows !== undefined };
  }
}

/**
 * Writes a value for the buffer `v` at group 0 with the generated writer, and asserts that a shader sees that value,
 * and that the generated reader gives it back.
 */
export async function assertRoundTrip(source: string): Promise<void> {
  const { structs, bindings: [{ type }] } = reflect(source).reflection!;
  const sampler = new Sampler(structs);
  const value = sampler.value(type);
  const { code, buffers: { v: codec }, entryPoints, group0 } = await importBindings(`${source}
    @group(0) @binding(1) var<storage, read_write> seen: array<f32>;
    @compute @workgroup_size(1) fn main() { var next = 0u; ${sampler.copy(type, "v")} }`);
  const view = new DataView(new ArrayBuffer(codec.sizeFor?.(RUNTIME_COUNT) ?? Math.ceil(codec.size / 4) * 4));
  codec.write(view, value);
  assert.deepEqual(codec.read(view, 0, RUNTIME_COUNT), value);

  const device = await dawnDevice("vulkan");
  const size = sampler.scalars.length * 4;
  const v = device.createBuffer({ size: view.byteLength, usage: Usage.STORAGE | Usage.UNIFORM | Usage.COPY_DST });
  const seen = device.createBuffer({ size, usage: Usage.STORAGE | Usage.COPY_SRC });
  const result = device.createBuffer({ size, usage: Usage.MAP_READ | Usage.COPY_DST });
  const error = await validationError(device, () => {
    const layout = group0.createLayout(device);
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(device.createComputePipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module: device.createShaderModule({ code }), ...entryPoints.main },
    }));
    pass.setBindGroup(group0.index, group0.create(device, layout, { v, seen: { buffer: seen } }));
    pass.dispatchWorkgroups(1);
    pass.end();
    encoder.copyBufferToBuffer(seen, 0, result, 0, size);
    device.queue.writeBuffer(v, 0, view.buffer);
    device.queue.submit([encoder.finish()]);
  });
  assert.equal(error, undefined);
  await result.mapAsync(1);
  assert.deepEqual([...new Float32Array(result.getMappedRange())], sampler.scalars);
  for (const buffer of [v, seen, result]) buffer.destroy();
}
