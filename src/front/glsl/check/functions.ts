import * as ir from "../../../ir/mod.ts";
import type { Declaration, Precision, Type } from "../../../ir/mod.ts";
import { abandon } from "../../../text/diagnostics.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { assignableCopy, changedNames, declarePrototype, defineFunction } from "../../c/check/functions.ts";
import { checkStatements } from "../../c/check/statements.ts";
import { refer } from "../../c/lower/access.ts";
import { passedType, type Passing } from "../../c/lower/calls.ts";
import { placed } from "../../c/lower/formulas.ts";
import type { Body, Call, Name } from "../../c/syntax/tree.ts";
import { builtinFunction } from "../builtins/functions.ts";
import type { Func, Variables } from "../syntax/tree.ts";
import { elementType, hasArray, isOpaque, typeName } from "../types.ts";
import { type GlslChecker, type UserFunction, type Variable, variable } from "./checker.ts";
import { checkPrivateSize } from "./declarations.ts";
import { checkNewName, declareName } from "./names.ts";
import { hasSampler, identifierFor, samplerTypeOf, takenApart } from "./opaque.ts";
import { Qualifiers } from "./qualifiers.ts";
import { checkPrecision, checkType, requireSized, withSizes } from "./types.ts";

interface Parameter {
  readonly name: Name | undefined;
  readonly type: Type;
  readonly passing: Passing;
  readonly precision: Precision;
  /** One, or more for an opaque type. */
  readonly declarations: readonly Declaration[];
  readonly variable: Variable;
}

export function checkFunction(checker: GlslChecker, item: Func, qualifiers: Qualifiers): void {
  const { reporter } = checker;
  qualifiers.allow("the result of a function", ["precision"]);
  const result = checkType(checker, item.type);
  if (result !== ir.VOID) requireSized(checker, item.type, result);
  if (hasArray(result)) checker.need(300, item.type, "a result that is or holds an array");
  if (isOpaque(result)) reporter.fail("invalid-type", item.type, `a function cannot return ${typeName(result)}`);
  const precision = checkPrecision(checker, item.type, result, qualifiers.precision);
  const parameters = isVoidList(checker, item) ? [] : item.parameters.map((node) => checkParameter(checker, node));
  const declarations = parameters.flatMap(({ declarations }) => declarations);
  if (declarations.length > LIMITS.parameters) {
    reporter.fail("limit", item.name, `a function can have at most ${LIMITS.parameters} parameters`);
  }

  const func = declareOverload(checker, item, parameters, declarations, result);
  const { declaration } = func;
  if (item.body === undefined) {
    if (func.hasPrototype && checker.version === 100) {
      reporter.error("redeclaration", item.name, `'${declaration.name}' already has a prototype`);
    }
    func.hasPrototype = true;
    declaration.precision ??= precision;
    return;
  }
  if (checker.definitions.has(declaration)) {
    const notes = [[declaration, "it is first declared here"] as const];
    reporter.fail("redeclaration", item.name, `'${declaration.name}' already has a body`, { notes });
  }
  declaration.precision = precision;
  func.precisions = parameters.map(({ precision }) => precision);
  checker.hasReturn = false;
  defineFunction(checker, declaration, declarations, () => checkBody(checker, parameters, item.body!));
  if (result !== ir.VOID && !checker.hasReturn) {
    reporter.error("missing-return", item.name, `'${declaration.name}' never returns a value`);
  }
}

/** Whether the list is `(void)`. */
function isVoidList({ names }: GlslChecker, { parameters }: Func): boolean {
  if (parameters.length !== 1) return false;
  const [{ qualifiers, type, declarators }] = parameters;
  return qualifiers.length + declarators.length + type.sizes.length === 0 && names[type.name?.symbol ?? 0] === "void";
}

function checkParameter(checker: GlslChecker, node: Variables): Parameter {
  const { reporter } = checker;
  const qualifiers = new Qualifiers(checker, node.qualifiers);
  qualifiers.allow("a parameter", ["const", "storage", "precision", "memory"]);
  const passing = qualifiers.storage ?? "in";
  if (passing !== "in" && passing !== "out" && passing !== "inout") {
    return reporter.fail("qualifier", node, `a parameter cannot be '${passing}'`);
  }
  if (node.type.members !== undefined) {
    reporter.fail("invalid-declaration", node.type, "a parameter cannot define a struct");
  }
  const { name, sizes } = node.declarators.at(0) ?? { name: undefined, sizes: [] };
  const at = name ?? node;
  const type = requireSized(checker, at, withSizes(checker, at, checkType(checker, node.type), sizes));
  if (passing !== "in" && (qualifiers.isConst || isOpaque(type))) {
    reporter.fail(
      "qualifier",
      node,
      `a parameter that is ${qualifiers.isConst ? "const" : "opaque"} cannot be '${passing}'`,
    );
  }
  if (elementType(type).family === "storage") {
    reporter.fail("unsupported", node, "an image cannot be passed to a function");
  }
  qualifiers.allow("this parameter", ["const", "storage", "precision"]);
  checkPrivateSize(checker, at, type);

  const precision = checkPrecision(checker, node.type, type, qualifiers.precision);
  const declarations: Declaration[] = [];
  const add = (name: string, type: Type, precision: Precision): Declaration => {
    const declaration = ir.declare(checker, at, "parameter", name, type);
    declaration.precision = precision;
    declarations.push(declaration);
    return declaration;
  };
  const text = name === undefined ? "unused" : checkNewName(checker, name);
  let source: Variable["source"];
  if (!isOpaque(type)) source = add(text, passedType(type, passing), precision);
  else {
    const whole = takenApart(at, text, type, precision, (path, type, precision) => {
      const name = identifierFor(path);
      const part = add(name, type, precision);
      if (hasSampler(type)) {
        checker.resources.samplers.set(part, add(`${name}_sampler`, samplerTypeOf(type), undefined));
      }
      if (type.kind !== "pointer") return refer(at, part);
      checker.languageFeatures.add("unrestricted_pointer_parameters");
      return ir.name(at, part);
    });
    source = (at: Span) => placed(at, whole);
  }
  const fixed = qualifiers.isConst ? "a const parameter" : isOpaque(type) ? "opaque" : undefined;
  return { name, type, passing, precision, declarations, variable: variable(at, source, fixed) };
}

/** Finds the function that an earlier prototype declared, or declares a new one. */
function declareOverload(
  checker: GlslChecker,
  { name }: Func,
  parameters: readonly Parameter[],
  declarations: readonly Declaration[],
  result: Type,
): UserFunction {
  const { reporter, scopes } = checker;
  const text = checkNewName(checker, name);
  const types = parameters.map(({ type }) => type);
  const passings = parameters.map(({ passing }) => passing);
  const builtin = builtinFunction(checker, text);
  if (builtin !== undefined && (checker.version > 100 || builtin.overloads.resolve(parameters, false) !== undefined)) {
    reporter.fail("redeclaration", name, `'${text}' is a builtin function, and cannot be declared again`);
  }
  if (text === "main" && (result !== ir.VOID || types.length > 0)) {
    reporter.fail("invalid-declaration", name, "'main' must be declared as 'void main()'");
  }
  if (scopes.lookUp(name.symbol)?.kind !== "functions") {
    declareName(checker, name, { kind: "functions", at: name, overloads: new Map(), hasOutputs: false });
  }
  const meaning = scopes.lookUp(name.symbol)!;
  if (meaning.kind !== "functions") abandon();
  const { overloads } = meaning;
  meaning.hasOutputs ||= passings.some((passing) => passing !== "in");

  const key = checker.signatureOf(parameters);
  const earlier = overloads.get(key);
  const constness = parameters.map(({ variable }) => variable.fixed).join();
  if (earlier === undefined) {
    const declaration = declarePrototype(checker, name, text, declarations, result);
    const precisions = parameters.map(({ precision }) => precision);
    overloads.set(key, {
      declaration,
      parameters: types,
      passings,
      constness,
      result,
      precisions,
      hasPrototype: false,
    });
    if (text === "main") checker.main = declaration;
  } else if (
    earlier.result !== result || earlier.passings.join() !== passings.join() || earlier.constness !== constness
  ) {
    const what = earlier.result !== result ? "another result" : "other qualifiers on its parameters";
    const notes = [[earlier.declaration, "it is first declared here"] as const];
    reporter.fail("redeclaration", name, `'${text}' is already declared with ${what}`, { notes });
  }
  return overloads.get(key)!;
}

function checkBody(checker: GlslChecker, parameters: readonly Parameter[], body: Body): number {
  const changed = parameters.length === 0 ? undefined : changedNames(body, (call) => hasOutputs(checker, call));
  for (const { name, passing, declarations, variable: own } of parameters) {
    if (name === undefined) continue;
    const isCopied = passing === "in" && own.fixed === undefined && changed!.has(name.symbol);
    declareName(checker, name, isCopied ? variable(name, assignableCopy(checker, declarations[0])) : own);
  }
  return checkStatements(checker, body.statements);
}

function hasOutputs(checker: GlslChecker, { callee }: Call): boolean {
  if (callee.kind !== "name") return false;
  const meaning = checker.scopes.lookUp(callee.symbol);
  return meaning?.kind === "functions"
    ? meaning.hasOutputs
    : (builtinFunction(checker, checker.names[callee.symbol])?.outputs ?? 0) > 0;
}
