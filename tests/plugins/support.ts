import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** A temporary folder with these files. It is removed when it goes out of scope. */
export function folderWith(files: Record<string, string> = {}) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "shaderc app-")));
  const write = (name: string, text: string) => {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  return { path, write, [Symbol.dispose]: () => rmSync(path, { recursive: true }) };
}

/** Asks again and again, until the answer is truthy. */
export async function eventually<Value>(ask: () => Value | Promise<Value>): Promise<Value> {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline;) {
    const answer = await ask();
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  throw new Error(`this never held: ${ask}`);
}
