import { COMPARISON_SAMPLER, type Declaration, type TextureType } from "../../ir/mod.ts";
import type { Slot } from "../../reflect/types.ts";
import { forEachSampling } from "../../semantics/sampling.ts";
import { Section } from "../text/document.ts";
import type { GlslPrinter } from "./printer.ts";
import { IMAGE_FORMATS, textureTypeName } from "./types.ts";

/** The uniforms that stand for one texture. */
interface Uniforms {
  /** By the sampler that each is combined with, if any. */
  readonly readers: Map<Declaration | undefined, string>;
  /** Of an image that must be declared once for reading and once for writing. */
  writer?: string;
  levels?: string;
  samples?: string;
}

function compares(sampler: Declaration | undefined): boolean {
  return sampler?.type.element === COMPARISON_SAMPLER;
}

/** Only images of one 32-bit channel can be both read and written through one variable. */
function needsTwoImages({ access, format }: TextureType): boolean {
  return access === "read_write" && !format!.startsWith("r32");
}

/** Combines textures with samplers, and declares those combinations and the images that the code names. */
export class Samplers {
  /** Whether invocations hand data to one another through images. */
  areCoherent = false;
  readonly #uniforms = new Map<Declaration, Uniforms>();
  /** The samplers that each texture meets. */
  #partners: Map<Declaration, Set<Declaration>> | undefined;

  constructor(readonly printer: GlslPrinter) {}

  /** The uniform that samples a texture with a sampler, or that stands for the texture alone. */
  combined(texture: Declaration, sampler: Declaration | undefined): string {
    const { readers } = this.#uniformsOf(texture);
    let name = readers.get(sampler);
    if (name === undefined) {
      const partners = this.#partnersOf(texture);
      const isOnlyOne = partners.length < 2 && sampler === partners[0];
      name = isOnlyOne
        ? this.printer.nameOf(texture)
        : this.printer.slots.name(`${texture.name}_${sampler?.name ?? "texels"}`);
      readers.set(sampler, name);
    }
    return name;
  }

  /** A uniform to read texels through. Any combination does that compares nothing, which saves a texture unit. */
  forLoad(texture: Declaration): string {
    return this.combined(texture, this.#partnersOf(texture).find((sampler) => !compares(sampler)));
  }

  forSize(texture: Declaration): string {
    return this.combined(texture, this.#partnersOf(texture)[0]);
  }

  forStore(texture: Declaration): string {
    const reader = this.combined(texture, undefined);
    if (!needsTwoImages(texture.type.element as TextureType)) return reader;
    return this.#uniformsOf(texture).writer ??= this.printer.slots.name(`${texture.name}_writer`);
  }

  /** GLSL ES cannot ask a texture for these, so the host gives them. */
  count(texture: Declaration, what: "levels" | "samples"): string {
    return this.#uniformsOf(texture)[what] ??= this.printer.slots.name(`${texture.name}_${what}`);
  }

  #partnersOf(texture: Declaration): Declaration[] {
    if (this.#partners === undefined) {
      const partners = this.#partners = new Map<Declaration, Set<Declaration>>();
      forEachSampling(this.printer.source.functions, (texture, sampler) => {
        partners.set(texture, (partners.get(texture) ?? new Set<Declaration>()).add(sampler));
      });
    }
    return [...this.#partners.get(texture) ?? []];
  }

  #uniformsOf(texture: Declaration): Uniforms {
    let uniforms = this.#uniforms.get(texture);
    if (uniforms === undefined) {
      this.#require(texture, texture.type.element as TextureType);
      this.#uniforms.set(texture, uniforms = { readers: new Map() });
    }
    return uniforms;
  }

  #require(at: Declaration, { format, multisampled, dimension, arrayed }: TextureType): void {
    const { profile } = this.printer;
    if (format !== undefined) {
      if (IMAGE_FORMATS[format] === undefined) this.printer.unsupported(at, `the texel format '${format}'`);
      profile.require310(at, "a storage texture");
    } else if (multisampled) profile.require310(at, "a multisampled texture");
    else if (dimension === "cube" && arrayed) {
      profile.require310(at, "an array of cube textures");
      profile.enable("EXT_texture_cube_map_array");
    }
  }

  declare(texture: Declaration): void {
    const uniforms = this.#uniforms.get(texture);
    if (uniforms === undefined) return;
    const { slots, out } = this.printer;
    const type = texture.type.element as TextureType;
    const resource = texture.binding;
    const typeName = (sampler?: Declaration): string =>
      `${texture.precision ?? "highp"} ${textureTypeName(type, compares(sampler))}`;

    for (const [sampler, name] of uniforms.readers) {
      const slot: Omit<Slot, "index"> = { name, kind: "texture", holds: "resource", resource };
      if (type.format === undefined) {
        const layout = slots.add(sampler === undefined ? slot : { ...slot, sampler: sampler.binding });
        out.defineLine(Section.Globals, `${layout}uniform ${typeName(sampler)} ${name};`);
        continue;
      }
      const layout = slots.add({ ...slot, kind: "image" }, IMAGE_FORMATS[type.format]!);
      const start = layout + (this.areCoherent && type.access === "read_write" ? "coherent " : "");
      const access = type.access === "write"
        ? "writeonly "
        : type.access === "read" || needsTwoImages(type)
        ? "readonly "
        : "";
      out.defineLine(Section.Globals, `${start}${access}uniform ${typeName()} ${name};`);
      if (uniforms.writer !== undefined) {
        out.defineLine(Section.Globals, `${start}writeonly uniform ${typeName()} ${uniforms.writer};`);
      }
    }
    for (const holds of ["levels", "samples"] as const) {
      const name = uniforms[holds];
      if (name !== undefined) {
        out.defineLine(Section.Globals, `${slots.add({ name, kind: "value", holds, resource })}uniform uint ${name};`);
      }
    }
  }
}
