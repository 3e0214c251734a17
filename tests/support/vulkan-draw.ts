import { floatBits, info, type Struct } from "./vulkan-calls.ts";
import { type Descriptor, Info, Session } from "./vulkan-session.ts";

export interface Drawing {
  /** The width and the height of the target. */
  readonly size: number;
  readonly vertices: number;
  /** The module that holds `fs`, if that is another one. */
  readonly fragmentCode?: Uint32Array;
  readonly firstInstance?: number;
  readonly isPoints?: boolean;
  /** The levels of a square texture. It is bound at 1, its last level as a storage texture at 2, and a sampler at 3. */
  readonly texture?: readonly Float32Array[];
}

export interface Picture {
  /** Rows from the top, of four floats for each pixel. What is not drawn is zero. */
  readonly pixels: number[][][];
  /** A storage buffer of four words, bound at 0. */
  readonly words: number[];
  /** The last level of the texture. */
  readonly texels: number[];
}

const RGBA32_FLOAT = 109;
const GENERAL_LAYOUT = 1;
const COLOR = 1;
const ALL_IMAGE_USES = 0x1f;
const GRAPHICS_BIND_POINT = 0;
const [VERTEX_STAGE, FRAGMENT_STAGE] = [0x1, 0x10];

/** Draws on lavapipe with the entry points `vs` and `fs`, a plain viewport, and counter-clockwise front faces. */
export function draw(code: Uint32Array, drawing: Drawing): Picture {
  using session = new Session();
  const { size, texture: levels = [new Float32Array(4)] } = drawing;
  const target = new Image(session, size, 1);
  const texture = new Image(session, Math.sqrt(levels[0].length / 4), levels.length);
  levels.forEach((texels, level) => texture.upload(level, texels));
  const storage = session.buffer(new Uint8Array(16));
  const image = (view: bigint): Struct => ({ sampler: linearSampler(session), view, layout: BigInt(GENERAL_LAYOUT) });
  const descriptors: Descriptor[] = [
    { group: 0, binding: 0, kind: "storage", target: storage.target },
    { group: 0, binding: 1, kind: "texture", target: image(texture.view(0, levels.length)) },
    { group: 0, binding: 2, kind: "image", target: image(texture.view(levels.length - 1, 1)) },
    { group: 0, binding: 3, kind: "sampler", target: image(0n) },
  ];
  const layout = session.bind(GRAPHICS_BIND_POINT, descriptors);
  session.record("BindPipeline", GRAPHICS_BIND_POINT, createPipeline(session, code, layout, drawing));

  const unresolved = { resolveMode: 0, resolveView: null, resolveLayout: 0 };
  const cleared = { load: 1, store: 0, red: 0, green: 0, blue: 0, alpha: 0 };
  const color = info(Info.RenderingAttachment, {
    view: target.view(0, 1),
    layout: GENERAL_LAYOUT,
    ...unresolved,
    ...cleared,
  });
  const attachments = { layers: 1, viewMask: 0, count: 1, color, depth: null, stencil: null };
  session.record("BeginRendering", info(Info.Rendering, { flags: 0, ...square(size), ...attachments }));
  session.record("Draw", drawing.vertices, 1, 0, drawing.firstInstance ?? 0);
  session.record("EndRendering");
  const [pixels, texels] = [target.download(0), texture.download(levels.length - 1)];
  session.submit();

  const row = (y: number): number[][] =>
    Array.from({ length: size }, (_, x) => [...pixels.subarray((y * size + x) * 4).slice(0, 4)]);
  return {
    pixels: Array.from({ length: size }, (_, y) => row(y)),
    words: [...new Uint32Array(storage.bytes.buffer)],
    texels: [...texels],
  };
}

function square(size: number): Struct {
  return { x: 0, y: 0, width: size, height: size };
}

/** Zeros for fields that keep their defaults. */
function defaults(count: number): Struct {
  return Object.fromEntries(Array.from({ length: count }, (_, i) => [`default${i}`, 0]));
}

/** It filters within a level, picks the nearest level, and repeats. */
function linearSampler(session: Session): bigint {
  const settings = {
    flags: 0,
    magnify: 1,
    minify: 1,
    ...defaults(10),
    highestLevel: floatBits(16),
    border: 0,
    isUnnormalized: 0,
  };
  return session.create("Sampler", info(Info.Sampler, settings));
}

function createPipeline(
  session: Session,
  code: Uint32Array,
  layout: bigint,
  { size, isPoints, fragmentCode }: Drawing,
): bigint {
  const viewport = Float32Array.of(0, 0, size, size, 0, 1);
  const blend = { ...defaults(7), writeMask: 0xf };
  const formats = { viewMask: 0, count: 1, colors: Uint32Array.of(RGBA32_FLOAT), depth: 0, stencil: 0 };
  const settings = {
    flags: 0,
    stageCount: 2,
    stages: [session.stage(VERTEX_STAGE, code, "vs"), session.stage(FRAGMENT_STAGE, fragmentCode ?? code, "fs")],
    vertexInput: info(Info.VertexInput, defaults(8)),
    assembly: info(Info.InputAssembly, { flags: 0, topology: isPoints ? 0 : 3, restarts: 0 }),
    tessellation: null,
    viewport: info(Info.Viewport, { flags: 0, count: 1, viewport, scissorCount: 1, scissor: square(size) }),
    rasterization: info(Info.Rasterization, { ...defaults(10), lineWidth: floatBits(1) }),
    multisample: info(Info.Multisample, { flags: 0, samples: 1, ...defaults(6) }),
    depthStencil: null,
    colorBlend: info(Info.ColorBlend, { flags: 0, hasLogic: 0, logic: 0, count: 1, blend, ...defaults(4) }),
    dynamic: null,
    layout,
    ...defaults(8),
  };
  return session.createPipeline(
    "Graphics",
    info(Info.GraphicsPipeline, settings, info(Info.PipelineRendering, formats)),
  );
}

/** A square of `rgba32float`. */
class Image {
  readonly #handle: bigint;

  constructor(readonly session: Session, readonly size: number, levels: number) {
    const shape = { flags: 0, type: 1, format: RGBA32_FLOAT, width: size, height: size, depth: 1, levels, layers: 1 };
    const use = { samples: 1, tiling: 0, usage: ALL_IMAGE_USES, sharing: 0, familyCount: 0, families: null, layout: 0 };
    const image = this.#handle = session.create("Image", info(Info.Image, { ...shape, ...use }));
    session.allocate("Image", image);
    const change = { from: 0, to: 0, oldLayout: 0, newLayout: GENERAL_LAYOUT, oldFamily: -1, newFamily: -1 };
    session.synchronize([info(Info.ImageBarrier, { ...change, image, ...levelRange(0, levels) })]);
  }

  view(first: number, count: number): bigint {
    const settings = { flags: 0, image: this.#handle, type: 1, format: RGBA32_FLOAT, ...defaults(4) };
    return this.session.create("ImageView", info(Info.ImageView, { ...settings, ...levelRange(first, count) }));
  }

  upload(level: number, texels: Float32Array): void {
    const { handle } = this.session.buffer(new Uint8Array(texels.buffer));
    this.session.record("CopyBufferToImage", handle, this.#handle, GENERAL_LAYOUT, 1, this.#region(level));
    this.session.synchronize();
  }

  /** The texels arrive when the session is submitted. */
  download(level: number): Float32Array {
    const { handle, bytes } = this.session.buffer(new Uint8Array((this.size >> level) ** 2 * 16));
    this.session.synchronize();
    this.session.record("CopyImageToBuffer", this.#handle, GENERAL_LAYOUT, handle, 1, this.#region(level));
    return new Float32Array(bytes.buffer);
  }

  #region(level: number): Struct {
    const size = this.size >> level;
    const layers = { aspect: COLOR, level, firstLayer: 0, layers: 1 };
    return { offset: 0n, rowLength: 0, rows: 0, ...layers, x: 0, y: 0, z: 0, width: size, height: size, depth: 1 };
  }
}

function levelRange(first: number, count: number): Struct {
  return { aspect: COLOR, first, count, firstLayer: 0, layerCount: 1 };
}
