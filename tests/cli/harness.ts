import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";

export const REPOSITORY = join(import.meta.dirname!, "..", "..");

/** The command as it runs from its source. */
export const FROM_SOURCE = [Deno.execPath(), "run", "-A", join(REPOSITORY, "cli.ts")];

/** A shader whose every output shows the number. */
export function computeShader(size: number, name = "main"): string {
  return `@compute @workgroup_size(${size}) fn ${name}() {}\n`;
}

/** A temporary folder to run the command in. */
export class Sandbox {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "shaderc ")));
  readonly #running: Running[] = [];

  constructor(files: Record<string, string> = {}, readonly command = FROM_SOURCE, readonly env = process.env) {
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  path(name: string): string {
    return join(this.root, name);
  }

  has(name: string): boolean {
    return existsSync(this.path(name));
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  write(name: string, text: string | Uint8Array): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text);
  }

  /** Saves as many editors do: to another name, which then replaces the file. */
  writeAtomically(name: string, text: string): void {
    this.write(`${name}.tmp`, text);
    this.rename(`${name}.tmp`, name);
  }

  rename(from: string, to: string): void {
    mkdirSync(dirname(this.path(to)), { recursive: true });
    renameSync(this.path(from), this.path(to));
  }

  remove(name: string): void {
    rmSync(this.path(name), { recursive: true, force: true });
  }

  /** The files below a folder, sorted. */
  list(folder: string): string[] {
    if (!this.has(folder)) return [];
    return readdirSync(this.path(folder), { recursive: true, withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .map((entry) => relative(this.path(folder), join(entry.parentPath, entry.name)).replaceAll("\\", "/"))
      .sort();
  }

  contents(folder: string): Record<string, string> {
    const entries = this.list(folder).map((name) => [name, readFileSync(this.path(join(folder, name)), "latin1")]);
    return Object.fromEntries(entries);
  }

  /** Equal for folders with equal contents, which may be too large to hold. */
  digest(folder: string): string {
    const hash = createHash("sha256");
    for (const name of this.list(folder)) hash.update(name).update(readFileSync(this.path(join(folder, name))));
    return hash.digest("hex");
  }

  /** The workgroup size that a JSON output gives, if there is such an output. */
  sizeIn(name: string): number | undefined {
    return this.has(name) ? JSON.parse(this.read(name)).entryPoints[0]?.workgroupSize[0] : undefined;
  }

  /** Arguments are separated by spaces, unless they come as a list. */
  start(args: string | string[], folder = "."): Running {
    const [program, ...rest] = [...this.command, ...typeof args === "string" ? args.split(" ") : args];
    const running = new Running(spawn(program, rest, { cwd: this.path(folder), env: this.env }));
    this.#running.push(running);
    return running;
  }

  run(args: string | string[], { input = "", folder = "." } = {}): Promise<Running> {
    const running = this.start(args, folder);
    running.child.stdin!.end(input);
    return running.ended;
  }

  /** Starts `watch`, and waits for its first build. */
  async watch(args: string): Promise<Running> {
    const running = this.start(`watch ${args}`);
    await running.until(() => running.stderr.includes("watching"));
    return running;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#running.map((running) => running.stop("SIGKILL")));
    this.remove(".");
  }
}

export class Running {
  stdout = "";
  stderr = "";
  /** Null until it has ended, or if a signal ended it. */
  status: number | null = null;
  readonly ended: Promise<Running>;

  constructor(readonly child: ChildProcess) {
    child.stdout!.setEncoding("utf8").on("data", (text) => this.stdout += text);
    child.stderr!.setEncoding("utf8").on("data", (text) => this.stderr += text);
    child.stdin!.on("error", () => {});
    this.ended = once(child, "close").then(([status]) => Object.assign(this, { status }));
  }

  /** Waits for something that the command should bring about. */
  async until(condition: () => boolean): Promise<void> {
    for (const end = performance.now() + 15_000; !condition(); await sleep(2)) {
      assert(performance.now() < end && this.status === null, `waited in vain for ${condition}\n${this.stderr}`);
    }
  }

  stop(signal: "SIGINT" | "SIGKILL" = "SIGINT"): Promise<Running> {
    if (this.child.exitCode === null && this.child.signalCode === null) process.kill(this.child.pid!, signal);
    return this.ended;
  }
}
