import * as ir from "../../../ir/mod.ts";
import {
  type Declaration,
  Effect,
  type FunctionDeclaration,
  type Stage,
  type Statement,
  Trait,
} from "../../../ir/mod.ts";
import { Behavior } from "../../../semantics/behavior.ts";
import { abandon, recover } from "../../../text/diagnostics.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import type * as syntax from "../syntax/tree.ts";
import { checkCountLimit } from "./address-spaces.ts";
import { findAttribute } from "./attributes.ts";
import type { Checker } from "./checker.ts";
import { enterFilters } from "./directives.ts";
import { checkStageAttributes, type Signature } from "./entry-points.ts";
import type { Bypassed, Enclosing } from "./loops.ts";
import { checkBlock } from "./statements.ts";
import { checkType } from "./types.ts";

/** Why a function cannot run in some stage. */
export interface StageLimit {
  readonly at: Span;
  readonly what: string;
  /** If `at` is a call, the limit in the function that it calls. */
  readonly inner: StageLimit | undefined;
}

/** What the checker knows of a function beyond its IR. */
export class FunctionState {
  readonly limits: Record<Stage, StageLimit | undefined> = {
    vertex: undefined,
    fragment: undefined,
    compute: undefined,
  };
  readonly takesPointers: boolean;
  /** Cleared once a part is missing for an error, since conclusions about control flow would then be false. */
  isWhole = true;
  enclosing: Enclosing | undefined = undefined;
  bypassed: Bypassed | undefined = undefined;

  constructor(
    readonly declaration: FunctionDeclaration,
    readonly stage: Stage | undefined,
    readonly mustUse: boolean,
    /** Null if the result type has an error. */
    readonly result: ir.Type | null,
  ) {
    this.takesPointers = declaration.parameters.some(({ type }) => type.kind === "pointer");
  }

  limitStages(allowed: readonly Stage[], at: Span, what: string): void {
    for (const stage of ir.STAGES) if (!allowed.includes(stage)) this.limits[stage] ??= { at, what, inner: undefined };
  }

  noteCall(at: Span, callee: FunctionState): void {
    this.declaration.effects |= callee.declaration.effects;
    const { vertex, fragment, compute } = callee.limits;
    const what = callee.declaration.name;
    if (vertex !== undefined) this.limits.vertex ??= { at, what, inner: vertex };
    if (fragment !== undefined) this.limits.fragment ??= { at, what, inner: fragment };
    if (compute !== undefined) this.limits.compute ??= { at, what, inner: compute };
  }

  noteGlobal(at: Span, { name, type: { space, access, element } }: Declaration): void {
    if (space === "workgroup") {
      if (this.limits.vertex === undefined || this.limits.fragment === undefined) {
        this.limitStages(["compute"], at, `the workgroup variable '${name}'`);
      }
    } else if (
      this.limits.vertex === undefined && (space === "storage" ? access : element!.access ?? "read") !== "read"
    ) {
      this.limitStages(["fragment", "compute"], at, `the writable resource '${name}'`);
    }
  }

  /** Where to put statements that are checked but never run. */
  unreachable({ unreachable }: Checker): Statement[] {
    if (!unreachable.has(this.declaration)) unreachable.set(this.declaration, []);
    return unreachable.get(this.declaration)!;
  }
}

export interface CheckedFunction {
  readonly declaration: FunctionDeclaration;
  readonly signature: Signature | undefined;
}

/** The body is checked even if the header has errors, and only then is the function abandoned. */
export function checkFunction(checker: Checker, node: syntax.Func): CheckedFunction {
  const { reporter } = checker;
  if (node.parameters.length > LIMITS.parameters) {
    reporter.fail("limit", node, `a function can have at most ${LIMITS.parameters} parameters`);
  }
  const locals = node.parameters.map((parameter) => orNull(checker, checkParameter, parameter));
  const result = node.result === undefined ? ir.VOID : orNull(checker, checkResult, node.result);
  const parameters = locals.filter((parameter) => parameter !== null);
  const hasTypes = result !== null && parameters.length === locals.length;
  const declaration = ir.declareFunction(checker, node, checker.names[node.symbol], parameters, result ?? ir.VOID);
  declaration.effects = Effect.Reads;

  const signature = hasTypes ? orNull(checker, () => checkHeaderAttributes(checker, node, declaration), node) : null;
  const mustUse = findAttribute(node.attributes, "must_use") !== undefined;
  const state = checker.functionStates[declaration.id] = new FunctionState(
    declaration,
    signature?.stage,
    mustUse,
    result,
  );
  if (node.body !== undefined) {
    checker.function = state;
    checker.locals = locals;
    checkBody(checker, node.body, state);
  }
  return hasTypes ? { declaration, signature: signature ?? undefined } : abandon();
}

function orNull<Node, Value>(
  checker: Checker,
  check: (checker: Checker, node: Node) => Value,
  node: Node,
): Value | null {
  try {
    return check(checker, node);
  } catch (thrown) {
    recover(thrown);
    return null;
  }
}

function checkHeaderAttributes(checker: Checker, node: syntax.Func, func: FunctionDeclaration): Signature | undefined {
  enterFilters(checker, node.attributes, "a function");
  const mustUse = findAttribute(node.attributes, "must_use");
  if (mustUse !== undefined && func.result === ir.VOID) {
    checker.reporter.error("misplaced-attribute", mustUse, "'@must_use' needs a function with a result");
  }
  return checkStageAttributes(checker, node, func);
}

function checkBody(checker: Checker, block: syntax.Block, state: FunctionState): void {
  const { declaration } = state;
  const body: Statement[] = declaration.body = [];
  if (checkBlock(checker, block, body) & Behavior.Next && declaration.result !== ir.VOID && state.isWhole) {
    const message = `'${declaration.name}' can get here without returning ${declaration.result.name}`;
    checker.reporter.error("missing-return", { start: block.end - 1, end: block.end }, message);
  }
}

function checkParameter(checker: Checker, node: syntax.ValueDeclaration): Declaration {
  const type = checkType(checker, node.type!);
  if (type.kind === "pointer") {
    if (type.space !== "function" && type.space !== "private") {
      checker.needFeature(
        "unrestricted_pointer_parameters",
        node.type!,
        `a parameter that points into ${type.space} memory`,
      );
    }
  } else if (!(type.traits & Trait.Constructible) && type.kind !== "texture" && type.kind !== "sampler") {
    checker.reporter.fail("invalid-type", node.type!, `a parameter cannot be ${type.name}`, {
      help: "pass a pointer to it",
    });
  }
  checkCountLimit(checker, node.type!, type);
  return ir.declare(checker, node, "parameter", checker.names[node.symbol], type);
}

function checkResult(checker: Checker, node: syntax.Name): ir.Type {
  const type = checkType(checker, node);
  if (!(type.traits & Trait.Constructible)) {
    checker.reporter.fail("invalid-type", node, `a function cannot return ${type.name}`);
  }
  checkCountLimit(checker, node, type);
  return type;
}
