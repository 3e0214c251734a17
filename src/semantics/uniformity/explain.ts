import type { Reporter } from "../../text/diagnostics.ts";
import type { Span } from "../../text/source.ts";
import type { Cause, Reason } from "./graph.ts";
import type { Requirement } from "./summary.ts";

const WORDS: Readonly<Record<Reason, (name: string) => string>> = {
  "input": (name) => `'${name}' differs between invocations`,
  "mutable": (name) => `'${name}' is writable, so invocations may read different values from it`,
  "varying result": (name) => `the result of '${name}' may differ between invocations`,
  "varying write": (name) => `'${name}' may write a different value in each invocation`,
  "assignment": (name) => `that flows into '${name}'`,
  "pointer write": (name) => `'${name}' leaves that behind a pointer`,
  "call result": (name) => `that flows into the result of '${name}'`,
  "branch": () => "control flow depends on that here",
};

/** A chain as long as the program helps nobody: its two ends are shown. */
const MOST_STEPS = 12;

function needs({ call, argument }: Requirement): string {
  const name = `'${call.callee.name}'`;
  return argument < 0
    ? `${name} must be called in uniform control flow`
    : `argument ${argument + 1} of ${name} must be uniform`;
}

/** Reports at the builtin, with the chain from the value that is not uniform, through any calls, up to it. */
export function reportFailure(reporter: Reporter, requirement: Requirement, causes: readonly Cause[]): void {
  const notes = (causes[0].inner === undefined ? causes : [causes[0].inner, ...causes])
    .filter((cause, i, all) => i === 0 || cause.at !== all[i - 1].at || cause.reason === "branch")
    .map(({ reason, at, name }): [Span, string] => [at, WORDS[reason](name)]);
  let innermost = requirement;
  for (; innermost.inner !== undefined; innermost = innermost.inner) {
    notes.push([innermost.call, `but ${needs(innermost)}`]);
  }
  if (notes.length > MOST_STEPS) notes.splice(MOST_STEPS / 2, notes.length - MOST_STEPS);
  const { call, argument, severity } = innermost;
  const rule = call.kind === "builtin" ? call.callee.uniformity!.control : undefined;
  const mend = argument < 0 ? "move the call out of the branch" : "pass a uniform value";
  const help = rule === "barrier" ? undefined : `${mend}, or allow it with 'diagnostic(off, ${rule});'`;
  reporter.report(severity, "uniformity", call.args[argument] ?? call, needs(innermost), { notes, help });
}
