import type * as ir from "../../../ir/mod.ts";
import { EXTENSIONS } from "../../../ir/mod.ts";
import type { Options } from "../../../options.ts";
import { abandon, type Reporter, type Severity } from "../../../text/diagnostics.ts";
import type { Span } from "../../../text/source.ts";
import { suggest } from "../../../text/wording.ts";
import { reusedNotes } from "../syntax/symbol-notes.ts";
import { type Call, type Name, NOT_LOCAL, type TranslationUnit } from "../syntax/tree.ts";
import { PREDECLARED_NAMES } from "../vocabulary.ts";
import type { FunctionState } from "./functions.ts";
import { type Entity, predeclared } from "./predeclared.ts";

export type Meaning = ir.Global | Entity;

/** The severity that diagnostic filters give each rule at some place. */
export type Filters = Readonly<Partial<Record<ir.UniformityRule, Severity | "off">>>;

export interface Settings extends Pick<Options, "features" | "overrides"> {
  /**
   * Set for the pass that stands for pipeline creation. It checks just what these entry points reach, and it turns
   * each override that has a value into a constant, so that every rule for constants applies to it too.
   */
  readonly pipeline?: ReadonlySet<string>;
}

const freshMemberStarts = reusedNotes();

/** The state of checking one module. The rules are in the files beside this one, and they build the IR as they go. */
export class Checker {
  readonly names: readonly string[];
  /** By symbol. A name whose declaration has an error is null, and each use of it is abandoned without a word. */
  readonly globals: (Meaning | null | undefined)[];
  /** By slot, for the function at hand, and likewise null after an error. */
  locals: (ir.Declaration | null)[] = [];
  function: FunctionState | undefined = undefined;
  filters: Filters = {};
  expressionDepth = 0;
  /** Set in the right operand of a `&&` or `||` that is known to be skipped, where constants cannot fail. */
  isUnevaluated = false;

  declarationCount = 0;
  readonly extensions = new Set<ir.Extension>();
  readonly requiredFeatures = new Set<ir.LanguageFeature>();
  readonly languageFeatures = new Set<ir.LanguageFeature>();
  readonly relaxedRules = new Set<ir.UniformityRule>();

  /** By function id. */
  readonly functionStates: FunctionState[] = [];
  readonly pointerCalls: ir.Call[] = [];
  readonly unreachable = new Map<ir.FunctionDeclaration, ir.Statement[]>();
  readonly filteredCalls = new Map<ir.BuiltinCall, Severity | "off">();
  /** Parts of vectors that were reached through a swizzle of several components. */
  readonly swizzleViews = new Set<ir.Expression>();
  /** By symbol, where the last struct member of that name starts, to find duplicates without a set for each struct. */
  readonly memberStarts: Int32Array;
  readonly overrideIds = new Map<number, Span>();
  /** The types whose count is the bare name of an override. Those are the same type wherever they are written. */
  readonly overrideSized = new Map<ir.Declaration, ir.Type[]>();
  /** The last type that each constant array was committed to, and the result, as tables are indexed again and again. */
  readonly committedArrays = new Map<ir.Value, { readonly type: ir.Type; readonly value: ir.Value }>();
  /** Types that have passed the limits outside storage, and the older rules for uniform buffers. */
  readonly withinLimits = new Set<ir.Type>();
  readonly paddedForUniform = new Set<ir.Type>();

  constructor(readonly unit: TranslationUnit, readonly reporter: Reporter, readonly settings: Settings) {
    this.names = unit.names;
    this.globals = new Array(unit.names.length);
    this.memberStarts = freshMemberStarts(unit.names.length);
  }

  resolve(name: Name | Call): Meaning {
    const meaning = name.slot === NOT_LOCAL ? this.globals[name.symbol] : this.locals[name.slot];
    if (meaning === null) abandon();
    return meaning ?? predeclared(name.symbol) ?? this.#refuseUnknown(name);
  }

  #refuseUnknown({ symbol, start }: Name | Call): never {
    if (this.unit.doubtful.has(symbol)) abandon();
    const name = this.names[symbol];
    const locals = this.function === undefined ? [] : this.locals.flatMap((local) => local?.name ?? []).reverse();
    const at = { start, end: start + name.length };
    const message = `'${name}' is not declared`;
    if (locals.includes(name)) this.reporter.fail("unknown-name", at, `${message} in this scope`);
    const globals = this.unit.items.slice(0, 2000).flatMap(({ declaration: item }) =>
      "symbol" in item ? this.names[item.symbol] : []
    );
    return this.reporter.fail(
      "unknown-name",
      at,
      message,
      suggest(name, [...locals.slice(0, 1000), ...PREDECLARED_NAMES, ...globals]),
    );
  }

  noteSwizzleView(view: ir.Expression): ir.Expression {
    this.swizzleViews.add(view);
    return view;
  }

  isAvailable(feature: ir.Extension | ir.LanguageFeature): boolean {
    const { features } = this.settings;
    return features === undefined || features.includes(feature) ||
      features.includes(EXTENSIONS[feature as ir.Extension]);
  }

  /** `what` is the subject of "… needs". */
  needExtension(extension: ir.Extension, at: Span, what: string): void {
    if (this.extensions.has(extension)) return;
    this.reporter.error("missing-enable", at, `${what} needs 'enable ${extension};' at the top of the file`);
    // One line mends every use, so the first is the only one reported.
    this.extensions.add(extension);
  }

  needFeature(feature: ir.LanguageFeature, at: Span, what: string): void {
    if (this.languageFeatures.has(feature)) return;
    this.languageFeatures.add(feature);
    if (this.isAvailable(feature)) return;
    this.reporter.error(
      "unavailable-feature",
      at,
      `${what} needs the language feature '${feature}', which is not allowed`,
    );
  }
}

export function describe(meaning: Meaning): string {
  switch (meaning.kind) {
    case "type":
    case "generator":
      return "a type";
    case "function":
      return "a function";
    case "builtin":
    case "bitcast":
      return "a builtin function";
    case "enumerant":
      return "an enumerant";
    default:
      return meaning.kind === "var" ? "a variable" : "a value";
  }
}

/** For a name that means the wrong sort of thing. */
export function refuseMeaning(checker: Checker, name: Name | Call, meaning: Meaning, expected: string): never {
  const notes = "start" in meaning ? [[meaning, "it is declared here"] as const] : [];
  const message = `expected ${expected}, but '${checker.names[name.symbol]}' is ${describe(meaning)}`;
  return checker.reporter.fail("wrong-kind", name, message, { notes });
}
