import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression, type SpirvNotes, type SpirvOperand, type Type } from "../../../ir/mod.ts";
import { instruction } from "../../../semantics/build.ts";
import { literalOf } from "../../../semantics/constants/words.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import { refer, valueOf } from "../../c/lower/access.ts";
import type { Source } from "../../c/lower/gathered-block.ts";
import { referTo } from "../resources/globals.ts";
import { defaultFormat, handleTarget } from "../resources/types.ts";
import { builtinVariable } from "../stages/builtin-variables.ts";
import type { Attribute } from "../syntax/tree.ts";
import { typeName } from "../types.ts";
import { expectArguments, findAttribute, integerArgument, integerAttribute, stringArgument } from "./attributes.ts";
import type { HlslChecker } from "./checker.ts";
import { commit, convertTo } from "./conversions.ts";
import { checkValue } from "./expressions.ts";
import { type Argument, type Func, type Namespace, Scope } from "./scopes.ts";
import { builtInTemplate, requireSized, withinLimits } from "./types.ts";
import type { Declared } from "./variables.ts";

// HLSL's way to name SPIR-V's types, instructions and decorations by number.

const SCOPES = ["CrossDevice", "Device", "Workgroup", "Subgroup", "Invocation", "QueueFamily"];

export function vulkanNamespace(checker: HlslChecker): Namespace {
  const scope = new Scope(checker.root);
  SCOPES.forEach((name, value) =>
    scope.set(`${name}Scope`, { kind: "variable", at: NOWHERE, source: (at) => ir.constant(at, ir.U32, value) })
  );
  const templates: Record<string, (args: readonly Argument[], at: Span) => Type> = {
    SpirvType: (args, at) => inlineType(checker, at, args, 3),
    SpirvOpaqueType: (args, at) => inlineType(checker, at, args, 1),
    integral_constant: (args, at) =>
      marker(checker, "integral_constant", args, operandOf(checker, at, "integral_constant", args)),
    Literal: (args, at) => marker(checker, "Literal", args, operandOf(checker, at, "Literal", args)),
    ext_result_id: ([type], at) =>
      type instanceof ir.TypeNode ? type : checker.reporter.fail("template", at, "'ext_result_id' takes a type"),
  };
  for (const [name, make] of Object.entries(templates)) scope.set(name, builtInTemplate(name, make));
  return { kind: "namespace", at: NOWHERE, scope };
}

/** A type without values, which stands for an operand. */
function marker(checker: HlslChecker, name: string, args: readonly Argument[], constant: ir.Constant): Type {
  const key = name + checker.keyOf(args);
  if (!checker.handleTypes.has(key)) {
    checker.handleTypes.set(key, new ir.TypeNode("void", `vk::${name}<${constant.value}>`, 0, false));
  }
  return checker.handleTypes.get(key)!;
}

function operandOf(checker: HlslChecker, at: Span, name: string, [first, second]: readonly Argument[]): ir.Constant {
  if (name === "Literal") {
    const inner = first === undefined || first.kind === "constant" ? undefined : checker.templateOf.get(first);
    if (inner?.template.name === "integral_constant") return operandOf(checker, at, "integral_constant", inner.args);
    return checker.reporter.fail("inline-spirv", at, "'vk::Literal' takes a 'vk::integral_constant'");
  }
  if (first?.kind === "scalar" && first.family !== "float" && second?.kind === "constant") {
    return convertTo(checker, second, first) as ir.Constant;
  }
  return checker.reporter.fail("inline-spirv", at, "'vk::integral_constant' takes an integer type and a value");
}

export function literalWords({ type, value }: ir.Constant): number[] {
  return [literalOf(type as ir.ScalarType, value as ir.Scalar)].flat();
}

/** The first arguments are numbers: the opcode, and for a sized type its size and alignment. */
function inlineType(checker: HlslChecker, at: Span, args: readonly Argument[], numbers: number): Type {
  const { reporter } = checker;
  const [opcode, size = 0, align = 0] = Array.from({ length: numbers }, (_, i) => {
    const value = args[i]?.kind === "constant" ? Number(args[i].value) : -1;
    return Number.isInteger(value) && value >= 0 && value < 2 ** 16
      ? value
      : reporter.fail("inline-spirv", at, `argument ${i + 1} must be a number below 65536`);
  });
  if (size > 0 && (align === 0 || align & align - 1)) {
    reporter.fail("inline-spirv", at, `the alignment must be a power of two, but it is ${align}`);
  }
  const operands = args.slice(numbers).flatMap((argument): SpirvOperand[] => {
    if (argument.kind === "constant") {
      return reporter.fail("inline-spirv", argument, "a number needs 'vk::integral_constant' around it");
    }
    const { template, args: own = [] } = argument.kind === "void" && checker.templateOf.get(argument) || {};
    const kind = checker.resourceKinds.get(argument);
    if (template === undefined) {
      return [
        kind?.form === "texture" || kind?.form === "sampler"
          ? handleTarget(kind, defaultFormat(kind), kind.isWritable)
          : argument,
      ];
    }
    const constant = operandOf(checker, at, template.name, own);
    return template.name === "Literal" ? literalWords(constant) : [constant];
  });
  const type = checker.spirvTypes.of(opcode, size, align, operands);
  return withinLimits(checker, at, type);
}

/** The modes that need more than the capability of shaders. */
const MODE_NEEDS: Readonly<Record<number, SpirvNotes>> = {
  4446: { capabilities: [4447], extensions: ["SPV_KHR_post_depth_coverage"] },
  5027: { capabilities: [5013], extensions: ["SPV_EXT_shader_stencil_export"] },
};
/** Khronos hands out the numbers of extensions in blocks, none of which lies this high. */
const MODE_LIMIT = 2 ** 16;

export function executionMode(
  { reporter }: HlslChecker,
  at: Span,
  code: number,
  operands: readonly SpirvOperand[] = [],
): SpirvNotes {
  if (!(code >= 0 && code < MODE_LIMIT)) reporter.fail("inline-spirv", at, `SPIR-V has no execution mode ${code}`);
  return { ...MODE_NEEDS[code], modes: [{ code, operands }] };
}

/** What the attributes of a declaration ask of SPIR-V. */
export function notesOf(checker: HlslChecker, attributes: readonly Attribute[]): SpirvNotes | undefined {
  let notes: SpirvNotes | undefined;
  for (const attribute of attributes) notes = ir.joinNotes(notes, noteOf(checker, attribute));
  return notes;
}

function noteOf(checker: HlslChecker, attribute: Attribute): SpirvNotes | undefined {
  const first = (most = 1): number => integerArgument(checker, expectArguments(checker, attribute, 1, most)[0]);
  const decoration = (read: (node: Attribute["args"][number]) => SpirvOperand): SpirvNotes => ({
    decorations: [{ code: first(255), operands: attribute.args.slice(1).map(read) }],
  });
  switch (attribute.name) {
    case "vk::ext_capability":
      return { capabilities: [first()] };
    case "vk::ext_extension":
      return { extensions: [stringArgument(checker, expectArguments(checker, attribute, 1)[0])] };
    case "vk::ext_decorate":
      return decoration((node) => integerArgument(checker, node));
    case "vk::ext_decorate_string":
      return decoration((node) => stringArgument(checker, node));
    case "vk::ext_decorate_id":
      return decoration((node) => constantIn(checker, commit(checkValue(checker, node))));
    case "vk::spvexecutionmode":
      return executionMode(checker, attribute, first());
    case "vk::post_depth_coverage":
      return executionMode(checker, attribute, 4446);
    case "earlydepthstencil":
      return executionMode(checker, attribute, 9);
  }
}

function constantIn({ reporter }: HlslChecker, value: Expression): ir.Constant {
  return value.kind === "constant" && value.type.kind === "scalar"
    ? value
    : reporter.fail("not-constant", value, "this operand must be a constant scalar");
}

const STORAGE_CLASSES: Readonly<Record<number, ir.AddressSpace>> = {
  1: "input",
  3: "output",
  4: "workgroup",
  6: "private",
};
const FUNCTION_STORAGE = 7;

/** A builtin variable, or one in a storage class of its own. It is undefined for any other. */
export function declareInlineVariable(checker: HlslChecker, declared: Declared): Source | undefined {
  const { reporter, inlineBuiltins } = checker;
  const { item: { attributes, type: { modifiers } }, declarator, name, isConst } = declared;
  const [input, output, storage] = ["builtin_input", "builtin_output", "storage_class"].map((kind) =>
    integerAttribute(checker, attributes, `vk::ext_${kind}`)
  );
  const builtIn = input ?? output;
  if (builtIn === undefined && (storage ?? FUNCTION_STORAGE) === FUNCTION_STORAGE) return undefined;
  const type = requireSized(checker, declared, declared.type);
  const refuse = (message: string): never => reporter.fail("inline-spirv", declared, message);
  if (declarator.initializer !== undefined) refuse("this variable cannot have an initializer");
  let variable: ir.Declaration;
  if (builtIn === undefined) {
    const space = STORAGE_CLASSES[storage!] ??
      refuse("only the storage classes Input, Output, Workgroup, Private and Function can be chosen");
    variable = checker.addGlobal(
      declared,
      "var",
      name,
      ir.referenceTo(type, space, space === "input" ? "read" : "read_write"),
    );
  } else {
    const direction = input === undefined ? "output" : "input";
    if (input !== undefined && output !== undefined) refuse("a builtin variable cannot be both an input and an output");
    if (!modifiers.includes("static") || input !== undefined && !isConst) {
      refuse(`a builtin ${direction} must be 'static${input === undefined ? "" : " const"}'`);
    }
    if ((inlineBuiltins.get(builtIn) ?? direction) !== direction) {
      refuse(`builtin ${builtIn} is already declared as an ${inlineBuiltins.get(builtIn)}`);
    }
    inlineBuiltins.set(builtIn, direction);
    variable = builtinVariable(checker, declared, name, type, direction, builtIn);
  }
  variable.spirv = ir.joinNotes(variable.spirv, notesOf(checker, attributes));
  return (at) => refer(at, variable);
}

export function callInstruction(
  checker: HlslChecker,
  at: Span,
  { first: { item, scope }, parameters, result }: Func,
  given: readonly Expression[],
): Expression {
  const literals: number[] = [];
  const args = parameters.map(({ type, passing, item: { attributes } }, i) => {
    const argument = given[i];
    if (findAttribute(attributes, "vk::ext_literal")) {
      return literals.push(i), constantIn(checker, convertTo(checker, valueOf(argument), type));
    }
    if (!findAttribute(attributes, "vk::ext_reference") && passing === "in") {
      return operandFor(checker, convertTo(checker, valueOf(argument), type));
    }
    if (argument.type.kind === "reference" && argument.type.element === type) return ir.address(argument, argument);
    return checker.reporter.fail(
      "inline-spirv",
      argument,
      `this is passed by reference, so it must be a variable of the type ${typeName(type)}`,
    );
  });
  const what = checker.within(scope, (): ir.Instruction => {
    const [opcode, set] = expectArguments(checker, findAttribute(item.attributes, "vk::ext_instruction")!, 1, 2);
    return {
      ...notesOf(checker, item.attributes),
      opcode: integerArgument(checker, opcode),
      set: set && stringArgument(checker, set),
      literals,
    };
  });
  if (what.set === undefined && what.opcode >= 2 ** 16) {
    checker.reporter.fail("inline-spirv", item, "an opcode must be below 65536");
  }
  return instruction(at, result, what, args, Effect.Reads | Effect.Writes);
}

/** A texture or a sampler is passed as itself, not as its handle. */
function operandFor(checker: HlslChecker, value: Expression): Expression {
  return checker.resourceKinds.has(value.type) ? valueOf(referTo(checker, value)[0]) : value;
}
