import { GLSL_ON_VULKAN, judgeThroughGlsl } from "../../../tests/glsl/run.ts";
import { findChromium } from "../../../tests/support/chromium.ts";
import { findGlslang, glslangError } from "../../../tests/support/glslang.ts";
import { webGlErrors } from "../../../tests/support/webgl.ts";
import type { Outcome, Suite } from "../corpus.ts";
import { judgeEntryPoints, type Written } from "../entry-points.ts";
import { isRunCase, type RunCase } from "../run.ts";

/** The code, with 1 for each override that has no value. */
function completed({ code, reflection }: Written<"glsl">): string {
  const definitions = reflection.target!.macros.map(({ macro }) => `#define ${macro} 1\n`);
  return code.replace("\n", `\n${definitions.join("")}`);
}

function judgeWithGlslang(output: Written<"glsl">): Outcome {
  if (output.code.includes("GL_EXT_clip_cull_distance")) return { skipped: "glslang lacks EXT_clip_cull_distance" };
  return glslangError({ code: completed(output), stage: output.stage });
}

function onGlslang(corpus: string, sampleEvery: number): Suite {
  return {
    name: `${corpus} as GLSL on glslang`,
    corpus,
    needs: { glslang: findGlslang() },
    sampleEvery,
    judge: (cases) => judgeEntryPoints(cases, { target: "glsl" }, (outputs) => outputs.map(judgeWithGlslang)),
  };
}

function onAngle(corpus: string, sampleEvery: number): Suite {
  const judge = async (outputs: readonly Written<"glsl">[]): Promise<Outcome[]> => {
    const errors = await webGlErrors(outputs.map((output) => ({ code: completed(output), stage: output.stage })));
    return errors.map((error) =>
      error?.includes("'GL_EXT_blend_func_extended' : extension is not supported")
        ? { skipped: "WebGL on SwiftShader lacks EXT_blend_func_extended" }
        : error
    );
  };
  return {
    name: `${corpus} as GLSL ES 3.00 on ANGLE`,
    corpus,
    needs: { chromium: findChromium() },
    includes: ({ entryPoints }) => entryPoints!.some(({ stage }) => stage !== "compute"),
    sampleEvery,
    judge: (cases) => judgeEntryPoints(cases, { target: "glsl", glslVersion: 300 }, judge),
  };
}

function values(corpus: string, sampleEvery: number): Suite<RunCase> {
  return {
    name: `${corpus} values through GLSL`,
    corpus,
    needs: GLSL_ON_VULKAN,
    includes: isRunCase,
    sampleEvery,
    judge: (cases) => cases.map(judgeThroughGlsl),
  };
}

export default [
  values("wgsl-run", 5),
  values("reports", 1),
  onGlslang("wgsl-real", 1),
  onGlslang("wgsl-tint", 5),
  onAngle("wgsl-real", 1),
  onAngle("wgsl-tint", 10),
];
