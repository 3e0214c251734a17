import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { fileURLToPath } from "node:url";

/** The program in npm's `bun` package. Its install script, which Deno does not run, would only copy this file. */
export function findBun(): string {
  const require = createRequire(realpathSync(fileURLToPath(import.meta.resolve("bun/package.json"))));
  const architecture = process.arch === "arm64" ? "aarch64" : process.arch;
  return process.platform === "win32"
    ? require.resolve(`@oven/bun-windows-${architecture}/bin/bun.exe`)
    : require.resolve(`@oven/bun-${process.platform}-${architecture}/bin/bun`);
}
