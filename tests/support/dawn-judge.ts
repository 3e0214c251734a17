import { setImmediate } from "node:timers/promises";
import { reflect } from "../../mod.ts";
import type { Outcome } from "../../scripts/conformance/corpus.ts";
import { bytesOf, judgeRun, type RunCase } from "../../scripts/conformance/run.ts";
import { dawnDevice, validationError } from "./dawn.ts";

const { COPY_DST, COPY_SRC, MAP_READ, STORAGE, UNIFORM } = GPUBufferUsage;

/**
 * Dawn polls at every turn of the event loop. That takes a core from lavapipe, and leaves garbage that takes seconds to
 * collect. So each turn is made to last a millisecond.
 */
async function calmly(work: Promise<unknown>): Promise<void> {
  const never = new Int32Array(new SharedArrayBuffer(4));
  let isDone = false;
  const done = work.finally(() => isDone = true);
  while (!isDone) {
    Atomics.wait(never, 0, 0, 1);
    await Promise.race([done, setImmediate()]);
  }
  await done;
}

/** Dispatches WGSL once on lavapipe, and compares its buffers with those of the case. */
export async function judgeOnDawn(code: string, { entry, overrides, run }: RunCase): Promise<Outcome> {
  const device = await dawnDevice("vulkan");
  const staging: GPUBuffer[] = [];
  const error = await validationError(device, () => {
    const constants = Object.fromEntries(Object.entries(overrides ?? {}).map(([key, value]) => [key, Number(value)]));
    const compute = { module: device.createShaderModule({ code }), entryPoint: entry, constants };
    const pipeline = device.createComputePipeline({ layout: "auto", compute });
    const used = reflect(code, { entry, overrides }).reflection!.bindings;
    const buffers = run.buffers.map(({ before }) => {
      // A copy moves whole words.
      const buffer = device.createBuffer({
        size: bytesOf(before).length + 3 & ~3,
        usage: STORAGE | UNIFORM | COPY_SRC,
        mappedAtCreation: true,
      });
      new Uint8Array(buffer.getMappedRange()).set(bytesOf(before));
      buffer.unmap();
      return buffer;
    });
    const commands = device.createCommandEncoder();
    const pass = commands.beginComputePass();
    pass.setPipeline(pipeline);
    for (const [group, members] of Map.groupBy(used, ({ group }) => group)) {
      const entries = members.map(({ binding }) => {
        return {
          binding,
          resource: { buffer: buffers[run.buffers.findIndex((it) => it.group === group && it.binding === binding)] },
        };
      });
      pass.setBindGroup(group, device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries }));
    }
    const [x, y, z] = run.workgroups;
    pass.dispatchWorkgroups(x, y, z);
    pass.end();
    for (const buffer of buffers) {
      staging.push(device.createBuffer({ size: buffer.size, usage: MAP_READ | COPY_DST }));
      commands.copyBufferToBuffer(buffer, 0, staging.at(-1)!, 0, buffer.size);
    }
    device.queue.submit([commands.finish()]);
  });
  if (error !== undefined) return error;
  await calmly(Promise.all(staging.map((buffer) => buffer.mapAsync(MAP_READ))));
  return judgeRun(run, staging.map((buffer) => new Uint8Array(buffer.getMappedRange())));
}
