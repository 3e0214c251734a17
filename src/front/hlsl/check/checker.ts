import * as ir from "../../../ir/mod.ts";
import type { Declaration, Expression, FunctionDeclaration, Member, SpirvNotes, Stage, Type } from "../../../ir/mod.ts";
import type { Options } from "../../../options.ts";
import type { BlockBuilder } from "../../../semantics/build.ts";
import type { Reporter } from "../../../text/diagnostics.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import type { GatheredBlock } from "../../c/lower/gathered-block.ts";
import { Checker } from "../../c/mod.ts";
import type * as c from "../../c/syntax/tree.ts";
import { Resources } from "../resources/globals.ts";
import { mergeOrigins, type Origin, originOf } from "../resources/origins.ts";
import type { ResourceKind } from "../resources/types.ts";
import type { Item } from "../syntax/tree.ts";
import { commit, convertTo } from "./conversions.ts";
import { checkItem } from "./declarations.ts";
import { checkConstant, checkInitializer, checkValue } from "./expressions.ts";
import { type Argument, type Class, type Entity, type Func, type Instance, Scope, type Template } from "./scopes.ts";

/** Where in the source checking is. A function is checked in the middle of the first that needs it. */
export interface Context {
  readonly scope: Scope;
  horizon: number;
  readonly instance?: Instance;
  /** The object of a method. */
  self?: (at: Span) => Expression;
}

/** A local name, which only the function that declares it can see. */
interface Local {
  readonly entity: Entity;
  readonly context: Context;
}

export interface Settings {
  readonly options: Options;
  /** What an earlier pass has discovered. */
  readonly known: ReadonlySet<number>;
  /** Whether the overrides that are given become constants. */
  readonly isForPipeline?: boolean;
  /** Whether a texture and its sampler may share a binding, and an image may be without a format. */
  readonly isForVulkan?: boolean;
}

export class HlslChecker extends Checker<Local> {
  override readonly loopBodySharesScope = false;
  readonly root: Scope = new Scope(undefined);
  context: Context = { scope: this.root, horizon: Infinity };
  readonly resources: Resources = new Resources(this);
  readonly classes = new Map<Type, Class>();
  readonly handleTypes = new Map<string, Type>();
  /** The handles that the module must declare. */
  readonly heldHandles = new Set<Type>();
  readonly resourceKinds = new Map<Type, ResourceKind>();
  /** The template and the arguments that each type came from. */
  readonly templateOf = new Map<Type, { readonly template: Template; readonly args: readonly Argument[] }>();
  readonly builtInNames = new Map<string, Entity | undefined>();
  /** What the source says of the place of a member in a buffer. */
  readonly offsets = new Map<Member, number>();
  readonly transposed = new Map<Member, boolean>();
  /** The resources in each variable and parameter, and the depth of the scope that declares it. */
  readonly origins = new Map<Declaration, { origin: Origin; readonly depth: number }>();
  /** The functions outside templates, which are checked even if nothing calls them. */
  readonly functions: Func[] = [];
  /** Work that can wait until all declarations outside functions have been seen. */
  readonly afterDeclarations: (() => unknown)[] = [];
  /** Bodies that are still to be checked. */
  readonly pending: Instance[] = [];
  /** What only one stage can do, and the function that does it. */
  readonly stageLimits: {
    readonly at: Span;
    readonly what: string;
    readonly stage: Stage;
    readonly owner: FunctionDeclaration | undefined;
  }[] = [];
  /** The functions that were passed over, by name. */
  readonly otherStages = new Map<string, { readonly at: Span; readonly stage: string }>();
  /** Private variables that each entry point fills with a builtin value. */
  readonly builtinInputs = new Map<ir.BuiltinValue, Declaration>();
  /** The direction of each builtin variable that inline SPIR-V declares. */
  readonly inlineBuiltins = new Map<number, string>();
  readonly overrideIds = new Set<number>();
  readonly numbers: (ir.Constant | undefined)[];
  /** The `cbuffer` whose variables are being declared. */
  openBuffer: GatheredBlock | undefined;
  spirv: SpirvNotes | undefined;
  isPrecise = false;
  /** Whether some input is interpolated at a chosen place. */
  interpolates = false;
  /** Whether the index into some array of resources may differ between invocations. */
  isNonUniform = false;
  /** Whether all declarations outside functions have been seen. */
  isComplete = false;
  /** How many functions have been declared. */
  order = 0;
  templateDepth = 0;
  instanceCount = 0;
  readonly #typeNumbers = new Map<Type, number>();
  readonly #outerBlock: BlockBuilder = this.block;

  constructor(names: readonly string[], reporter: Reporter, readonly settings: Settings) {
    super(names, reporter);
    this.numbers = new Array(names.length);
  }

  /** Runs `check` as if at another place in the source, outside any function. */
  at<Result>(context: Context, check: () => Result): Result {
    const { context: outer, function: state, block } = this;
    this.context = context;
    this.function = undefined;
    this.block = this.#outerBlock;
    try {
      return check();
    } finally {
      this.context = outer;
      this.function = state;
      this.block = block;
    }
  }

  /** The same in a scope, where all names can be seen. */
  within<Result>(scope: Scope, check: () => Result): Result {
    return this.at({ scope, horizon: Infinity }, check);
  }

  /** For work that may lead to more of its kind without end. */
  instantiating<Result>(at: Span, work: () => Result): Result {
    this.countInstance(at, 0);
    return this.nesting(at, work);
  }

  nesting<Result>(at: Span, work: () => Result): Result {
    this.#checkDepth(at, ++this.templateDepth);
    try {
      return work();
    } finally {
      this.templateDepth--;
    }
  }

  #checkDepth(at: Span, depth: number): void {
    if (depth <= LIMITS.templateDepth) return;
    this.reporter.halt("limit", at, `templates can nest at most ${LIMITS.templateDepth} deep`);
  }

  countInstance(at: Span, depth: number): void {
    this.#checkDepth(at, depth);
    if (++this.instanceCount > LIMITS.instances) {
      this.reporter.halt("limit", at, `a shader can have at most ${LIMITS.instances} instances of templates`);
    }
  }

  /** Equal for two lists exactly when their types and values are. */
  keyOf(args: readonly Argument[]): string {
    let key = "";
    for (const argument of args) {
      if (argument.kind !== "constant" && !this.#typeNumbers.has(argument)) {
        this.#typeNumbers.set(argument, this.#typeNumbers.size);
      }
      key += argument.kind === "constant" ? `=${argument.value}` : `#${this.#typeNumbers.get(argument)}`;
    }
    return key;
  }

  /** Adds capabilities, extensions or modes to the function at hand, or else to the module. */
  require(notes: SpirvNotes | undefined): void {
    if (notes === undefined) return;
    const owner = this.function?.declaration ?? this;
    owner.spirv = ir.joinNotes(owner.spirv, { ...notes, decorations: undefined });
  }

  needStage(at: Span, what: string, stage: Stage): void {
    this.stageLimits.push({ at, what, stage, owner: this.function?.declaration });
  }

  checkEffect(node: c.Expression): Expression {
    return commit(checkValue(this, node));
  }

  checkCondition(node: c.Expression): Expression {
    return convertTo(this, checkValue(this, node), ir.BOOL);
  }

  checkResult(node: c.Expression, type: Type): Expression {
    const value = checkInitializer(this, node, type);
    if (type.traits & ir.Trait.HasOpaque) {
      const instance = this.context.instance!;
      instance.resultOrigin = mergeOrigins(this, node, instance.resultOrigin, originOf(this, value));
    }
    return value;
  }

  checkSelector(node: c.Expression): Expression {
    const selector = this.checkEffect(node);
    return convertTo(this, selector, selector.type.scalar?.family === "uint" ? ir.U32 : ir.I32);
  }

  checkLabel(node: c.Expression, type: Type): number {
    return Number(checkConstant(this, node, type, "a label").value);
  }

  checkDeclaration(node: c.Declaration): void {
    checkItem(this, node as Item);
  }

  override restrict(node: c.Statement): void {
    if (node.kind === "discard") this.needStage(node, "'discard'", "fragment");
  }
}
