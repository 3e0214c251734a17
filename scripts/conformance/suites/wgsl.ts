import { reflect, type Reflection } from "../../../mod.ts";
import { dawnDevice, validationError } from "../../../tests/support/dawn.ts";
import type { Case, Outcome, Suite } from "../corpus.ts";
import { verdictSuite } from "../verdicts.ts";

interface LayoutCase extends Case {
  readonly layout: { struct: string; size: number; align: number; offsets: number[] };
}

const layout: Suite<LayoutCase> = {
  name: "wgsl-layout offsets",
  corpus: "wgsl-layout",
  judge: (cases) =>
    cases.map(({ source, layout: { struct, size, align, offsets } }) => {
      const found = reflect(source).reflection?.structs.find(({ name }) => name === struct);
      const actual = [found?.size, found?.align, found?.members.map(({ offset }) => offset)].join(" ");
      return actual === [size, align, offsets].join(" ") ? undefined : `size, alignment and offsets are ${actual}`;
    }),
};

/** Has Dawn build each compute pipeline, and the bind group layouts of every other entry point, from our reflection. */
async function judgeLayouts({ source }: Case): Promise<Outcome> {
  const device = await dawnDevice();
  const { entryPoints, overrides } = reflect(source).reflection as Reflection;
  const constants = Object.fromEntries(
    overrides.filter((item) => !("default" in item)).map(({ id, name }) => [id ?? name, 1]),
  );
  return validationError(device, () => {
    const module = device.createShaderModule({ code: source });
    for (const { name, stage, bindings } of entryPoints) {
      const bindGroupLayouts = Array.from({ length: (bindings.at(-1)?.group ?? -1) + 1 }, (_, group) => {
        const entries = bindings.filter((binding) => binding.group === group).map(({ layout }) => layout);
        return device.createBindGroupLayout({ entries: entries as GPUBindGroupLayoutEntry[] });
      });
      const layout = device.createPipelineLayout({ bindGroupLayouts });
      if (stage === "compute") {
        device.createComputePipeline({ layout, compute: { module, entryPoint: name, constants } });
      }
    }
  });
}

const pipelines: Suite = {
  name: "wgsl-real pipelines on Dawn",
  corpus: "wgsl-real",
  judge: (cases) => Array.fromAsync(cases, judgeLayouts),
};

export default [...["wgsl-real", "wgsl-cts", "wgsl-tint", "reports"].map(verdictSuite), layout, pipelines];
