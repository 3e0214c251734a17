import type { Type } from "../../../ir/mod.ts";
import type { GlslChecker } from "../check/checker.ts";
import { typeName } from "../types.ts";
import type { StageVariable } from "./stage-variables.ts";

/** Checks the inputs of a fragment shader against the outputs of a vertex shader, and gives them their locations. */
export function linkVaryings(vertex: GlslChecker, fragment: GlslChecker): void {
  const { reporter, stageVariables } = fragment;
  if (vertex.version !== fragment.version) {
    const message = `this shader is version ${fragment.version}, and the vertex shader is version ${vertex.version}`;
    reporter.fail("linking", fragment.main!, message);
  }
  const outputs = vertex.stageVariables.filter(({ direction, io }) =>
    direction === "output" && io.builtin === undefined
  );
  const byKey = new Map(
    outputs.flatMap((output) =>
      [[output.name, output], [output.io.location!, output]] as [string | number, StageVariable][]
    ),
  );
  const unmatched = new Set<StageVariable>();
  for (const input of stageVariables.filter(({ direction, io }) => direction === "input" && io.builtin === undefined)) {
    const output = byKey.get(input.io.location ?? input.name);
    if (output === undefined) {
      if (input.firstUse !== undefined) {
        reporter.error("linking", input, `the vertex shader has no output for '${input.name}'`);
      }
      unmatched.add(input);
      continue;
    }
    const [own, other] = [input, output].map((variable) => describe(variable, fragment.version === 100));
    if (own !== other || !isSame(input.type, output.type)) {
      const message = `'${input.name}' is ${own} here, and ${
        own === other ? "declared otherwise" : other
      } in the vertex shader`;
      reporter.error("linking", input, message, { notes: [[output, "the vertex shader declares it here"]] });
    }
    input.io.location = output.io.location;
    // Since version 3.10 the two may differ, and then the fragment shader decides.
    Object.assign(output.io, { interpolation: input.io.interpolation, sampling: input.io.sampling });
  }
  fragment.stageVariables = stageVariables.filter((variable) => !unmatched.has(variable));
}

function describe({ type, io }: StageVariable, countsInvariance: boolean): string {
  const interpolation = io.interpolation === "flat" ? "flat " : io.interpolation === "linear" ? "noperspective " : "";
  return `${countsInvariance && io.invariant ? "invariant " : ""}${interpolation}${typeName(type)}`;
}

/** The precision of a member does not count. */
function isSame(a: Type, b: Type): boolean {
  const spell = ({ members }: Type): string | undefined =>
    members?.map(({ name, type }) => `${type.name} ${name}`).join();
  return spell(a) === spell(b);
}
