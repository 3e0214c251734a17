import * as ir from "../../../ir/mod.ts";
import type { Declaration, Expression, FunctionDeclaration, Precision, Stage, Type } from "../../../ir/mod.ts";
import { inherit, settle } from "../../../semantics/precision.ts";
import type { Reporter } from "../../../text/diagnostics.ts";
import type { Span } from "../../../text/source.ts";
import type { Passing } from "../../c/lower/calls.ts";
import { Checker } from "../../c/mod.ts";
import type * as syntax from "../../c/syntax/tree.ts";
import { Barriers } from "../../c/lower/barriers.ts";
import { type BuiltinFunctions, builtinFunctionsOf } from "../builtins/functions.ts";
import type { Profile } from "../directives.ts";
import type { BlockLayout } from "../interface/blocks.ts";
import type { CounterBuffer } from "../interface/uniforms.ts";
import type { Resources } from "../interface/resources.ts";
import type { StageVariable } from "../interface/stage-variables.ts";
import type { Item } from "../syntax/tree.ts";
import { elementType, typeName, type Version } from "../types.ts";
import { vocabulary } from "../vocabulary.ts";
import { checkItem } from "./declarations.ts";
import { checkValue, expectType } from "./expressions.ts";
import { restrictStatement } from "./restrictions.ts";

export type Meaning =
  | Variable
  | { readonly kind: "struct"; readonly at: Span; readonly type: Type }
  /** The overloads are kept by `signatureOf`. */
  | {
    readonly kind: "functions";
    readonly at: Span;
    readonly overloads: Map<string, UserFunction>;
    hasOutputs: boolean;
  }
  /** The name of an interface block, or of something whose declaration had an error. */
  | { readonly kind: "block" | "broken"; readonly at: Span }
  /** What the keyword of a type stands for in a scope. */
  | { readonly kind: "precision"; readonly at: Span; readonly precision: Precision };

export interface Variable {
  readonly kind: "variable";
  readonly at: Span;
  /** What it is, as in "'x' is a uniform", if it cannot be assigned to. */
  fixed: string | undefined;
  /** Its reference or its value. A function stands for one that is no single declaration of the IR. */
  readonly source: Declaration | ((at: Span) => Expression);
  readonly stageVariable: StageVariable | undefined;
}

export function variable(
  at: Span,
  source: Variable["source"],
  fixed?: string,
  stageVariable?: StageVariable,
): Variable {
  return { kind: "variable", at, fixed, source, stageVariable };
}

export interface UserFunction {
  readonly declaration: FunctionDeclaration;
  /** As the source has them, where the IR has a pointer for an output and several parameters for a sampler. */
  readonly parameters: readonly Type[];
  readonly passings: readonly Passing[];
  /** Which parameters are `const`, for a prototype and a definition to agree on. */
  readonly constness: string;
  readonly result: Type;
  precisions: readonly Precision[];
  hasPrototype: boolean;
}

export interface Settings {
  readonly isOffscreen?: boolean;
  /** Whether `gl_PointSize` is an output even if it is always 1. */
  readonly keepsPointSize?: boolean;
  /** Whether to keep every expression in `noted`, not just the constants. */
  readonly notesAll?: boolean;
}

export class GlslChecker extends Checker<Meaning> {
  readonly version: Version;
  readonly stage: Stage;
  /** The inputs and outputs that the source declares, and the builtin ones that it uses. */
  stageVariables: StageVariable[] = [];
  readonly builtinVariables = new Map<string, Variable>();
  readonly builtinFunctions: BuiltinFunctions;
  readonly barriers: Barriers = new Barriers(this);
  /** The structs and blocks that this stage declares. */
  readonly ownStructs = new Set<Type>();
  /** The defaults for 'uniform' and for 'buffer'. */
  readonly blockLayouts = new Map<string, BlockLayout>();
  readonly counterBuffers = new Map<number, CounterBuffer>();
  /** Parts of swizzles that name a component twice. */
  readonly repeatingSwizzles = new Set<Expression>();
  /** The expressions whose precision is of interest once it is known, each at its place in the source. */
  readonly noted: { readonly at: Span; readonly node: Expression }[] = [];
  /** The constant that each number has been read as, by symbol. */
  readonly numbers: (ir.Constant | undefined)[];
  workgroupSize: readonly number[] | undefined;
  main: FunctionDeclaration | undefined;
  /** Whether the function at hand has a `return`. */
  hasReturn = false;
  omitsPointSize = false;

  readonly wordKinds: Uint8Array;
  readonly #typeIds = new Map<Type, number>();
  readonly #typeSymbols = vocabulary().typeSymbols;

  constructor(
    names: readonly string[],
    reporter: Reporter,
    readonly profile: Profile,
    readonly settings: Settings,
    readonly resources: Resources,
  ) {
    super(names, reporter);
    ({ version: this.version, stage: this.stage } = profile);
    this.builtinFunctions = builtinFunctionsOf(profile);
    this.numbers = new Array(names.length);
    this.wordKinds = vocabulary().kindsIn(this.version);
  }

  /** The keyword under which the default precision of a type is kept. */
  precisionSymbol(type: Type): number | undefined {
    const bare = elementType(ir.valueType(type));
    return this.#typeSymbols.get(bare.scalar === ir.U32 ? ir.I32 : bare.scalar ?? bare);
  }

  defaultPrecision(type: Type): Precision {
    const meaning = this.scopes.lookUp(this.precisionSymbol(type) ?? 0);
    return meaning?.kind === "precision" ? meaning.precision : undefined;
  }

  /** Equal for two lists exactly when their types are. GLSL ES converts nothing, so this finds an overload. */
  signatureOf(typed: readonly { readonly type: Type }[]): string {
    let signature = "";
    for (let i = 0; i < typed.length; i++) {
      const type = ir.valueType(typed[i].type);
      if (type.id < 0 && !this.#typeIds.has(type)) this.#typeIds.set(type, -1 - this.#typeIds.size);
      signature += `${type.id < 0 ? this.#typeIds.get(type) : type.id} `;
    }
    return signature;
  }

  /** Refuses something that a later version brought. */
  need(version: Version, at: Span, what: string): void {
    if (this.version < version) this.reporter.fail("version", at, `${what} needs '#version ${version} es'`);
  }

  checkEffect(node: syntax.Expression): Expression {
    return settle(checkValue(this, node), this);
  }

  checkCondition(node: syntax.Expression): Expression {
    return expectType(this, checkValue(this, node), ir.BOOL, "a condition");
  }

  checkResult(node: syntax.Expression, type: Type): Expression {
    const { name, precision } = this.function!.declaration;
    if (type === ir.VOID) this.reporter.fail("type-mismatch", node, `'${name}' returns no value`);
    return inherit(expectType(this, checkValue(this, node), type, `the result of '${name}'`), precision);
  }

  checkSelector(node: syntax.Expression): Expression {
    const selector = this.checkEffect(node);
    if (ir.isInteger(selector.type)) return selector;
    return this.reporter.fail(
      "type-mismatch",
      node,
      `a selector must be int or uint, but it is ${typeName(selector.type)}`,
    );
  }

  checkLabel(node: syntax.Expression, type: Type): number {
    const label = expectType(this, checkValue(this, node), type, "a label");
    if (label.kind === "constant") return Number(label.value);
    return this.reporter.fail("not-constant", node, "a label must be a constant expression");
  }

  checkDeclaration(node: syntax.Declaration): void {
    checkItem(this, node as Item);
  }

  override noteEndlessLoop(node: syntax.Loop): void {
    if (this.version === 300) this.reporter.error("control-flow", node, "WebGL refuses a loop that never ends");
  }

  override restrict(node: syntax.Statement): void {
    restrictStatement(this, node);
  }
}
