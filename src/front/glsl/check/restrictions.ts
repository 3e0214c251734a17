import * as ir from "../../../ir/mod.ts";
import type { Expression, Type } from "../../../ir/mod.ts";
import type * as syntax from "../../c/syntax/tree.ts";
import type { Item } from "../syntax/tree.ts";
import { elementType, isOpaque } from "../types.ts";
import { rootVariable } from "./access.ts";
import type { GlslChecker, Variable } from "./checker.ts";
import { checkValue } from "./expressions.ts";
import { keywordType } from "./types.ts";

// What GLSL ES forbids of the grammar that it shares with C. Most of it is appendix A of version 1.00, which WebGL 1
// holds shaders to.

const LOOP_INDEX = "the index of a loop";

export function restrictStatement(checker: GlslChecker, node: syntax.Statement): void {
  const { reporter, version } = checker;
  if (node.kind === "return") checker.hasReturn = true;
  else if (node.kind === "discard" && checker.stage !== "fragment") {
    reporter.fail("stage", node, "only a fragment shader can discard");
  } else if (node.kind === "switch") {
    const last = node.body.statements.at(-1);
    if (last?.kind === "label") reporter.error("invalid-switch", last, "the last label needs a statement after it");
  } else if (version === 100 && node.kind === "for") restrictLoop(checker, node);
  else if (version === 100 && (node.kind === "while" || node.kind === "do")) {
    reporter.error("version", node, `WebGL 1 has no '${node.kind}' loop`, { help: "use 'for', or '#version 300 es'" });
  }
}

function restrictLoop(checker: GlslChecker, loop: syntax.Loop): void {
  const { condition, step } = loop;
  const refuse = (at: syntax.Statement | syntax.Expression | undefined, what: string): void =>
    checker.reporter.error("version", at ?? loop, `in WebGL 1 a loop must ${what}`, {
      help: "'#version 300 es' allows any loop",
    });
  const isConstant = (node: syntax.Expression | undefined): boolean => {
    const { length } = checker.noted;
    const value = node && checkValue(checker, node);
    checker.noted.length = length;
    return value?.kind === "constant";
  };

  const item = loop.initializer?.kind === "declaration" ? loop.initializer as Item : undefined;
  const declarator = item?.form === "variables" && item.declarators.length === 1 ? item.declarators[0] : undefined;
  const index = declarator && checker.scopes.lookUp(declarator.name.symbol);
  if (index?.kind === "broken") return;
  const declaration = index?.kind === "variable" && typeof index.source !== "function" ? index.source : undefined;
  const type = declaration?.type.element;
  if (type !== ir.I32 && type !== ir.F32 || declaration!.initializer?.kind !== "constant") {
    return refuse(loop.initializer, "start by declaring one int or float with a constant value");
  }
  (index as Variable).fixed = LOOP_INDEX;

  const isIndex = (node: syntax.Expression): boolean => node.kind === "name" && node.symbol === declarator!.name.symbol;
  const compares = condition?.kind === "binary" && /^(?:[<>]=?|[=!]=)$/.test(condition.operator) &&
    isIndex(condition.left);
  if (!compares || !isConstant(condition.right)) refuse(condition, "compare its index with a constant");
  const steps = step?.kind === "assign"
    ? (step.operator === "+" || step.operator === "-") && isIndex(step.left) && isConstant(step.right)
    : (step?.kind === "prefix" || step?.kind === "postfix") && isIndex(step.operand);
  if (!steps) refuse(step, "add a constant to its index, or subtract one");
}

/**
 * Whether `allows` holds for every variable in an expression, and it neither assigns nor calls the source's functions.
 */
function usesOnly(checker: GlslChecker, node: syntax.Expression, allows: (variable: Variable) => boolean): boolean {
  const holds = (operand: syntax.Expression | undefined): boolean =>
    operand === undefined || usesOnly(checker, operand, allows);
  switch (node.kind) {
    case "name":
      return allows(rootVariable(checker, node)![1]);
    case "call": {
      const { callee, args } = node;
      if (callee.kind !== "name") return args.every(holds);
      const isFunction = keywordType(checker, callee) === undefined &&
        checker.scopes.lookUp(callee.symbol)?.kind === "functions";
      return !isFunction && !checker.names[callee.symbol].startsWith("texture") &&
        args.every((argument) =>
          argument.kind === "name" && keywordType(checker, argument) !== undefined || holds(argument)
        );
    }
    case "binary":
      return holds(node.left) && holds(node.right);
    case "choice":
      return holds(node.condition) && holds(node.accept) && holds(node.reject);
    case "index":
      return holds(node.operand) && holds(node.index);
    case "unary":
    case "member":
      return holds(node.operand);
    default:
      return node.kind === "number" || node.kind === "boolean";
  }
}

/** For an index that is not constant, into a value of this type. */
export function restrictIndex(checker: GlslChecker, node: syntax.Index, type: Type): void {
  const { reporter, version, stage } = checker;
  const root = rootVariable(checker, node.operand)?.[1];
  const isOutput = stage === "fragment" && root?.stageVariable?.direction === "output" && type.kind === "array";
  if (version > 100) {
    const what = isOpaque(type)
      ? "samplers"
      : checker.resources.blockTypes.has(elementType(type))
      ? "blocks"
      : "outputs";
    if (what === "outputs" && !isOutput) return;
    reporter.fail("not-constant", node.index!, `the index into an array of ${what} must be a constant expression`);
  }
  if (isOutput && !checker.profile.extensions.has("GL_EXT_draw_buffers")) {
    reporter.fail("not-constant", node.index!, "without GL_EXT_draw_buffers, the index into 'gl_FragData' must be 0");
  }
  if (stage === "vertex" && root?.fixed === "a uniform" && !isOpaque(type)) return;
  if (usesOnly(checker, node.index!, ({ fixed }) => fixed === LOOP_INDEX || fixed === "a constant")) return;
  reporter.fail(
    "version",
    node.index!,
    "in WebGL 1 this index can only be made of constants and the indices of loops",
    {
      help: "'#version 300 es' allows any index",
    },
  );
}

export function checkGlobalInitializer(checker: GlslChecker, node: syntax.Expression, value: Expression): void {
  if (value.kind === "constant") return;
  // Browsers go on taking these in old shaders.
  const isTolerated = checker.version === 100 &&
    usesOnly(checker, node, ({ stageVariable }) => stageVariable === undefined);
  const message = "the initializer of a global variable must be a constant expression";
  checker.reporter.report(isTolerated ? "warning" : "error", "not-constant", node, message);
}
