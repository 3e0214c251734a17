import * as ir from "../../ir/mod.ts";
import { type Declaration, type Module, Trait, type Type } from "../../ir/mod.ts";
import { removeDeadCode } from "../../lower/dead-code.ts";
import type { Reporter } from "../../text/diagnostics.ts";
import type { Output } from "../back-end.ts";
import { Section } from "../text/document.ts";
import { floatText } from "../text/numbers.ts";
import { WgslPrinter } from "./module.ts";
import { ShortNamer, wgslRules } from "./names.ts";

/** The names of entry points, overrides and bindings stay, since a host program looks them up. */
export function minify(source: Module, reporter: Reporter): Output<string> {
  const module = removeDeadCode(source);
  // A first pass counts what is written how often, which decides what is worth a name.
  const counts = new Map<Type | Declaration, number>();
  new Minifier(module, reporter, counts, new Map()).print();
  const { code, reflection } = new Minifier(module, reporter, new Map(), counts).print();
  return { code: squeeze(code), reflection };
}

/** Keeps a space only between words, and between signs that would join into another token. */
function squeeze(text: string): string {
  return text
    .replace(/(?<=-) (?=-)|(?<=\/) (?=\*)/g, "\0")
    .replace(/(?<=[\w\u0080-\uffff])\s+(?=[\w\u0080-\uffff])/g, "\0")
    .replace(/\s+/g, "")
    .replaceAll("\0", " ")
    .replaceAll(",}", "}");
}

class Minifier extends WgslPrinter {
  readonly #aliases = new Map<Type, string>();

  constructor(
    module: Module,
    reporter: Reporter,
    readonly counts: Map<Type | Declaration, number>,
    readonly earlierCounts: ReadonlyMap<Type | Declaration, number>,
  ) {
    super(module, reporter, new ShortNamer(wgslRules(module)), ShortNamer);
  }

  #count(item: Type | Declaration): void {
    this.counts.set(item, (this.counts.get(item) ?? 0) + 1);
  }

  override nameGlobals(): void {
    // Aliases come first, so that they get the shortest names.
    for (const [item, count] of this.earlierCounts) {
      if (!("traits" in item) || item.kind === "struct") continue;
      const spelling = super.typeName(item);
      if (count * (spelling.length - 1) <= `alias a=${spelling};`.length) continue;
      const alias = this.namer.global("");
      this.#aliases.set(item, alias);
      this.out.define(Section.Types, () => this.out.line(`alias ${alias} = ${spelling};`));
    }
    super.nameGlobals();
  }

  override typeName(type: Type): string {
    if (
      type.traits & Trait.Abstract || type.depth > 2 || type.kind === "array" || type.kind === "pointer" ||
      type.kind === "buffer"
    ) {
      return super.typeName(type);
    }
    this.#count(type);
    return this.#aliases.get(type) ?? super.typeName(type);
  }

  protected override isNamed(constant: Declaration): boolean {
    const { type, value } = constant.initializer as ir.Constant;
    const uses = this.earlierCounts.get(constant) ?? 0;
    if (type.kind !== "scalar") return uses > 1 || this.earlierCounts.size === 0 && type.depth > 1;
    const { length } = this.literal(
      value as ir.Scalar,
      ir.F32 === type || type === ir.ABSTRACT_FLOAT ? type : ir.I32,
      true,
    );
    return uses * (length - 2) > `const a=;`.length + length;
  }

  protected override constant(node: ir.Constant, place: number, isTyped?: boolean): string {
    if (node.declaration !== undefined) this.#count(node.declaration);
    return super.constant(node, place, isTyped);
  }

  protected override isWrittenEmpty(node: ir.Constant): boolean {
    return super.isWrittenEmpty(node) ||
      node.type.kind === "vector" && !(node.type.traits & Trait.Abstract) && ir.isZero(node.value);
  }

  protected override literal(value: ir.Scalar, type: ir.ScalarType, isTyped: boolean): string {
    if (type.family !== "float") {
      const text = super.literal(value, isTyped && type === ir.U32 ? ir.I32 : type, isTyped);
      return text.startsWith("0x") ? value + text.replace(/^0x[\da-f]+/, "") : text;
    }
    const text = floatText(value as number, type).replace(/^(-?)0\.(?=\d*[1-9])/, "$1.").replace("e+", "e");
    const suffix = !isTyped && type === ir.F16 ? "h" : "";
    // A whole number needs no point where its type is settled, unless it is -0 or too large for an integer.
    const isWhole = (isTyped || suffix !== "") && !Object.is(value, -0) && Math.abs(value as number) < 1e15;
    return text.replace(/\.0$/, isWhole ? "" : ".") + suffix;
  }

  protected override structsToKeep(): readonly ir.StructType[] {
    return [];
  }

  protected override featuresToRequire(): readonly ir.LanguageFeature[] {
    return super.featuresToRequire().filter((feature) => feature === "uniform_buffer_standard_layout");
  }

  override statement(statement: ir.Statement): void {
    if (statement.kind === "scope") this.statements(statement.body);
    else super.statement(statement);
  }
}
