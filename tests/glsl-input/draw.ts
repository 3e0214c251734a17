import type { Reflection } from "../../mod.ts";
import { dawnDevice, validationError } from "../support/dawn.ts";

/** Values by their GLSL names. Booleans are 0 or 1, and matrices are listed column by column. */
export type Uniforms = Record<string, number | readonly number[]>;

/** Writes values into a buffer at the places that reflection lists. */
export function packUniforms(reflection: Reflection, binding: number, values: Uniforms): ArrayBuffer {
  const size = reflection.bindings.find((info) => info.binding === binding)!.layout.buffer!.minBindingSize;
  const view = new DataView(new ArrayBuffer(size));
  for (const info of reflection.uniforms!.filter((info) => info.binding === binding && info.name in values)) {
    const { type, offset, arrayStride = 0, matrixStride = 0, rowMajor } = info;
    const [first = 1, second = first] = type.match(/\d/g)?.map(Number) ?? [];
    const [columns, rows] = type.startsWith("mat") ? [first, second] : [1, first];
    const [across, down] = rowMajor ? [4, matrixStride] : [matrixStride, 4];
    [values[info.name]].flat().forEach((value, i) => {
      const [element, column, row] = [Math.floor(i / rows / columns), Math.floor(i / rows) % columns, i % rows];
      const at = offset! + element * arrayStride + column * across + row * down;
      if (/^(float|vec|mat)/.test(type)) view.setFloat32(at, value, true);
      else view.setInt32(at, value, true);
    });
  }
  return view.buffer;
}

export interface Stage {
  readonly code: string;
  readonly reflection: Reflection;
}

export interface Scene {
  /** By default, one triangle that covers the picture. */
  readonly vertex?: Stage;
  readonly fragment: Stage;
  readonly size?: number;
  readonly frontFace?: GPUFrontFace;
  /** For the textures and samplers, by their names in reflection. */
  readonly resources?: (device: GPUDevice) => Record<string, GPUBindingResource>;
}

const COVER = `@vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}`;
const ROW_BYTES = 256;

/** Draws three vertices with WGSL on Dawn, once for each set of uniforms. It gives RGBA bytes, or else the error. */
export async function drawOnDawn(scene: Scene, sets: readonly Uniforms[]): Promise<number[][] | string> {
  const { vertex, fragment, size = 1, frontFace } = scene;
  const device = await dawnDevice("vulkan");
  const { COPY_DST, MAP_READ, UNIFORM } = GPUBufferUsage;
  const pictureBytes = size * ROW_BYTES;
  const result = device.createBuffer({ size: sets.length * pictureBytes, usage: COPY_DST | MAP_READ });
  const error = await validationError(device, () => {
    const groups = [0, 1].map((index) => {
      const { reflection } = [fragment, vertex].find((stage) => stage?.reflection.bindings[0]?.group === index) ?? {};
      const used = reflection?.bindings.filter(({ layout }) => layout.visibility !== 0) ?? [];
      const entries = used.map(({ layout }) => layout as GPUBindGroupLayoutEntry);
      return { reflection, used, layout: device.createBindGroupLayout({ entries }) };
    });
    const pipeline = device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: groups.map(({ layout }) => layout) }),
      vertex: { module: device.createShaderModule({ code: vertex?.code ?? COVER }) },
      fragment: { module: device.createShaderModule({ code: fragment.code }), targets: [{ format: "rgba8unorm" }] },
      primitive: { frontFace: frontFace ?? "ccw" },
    });
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const texture = device.createTexture({ size: [size, size], format: "rgba8unorm", usage });
    const given = scene.resources?.(device) ?? {};
    const commands = device.createCommandEncoder();
    sets.forEach((values, i) => {
      const pass = commands.beginRenderPass({
        colorAttachments: [{ view: texture.createView(), loadOp: "clear", storeOp: "store" }],
      });
      pass.setPipeline(pipeline);
      groups.forEach(({ reflection, used, layout }, index) => {
        const entries = used.map(({ binding, name }) => {
          if (name in given) return { binding, resource: given[name] };
          const bytes = packUniforms(reflection!, binding, values);
          const buffer = device.createBuffer({ size: bytes.byteLength, usage: UNIFORM | COPY_DST });
          device.queue.writeBuffer(buffer, 0, bytes);
          return { binding, resource: { buffer } };
        });
        pass.setBindGroup(index, device.createBindGroup({ layout, entries }));
      });
      pass.draw(3);
      pass.end();
      commands.copyTextureToBuffer({ texture }, { buffer: result, offset: i * pictureBytes, bytesPerRow: ROW_BYTES }, [
        size,
        size,
      ]);
    });
    device.queue.submit([commands.finish()]);
  });
  if (error !== undefined) return error;
  await result.mapAsync(GPUMapMode.READ);
  const bytes = new Uint8Array(result.getMappedRange());
  const row = (start: number): number[] => [...bytes.subarray(start, start + size * 4)];
  return sets.map((_, i) => Array.from({ length: size }, (_, y) => row(i * pictureBytes + y * ROW_BYTES)).flat());
}
