import * as ir from "../../ir/mod.ts";
import type { Declaration, Member, StructType } from "../../ir/mod.ts";
import { Section } from "../text/document.ts";
import { isUniformBuffer } from "../text/kinds.ts";
import { isSplit } from "./layout.ts";
import type { GlslPrinter } from "./printer.ts";
import { isLargeZero } from "./zeros.ts";
import { constructorArguments, writeMembers } from "./structs.ts";

/** Whether a buffer is a block with the members of its struct. Any other is the one member of its block. */
function listsMembers(variable: Declaration): boolean {
  const type = variable.type.element!;
  return type.kind === "struct" && (isUniformBuffer(variable) || (type.traits & ir.Trait.RuntimeSized) !== 0);
}

/** Whether a variable's own name is one that the stages of a program share. */
export function isBlockMember(variable: Declaration): boolean {
  return (variable.type.space === "storage" || isUniformBuffer(variable)) && !listsMembers(variable);
}

/** Of a matrix that is declared column by column. No member of the source keeps a name like these. */
function columnNames(printer: GlslPrinter, struct: StructType, member: Member): string[] {
  return Array.from({ length: member.type.count }, (_, i) => `${printer.memberName(struct, member)}Column${i}`);
}

/** The text that reads a member of a uniform block. */
export function readBlockMember(printer: GlslPrinter, variable: Declaration, member: Member): string {
  const struct = variable.type.element as StructType;
  const block = printer.use(variable);
  if (!isSplit(member)) return `${block}.${printer.memberName(struct, member)}`;
  const columns = columnNames(printer, struct, member).map((column) => `${block}.${column}`);
  return `${printer.typeName(member.type)}(${columns.join(", ")})`;
}

/** The text that reads all of a uniform block as a struct. */
export function readBlock(printer: GlslPrinter, variable: Declaration): string {
  const struct = variable.type.element as StructType;
  const members = struct.members.map((member) => readBlockMember(printer, variable, member));
  return `${printer.typeName(struct)}(${constructorArguments(printer, struct, members)})`;
}

/** Asks of the profile what the declaration of a variable will need. */
export function prepareVariable(printer: GlslPrinter, variable: Declaration): void {
  const type = variable.type.element!;
  if (variable.type.space === "storage") printer.profile.require310(variable, "a storage buffer");
  printer.at = variable;
  if (!listsMembers(variable)) printer.typeName(type);
  else for (const member of type.members!) printer.typeName(member.type);
}

/** The first value of a private variable, if it is too large to spell out in its declaration. */
export function lateInitializer(printer: GlslPrinter, variable: Declaration): ir.Constant | undefined {
  const value = firstValue(printer, variable);
  return value !== undefined && isLargeZero(value) ? value : undefined;
}

function firstValue(printer: GlslPrinter, variable: Declaration): ir.Constant | undefined {
  const { type, initializer } = variable;
  if (type.space !== "private") return undefined;
  if (initializer !== undefined || !printer.source.guarded) return initializer as ir.Constant | undefined;
  return ir.constant(variable, type.element!, ir.zeroValue(type.element!));
}

export function declareVariable(printer: GlslPrinter, variable: Declaration): void {
  const { type, precision } = variable;
  printer.out.define(Section.Globals, () => {
    if (type.space !== "private" && type.space !== "workgroup") return declareBlock(printer, variable);
    const declarator = printer.declarator(type.element!, printer.nameOf(variable), precision);
    const value = firstValue(printer, variable);
    const initializer = value === undefined || isLargeZero(value) ? "" : ` = ${printer.staticConstant(value)}`;
    printer.out.line(`${type.space === "workgroup" ? "shared " : ""}${declarator}${initializer};`);
  });
}

function declareBlock(printer: GlslPrinter, variable: Declaration): void {
  const { out, slots, layouts } = printer;
  const type = variable.type.element!;
  const name = slots.name(`${variable.name}_block`);
  const source = variable.binding ? { holds: "resource", resource: variable.binding } as const : undefined;
  if (isUniformBuffer(variable)) {
    out.open(`${slots.add({ name, kind: "uniform", ...source ?? { holds: "immediate" } }, "std140")}uniform ${name}`);
  } else {
    const access = variable.type.access === "read" ? "readonly " : printer.sharesBuffers ? "coherent " : "";
    out.open(`${slots.add({ name, kind: "storage", ...source! }, "std430")}${access}buffer ${name}`);
  }

  if (type.kind !== "struct" || !listsMembers(variable)) {
    out.line(`${printer.declarator(type, printer.nameOf(variable), variable.precision)};`);
    return out.close(";");
  }
  // A runtime-sized array must come last, so nothing can follow it.
  const padding = layouts.blocks.get(variable) ?? layouts.structs.get(type)!.slice(0, -1);
  writeMembers(printer, type, padding, (member) => {
    if (!isUniformBuffer(variable) || !isSplit(member)) return printer.declareMember(type, member);
    const columns = columnNames(printer, type, member);
    out.line(`${printer.declarator(member.type.element!, columns.join(", "), member.precision)};`);
  });
  out.close(` ${printer.nameOf(variable)};`);
}
