// Each step of compiling WHLSL on its own. Divide a size by its time for throughput.
import { analyze, compile } from "../mod.ts";
import { checkAll } from "../src/front/whlsl/mod.ts";
import { parse } from "../src/front/whlsl/syntax/parser.ts";
import { Reporter } from "../src/text/diagnostics.ts";
import { SourceFile } from "../src/text/source.ts";
// Imported rather than read, so that `deno bench` needs no permission.
import lighting from "../tests/whlsl-input/examples/lighting.whlsl" with { type: "text" };

const options = { lang: "whlsl" } as const;

/** A chain of functions with loops, vectors and a getter. With `pointers`, each also passes the address of a local. */
function largeShader(bytes: number, pointers: boolean): string {
  let source = `
    struct Ray { float3 origin; float3 direction; }
    float operator.reach(Ray ray) { return length(ray.direction); }
    void scale(thread float* value, float factor) { *value *= factor; }
    float step0(Ray ray, uint count) { return 0; }`;
  let i = 1;
  for (; source.length < bytes; i++) {
    source += `
    float step${i}(Ray ray, uint count) {
      float[4] weights;
      float sum = step${i - 1}(ray, count / 2);
      for (uint k = 0; k < count; k++) {
        weights[k & 3] += dot(ray.origin.zyx, ray.direction * float(k)) > ${i} ? 1 : 0.5;
        sum = lerp(sum, weights[1] * ray.reach, 0.25);
      }
      ${pointers ? "scale(&sum, 0.5);" : "sum *= 0.5;"}
      return sum;
    }`;
  }
  return `${source}\nfragment float main() : SV_Depth { return step${i - 1}(Ray(), 8); }`;
}

const SOURCES = {
  [`lighting.whlsl, ${lighting.length} bytes`]: lighting,
  "1 MB": largeShader(1e6, false),
  "1 MB with pointers to locals": largeShader(1e6, true),
};

for (const [group, source] of Object.entries(SOURCES)) {
  const { diagnostics } = analyze(source, options);
  if (diagnostics.length > 0) throw new Error(`${group}: ${diagnostics[0].message}`);
  const reporter = new Reporter(new SourceFile(source, group));
  const parsed = parse(source, options, reporter);
  Deno.bench("scan and parse", { group }, () => void parse(source, options, reporter));
  Deno.bench("check", { group }, () => void checkAll(parsed, undefined, reporter, {}));
  Deno.bench("compile() to MSL from source", { group }, () => void compile(source, { ...options, target: "msl" }));
}
