import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

// Programs that judge the compiler's output. `.ci/run` installs them all.

/** The path of the first of these programs that is installed. */
export function findTool(...names: string[]): string | undefined {
  const folders = (Deno.env.get("PATH") ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Whether a Vulkan driver has been named, as lavapipe is through `VK_ICD_FILENAMES`. */
export function hasVulkan(): boolean {
  return existsSync(Deno.env.get("VK_ICD_FILENAMES") ?? "");
}

/** What a test needs: a name for each, and something truthy if it is there. */
export type Needs = Record<string, unknown>;

export function missingFrom(needs: Needs): string[] {
  return Object.keys(needs).filter((name) => !needs[name]);
}

/** A test that is skipped, visibly, without what it needs. In CI it fails instead. */
export function testWith(needs: Needs, name: string, fn: (context: Deno.TestContext) => void | Promise<void>): void {
  const missing = missingFrom(needs).join(", ");
  if (missing === "") return Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });
  Deno.test({ name: `${name} (needs ${missing})`, ignore: !Deno.env.get("CI") }, () => {
    throw new Error(`${missing} must be installed in CI`);
  });
}

/** Runs a program to its end, with `input` as its standard input. */
export async function runTool(
  path: string,
  args: string[],
  input: Uint8Array | string = "",
  env: Record<string, string> = {},
): Promise<{ ok: boolean; output: string }> {
  const child = new Deno.Command(path, { args, env, stdin: "piped", stdout: "piped", stderr: "piped" }).spawn();
  // A program may end without reading all of its input.
  const writing = new Blob([input as BlobPart]).stream().pipeTo(child.stdin).catch(() => {});
  const { success, stdout, stderr } = await child.output();
  await writing;
  const decoder = new TextDecoder();
  return { ok: success, output: decoder.decode(stdout) + decoder.decode(stderr) };
}
