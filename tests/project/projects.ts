import type { Settings } from "../../src/project/build.ts";
import { Inputs } from "../../src/project/inputs.ts";
import { Project, type ProjectOptions } from "../../src/project/project.ts";
import type { Sandbox } from "../cli/harness.ts";

export function openProject(
  sandbox: Sandbox,
  paths: string[],
  output: string,
  targets: Settings["targets"] = ["spirv", "json"],
  options: ProjectOptions = {},
): Project {
  const outputFolder = sandbox.path(output);
  const inputs = new Inputs(paths.map((path) => sandbox.path(path)), outputFolder);
  return new Project(inputs, { options: {}, targets }, { outputFolder, isIncremental: true, jobs: 1, ...options });
}

/** Tells a project where to look, as a watcher would. */
export async function catchUp(project: Project, sandbox: Sandbox, ...paths: string[]) {
  const change = project.survey(new Set(paths.map((path) => sandbox.path(path))));
  return change && await project.apply(change);
}

export function importer(library: string): string {
  return `import package::${library}::size;\n@compute @workgroup_size(size) fn main() {}\n`;
}
