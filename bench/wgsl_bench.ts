// Each step of compiling WGSL on its own, from small shaders to huge ones. Divide a size by its time for throughput.
import { analyze, compile, reflect, type Target } from "../mod.ts";
import { checkModule } from "../src/front/wgsl/check/module.ts";
import { parse } from "../src/front/wgsl/syntax/parse.ts";
import { Parser } from "../src/front/wgsl/syntax/parser.ts";
import { scan } from "../src/front/wgsl/syntax/scanner.ts";
import type { TranslationUnit } from "../src/front/wgsl/syntax/tree.ts";
import { Reporter } from "../src/text/diagnostics.ts";
import { SourceFile } from "../src/text/source.ts";
import { EXAMPLES, largeShader, manyStructs, MEMBERS_PER_STRUCT } from "./inputs.ts";

/** A step gets ready outside the timing, and gives the work to time. */
type Step = (source: string, reporter: Reporter) => () => unknown;

const parsed = (source: string, reporter: Reporter): TranslationUnit =>
  parse(new Parser(scan(source, reporter), reporter));

const checking: Step = (source, reporter) => {
  const unit = parsed(source, reporter);
  return () => checkModule(unit, reporter, {});
};

const writing = (target: Target): Step => (source) => {
  const { shader } = analyze(source);
  return () => shader!.write(target);
};

const FOR_SHADERS: Record<string, Step> = {
  "scan": (source, reporter) => () => scan(source, reporter),
  "scan and parse": (source, reporter) => () => parsed(source, reporter),
  "check": checking,
  "write SPIR-V": writing("spirv"),
  "reflect() from source": (source) => () => reflect(source),
  "compile() to SPIR-V from source": (source) => () => compile(source, { target: "spirv" }),
};

const FOR_STRUCTS: Record<string, Step> = {
  "check and lay out": checking,
  "reflect() from source": FOR_SHADERS["reflect() from source"],
};

function group(title: string, makeSource: () => string, steps: Record<string, Step>, runs?: number): void {
  // Only the input and the work at hand are kept, so that one benchmark's memory does not slow the next.
  for (const [name, step] of Object.entries(steps)) {
    Deno.bench({ name, group: title, n: runs, warmup: runs && 1 }, (context) => {
      if (current?.name !== `${title} ${name}`) {
        const source = makeSource();
        const { diagnostics } = analyze(source);
        if (diagnostics.length > 0) throw new Error(`${title}: ${diagnostics[0].message}`);
        current = { name: `${title} ${name}`, work: step(source, new Reporter(new SourceFile(source, title))) };
      }
      context.start();
      current.work();
      context.end();
    });
  }
}

let current: { name: string; work: () => unknown } | undefined;

group(`surface.wgsl, ${EXAMPLES.surface.length} bytes`, () => EXAMPLES.surface, FOR_SHADERS);
group("1 MB", () => largeShader(1e6), FOR_SHADERS, 10);
group("10 MB", () => largeShader(1e7), FOR_SHADERS, 3);
group(`10,000 structs of ${MEMBERS_PER_STRUCT} members`, () => manyStructs(10_000), FOR_STRUCTS, 10);
group(`100,000 structs of ${MEMBERS_PER_STRUCT} members`, () => manyStructs(100_000), FOR_STRUCTS, 3);
