import type { Declaration, EntryPoint, FunctionDeclaration, Global, Module, StructType } from "../../../ir/mod.ts";
import { checkAliasing } from "../../../semantics/aliasing.ts";
import { isOverride } from "../../../semantics/overrides.ts";
import { sortFew } from "../../../semantics/sort.ts";
import { checkUniformity } from "../../../semantics/uniformity/mod.ts";
import { recover, type Reporter } from "../../../text/diagnostics.ts";
import type { SymbolId } from "../../../text/symbols.ts";
import type { Item, TranslationUnit } from "../syntax/tree.ts";
import { Checker, type Meaning, type Settings } from "./checker.ts";
import { checkAssert, checkValueDeclaration } from "./declarations.ts";
import { checkDirectives } from "./directives.ts";
import { completeEntryPoint } from "./entry-points.ts";
import { checkFunction } from "./functions.ts";
import { forEachInOrder } from "./order.ts";
import { checkStruct } from "./structs.ts";
import { checkType } from "./types.ts";

/** What checking the items has made. */
export interface Parts {
  readonly structs: StructType[];
  readonly globals: Declaration[];
  readonly functions: FunctionDeclaration[];
  readonly entryPoints: EntryPoint[];
  /** What each struct and alias uses, which whatever names that type uses too. */
  readonly usesOfTypes: Map<SymbolId, readonly Global[]>;
}

/** The module keeps the contract of the IR only if no error was reported. */
export function checkModule(unit: TranslationUnit, reporter: Reporter, settings: Settings): Module {
  const checker = new Checker(unit, reporter, settings);
  const parts = checkItems(checker);
  const { functions } = parts;
  const module: Module = {
    language: "wgsl",
    guarded: true,
    structs: parts.structs,
    globals: parts.globals,
    functions,
    entryPoints: sortFew(parts.entryPoints, (a, b) => a.function.start - b.function.start),
    extensions: checker.extensions,
    languageFeatures: checker.languageFeatures,
    relaxedRules: checker.relaxedRules,
    declarationCount: checker.declarationCount,
  };
  checkAliasing(reporter, functions, checker.pointerCalls, checker.unreachable);
  const hasSubgroupScope = checker.isAvailable("subgroup_uniformity");
  checkUniformity(reporter, module, { filtered: checker.filteredCalls, hasSubgroupScope });
  return module;
}

/**
 * Checks each item that has no meaning yet. With `firstIds`, the ids within an item count up from that of its symbol.
 */
export function checkItems(checker: Checker, firstIds?: ReadonlyMap<SymbolId, number>): Parts {
  checkDirectives(checker, checker.unit.directives);
  const { filters } = checker;
  const parts: Parts = { structs: [], globals: [], functions: [], entryPoints: [], usesOfTypes: new Map() };
  forEachInOrder(checker, checker.settings.pipeline, (item) => {
    const { declaration } = item;
    try {
      if (declaration.kind === "assert") checkAssert(checker, declaration);
      else {
        checker.declarationCount = firstIds?.get(declaration.symbol) ?? checker.declarationCount;
        checker.globals[declaration.symbol] = checkItem(checker, item, parts);
      }
    } catch (thrown) {
      recover(thrown);
      if (declaration.kind !== "assert") checker.globals[declaration.symbol] = null;
    }
    checker.function = undefined;
    checker.filters = filters;
    checker.expressionDepth = 0;
  });
  return parts;
}

function checkItem(checker: Checker, item: Item, parts: Parts): Meaning {
  const node = item.declaration as Exclude<Item["declaration"], { kind: "assert" }>;
  const uses = usesOf(checker, item, parts);
  if (node.kind === "fn") {
    const { declaration, signature } = checkFunction(checker, node);
    declaration.uses = uses;
    parts.functions.push(declaration);
    if (signature !== undefined) parts.entryPoints.push(completeEntryPoint(checker, signature));
    return declaration;
  }
  if (node.kind !== "struct" && node.kind !== "alias") {
    const declaration = checkValueDeclaration(checker, node);
    declaration.uses = uses;
    parts.globals.push(declaration);
    return declaration;
  }
  if (uses.some(isOverride)) parts.usesOfTypes.set(node.symbol, [...new Set(uses.filter(isOverride))]);
  if (node.kind !== "struct") return { kind: "type", is: checkType(checker, node.type!) };
  const struct = checkStruct(checker, node);
  parts.structs.push(struct);
  return { kind: "type", is: struct };
}

function usesOf({ globals }: Checker, { mentions }: Item, { usesOfTypes }: Parts): Global[] {
  const uses: Global[] = [];
  for (let i = 0; i < mentions.length; i++) {
    const { symbol } = mentions[i];
    const meaning = globals[symbol];
    if (meaning === undefined || meaning === null) continue;
    if (meaning.kind !== "type") uses.push(meaning as Global);
    else if (usesOfTypes.size > 0) uses.push(...usesOfTypes.get(symbol) ?? []);
  }
  return uses;
}
