import type { Reporter } from "../../../text/diagnostics.ts";
import type { Span } from "../../../text/source.ts";
import type { HlslChecker } from "../check/checker.ts";
import type { Func, Segment } from "../syntax/tree.ts";
import { nameOf } from "../syntax/tree.ts";

// The stages that shaderc does not have. Their functions may share a file with others, and are passed over.

/** Each stage, and the attributes, types and intrinsics that give it away. */
const SIGNS: readonly (readonly [string, RegExp])[] = [
  ["geometry", /^(?:geometry|maxvertexcount|(?:Point|Line|Triangle)Stream)$/],
  ["tessellation", /^(?:hull|domain|patchconstantfunc|(?:Input|Output)Patch)$/],
  ["mesh", /^(?:mesh|amplification|outputtopology|DispatchMesh|SetMeshOutputCounts)$/],
  [
    "ray-tracing",
    /^(?:raygeneration|closesthit|anyhit|miss|intersection|callable|node|RaytracingAccelerationStructure|RayQuery|RayDesc|TraceRay)$/,
  ],
];

function stageBehind(words: readonly string[]): string | undefined {
  return SIGNS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
}

export function refuseStage(reporter: Reporter, at: Span, stage: string): never {
  return reporter.fail("unsupported", at, `${stage} shaders are not supported`, {
    help: "shaderc compiles vertex, pixel and compute shaders",
  });
}

export function refuseOtherStage(reporter: Reporter, name: Segment): void {
  const stage = /^[A-Z]/.test(name.text) ? stageBehind([name.text]) : undefined;
  if (stage !== undefined) refuseStage(reporter, name, stage);
}

export function isForOtherStage(checker: HlslChecker, item: Func): boolean {
  const words = item.attributes.map(({ name, args: [first] }) =>
    name === "shader" && first?.kind === "string" ? checker.names[first.symbol].slice(1, -1) : name
  );
  for (const { type: { base } } of item.parameters) {
    if (base.form === "path" && base.segments[0].args) words.push(base.segments[0].text);
  }
  const stage = words.length === 0 ? undefined : stageBehind(words);
  if (stage !== undefined) checker.otherStages.set(nameOf(item.declarator).text, { at: item, stage });
  return stage !== undefined;
}
