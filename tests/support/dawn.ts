import { create } from "webgpu";

// Dawn is Chrome's WebGPU, and Tint is the compiler inside it.

/** Dawn shuts down when its instance is collected, so they are kept here. */
const instances: unknown[] = [];
const devices = new Map<string, Promise<GPUDevice>>();

/** A device with every feature and limit of its adapter. `null` only validates, and `vulkan` needs a driver. */
export function dawnDevice(backend: "null" | "vulkan" = "null"): Promise<GPUDevice> {
  if (!devices.has(backend)) devices.set(backend, openDevice(backend));
  return devices.get(backend)!;
}

async function openDevice(backend: string): Promise<GPUDevice> {
  // Without the driver's robustness, Tint clamps each index to its own array, as shaderc's targets do.
  const gpu = create([
    `backend=${backend}`,
    "disable-dawn-features=vulkan_use_buffer_robust_access_2",
  ]) as unknown as GPU;
  const adapter = (await gpu.requestAdapter())!;
  instances.push(gpu, adapter);
  const requiredLimits: Record<string, number> = {};
  for (const name in adapter.limits) {
    const limit = adapter.limits[name as keyof GPUSupportedLimits];
    if (typeof limit === "number") requiredLimits[name] = limit;
  }
  return adapter.requestDevice({ requiredFeatures: [...adapter.features] as GPUFeatureName[], requiredLimits });
}

/** The message of the first validation error that `work` causes on a device. */
export async function validationError(device: GPUDevice, work: () => unknown): Promise<string | undefined> {
  device.pushErrorScope("validation");
  work();
  return (await device.popErrorScope())?.message;
}

/** Tint's message, if it refuses a shader. */
export async function tintError(code: string): Promise<string | undefined> {
  const device = await dawnDevice();
  return validationError(device, () => device.createShaderModule({ code }));
}
