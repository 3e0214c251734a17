import * as ir from "../../ir/mod.ts";
import type { Declaration, EntryPoint, Expression } from "../../ir/mod.ts";
import { assign } from "../../semantics/build.ts";
import { Section } from "../text/document.ts";
import { defineOverride, isOpenOverride, overrideMacro } from "../text/overrides.ts";
import type { GlslPrinter } from "./printer.ts";
import { reserveVaryings, StageVariables } from "./stage-variables.ts";
import { constructorArguments } from "./structs.ts";
import { declareVariable, isBlockMember, lateInitializer, prepareVariable } from "./variables.ts";

/** Writes the one entry point of the printer's module. Code comes first, since it decides what must be declared. */
export function writeFile(printer: GlslPrinter): string {
  const { module: { globals, functions, entryPoints: [entryPoint] }, profile, out } = printer;
  const entry = entryPoint.function;
  if (entryPoint.stage === "compute") profile.require310(entry, "a compute shader");
  // An entry point that gives nothing back needs no `main` around it.
  const isMain = entry.result === ir.VOID;
  nameGlobals(printer, entryPoint, isMain);

  for (const global of globals) if (global.kind === "override") defineOverride(printer, global);
  for (const func of functions) {
    if (func.start !== func.end) printer.at = func;
    if (func !== entry || !isMain) printer.defineFunction(func);
  }
  const stageVariables = new StageVariables(printer);
  out.define(Section.Functions, () => writeMain(printer, entryPoint, stageVariables, isMain));

  const variables = globals.filter((global) => global.kind === "var" && printer.used.has(global));
  for (const variable of variables) prepareVariable(printer, variable);
  if (entryPoint.stage === "compute") declareWorkgroupSize(printer, entryPoint);
  for (const variable of variables) declareVariable(printer, variable);
  for (const global of globals) printer.samplers.declare(global);
  stageVariables.declareAll();
  return `${profile.header().join("\n")}\n\n${out}`;
}

function nameGlobals(printer: GlslPrinter, entryPoint: EntryPoint, isMain: boolean): void {
  const { function: entry, stage } = entryPoint;
  reserveVaryings(printer, entryPoint);
  if (isMain) printer.setName(entry, "main");
  else if (entry.name === "main") printer.setName(entry, printer.namer.global(`${stage}_main`));
  for (const global of printer.module.globals) {
    const kind = global.type.element?.kind;
    // A sampler is never declared, so it takes no name.
    if (kind === "sampler") printer.setName(global, "");
    else if (kind === "texture" || isBlockMember(global)) printer.setName(global, printer.slots.name(global.name));
  }
  printer.nameGlobals();
}

function writeMain(printer: GlslPrinter, entryPoint: EntryPoint, variables: StageVariables, isMain: boolean): void {
  const { out, namer, module } = printer;
  const { function: entry, inputs, outputs } = entryPoint;
  const argument = (parameter: Declaration): string => {
    const values = inputs.filter((input) => input.parameter!.id === parameter.id).map((input) => variables.read(input));
    const { type } = parameter;
    return type.kind === "struct"
      ? `${printer.typeName(type)}(${constructorArguments(printer, type, values)})`
      : values[0];
  };

  out.open("void main()");
  for (const variable of module.globals) {
    const value = lateInitializer(printer, variable);
    if (value !== undefined) printer.statement(assign(ir.name(variable, variable), value));
  }
  if (isMain) {
    for (const parameter of entry.parameters) {
      const value = argument(parameter);
      out.line(`${printer.declarator(parameter.type, printer.nameLocal(parameter), parameter.precision)} = ${value};`);
    }
    printer.statements(entry.body);
  } else {
    const call = `${printer.nameOf(entry)}(${entry.parameters.map(argument).join(", ")})`;
    const result = namer.local("result");
    out.line(`${printer.declarator(entry.result, result)} = ${call};`);
    for (const output of outputs) {
      variables.write(output, output.member ? `${result}.${printer.memberName(entry.result, output.member)}` : result);
    }
  }
  out.close();
}

function declareWorkgroupSize(printer: GlslPrinter, { workgroupSize, subgroupSize }: EntryPoint): void {
  if (subgroupSize !== undefined) printer.unsupported(subgroupSize, "a fixed subgroup size");
  const [x, y, z] = workgroupSize!.map((size) => literalSize(printer, size));
  const rest = (y === "1" ? "" : `, local_size_y = ${y}`) + (z === "1" ? "" : `, local_size_z = ${z}`);
  printer.out.defineLine(Section.Globals, `layout(local_size_x = ${x}${rest}) in;`);
}

/** A layout qualifier takes only a literal, or a macro that stands for one. */
function literalSize(printer: GlslPrinter, size: Expression): string {
  if (size.kind === "constant") return String(size.value);
  if (size.kind === "name" && isOpenOverride(size.declaration)) return overrideMacro(printer, size.declaration);
  return printer.unsupported(
    size,
    "a workgroup size that is derived from an override without a value",
    "give the override a value",
  );
}
