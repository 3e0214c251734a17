import type { Options } from "../../../options.ts";
import { recover, type Reporter } from "../../../text/diagnostics.ts";
import { lastAtOrBefore, type SourceFile, type Span } from "../../../text/source.ts";
import { parse } from "../syntax/parse.ts";
import { Parser, reportRedeclaration } from "../syntax/parser.ts";
import type { Tokens } from "../syntax/tokens.ts";
import { type Call, type Directive, type Item, type Name, NOT_LOCAL, type ValueDeclaration } from "../syntax/tree.ts";
import { type Branch, type Flags, readConditions } from "./conditions.ts";
import { copyOf, Draft, type Visibility } from "./draft.ts";
import { type Extras, strikeExtras } from "./extras.ts";
import type { Import } from "./imports.ts";

/** All that linking needs of a file. It depends on just the text and the flags, so it can be kept. */
export interface Outline extends Pick<Extras, "isWildcardable" | "relaxed"> {
  readonly file: SourceFile;
  readonly flags: Flags;
  readonly imports: ReadonlyMap<string, Import>;
  readonly wildcards: readonly Import[];
  readonly directives: readonly Directive[];
  readonly passages: readonly Passage[];
  readonly declared: ReadonlyMap<string, Passage>;
}

/** The text of one declaration or assertion, with the places that linking may change, in order. */
export interface Passage {
  readonly start: number;
  end: number;
  readonly marks: Mark[];
  /** Undefined for an assertion. */
  name: Mark | undefined;
  visibility: Visibility;
  isFunction: boolean;
  /** Whether the host knows it by name: an entry point, a resource or an override. */
  isForHost: boolean;
  /** The rules that its own `@diagnostic` attributes filter. */
  filtered: readonly string[];
}

/** A name, a path such as `a::b` or text to leave out. Declarations of names are marked, as well as uses. */
export interface Mark extends Span {
  readonly kind: "global" | "local" | "cut";
  readonly text: string;
}

/** Undefined if the file has an error. */
export function outlineOf(
  file: SourceFile,
  tokens: Tokens,
  defines: Options["defines"],
  reporter: Reporter,
): Outline | undefined {
  const { errorCount } = reporter;
  try {
    const { flags, branches } = readConditions(tokens, defines, reporter);
    if (branches.some(({ isTaken }) => !isTaken)) checkEveryBranch(tokens, branches, reporter);
    if (reporter.errorCount > errorCount) return undefined;
    const draft = draftWith(tokens, branches, ({ isTaken }) => isTaken);
    const extras = strikeExtras(draft, reporter);
    const parser = new MarkingParser({ ...tokens, names: extras.names }, reporter, extras.paths);
    const { directives, items } = parse(parser);
    if (reporter.errorCount > errorCount) return undefined;
    for (const [start, end] of extras.paths) {
      reporter.error("syntax", { start, end }, "expected a name without '::' here");
    }
    const passages = completePassages(parser, items, extras, draft.cuts);
    const { isWildcardable, relaxed } = extras;
    const wildcards = extras.imports.filter(({ name }) => name === undefined);
    const scope = scopeOf(passages, extras.imports, reporter);
    if (reporter.errorCount > errorCount) return undefined;
    return { file, flags, isWildcardable, relaxed, wildcards, directives, passages, ...scope };
  } catch (thrown) {
    recover(thrown);
    return undefined;
  }
}

function draftWith(tokens: Tokens, branches: readonly Branch[], keeps: (branch: Branch) => boolean): Draft {
  const draft = new Draft(tokens);
  for (const branch of branches) draft.cut(...keeps(branch) ? branch.attribute : branch.node);
  draft.settle();
  return draft;
}

/** Branches that are left out must be free of syntax errors too. One without its `;` would take the next statement. */
function checkEveryBranch(tokens: Tokens, branches: readonly Branch[], reporter: Reporter): void {
  const draft = draftWith(copyOf(tokens), branches, ({ isTaken, isSolitary }) => isTaken || !isSolitary);
  const { names } = strikeExtras(draft, reporter);
  parse(new ScopelessParser({ ...draft.tokens, names }, reporter));
}

/** Two branches may declare the same name. */
class ScopelessParser extends Parser {
  override declareLocal(): void {}
}

/** Notes where each item lies and each name in it, as the parser tells local names from global ones. */
class MarkingParser extends Parser {
  readonly passages: Passage[] = [];

  /** It takes each path that is in its place out of `paths`. */
  constructor(tokens: Tokens, reporter: Reporter, readonly paths: Map<number, number>) {
    super(tokens, reporter);
  }

  override beginItem(): void {
    super.beginItem();
    this.endPassage();
    const unknown = { name: undefined, isFunction: false, isForHost: false, filtered: [] };
    this.passages.push({ start: this.start, end: this.start, marks: [], visibility: "package", ...unknown });
  }

  endPassage(): void {
    if (this.passages.length > 0) this.passages.at(-1)!.end = this.end;
  }

  override mention({ symbol, slot, start }: Name | Call): void {
    const text = this.tokens.names[symbol];
    const end = this.paths.get(start) ?? start + text.length;
    this.paths.delete(start);
    this.passages.at(-1)!.marks.push({ kind: slot === NOT_LOCAL ? "global" : "local", text, start, end });
  }

  override declareLocal(local: ValueDeclaration): void {
    super.declareLocal(local);
    const { symbol, start, end } = local;
    this.passages.at(-1)!.marks.push({ kind: "local", text: this.tokens.names[symbol], start, end });
  }
}

const HOST_ATTRIBUTES = ["vertex", "fragment", "compute", "binding"];

function completePassages(parser: MarkingParser, items: readonly Item[], extras: Extras, cuts: Span[]): Passage[] {
  parser.endPassage();
  const starts = parser.passages.map(({ start }) => start);
  const passageAt = (offset: number): Passage | undefined => parser.passages[lastAtOrBefore(starts, offset)];
  for (const [offset, visibility] of extras.visibilities) passageAt(offset)!.visibility = visibility;
  for (const { start, end } of cuts) {
    const passage = passageAt(start);
    if (passage && start > passage.start && start < passage.end) {
      passage.marks.push({ kind: "cut", text: "", start, end });
    }
  }
  return items.map(({ declaration }) => {
    const passage = passageAt(declaration.start)!;
    if (declaration.kind !== "assert") {
      const { kind, symbol, attributes, start, end } = declaration;
      passage.marks.push(passage.name = { kind: "global", text: parser.tokens.names[symbol], start, end });
      passage.isFunction = kind === "fn";
      passage.isForHost = attributes.some(({ name }) => HOST_ATTRIBUTES.includes(name));
      passage.filtered = attributes.flatMap(({ name, words }) => name === "diagnostic" ? words[1]?.text ?? [] : []);
      if (passage.visibility !== "private") passage.isForHost ||= kind === "override";
      else if (passage.isForHost) {
        parser.reporter.error("visibility", declaration, "an entry point or a resource cannot be private");
      }
    }
    passage.marks.sort((a, b) => a.start - b.start);
    return passage;
  });
}

function scopeOf(
  passages: readonly Passage[],
  statements: readonly Import[],
  reporter: Reporter,
): Pick<Outline, "imports" | "declared"> {
  const imports = new Map<string, Import>();
  for (const item of statements) {
    if (item.name === undefined) {
      if (item.isPublic) reporter.error("visibility", item, "a wildcard import cannot be public");
      continue;
    }
    const first = imports.get(item.name);
    if (first !== undefined && first.path.join() !== item.path.join()) {
      reportRedeclaration(reporter, item.name, item, first);
    } else if (!first?.isPublic) imports.set(item.name, item);
  }
  const declared = new Map<string, Passage>();
  for (const passage of passages) {
    const { name } = passage;
    if (name === undefined) continue;
    const first = imports.get(name.text) ?? declared.get(name.text)?.name;
    if (first === undefined) declared.set(name.text, passage);
    else reportRedeclaration(reporter, name.text, name, first);
  }
  return { imports, declared };
}
