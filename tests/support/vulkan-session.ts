import { type Argument, info, type Struct, text, vk, vkChecked, vkHandle } from "./vulkan-calls.ts";

// deno-fmt-ignore
export const enum Info {
  Application = 0, Instance = 1, DeviceQueue = 2, Device = 3, Submit = 4, Memory = 5, Buffer = 12, Image = 14,
  ImageView = 15, ShaderModule = 16, ShaderStage = 18, VertexInput = 19, InputAssembly = 20, Viewport = 22,
  Rasterization = 23, Multisample = 24, ColorBlend = 26, GraphicsPipeline = 28, ComputePipeline = 29,
  PipelineLayout = 30, Sampler = 31, SetLayout = 32, DescriptorPool = 33, SetAllocation = 34, WriteSet = 35,
  CommandPool = 39, CommandAllocation = 40, CommandBegin = 42, ImageBarrier = 45, MemoryBarrier = 46,
  Features11 = 49, Features12 = 51, Features13 = 53, Features = 1000059000,
  Rendering = 1000044000, RenderingAttachment = 1000044001, PipelineRendering = 1000044002,
}

const DESCRIPTOR_TYPES = { sampler: 0, texture: 2, image: 3, uniform: 6, storage: 7 };

/** Something to bind, with its `VkDescriptorBufferInfo` or `VkDescriptorImageInfo`. */
export interface Descriptor {
  readonly group: number;
  readonly binding: number;
  readonly kind: keyof typeof DESCRIPTOR_TYPES;
  readonly target: Struct;
}

const VULKAN_1_3 = 1 << 22 | 3 << 12;
const ALL_STAGES = 0x7fff_ffff;
const ALL_BUFFER_USES = 0x33;
const ALL_COMMANDS_AND_HOST = 0x1_4000;
const ALL_MEMORY_ACCESS = 0x1_8000;

let device: bigint | undefined;

/** The first device, with all of its features but `robustBufferAccess`, so that only the shader's own guards count. */
function openDevice(): bigint {
  const unnamed = { name: null, version: 0, engine: null, engineVersion: 0 };
  const application = info(Info.Application, { ...unnamed, apiVersion: VULKAN_1_3 });
  const noAdditions = { layerCount: 0, layers: null, extensionCount: 0, extensions: null };
  const instance = vkHandle("CreateInstance", info(Info.Instance, { flags: 0, application, ...noAdditions }), null);
  const adapter = vkHandle("EnumeratePhysicalDevices", instance, Uint32Array.of(1));

  // Each struct of features is a type and a link to the next, in four words, and then one word for each feature.
  const chain = [Info.Features, Info.Features11, Info.Features12, Info.Features13];
  const words = 64;
  const features = new Uint32Array(new ArrayBuffer(chain.length * words * 4));
  const address = Deno.UnsafePointer.value(Deno.UnsafePointer.of(features.buffer));
  chain.forEach((type, i) => {
    features[i * words] = type;
    if (i > 0) new BigUint64Array(features.buffer)[(i - 1) * words / 2 + 1] = address + BigInt(i * words * 4);
  });
  vk("GetPhysicalDeviceFeatures2", adapter, features);
  const [robustBufferAccess, robustImageAccess] = [4, 3 * words + 4];
  features[robustBufferAccess] = features[robustImageAccess] = 0;

  const queues = info(Info.DeviceQueue, { flags: 0, family: 0, count: 1, priorities: Float32Array.of(1) });
  const settings = info(Info.Device, { flags: 0, queueCount: 1, queues, ...noAdditions, oldFeatures: null }, features);
  return vkHandle("CreateDevice", adapter, settings, null);
}

/**
 * One submission to lavapipe, and the objects that it needs. That driver has one queue and one kind of memory, which
 * the host sees. It checks nothing, so an invalid module can end the process.
 */
export class Session implements Disposable {
  readonly device = device ??= openDevice();
  readonly commands: bigint;
  readonly #made: (readonly [destroy: string, handle: bigint])[] = [];

  constructor() {
    const pool = this.create("CommandPool", info(Info.CommandPool, { flags: 0, family: 0 }));
    const allocation = info(Info.CommandAllocation, { pool, level: 0, count: 1 });
    this.commands = vkHandle("AllocateCommandBuffers", this.device, allocation);
    vkChecked("BeginCommandBuffer", this.commands, info(Info.CommandBegin, { flags: 0, inheritance: null }));
  }

  create(type: string, settings: Struct): bigint {
    return this.#own(`Destroy${type}`, vkHandle(`Create${type}`, this.device, settings, null));
  }

  createPipeline(kind: "Compute" | "Graphics", settings: Struct): bigint {
    return this.#own("DestroyPipeline", vkHandle(`Create${kind}Pipelines`, this.device, null, 1, settings, null));
  }

  #own(destroy: string, handle: bigint): bigint {
    this.#made.unshift([destroy, handle]);
    return handle;
  }

  record(command: string, ...args: Argument[]): void {
    vk(`Cmd${command}`, this.commands, ...args);
  }

  /** Gives memory to a buffer or an image. */
  allocate(type: "Buffer" | "Image", handle: bigint): bigint {
    const requirements = new BigUint64Array(3);
    vk(`Get${type}MemoryRequirements`, this.device, handle, requirements);
    const allocation = info(Info.Memory, { size: requirements[0], type: 0 });
    const memory = this.#own("FreeMemory", vkHandle("AllocateMemory", this.device, allocation, null));
    vkChecked(`Bind${type}Memory`, this.device, handle, memory, 0n);
    return memory;
  }

  /** `bytes` is the buffer's own memory, which lasts as long as the session. */
  buffer(contents: Uint8Array): { handle: bigint; target: Struct; bytes: Uint8Array } {
    const size = BigInt(contents.length);
    const settings = { flags: 0, size, usage: ALL_BUFFER_USES, sharing: 0, familyCount: 0, families: null };
    const handle = this.create("Buffer", info(Info.Buffer, settings));
    const address = vkHandle("MapMemory", this.device, this.allocate("Buffer", handle), 0n, size, 0);
    const bytes = new Uint8Array(
      Deno.UnsafePointerView.getArrayBuffer(Deno.UnsafePointer.create(address)!, contents.length),
    );
    bytes.set(contents);
    return { handle, target: { handle, offset: 0n, size }, bytes };
  }

  /** Specialization constants are given by their ids, as the bits of 32-bit values. */
  stage(stage: number, words: Uint32Array, entry: string, constants: Readonly<Record<number, number>> = {}): Struct {
    const module = this.create(
      "ShaderModule",
      info(Info.ShaderModule, { flags: 0, size: BigInt(words.byteLength), words }),
    );
    const entries = Object.keys(constants).map((id, i) => ({ id: Number(id), offset: i * 4, size: 4n }));
    const data = Uint32Array.from(Object.values(constants));
    const specialization = { count: entries.length, entries, size: BigInt(data.byteLength), data };
    return info(Info.ShaderStage, { flags: 0, stage, module, name: text(entry), specialization });
  }

  /** Binds resources and push constants for the next dispatch or draw, and gives the layout for its pipeline. */
  bind(bindPoint: number, descriptors: readonly Descriptor[], immediates: Uint8Array = new Uint8Array(4)): bigint {
    const count = Math.max(0, ...descriptors.map(({ group }) => group)) + 1;
    const setLayouts = BigUint64Array.from({ length: count }, (_, set) => {
      const bindings = descriptors.filter(({ group }) => group === set).map(({ binding, kind }) => (
        { binding, type: DESCRIPTOR_TYPES[kind], count: 1, stages: ALL_STAGES, samplers: null }
      ));
      return this.create("DescriptorSetLayout", info(Info.SetLayout, { flags: 0, count: bindings.length, bindings }));
    });
    const range = { stages: ALL_STAGES, offset: 0, size: immediates.length };
    const layout = this.create(
      "PipelineLayout",
      info(Info.PipelineLayout, { flags: 0, count, setLayouts, rangeCount: 1, range }),
    );

    const sizes = Object.values(DESCRIPTOR_TYPES).map((type) => ({ type, count: descriptors.length + 1 }));
    const pool = this.create(
      "DescriptorPool",
      info(Info.DescriptorPool, { flags: 0, count, sizeCount: sizes.length, sizes }),
    );
    const sets = new BigUint64Array(count);
    vkChecked("AllocateDescriptorSets", this.device, info(Info.SetAllocation, { pool, count, setLayouts }), sets);
    const writes = descriptors.map(({ group, binding, kind, target }) => {
      // The driver reads whichever of the two pointers goes with the type.
      const contents = { type: DESCRIPTOR_TYPES[kind], image: target, buffer: target, view: null };
      return info(Info.WriteSet, { set: sets[group], binding, first: 0, count: 1, ...contents });
    });
    vk("UpdateDescriptorSets", this.device, writes.length, writes, 0, null);
    this.record("BindDescriptorSets", bindPoint, layout, 0, count, sets, 0, null);
    this.record("PushConstants", layout, ALL_STAGES, 0, immediates.length, immediates);
    return layout;
  }

  /** Makes all earlier writes visible to all later commands, and to the host. */
  synchronize(images: readonly Struct[] = []): void {
    const barrier = info(Info.MemoryBarrier, { from: ALL_MEMORY_ACCESS, to: ALL_MEMORY_ACCESS });
    this.record(
      "PipelineBarrier",
      ALL_COMMANDS_AND_HOST,
      ALL_COMMANDS_AND_HOST,
      0,
      1,
      barrier,
      0,
      null,
      images.length,
      images,
    );
  }

  /** Runs the commands to their end. */
  submit(): void {
    this.synchronize();
    vkChecked("EndCommandBuffer", this.commands);
    const queue = new BigUint64Array(1);
    vk("GetDeviceQueue", this.device, 0, 0, queue);
    const commands = { count: 1, commands: BigUint64Array.of(this.commands) };
    const submission = info(Info.Submit, {
      waitCount: 0,
      waits: null,
      stages: null,
      ...commands,
      signalCount: 0,
      signals: null,
    });
    vkChecked("QueueSubmit", queue[0], 1, submission, null);
    vkChecked("QueueWaitIdle", queue[0]);
  }

  [Symbol.dispose](): void {
    for (const [destroy, handle] of this.#made) vk(destroy, this.device, handle, null);
  }
}
