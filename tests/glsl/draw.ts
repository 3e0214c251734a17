/// <reference lib="dom" />
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { compile, reflect, type Slot, type Stage } from "../../mod.ts";
import { dawnDevice, validationError } from "../support/dawn.ts";

// Draws one scene twice: from its WGSL on Dawn, and from our GLSL in WebGL 2, bound as the reflection says.

export const SIZE = 64;

/** A shader with a vertex and a fragment entry point, at most one uniform buffer, and at most one texture. */
export interface Scene {
  readonly source: string;
  readonly vertexCount: number;
  /** The floats of each location. */
  readonly attributes: readonly (readonly number[])[];
  readonly uniforms: readonly number[];
  /** A square of RGBA bytes. */
  readonly texels: readonly number[];
  readonly instances?: { readonly first: number; readonly count: number };
}

function entryOf(source: string, stage: Stage): string {
  return reflect(source).reflection!.entryPoints.find((entryPoint) => entryPoint.stage === stage)!.name;
}

export async function drawOnDawn(scene: Scene): Promise<number[]> {
  const { source, vertexCount, attributes, uniforms, texels, instances } = scene;
  const device = await dawnDevice("vulkan");
  const [mapRead, copyTo, vertexData, uniformData] = [1, 8, 32, 64];
  const [copyFrom, writeTo, sampled, attached] = [1, 2, 4, 16];
  const bufferOf = (floats: readonly number[], usage: number): GPUBuffer => {
    const buffer = device.createBuffer({ size: floats.length * 4, usage: usage | copyTo });
    device.queue.writeBuffer(buffer, 0, new Float32Array(floats));
    return buffer;
  };
  const resourceFor = (layout: GPUBindGroupLayoutEntry): GPUBindingResource => {
    if (layout.buffer) return { buffer: bufferOf(uniforms, uniformData) };
    if (layout.sampler) return device.createSampler({ magFilter: "linear", minFilter: "linear" });
    const side = Math.sqrt(texels.length / 4);
    const texture = device.createTexture({ size: [side, side], format: "rgba8unorm", usage: sampled | writeTo });
    device.queue.writeTexture({ texture }, new Uint8Array(texels), { bytesPerRow: side * 4 }, [side, side]);
    return texture.createView();
  };

  const pixels = device.createBuffer({ size: SIZE * SIZE * 4, usage: mapRead | copyTo });
  const error = await validationError(device, () => {
    const module = device.createShaderModule({ code: source });
    const buffers = attributes.map(({ length }, shaderLocation) => ({
      arrayStride: length / vertexCount * 4,
      attributes: [{ shaderLocation, offset: 0, format: `float32x${length / vertexCount}` as GPUVertexFormat }],
    }));
    const pipeline = device.createRenderPipeline({
      layout: "auto",
      vertex: { module, buffers },
      fragment: { module, targets: [{ format: "rgba8unorm" }] },
      depthStencil: { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" },
    });
    const color = device.createTexture({ size: [SIZE, SIZE], format: "rgba8unorm", usage: attached | copyFrom });
    const depth = device.createTexture({ size: [SIZE, SIZE], format: "depth32float", usage: attached });
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: color.createView(), loadOp: "clear", storeOp: "store" }],
      depthStencilAttachment: {
        view: depth.createView(),
        depthClearValue: 1,
        depthLoadOp: "clear",
        depthStoreOp: "store",
      },
    });
    pass.setPipeline(pipeline);
    attributes.forEach((floats, location) => pass.setVertexBuffer(location, bufferOf(floats, vertexData)));
    for (const [group, bindings] of Map.groupBy(reflect(source).reflection!.bindings, ({ group }) => group)) {
      const entries = bindings.map(({ binding, layout }) => ({
        binding,
        resource: resourceFor(layout as GPUBindGroupLayoutEntry),
      }));
      pass.setBindGroup(group, device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries }));
    }
    pass.draw(vertexCount, instances?.count ?? 1, 0, instances?.first ?? 0);
    pass.end();
    encoder.copyTextureToBuffer({ texture: color }, { buffer: pixels, bytesPerRow: SIZE * 4 }, [SIZE, SIZE]);
    device.queue.submit([encoder.finish()]);
  });
  assert.equal(error, undefined);
  await pixels.mapAsync(mapRead);
  return [...new Uint8Array(pixels.getMappedRange())];
}

export function drawInWebGl(page: Page, scene: Scene): Promise<number[]> {
  const [vertex, fragment] = (["vertex", "fragment"] as const).map((stage) => {
    const result = compile(scene.source, { target: "glsl", entry: entryOf(scene.source, stage), glslVersion: 300 });
    assert(result.ok, result.diagnostics[0]?.message);
    return { code: result.code, slots: result.reflection.target!.entryPoints[0].slots };
  });
  const slots = [...vertex.slots, ...fragment.slots];
  return page.evaluate(drawInPage, { ...scene, size: SIZE, codes: [vertex.code, fragment.code], slots });
}

/** Runs in the browser, so it can use nothing from outside itself. */
function drawInPage(scene: Scene & { size: number; codes: string[]; slots: Slot[] }): number[] {
  const { size, codes, slots, vertexCount, attributes, uniforms, texels, instances } = scene;
  const gl = new OffscreenCanvas(size, size).getContext("webgl2", { antialias: false })!;
  for (const name of gl.getSupportedExtensions()!) gl.getExtension(name);
  const program = gl.createProgram();
  codes.forEach((code, i) => {
    const shader = gl.createShader(i === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
    gl.shaderSource(shader, code);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${gl.getShaderInfoLog(shader)}\n${code}`);
    gl.attachShader(program, shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program)!);
  gl.useProgram(program);

  attributes.forEach((floats, location) => {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(floats), gl.STATIC_DRAW);
    gl.vertexAttribPointer(location, floats.length / vertexCount, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(location);
  });
  for (const { name, kind, index, holds } of slots) {
    if (kind === "uniform") {
      gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, name), index);
      gl.bindBufferBase(gl.UNIFORM_BUFFER, index, gl.createBuffer());
      gl.bufferData(gl.UNIFORM_BUFFER, new Float32Array(uniforms), gl.STATIC_DRAW);
    } else if (kind === "texture") {
      const side = Math.sqrt(texels.length / 4);
      gl.uniform1i(gl.getUniformLocation(program, name), index);
      gl.activeTexture(gl.TEXTURE0 + index);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(texels));
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) {
        gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
      }
    } else gl.uniform1ui(gl.getUniformLocation(program, name), holds === "first-instance" ? instances?.first ?? 0 : 1);
  }

  gl.enable(gl.DEPTH_TEST);
  gl.frontFace(gl.CW);
  gl.drawArraysInstanced(gl.TRIANGLES, 0, vertexCount, instances?.count ?? 1);
  const pixels = new Uint8Array(size * size * 4);
  gl.readPixels(0, 0, size, size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const error = gl.getError();
  if (error !== gl.NO_ERROR) throw new Error(`WebGL gave the error ${error}`);
  return [...pixels];
}
