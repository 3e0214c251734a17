import orbits from "../shaders/orbits.wesl";
import present from "../shaders/present.wgsl";
import sprites from "../shaders/sprites.wesl";
import { makeStars } from "./stars.ts";

const STAR_COUNT = 40_000;
const LIGHT_FORMAT = "rgba16float";
const [COPY_DST, VERTEX, UNIFORM, STORAGE] = [0x08, 0x20, 0x40, 0x80];
const [TEXTURE_BINDING, RENDER_ATTACHMENT] = [0x04, 0x10];

/** The galaxy is tipped away from the eye, and rolled a little. */
function viewOf(tip: number, roll: number, zoom: number): number[] {
  const [x, y] = [Math.cos(roll) * zoom, Math.sin(roll) * zoom];
  const [cos, sin] = [Math.cos(tip), Math.sin(tip)];
  return [x, y, 0, -y * cos, x * cos, sin, -y * sin, x * sin, -cos];
}

function beginPass(encoder: GPUCommandEncoder, view: GPUTextureView): GPURenderPassEncoder {
  return encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
}

export interface Renderer {
  draw(target: GPUTexture, seconds: number): void;
  destroy(): void;
}

export function createRenderer(device: GPUDevice, { width, height, format }: GPUTexture): Renderer {
  const scene = { view: viewOf(0.95, 0.35, 1.7), aspect: [height / width, 1] as const, seconds: 0 };
  const sceneBytes = new DataView(new ArrayBuffer(orbits.Scene.size));
  const sceneBuffer = device.createBuffer({ size: orbits.Scene.size, usage: UNIFORM | COPY_DST });
  const starBuffer = device.createBuffer({
    size: orbits.buffers.stars.sizeFor(STAR_COUNT),
    usage: STORAGE,
    mappedAtCreation: true,
  });
  orbits.buffers.stars.write(new DataView(starBuffer.getMappedRange()), makeStars(STAR_COUNT));
  starBuffer.unmap();
  const spriteBuffer = device.createBuffer({
    size: orbits.buffers.sprites.sizeFor(STAR_COUNT),
    usage: STORAGE | VERTEX,
  });
  const light = device.createTexture({
    size: [width, height],
    format: LIGHT_FORMAT,
    usage: RENDER_ATTACHMENT | TEXTURE_BINDING,
  });
  const lightView = light.createView();

  const moving = device.createComputePipeline({
    layout: "auto",
    compute: {
      module: device.createShaderModule({ code: orbits.code }),
      constants: orbits.overrides({ winding: 6.5 }),
      ...orbits.entryPoints.advance,
    },
  });
  const movingGroup = orbits.group0.create(device, moving.getBindGroupLayout(0), {
    scene: sceneBuffer,
    stars: starBuffer,
    sprites: spriteBuffer,
  });

  const spriteModule = device.createShaderModule({ code: sprites.code });
  const spriteLayout = sprites.group0.createLayout(device);
  const spriteGroup = sprites.group0.create(device, spriteLayout, { scene: sceneBuffer });
  const { point, cloud, shine } = sprites.entryPoints;
  const add = { srcFactor: "one", dstFactor: "one" } as const;
  const targets: GPUColorTargetState[] = [{ format: LIGHT_FORMAT, blend: { color: add, alpha: add } }];
  const shining = {
    layout: device.createPipelineLayout({ bindGroupLayouts: [spriteLayout] }),
    fragment: { module: spriteModule, ...shine, targets },
  };
  const points = device.createRenderPipeline({
    ...shining,
    vertex: { module: spriteModule, ...point },
    primitive: { topology: "point-list" },
  });
  const clouds = device.createRenderPipeline({
    ...shining,
    vertex: { module: spriteModule, ...cloud, buffers: [{ ...cloud.buffers[0], stepMode: "instance" }] },
    primitive: { topology: "triangle-strip" },
  });

  const presentModule = device.createShaderModule({ code: present.code });
  const presentLayout = present.group0.createLayout(device);
  const presenting = device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [presentLayout] }),
    vertex: { module: presentModule, ...present.entryPoints.cover },
    fragment: { module: presentModule, ...present.entryPoints.develop, targets: [{ format }] },
  });
  const presentingGroup = present.group0.create(device, presentLayout, { light: lightView });

  function draw(target: GPUTexture, seconds: number): void {
    scene.seconds = seconds;
    orbits.Scene.write(sceneBytes, scene);
    device.queue.writeBuffer(sceneBuffer, 0, sceneBytes);
    const encoder = device.createCommandEncoder();

    const move = encoder.beginComputePass();
    move.setPipeline(moving);
    move.setBindGroup(0, movingGroup);
    move.dispatchWorkgroups(Math.ceil(STAR_COUNT / orbits.entryPoints.advance.workgroupSize[0]));
    move.end();

    const { CLOUDS } = orbits.constants;
    const glow = beginPass(encoder, lightView);
    glow.setBindGroup(0, spriteGroup);
    glow.setVertexBuffer(0, spriteBuffer);
    glow.setPipeline(clouds);
    glow.draw(sprites.constants.CORNERS, CLOUDS);
    glow.setPipeline(points);
    glow.draw(STAR_COUNT - CLOUDS, 1, CLOUDS);
    glow.end();

    const show = beginPass(encoder, target.createView());
    show.setPipeline(presenting);
    show.setBindGroup(0, presentingGroup);
    show.draw(3);
    show.end();
    device.queue.submit([encoder.finish()]);
  }

  function destroy(): void {
    for (const resource of [sceneBuffer, starBuffer, spriteBuffer, light]) resource.destroy();
  }

  return { draw, destroy };
}
