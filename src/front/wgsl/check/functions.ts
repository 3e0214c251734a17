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

  constructor(readonly declaration: FunctionDeclaration, readonly stage: Stage | undefined, readonly mustUse: boolean) {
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

export function checkFunction(
  checker: Checker,
  node: syntax.Func,
): { declaration: FunctionDeclaration; signature: Signature | undefined } {
  const { reporter } = checker;
  const name = checker.names[node.symbol];
  if (node.parameters.length > LIMITS.parameters) {
    reporter.fail("limit", node, `a function can have at most ${LIMITS.parameters} parameters`);
  }
  const parameters = node.parameters.map((parameter) => checkParameter(checker, parameter));
  const result = node.result === undefined ? ir.VOID : checkResult(checker, node.result);
  if (parameters.includes(null)) abandon();
  const declaration = ir.declareFunction(checker, node, name, parameters as Declaration[], result);
  declaration.effects = Effect.Reads;

  enterFilters(checker, node.attributes, "a function");
  const mustUse = findAttribute(node.attributes, "must_use");
  if (mustUse !== undefined && result === ir.VOID) {
    reporter.error("misplaced-attribute", mustUse, "'@must_use' needs a function with a result");
  }
  const signature = checkStageAttributes(checker, node, declaration);
  const state = checker.functionStates[declaration.id] = new FunctionState(
    declaration,
    signature?.stage,
    mustUse !== undefined,
  );
  if (node.body === undefined) return { declaration, signature };

  checker.function = state;
  checker.locals = parameters.slice();
  const body: Statement[] = declaration.body = [];
  if (checkBlock(checker, node.body, body) & Behavior.Next && result !== ir.VOID && state.isWhole) {
    const brace = { start: node.body.end - 1, end: node.body.end };
    reporter.error("missing-return", brace, `'${name}' can get here without returning ${result.name}`);
  }
  return { declaration, signature };
}

function checkParameter(checker: Checker, node: syntax.ValueDeclaration): Declaration | null {
  try {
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
  } catch (thrown) {
    recover(thrown);
    return null;
  }
}

function checkResult(checker: Checker, node: syntax.Name): ir.Type {
  const type = checkType(checker, node);
  if (!(type.traits & Trait.Constructible)) {
    checker.reporter.fail("invalid-type", node, `a function cannot return ${type.name}`);
  }
  checkCountLimit(checker, node, type);
  return type;
}
