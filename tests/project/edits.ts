// Makes 10,000 edits under a watcher, and prints the size of the heap after each 2,000. It needs `--expose-gc`.
import process from "node:process";
import { Watcher } from "../../src/project/watch.ts";
import { Sandbox } from "../cli/harness.ts";
import { importer, openProject } from "./projects.ts";

const EDITS = 10_000;
const BURST = 50;

await using sandbox = new Sandbox({ "s/lib.wesl": "const size = 1;" });
let onUpdate = (): void => {};
const watcher = new Watcher(openProject(sandbox, ["s"], "out", []), { onUpdate: () => onUpdate(), onFailure() {} });
await watcher.start();

for (let edit = 1; edit <= EDITS; edit++) {
  // Texts never repeat, and neither do a tenth of the names.
  const isNew = edit % 10 === 0;
  if (isNew && edit % 1000 === 0) sandbox.remove("s/once");
  sandbox.write(isNew ? `s/once/s${edit}.wesl` : `s/s${edit % BURST}.wesl`, `${importer("lib")}const c${edit} = 1;`);
  if (edit % BURST === 0) await new Promise<void>((resolve) => onUpdate = resolve);
  if (edit % 2000 === 0) {
    (globalThis as unknown as { gc(): void }).gc();
    console.log(process.memoryUsage().heapUsed);
  }
}
await watcher.close();
