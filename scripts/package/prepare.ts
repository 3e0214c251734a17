// Fills dist/ for the npm package. npm runs this before it packs, and when it installs from git, with Node alone.
import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { bundle, LIBRARIES } from "./bundle.ts";

const TYPES = "dist/types";

await bundle();
rmSync(TYPES, { recursive: true, force: true });
execSync(
  `tsc ${Object.values(LIBRARIES).join(" ")} --outDir ${TYPES} --rootDir . --declaration --emitDeclarationOnly ` +
    "--stripInternal --noCheck --strict --types node --target esnext --module nodenext --allowImportingTsExtensions",
  { stdio: "inherit" },
);
