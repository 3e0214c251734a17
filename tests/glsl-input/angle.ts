/// <reference lib="dom" />
import type { Stage } from "../../mod.ts";
import { findChromium, withPage } from "../support/chromium.ts";

export const CHROMIUM = { chromium: findChromium() };

export interface AngleJob {
  readonly code: string;
  readonly stage: Stage;
}

export interface AngleResult {
  readonly error?: string;
  /** ANGLE's SPIR-V, if that was asked for. */
  readonly words?: number[];
  readonly milliseconds: number;
  /** The part of that which any call into the GPU process takes. */
  readonly roundTrip: number;
}

/** Runs in the page. A shader without a version goes to WebGL 1. All extensions are on. */
export function compileInPage(
  { jobs, translates }: { jobs: readonly AngleJob[]; translates?: boolean },
): AngleResult[] {
  const open = (name: string): WebGLRenderingContext => {
    const gl = document.createElement("canvas").getContext(name) as WebGLRenderingContext;
    for (const extension of gl.getSupportedExtensions()!) gl.getExtension(extension);
    return gl;
  };
  const page = globalThis as { contexts?: WebGLRenderingContext[] };
  const contexts = page.contexts ??= ["webgl", "webgl2"].map(open);
  return jobs.map(({ code, stage }) => {
    const gl = contexts[Number(code.startsWith("#version 300"))];
    const shader = gl.createShader(stage === "vertex" ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
    gl.shaderSource(shader, code);
    const started = performance.now();
    gl.compileShader(shader);
    const isValid = gl.getShaderParameter(shader, gl.COMPILE_STATUS);
    const milliseconds = performance.now() - started;
    gl.getError();
    const roundTrip = performance.now() - started - milliseconds;
    const error = isValid ? undefined : gl.getShaderInfoLog(shader)!;
    const text = translates ? gl.getExtension("WEBGL_debug_shaders")!.getTranslatedShaderSource(shader) : "";
    gl.deleteShader(shader);
    return {
      error,
      words: text.match(/\b(?:0x)?[\da-f]{8}\b/gi)?.map((word) => parseInt(word, 16)),
      milliseconds,
      roundTrip,
    };
  });
}

export function runAngle(jobs: readonly AngleJob[], translates = false): Promise<AngleResult[]> {
  return withPage((page) =>
    page.evaluate(compileInPage, { jobs: jobs.map(({ code, stage }) => ({ code, stage })), translates })
  );
}

export async function angleErrors(jobs: readonly AngleJob[]): Promise<(string | undefined)[]> {
  return (await runAngle(jobs)).map(({ error }) => error);
}
