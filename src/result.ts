import { type Diagnostic, isReported, type Reporter } from "./text/diagnostics.ts";
import { NOWHERE } from "./text/source.ts";

/** `ok` is false exactly when a diagnostic is an error. Diagnostics come in the order of their places. */
export type Result<Payload> =
  | { readonly ok: true; readonly diagnostics: readonly Diagnostic[] } & Payload
  | { readonly ok: false; readonly diagnostics: readonly Diagnostic[] }
    & { readonly [Key in keyof Payload]?: undefined };

/** Runs a step of the compiler. Nothing that is thrown gets past it, not even a fault of the compiler's own. */
export function attempt<Payload extends object>(reporter: Reporter, step: () => Payload): Result<Payload> {
  let payload: Payload | undefined;
  try {
    payload = step();
  } catch (thrown) {
    if (!isReported(thrown) || reporter.errorCount === 0) {
      const help = thrown instanceof Error ? thrown.stack?.split("\n").slice(0, 4).join("\n") : undefined;
      reporter.errorCount = 0;
      reporter.error("internal", NOWHERE, "shaderc failed on this shader; please report it", { help });
    }
  }
  const diagnostics = reporter.diagnostics.length < 2 ? reporter.diagnostics : inOrder(reporter.diagnostics);
  return reporter.errorCount === 0 ? { ok: true, diagnostics, ...payload! } : { ok: false, diagnostics };
}

/** Files keep the order in which they first had something to say. What is checked twice is told once. */
function inOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const paths = [...new Set(diagnostics.map(({ path }) => path))];
  const distinct = new Map(diagnostics.map((each) => [JSON.stringify(each), each]));
  return [...distinct.values()].sort((a, b) =>
    paths.indexOf(a.path) - paths.indexOf(b.path) || a.line - b.line || a.column - b.column
  );
}
