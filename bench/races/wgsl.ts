import { readFileSync } from "node:fs";
import { compile, reflect, type Target } from "../../src/mod.ts";
import { readCorpus } from "../../scripts/conformance/corpus.ts";
import { TARGETS } from "../../src/targets.ts";
import { manyStructs, MEMBERS_PER_STRUCT } from "../inputs.ts";
import { type Contestant, type Input, type Race, succeed } from "../race.ts";

/** Below this, the time of a native peer is mostly that of the call into it. */
const SMALLEST = 1500;

const STRUCTS = 10_000;

async function tint(): Promise<Contestant> {
  const device = await (await import("../../tests/support/dawn.ts")).dawnDevice();
  return (code) => device.createShaderModule({ code });
}

/** Deno's WebGPU is wgpu, which parses and validates with naga. An input that it refuses is left out of its figures. */
async function nativeNaga(inputs: readonly Input[]): Promise<Contestant | string> {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) return "it needs a Vulkan driver";
  const device = await adapter.requestDevice({
    requiredFeatures: adapter.features.has("shader-f16") ? ["shader-f16"] : [],
  });
  const refused = new Set<Input>();
  for (const input of inputs) {
    device.pushErrorScope("validation");
    device.createShaderModule({ code: input.text });
    if (await device.popErrorScope()) refused.add(input);
  }
  return (code, input) => refused.has(input) ? succeed({ ok: false }) : device.createShaderModule({ code });
}

async function wgslReflect(): Promise<Contestant> {
  const { WgslReflect } = await import("wgsl_reflect/wgsl_reflect.module.js");
  return (text) => new WgslReflect(text);
}

/** Without a target it only parses and validates. */
async function nagaWasm(target?: Target): Promise<Contestant> {
  const naga = await import("naga-wasm");
  return (text, { entry }) => {
    const module = naga.parseWgsl(text);
    try {
      const info = naga.validate(module);
      try {
        if (target === "spirv") naga.writeSpirv(module, info);
        if (target === "msl") naga.writeMsl(module, info);
        if (target === "hlsl") naga.writeHlsl(module, info);
        if (target === "wgsl") naga.writeWgsl(module, info);
        if (target === "glsl") {
          naga.writeGlsl(module, info, { version: "310 es", entryPoint: entry!.name, stage: entry!.stage });
        }
      } finally {
        info.free();
      }
    } finally {
      module.free();
    }
  };
}

export default function races(corpus: string, files: readonly string[]): Race[] {
  const own = files.filter((path) => path.endsWith(".wgsl")).map((path) => ({
    id: path,
    source: readFileSync(path, "utf8"),
  }));
  const cases = files.length > 0
    ? own
    : readCorpus(corpus, "wgsl-real").filter(({ source }) => source.length > SMALLEST);
  const inputs = cases.map(({ id, source }): Input => ({
    name: id,
    text: source,
    entry: reflect(source).reflection?.entryPoints[0],
  }));
  const reflecting: Race = {
    name: "WGSL reflect",
    inputs,
    ours: (text) => succeed(reflect(text)),
    peers: async () => ({
      "Tint": await tint(),
      "naga": await nativeNaga(inputs),
      "naga-wasm": await nagaWasm(),
      "wgsl_reflect": await wgslReflect(),
    }),
  };
  const layingOut: Race = {
    name: `Reading, laying out and reflecting ${STRUCTS} structs`,
    inputs: files.length > 0 ? [] : [{ name: "generated", text: manyStructs(STRUCTS) }],
    unit: { name: "members", count: STRUCTS * MEMBERS_PER_STRUCT },
    ours: reflecting.ours,
    peers: async () => ({ "Tint": await tint() }),
  };
  const targets = (["spirv", "msl", "hlsl", "glsl", "wgsl"] as Target[]).filter((target) => target in TARGETS);
  return [
    reflecting,
    layingOut,
    ...targets.map((target): Race => ({
      name: `WGSL to ${target}`,
      inputs: inputs.filter(({ entry }) => entry !== undefined),
      ours: (text, { entry }) =>
        succeed(compile(text, { target, entry: TARGETS[target].isPerEntryPoint ? entry!.name : undefined })),
      peers: async () => ({ "naga-wasm": await nagaWasm(target) }),
    })),
  ];
}
