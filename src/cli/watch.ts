import process from "node:process";
import { writeDepfile } from "../project/depfile.ts";
import { Failure } from "../project/files.ts";
import { type Source, STANDARD_INPUT } from "../project/inputs.ts";
import type { Update } from "../project/project.ts";
import { Watcher } from "../project/watch.ts";
import { plural } from "../text/wording.ts";
import { openProject, outputFolderOf, STANDARD_OUTPUT, summary, unusedChoice } from "./build.ts";
import type { Arguments } from "./flags.ts";
import { EXIT, Printer, printFailure, printStatus, type Status } from "./print.ts";
import { targetsOf } from "./settings.ts";
import { stderr, stdout } from "./terminal.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Builds, and then rebuilds until it is interrupted or nobody reads what it prints. */
export async function watch(paths: readonly string[], args: Arguments): Promise<Status> {
  const outputFolder = outputFolderOf(args);
  if (paths.includes(STANDARD_INPUT) || outputFolder === STANDARD_OUTPUT) {
    throw new Failure("watch reads and writes files, so it cannot take '-'");
  }
  const printer = new Printer(args);
  const project = openProject(paths, args, targetsOf(args), { outputFolder, isIncremental: true });
  let stop = (): void => {};
  const stopped = new Promise<void>((resolve) => stop = resolve);

  function announce(subject: string, update: Update, time: number, ending: string): void {
    const { tally } = printer.print(update.reports, update.failure);
    if (args.has("depfile")) writeDepfile(args.last("depfile")!, project);
    printStatus(summary(subject, time, project, update, tally) + ending);
    if (stdout.isClosed || stderr.isClosed) stop();
  }

  const watcher = new Watcher(project, {
    onUpdate(update, time): void {
      const actions = [describe("rebuilt", update.built), describe("removed", update.removed)];
      const others = project.broken.size - update.reports.filter(({ ok }) => !ok).length;
      const reminder = others > 0 ? `; still failing: ${plural(others, "shader")}` : "";
      announce(actions.filter((action) => action !== "").join(" and "), update, time, reminder);
    },
    onFailure: ({ message }) => printFailure(message),
  });

  try {
    const start = performance.now();
    const first = await watcher.start();
    const failure = first.failure ?? unusedChoice(project, first.reports);
    if (failure !== undefined || first.reports.some((report) => report.failure !== undefined)) {
      return printer.print(first.reports, failure).status;
    }
    // Until now an interrupt has ended the process at once, which is as safe and does not wait for a long build.
    for (const signal of SIGNALS) process.on(signal, stop);
    announce(`built ${plural(first.built.length, "shader")}`, first, performance.now() - start, "; watching");
    await stopped;
    return EXIT.fine;
  } finally {
    await watcher.close();
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}

function describe(verb: string, sources: readonly Source[]): string {
  if (sources.length === 0) return "";
  return `${verb} ${sources.length === 1 ? sources[0].path : plural(sources.length, "shader")}`;
}
