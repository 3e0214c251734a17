import { compile, reflect } from "../../../mod.ts";
import { assertRoundTrip } from "../../../tests/bindings/round-trip.ts";
import { importBindings, typeErrors } from "../../../tests/bindings/support.ts";
import { dawnDevice, validationError } from "../../../tests/support/dawn.ts";
import { findTool, hasVulkan } from "../../../tests/support/tools.ts";
import { type Case, optionsOf, type Outcome, type Suite } from "../corpus.ts";
import type { HlslCase } from "./hlsl-input.ts";

const writers: Suite = {
  name: "wgsl-layout bindings read back on Vulkan",
  corpus: "wgsl-layout",
  needs: { "a Vulkan driver": hasVulkan() },
  sampleEvery: 15,
  judge: (cases) => Array.fromAsync(cases, ({ source }) => assertRoundTrip(source).then(() => undefined, String)),
};

const types: Suite = {
  name: "wgsl-real bindings pass strict type checking",
  corpus: "wgsl-real",
  needs: { node: findTool("node") },
  async judge(cases) {
    const results = cases.map((testCase) => compile(testCase.source, { ...optionsOf(testCase), target: "ts" }));
    const errors = await typeErrors(Object.fromEntries(results.map(({ code = "" }, i) => [`${i}.ts`, code])));
    return results.map(({ ok, diagnostics }, i): Outcome => {
      if (ok) return errors.find((error) => error.startsWith(`${i}.ts`) || !/^\d+\.ts/.test(error));
      const { code, message } = diagnostics.find(({ severity }) => severity === "error")!;
      return code === "unsupported" ? { skipped: message } : message;
    });
  },
};

const glslTypes: Suite = { ...types, name: "glsl-real bindings pass strict type checking", corpus: "glsl-real" };

const hlslTypes: Suite = {
  ...types,
  name: "hlsl real bindings pass strict type checking",
  corpus: "hlsl",
  includes: (testCase) => (testCase as HlslCase).tier === "real",
};

interface Group {
  readonly index: number;
  createLayout(device: GPUDevice): GPUBindGroupLayout;
}

/** Has Dawn build each group's layout, and each vertex and compute pipeline from one of the ways to combine those. */
async function judgePipelines({ source }: Case): Promise<Outcome> {
  const device = await dawnDevice();
  const bindings = await importBindings(source);
  if (bindings.code !== source) return "the code is not the source";
  const groups = Object.keys(bindings).filter((name) => /^group\d/.test(name)).map((name): Group => bindings[name]);
  let choices: GPUBindGroupLayout[][] = [[]];
  const error = await validationError(device, () => {
    for (let index = 0; groups.some((group) => group.index >= index); index++) {
      const layouts = groups.filter((group) => group.index === index).map((group) => group.createLayout(device));
      if (layouts.length === 0) layouts.push(device.createBindGroupLayout({ entries: [] }));
      choices = choices.flatMap((earlier) => layouts.map((layout) => [...earlier, layout]));
    }
  });
  if (error !== undefined) return error;

  const module = device.createShaderModule({ code: source });
  const required = reflect(source).reflection!.overrides.filter((override) => !("default" in override));
  const constants = bindings.overrides?.(
    Object.fromEntries(required.map(({ name, type }) => [name, type === "bool" || 1])),
  );
  for (const entryPoint of Object.values<{ stage: string }>(bindings.entryPoints ?? {})) {
    const stage = { module, constants, ...entryPoint };
    const errors = await Array.fromAsync(choices, (bindGroupLayouts) =>
      validationError(device, () => {
        const layout = device.createPipelineLayout({ bindGroupLayouts });
        const depthStencil = { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" } as const;
        if (stage.stage === "compute") device.createComputePipeline({ layout, compute: stage });
        if (stage.stage === "vertex") device.createRenderPipeline({ layout, vertex: stage, depthStencil });
      }));
    if (!errors.includes(undefined)) return errors[0];
  }
}

const pipelines: Suite = {
  name: "wgsl-real bindings make pipelines on Dawn",
  corpus: "wgsl-real",
  judge: (cases) => Array.fromAsync(cases, judgePipelines),
};

export default [writers, types, glslTypes, hlslTypes, pipelines];
