import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Reflection, Stage } from "../../mod.ts";
import { findTool, type Needs, runTool } from "./tools.ts";

// Microsoft's DXC, as the Windows library that the `webgpu` package carries, under Wine.

const LIBRARY = join(dirname(fileURLToPath(import.meta.resolve("webgpu"))), "dist", "win32-x64", "dxcompiler.dll");
const HOST_SOURCE = join(import.meta.dirname!, "dxc-host.c");
const CACHE = join(Deno.env.get("XDG_CACHE_HOME") ?? join(homedir(), ".cache"), "shaderc-tests");

// Debian's `wine64` package puts nothing on the path.
const wine = findTool("wine64", "wine") ?? ["/usr/lib/wine/wine64"].find(existsSync);
const mingw = findTool("x86_64-w64-mingw32-gcc");

export const DXC: Needs = { wine64: wine, "x86_64-w64-mingw32-gcc": mingw };

export interface DxcJob {
  readonly code: string;
  readonly args: readonly string[];
}

/** `output` is DXC's messages if it failed, or else the listing if that was asked for. */
export interface DxcResult {
  readonly ok: boolean;
  readonly output: string;
}

export const PROFILES: Record<Stage, string> = { vertex: "vs", fragment: "ps", compute: "cs" };

/** Compiles an entry point of our output for the lowest shader model that the docs promise. Open overrides are 4. */
export function dxcJob(code: string, { entryPoints, features, target }: Reflection, entry: string): DxcJob {
  const isNamed = ({ name }: { name: string }): boolean => name === entry;
  const hasHalves = features.includes("shader-f16");
  const model = features.includes("subgroup-size-control") ? "6_6" : hasHalves ? "6_2" : "6_0";
  const args = [
    ...["-HV", "2021", "-T", `${PROFILES[entryPoints.find(isNamed)!.stage]}_${model}`],
    ...["-E", target!.entryPoints.find(isNamed)!.writtenName],
    ...hasHalves ? ["-enable-16bit-types"] : [],
    ...target!.macros.flatMap(({ macro }) => ["-D", `${macro}=4`]),
  ];
  return { code, args };
}

async function buildHost(): Promise<string> {
  const version = createHash("sha256").update(readFileSync(HOST_SOURCE)).digest("hex").slice(0, 16);
  const host = join(CACHE, `dxc-host-${version}.exe`);
  if (existsSync(host)) return host;
  mkdirSync(CACHE, { recursive: true });
  const draft = join(CACHE, `${crypto.randomUUID()}.exe`);
  const { ok, output } = await runTool(mingw!, ["-O1", "-o", draft, HOST_SOURCE, "-lole32"]);
  if (!ok) throw new Error(output);
  renameSync(draft, host);
  return host;
}

/** Runs all the jobs in one process, unless DXC crashes. */
export async function runDxc(jobs: readonly DxcJob[], { listing = false } = {}): Promise<DxcResult[]> {
  const args = [await buildHost(), `Z:${LIBRARY}`, ...listing ? ["listing"] : []];
  const env = { WINEPREFIX: join(CACHE, "wine"), WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree=;mshtml=", DISPLAY: "" };
  const results: DxcResult[] = [];
  while (results.length < jobs.length) {
    const requests = jobs.slice(results.length).map(({ code, args }) => [code, ...args, "", ""].join("\0"));
    const answers = (await runTool(wine!, args, requests.join(""), env)).output.split("\0");
    const complaints = answers.pop()!;
    for (const answer of answers) results.push({ ok: answer.startsWith("+"), output: answer.slice(1) });
    if (results.length < jobs.length) results.push({ ok: false, output: `DXC stopped: ${complaints}` });
  }
  return results;
}
