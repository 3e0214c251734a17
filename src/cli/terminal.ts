import { writeSync } from "node:fs";
import process from "node:process";
import { isatty } from "node:tty";
import { styleText } from "node:util";
import { bytesOf } from "../project/artifacts.ts";
import { cannot, codeOf } from "../project/files.ts";
import type { Role } from "../text/render.ts";

const COLOURS: Readonly<Record<Role, Parameters<typeof styleText>[0]>> = {
  error: ["bold", "red"],
  warning: ["bold", "yellow"],
  note: ["bold", "cyan"],
  help: ["bold", "green"],
  place: "bold",
  gutter: "dim",
};

/** Standard output or standard error. Setting up the runtime's own streams takes longer than a small build. */
export class Stream {
  /** Whether the reader has gone, as `head` does. What is written after that is dropped. */
  isClosed = false;

  constructor(readonly descriptor: number, readonly name: "stdout" | "stderr") {}

  get isTerminal(): boolean {
    return isatty(this.descriptor) && process.env.TERM !== "dumb";
  }

  /** Colours text, unless this is no terminal or `NO_COLOR` is set. */
  styler(): (role: Role, text: string) => string {
    if (!this.isTerminal || process.env.NO_COLOR) return (_role, text) => text;
    return (role, text) => styleText(COLOURS[role], text, { validateStream: false });
  }

  write(data: string | Uint32Array): void {
    if (data.length === 0) return;
    // A console of Windows needs its text converted.
    if (process.platform === "win32" && this.isTerminal) return void process[this.name].write(bytesOf(data));
    for (let rest = bytesOf(data); rest.length > 0 && !this.isClosed;) {
      try {
        rest = rest.subarray(writeSync(this.descriptor, rest));
      } catch (thrown) {
        if (codeOf(thrown) === "EAGAIN") waitForReader();
        else this.#close(thrown);
      }
    }
  }

  #close(thrown: unknown): void {
    this.isClosed = true;
    if (codeOf(thrown) !== "EPIPE" && this.name === "stdout") throw cannot("write", "<stdout>", thrown);
  }
}

function waitForReader(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

export const stdout: Stream = new Stream(1, "stdout");
export const stderr: Stream = new Stream(2, "stderr");

const CLEAR_LINE = "\r\x1b[K";
const PROGRESS_DELAY = 300;
const PROGRESS_INTERVAL = 100;

/** Counts shaders on one line of a terminal once a build has taken a while, and wipes that line at the end. */
export function progressMeter(): (done: number, total: number) => void {
  let due = Infinity;
  let isShown = false;
  return (done, total) => {
    const now = performance.now();
    if (done === 1) due = now + PROGRESS_DELAY;
    if (done === total) {
      if (isShown) stderr.write(CLEAR_LINE);
      isShown = false;
    } else if (now >= due) {
      due = now + PROGRESS_INTERVAL;
      isShown = stderr.isTerminal;
      if (isShown) stderr.write(`${CLEAR_LINE}${done} of ${total} shaders`);
    }
  };
}
