import type { Io, Precision } from "../../../ir/mod.ts";
import type { Span } from "../../../text/source.ts";
import { suggest } from "../../../text/wording.ts";
import type { Qualifier, Setting } from "../syntax/tree.ts";
import type { GlslChecker } from "./checker.ts";
import { checkValue } from "./expressions.ts";

/** The kinds of qualifier, in the order that they must have before version 3.10. */
const ORDER = ["invariant", "interpolation", "layout", "const", "sampling", "storage", "memory", "precision"] as const;
export type QualifierKind = typeof ORDER[number];

// deno-fmt-ignore
const KINDS: Readonly<Record<string, QualifierKind>> = {
  invariant: "invariant", layout: "layout", const: "const", centroid: "sampling", sample: "sampling",
  flat: "interpolation", smooth: "interpolation", noperspective: "interpolation",
  in: "storage", out: "storage", inout: "storage", attribute: "storage", varying: "storage",
  uniform: "storage", buffer: "storage", shared: "storage",
  readonly: "memory", writeonly: "memory", coherent: "memory", restrict: "memory", volatile: "memory",
  lowp: "precision", mediump: "precision", highp: "precision",
};

/** The texel formats of images, with their names in the IR. */
// deno-fmt-ignore
export const IMAGE_FORMATS = {
  rgba32f: "rgba32float", rgba16f: "rgba16float", r32f: "r32float", rgba8: "rgba8unorm", rgba8_snorm: "rgba8snorm",
  rgba32i: "rgba32sint", rgba16i: "rgba16sint", rgba8i: "rgba8sint", r32i: "r32sint",
  rgba32ui: "rgba32uint", rgba16ui: "rgba16uint", rgba8ui: "rgba8uint", r32ui: "r32uint",
} as const;

const WITH_VALUES = ["location", "index", "binding", "offset", "local_size_x", "local_size_y", "local_size_z"];
export const MATRIX_ORDERS = ["row_major", "column_major"];
export const PACKINGS = ["std140", "std430", "shared", "packed"];

export interface LayoutSetting extends Span {
  readonly name: string;
  /** It is 0 for a setting that takes none. */
  readonly value: number;
}

/** What the qualifiers of one declaration come to. */
export class Qualifiers {
  storage: string | undefined = undefined;
  isConst = false;
  isInvariant = false;
  interpolation: Io["interpolation"] = undefined;
  sampling: Io["sampling"] = undefined;
  precision: Precision = undefined;
  isReadOnly = false;
  isWriteOnly = false;
  readonly layout: LayoutSetting[] = [];

  constructor(readonly checker: GlslChecker, readonly written: readonly Qualifier[]) {
    written.forEach((qualifier, i) => {
      if (i > 0) this.#checkPlace(qualifier, written.slice(Math.max(0, i - 2 * ORDER.length), i));
      this.#add(qualifier);
    });
  }

  /** The last of these settings that is there. */
  setting(...names: string[]): LayoutSetting | undefined {
    return this.layout.findLast(({ name }) => names.includes(name));
  }

  /** Refuses every qualifier but those of these kinds, and every layout setting but these. */
  allow(what: string, kinds: readonly QualifierKind[], settings: readonly string[] = []): void {
    const { reporter } = this.checker;
    const qualifier = this.written.find(({ word }) => word !== "layout" && !kinds.includes(KINDS[word]));
    if (qualifier !== undefined) reporter.fail("qualifier", qualifier, `${what} cannot be '${qualifier.word}'`);
    const setting = this.layout.find(({ name }) => !settings.includes(name));
    if (setting !== undefined) reporter.fail("qualifier", setting, `${what} cannot have the layout '${setting.name}'`);
  }

  #checkPlace(qualifier: Qualifier, earlier: readonly Qualifier[]): void {
    const { reporter, version } = this.checker;
    const { word } = qualifier;
    const kind = KINDS[word];
    const mayRepeat = kind === "memory" || kind === "layout" && version >= 310;
    const rival = mayRepeat ? undefined : earlier.find((other) => KINDS[other.word] === kind);
    if (rival !== undefined) {
      const message = rival.word === word ? `'${word}' is given twice` : `'${word}' cannot go with '${rival.word}'`;
      reporter.fail("qualifier", qualifier, message);
    }
    const later = earlier.find((other) => ORDER.indexOf(KINDS[other.word]) > ORDER.indexOf(kind));
    if (version < 310 && later !== undefined) {
      reporter.fail("qualifier", qualifier, `'${word}' must come before '${later.word}'`);
    }
    if (version < 310 && kind === "layout") {
      reporter.fail("qualifier", qualifier, `'layout' cannot go with '${earlier[0].word}'`);
    }
  }

  #add({ word, settings }: Qualifier): void {
    const kind = KINDS[word];
    if (kind === "storage") this.storage = word;
    else if (kind === "precision") this.precision = word as Precision;
    else if (kind === "sampling") this.sampling = word as Io["sampling"];
    else if (kind === "layout") { for (const setting of settings!) this.layout.push(this.#checkSetting(setting)); }
    this.isConst ||= word === "const";
    this.isInvariant ||= word === "invariant";
    this.isReadOnly ||= word === "readonly";
    this.isWriteOnly ||= word === "writeonly";
    if (word === "flat" || word === "noperspective") this.interpolation = word === "flat" ? word : "linear";
  }

  #checkSetting(setting: Setting): LayoutSetting {
    const { reporter, version } = this.checker;
    const { name, start, end } = setting;
    const known = [
      ...WITH_VALUES,
      ...MATRIX_ORDERS,
      ...PACKINGS,
      "early_fragment_tests",
      ...Object.keys(IMAGE_FORMATS),
    ];
    if (!known.includes(name)) {
      reporter.fail("qualifier", setting, `there is no layout '${name}'`, suggest(name, known));
    }
    if (name === "index" && !this.checker.profile.extensions.has("GL_EXT_blend_func_extended")) {
      reporter.fail(
        "missing-enable",
        setting,
        "the layout 'index' needs '#extension GL_EXT_blend_func_extended : enable'",
      );
    }
    if (version < 310 && !["location", "index", "std140", ...MATRIX_ORDERS].includes(name)) {
      reporter.fail("version", setting, `WebGL does not have the layout '${name}'`);
    }
    if (WITH_VALUES.includes(name) !== (setting.value !== undefined)) {
      reporter.fail("qualifier", setting, `the layout '${name}' takes ${setting.value ? "no" : "a"} value`);
    }
    if (setting.value === undefined) return { name, start, end, value: 0 };
    const value = setting.value.kind === "number" ? checkValue(this.checker, setting.value) : undefined;
    if (
      value?.kind !== "constant" || value.type.family === "float" || Number(value.value) < 0 ||
      Number(value.value) >= 2 ** 31
    ) {
      return reporter.fail(
        "qualifier",
        setting.value,
        `the layout '${name}' takes an integer literal that is not negative`,
      );
    }
    return { name, start, end, value: Number(value.value) };
  }
}
