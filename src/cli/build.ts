import { FILE_KINDS } from "../languages.ts";
import { buildSource, type Producer, type Report, type Settings } from "../project/build.ts";
import { writeDepfile } from "../project/depfile.ts";
import { Failure, statIfAny } from "../project/files.ts";
import { Inputs, STANDARD_INPUT } from "../project/inputs.ts";
import { Project, type ProjectOptions, type Update } from "../project/project.ts";
import { Reader } from "../project/reader.ts";
import { type Target, TARGETS } from "../targets.ts";
import { alternatives, plural, suggest } from "../text/wording.ts";
import type { Arguments } from "./flags.ts";
import { EXIT, Printer, printStatus, type Status } from "./print.ts";
import { jobsOf, optionsOf, targetsOf } from "./settings.ts";
import { progressMeter, stderr, stdout } from "./terminal.ts";

export const STANDARD_OUTPUT = "-";

export function check(paths: readonly string[], args: Arguments): Promise<Status> {
  return runOnce(openProject(paths, args, [], {}), args);
}

export function build(paths: readonly string[], args: Arguments): Status | Promise<Status> {
  const targets = targetsOf(args);
  const isFilter = !args.has("out") && paths.length === 1 && paths[0] === STANDARD_INPUT && targets.length === 1;
  if (!isFilter && args.last("out") !== STANDARD_OUTPUT) {
    return runOnce(openProject(paths, args, targets, { outputFolder: outputFolderOf(args) }), args);
  }
  if (paths.length > 1 || targets.length > 1 || args.has("depfile")) {
    throw new Failure("printing an output takes one file, one target and no depfile");
  }
  return printOne(paths[0], args, targets);
}

/** For commands that print something of one shader: a target, or else whatever `produce` makes. */
export function printOne(path: string, args: Arguments, targets: readonly Target[], produce?: Producer): Status {
  const printer = new Printer(args, stderr);
  const settings = settingsOf(args, targets);
  const inputs = new Inputs([path]);
  if (!inputs.isOneFile) throw new Failure(`'${path}' is a folder; name one file`);
  const { report, artifacts } = buildSource(inputs.scan()[0], settings, new Reader(false), produce);
  const { status } = printer.print([report]);
  if (status !== EXIT.fine) return status;
  if (artifacts.length === 0) throw new Failure(`'${path}' has no entry point, so there is no code to print`);
  if (artifacts.length > 1) throw new Failure(`'${path}' has several entry points; choose one with --entry`);
  if (typeof artifacts[0].code !== "string" && stdout.isTerminal) {
    throw new Failure("SPIR-V is binary; send it to a file or a pipe");
  }
  stdout.write(artifacts[0].code);
  return status;
}

export function outputFolderOf(args: Arguments): string {
  const folder = args.last("out") ?? "out";
  if (folder === "") throw new Failure("the name of the output folder is empty");
  const looksLikeOutput = targetsOf(args).some((target) => folder.endsWith(TARGETS[target].extension));
  if (looksLikeOutput && !statIfAny(folder)?.isDirectory()) {
    throw new Failure(`'-o' takes a folder; to write the file '${folder}', give one target and '-o - > ${folder}'`);
  }
  return folder;
}

export function openProject(
  paths: readonly string[],
  args: Arguments,
  targets: readonly Target[],
  options: ProjectOptions,
): Project {
  const settings = settingsOf(args, targets);
  const jobs = jobsOf(args);
  const inputs = new Inputs(paths, options.outputFolder);
  const isLenient = !inputs.isOneFile;
  return new Project(inputs, { ...settings, isLenient }, { ...options, jobs, onProgress: progressMeter() });
}

function settingsOf(args: Arguments, targets: readonly Target[]): Settings {
  return { options: optionsOf(args), targets, deniesWarnings: args.has("deny-warnings") };
}

async function runOnce(project: Project, args: Arguments): Promise<Status> {
  const printer = new Printer(args);
  const start = performance.now();
  const update = await project.build();
  if (update.built.length === 0) {
    const paths = alternatives(project.inputs.roots.map(({ path }) => path));
    throw new Failure(`there is no shader in ${paths}; looked for ${Object.keys(FILE_KINDS).join(", ")}`);
  }
  const { status, tally } = printer.print(update.reports, update.failure ?? unusedChoice(project, update.reports));
  if (status === EXIT.failure) return status;
  if (args.has("depfile")) writeDepfile(args.last("depfile")!, project);
  if (printer.format === "pretty" && (tally !== "" || stderr.isTerminal)) {
    const verb = project.outputs === undefined ? "checked" : "built";
    const subject = `${verb} ${plural(update.built.length, "shader")}`;
    printStatus(summary(subject, performance.now() - start, project, update, tally));
  }
  return status;
}

/** "built 12 shaders in 30 ms: 1 warning, 24 files written". */
export function summary(subject: string, time: number, project: Project, update: Update, tally: string): string {
  const isDenied = project.settings.deniesWarnings && tally.includes("warning");
  const details = [
    isDenied ? `${tally} (denied)` : tally,
    project.outputs === undefined || update.built.length === 0 ? "" : `${plural(update.written, "file")} written`,
  ].filter((detail) => detail !== "");
  return `${subject} in ${time.toFixed(time < 10 ? 1 : 0)} ms${details.length > 0 ? ": " : ""}${details.join(", ")}`;
}

/** The complaint about an `--entry` or `--set` that fits none of the shaders. */
export function unusedChoice({ settings }: Project, reports: readonly Report[]): string | undefined {
  // A shader with errors may be the one that has it.
  if (reports.length === 0 || reports.some(({ choices }) => choices === undefined)) return undefined;
  const { entry, overrides = {} } = settings.options;
  const wanted = [
    ["entry point", entry === undefined ? [] : [entry], reports.flatMap(({ choices }) => choices!.entryPoints)],
    ["override", Object.keys(overrides), reports.flatMap(({ choices }) => choices!.overrides)],
  ] as const;
  for (const [what, given, names] of wanted) {
    const unused = given.find((name) => !names.includes(name));
    if (unused === undefined) continue;
    const { help } = suggest(unused, [...new Set(names)]);
    return `no shader has the ${what} '${unused}'${help === undefined ? "" : `; ${help}`}`;
  }
}
