import { readFileSync, writeFileSync } from "node:fs";
import shaderc from "@shaderc/shaderc/esbuild";
import { build } from "esbuild";

await build({
  entryPoints: ["src/main.ts"],
  outdir: "dist",
  bundle: true,
  format: "esm",
  minify: true,
  plugins: [shaderc({ defines: { NEBULAE: true }, minify: true })],
});
writeFileSync("dist/index.html", readFileSync("index.html", "utf8").replace("src/main.ts", "main.js"));
