// Imported rather than read, so that `deno bench` needs no permission.
import blur from "../examples/shaders/blur.wgsl" with { type: "text" };
import histogram from "../examples/shaders/histogram.wgsl" with { type: "text" };
import surface from "../examples/shaders/surface.wgsl" with { type: "text" };

export const EXAMPLES = { blur, histogram, surface };

/** Copies of the examples under new names, with all of their entry points, up to a length. */
export function largeShader(length: number): string {
  const sources = Object.values(EXAMPLES);
  const declared = sources.map((source) =>
    source.match(/(?<=^(?:@.*)?(?:fn|struct|const|override|var(?:<.*>)?) )\w+/gm)!
  );
  const parts: string[] = [];
  for (let total = 0, copy = 0; total < length; copy++) {
    const names = new RegExp(`(?<![.@])\\b(?:${declared[copy % sources.length].join("|")})\\b`, "g");
    parts.push(sources[copy % sources.length].replace(names, (name) => `${name}_${copy}`));
    total += parts[copy].length;
  }
  return parts.join("\n");
}

const MEMBER_TYPES = ["f32", "vec3f", "u32", "mat3x3f", "vec2<i32>", "array<vec4f, 3>", "atomic<u32>", "mat4x2f"];
export const MEMBERS_PER_STRUCT = 8;

/** Structs with assorted members. Some have attributes, and some hold an earlier struct. */
export function manyStructs(count: number): string {
  return Array.from({ length: count }, (_, i) => {
    const members = Array.from({ length: MEMBERS_PER_STRUCT }, (_, j) => {
      const type = j === 3 && i % 4 > 0 ? `Struct${i - 1}` : MEMBER_TYPES[(i * 3 + j * 5) % MEMBER_TYPES.length];
      return `  ${(i + j) % 11 === 0 ? "@align(32) " : ""}member${j}: ${type},\n`;
    });
    return `struct Struct${i} {\n${members.join("")}}\n`;
  }).join("");
}
