/// <reference lib="dom" />
import type { Stage } from "../../mod.ts";
import { withPage } from "./chromium.ts";

/** ANGLE's message for each shader that WebGL 2 refuses, with all of its extensions on. */
export function webGlErrors(shaders: readonly { code: string; stage: Stage }[]): Promise<(string | undefined)[]> {
  const compileAll = (all: typeof shaders): (string | undefined)[] => {
    const gl = document.createElement("canvas").getContext("webgl2")!;
    for (const name of gl.getSupportedExtensions()!) gl.getExtension(name);
    return all.map(({ code, stage }) => {
      const shader = gl.createShader(stage === "vertex" ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
      gl.shaderSource(shader, code);
      gl.compileShader(shader);
      return gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? undefined : gl.getShaderInfoLog(shader) ?? "refused";
    });
  };
  return withPage((page) => page.evaluate(compileAll, shaders.map(({ code, stage }) => ({ code, stage }))));
}
