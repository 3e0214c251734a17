import * as ir from "../../../ir/mod.ts";
import type { Expression, Io, Stage, Type } from "../../../ir/mod.ts";
import type { Direction } from "../../../semantics/interface.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { suggest } from "../../../text/wording.ts";
import { locationCount } from "../../c/lower/entry-point.ts";
import { fieldOf } from "../check/access.ts";
import { findAttribute, integerAttribute, stringAttribute } from "../check/attributes.ts";
import type { HlslChecker } from "../check/checker.ts";
import { notesOf } from "../check/inline-spirv.ts";
import type { Class } from "../check/scopes.ts";
import type { Attribute, Declarator, TypeName } from "../syntax/tree.ts";
import { typeName } from "../types.ts";
import { AT_LOCATION, type Meaning, SYSTEM_VALUES } from "./semantics.ts";

/** A parameter, a result or a field, as it is written. */
export interface Annotated {
  readonly attributes: readonly Attribute[];
  readonly type: TypeName;
  readonly declarator: Declarator;
}

/** One value that crosses into or out of a stage. */
export interface Element extends Span {
  readonly name: string;
  /** Where it lies in a variable of the entry point. */
  readonly reference: Expression;
  readonly meaning: Meaning;
  /** That of its semantic. */
  readonly index: number;
  readonly io: Io;
}

interface Semantic {
  readonly name: string;
  index: number;
}

function semanticOf({ annotations }: Declarator): Semantic | undefined {
  const text = annotations.find(({ words }) => words === undefined)?.name.toUpperCase();
  if (text === undefined) return undefined;
  const [digits] = /\d{0,9}$/.exec(text)!;
  return { name: text.slice(0, text.length - digits.length), index: Number(digits) };
}

const TARGETS = 8;
/** Vulkan's tools count the four components of each location in 32 bits. */
const LOCATION_END = 2 ** 30;
const INTERPOLATIONS = ["linear", "centroid", "noperspective", "sample"];

/** Gathers the inputs or the outputs of an entry point through its structs. */
export class Signature {
  readonly elements: Element[] = [];
  readonly #seen = new Map<string, Span>();

  constructor(readonly checker: HlslChecker, readonly stage: Stage, readonly direction: Direction) {}

  /**
   * The semantic of a struct takes the place of those within it, and so does its interpolation where they have none.
   */
  add(
    name: string,
    reference: Expression,
    written: Annotated,
    outer?: Semantic,
    inherited: readonly string[] = [],
  ): void {
    const { checker } = this;
    const type = ir.valueType(reference.type);
    const semantic = outer ?? semanticOf(written.declarator);
    const modifiers = [...written.type.modifiers, ...inherited];
    if (!checker.classes.has(type)) return this.#addElement(name, reference, type, written, semantic, modifiers);
    const count = this.elements.length;
    const chain: Class[] = [];
    for (let owner = checker.classes.get(type); owner !== undefined; owner = owner.base?.class) chain.unshift(owner);
    for (const { fields, scope } of chain) {
      for (const field of fields) {
        const part = fieldOf(checker, field.declarator, reference, { field, owner: scope });
        this.add(field.member.name, part, { ...field.item, declarator: field.declarator }, semantic, modifiers);
      }
    }
    const location = integerAttribute(checker, written.attributes, "vk::location");
    if (location !== undefined) {
      this.elements.slice(count).reduce(
        (next, { io, reference }) => (io.location ??= next) + locationCount(reference.type.element!),
        location,
      );
    }
  }

  #addElement(
    name: string,
    reference: Expression,
    type: Type,
    { attributes, declarator }: Annotated,
    semantic: Semantic | undefined,
    modifiers: readonly string[],
  ): void {
    const { checker, checker: { reporter }, stage, direction } = this;
    const { start, end } = declarator;
    const refuse = (message: string, details?: Parameters<typeof reporter.fail>[3]): never =>
      reporter.fail("semantic", declarator, message, details);
    const builtin = stringAttribute(checker, attributes, "vk::builtin");
    const key = builtin ?? semantic?.name ?? refuse(`the ${direction} '${name}' needs a semantic`);
    if (type.traits & ir.Trait.HasOpaque || this.elements.length + locationCount(type) > LIMITS.locations) {
      refuse(`an ${direction} cannot be ${typeName(type)}`);
    }

    const places = Object.hasOwn(SYSTEM_VALUES, key) ? SYSTEM_VALUES[key] : undefined;
    if (places === undefined && (builtin !== undefined || key.startsWith("SV_"))) {
      refuse(`there is no system value '${key}'`, suggest(key, Object.keys(SYSTEM_VALUES)));
    }
    const meaning = places === undefined
      ? (stage === "compute" ? undefined : AT_LOCATION)
      : places[`${stage} ${direction}`];
    if (meaning === undefined) return refuse(`'${key}' is not an ${direction} of the ${stage} stage`);
    const index = builtin === undefined ? semantic!.index : 0;
    if (meaning.kind === "target" && index >= TARGETS) refuse(`a target's index must be below ${TARGETS}`);
    const id = `${key}${meaning.kind === "builtin" || meaning.kind === "spirv" ? "" : index}`;
    if (this.#seen.has(id)) {
      refuse(`'${id}' is given to two ${direction}s`, { notes: [[this.#seen.get(id)!, "it is first used here"]] });
    }
    this.#seen.set(id, declarator);
    if (semantic !== undefined) semantic.index += locationCount(type);

    const io = ir.emptyIo();
    io.location = integerAttribute(checker, attributes, "vk::location") ??
      (meaning.kind === "target" ? index : undefined);
    io.blendSource = integerAttribute(checker, attributes, "vk::index");
    if (io.blendSource !== undefined && (meaning.kind !== "target" || io.blendSource > 1 || io.location !== 0)) {
      reporter.fail(
        "invalid-attribute",
        findAttribute(attributes, "vk::index")!,
        "an index must be 0 or 1, on a target at location 0",
      );
    }
    io.spirv = notesOf(checker, attributes);
    if (meaning.kind === "location" && direction === (stage === "vertex" ? "output" : "input")) {
      const isSmooth = type.scalar === undefined || type.scalar.family === "float" && type.scalar.size < 8;
      if (!isSmooth && stage === "fragment" && modifiers.some((word) => INTERPOLATIONS.includes(word))) {
        refuse(`${typeName(type)} cannot be interpolated`);
      }
      const sampling = modifiers.includes("sample")
        ? "sample"
        : modifiers.includes("centroid")
        ? "centroid"
        : undefined;
      if (!isSmooth || modifiers.includes("nointerpolation")) io.interpolation = "flat";
      else if (sampling || modifiers.includes("noperspective")) {
        Object.assign(io, { sampling, interpolation: modifiers.includes("noperspective") ? "linear" : "perspective" });
      }
    }
    this.elements.push({ start, end, name, reference, meaning, index, io });
  }

  /** Those without a location take the lowest that are free, in their order. */
  assignLocations(): void {
    const located = this.elements.filter(({ meaning: { kind } }) => kind === "location" || kind === "target");
    const taken = new Set<number>();
    const range = ({ reference }: Element, first: number): number[] =>
      Array.from({ length: locationCount(reference.type.element!) }, (_, i) => first + i);
    for (const element of located) {
      if (element.io.location! >= LOCATION_END) {
        this.checker.reporter.fail("limit", element, `a location must be below ${LOCATION_END}`);
      } else if (element.io.location !== undefined) {
        range(element, element.io.location).forEach((each) => taken.add(each));
      }
    }
    let next = 0;
    for (const element of located.filter(({ io }) => io.location === undefined)) {
      while (range(element, next).some((each) => taken.has(each))) next++;
      element.io.location = next;
      next += locationCount(element.reference.type.element!);
    }
    const blends = located.find(({ io }) => io.blendSource === 1);
    if (blends && !located.some(({ io }) => io.location === 0 && io.blendSource !== 1)) {
      this.checker.reporter.fail("stage-interface", blends, "a target with index 1 needs one with index 0");
    }
    if (blends) this.checker.extensions.add("dual_source_blending");
    for (const { io } of located) io.blendSource = blends && io.location === 0 ? io.blendSource ?? 0 : undefined;
  }
}
