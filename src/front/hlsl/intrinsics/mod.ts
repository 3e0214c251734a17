import { interpolationIntrinsics } from "../stages/interpolation.ts";
import { bitIntrinsics } from "./bits.ts";
import type { Intrinsic } from "./call.ts";
import { linearIntrinsics } from "./linear.ts";
import { mathIntrinsics } from "./math.ts";
import { memoryIntrinsics } from "./memory.ts";
import { vulkanIntrinsics } from "./vulkan.ts";
import { waveIntrinsics } from "./waves.ts";

let all: Map<string, Intrinsic> | undefined;

function table(): Map<string, Intrinsic> {
  const parts = [
    mathIntrinsics,
    linearIntrinsics,
    bitIntrinsics,
    memoryIntrinsics,
    waveIntrinsics,
    vulkanIntrinsics,
    interpolationIntrinsics,
  ];
  return all ??= new Map(parts.flatMap((make) => Object.entries(make())));
}

/** One in a namespace is named with it, as `vk::ReadClock` is. */
export function intrinsic(name: string): Intrinsic | undefined {
  return (all ?? table()).get(name);
}

export function intrinsicNames(): string[] {
  return [...table().keys()];
}
