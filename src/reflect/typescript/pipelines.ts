import {
  BOOL,
  type EntryPoint,
  F16,
  type Module,
  partCount,
  partOf,
  partType,
  roundUp,
  type StageVariable,
  type Type,
  type Value,
} from "../../ir/mod.ts";
import { groupBy } from "../../text/group-by.ts";
import { LIMITS } from "../../text/limits.ts";
import type { Reflection } from "../types.ts";
import { asNewer, block, doc, key, type Lines, quoted, spaced } from "./text.ts";

// What creating a pipeline needs, and the constants of the shader. Each gives no lines if there is nothing to say.

export function writeEntryPoints(module: Module, reflection: Reflection): Lines {
  const entries = module.entryPoints.map((entryPoint, i) => {
    const { name, stage, workgroupSize } = reflection.entryPoints[i];
    return block(`${key(entryPoint.function.name)}: {`, [
      `entryPoint: ${quoted(reflection.target?.entryPoints[i].writtenName ?? name)},`,
      `stage: ${quoted(stage)},`,
      workgroupSize !== undefined && `workgroupSize: [${workgroupSize.map(String).join(", ")}],`,
      stage === "vertex" && writeVertexBuffers(entryPoint),
    ], "},");
  });
  if (entries.length === 0) return [];
  return [
    doc("Each can be spread into a stage of a pipeline. Workgroup sizes are those that overrides give by default."),
    block("export const entryPoints = {", entries, "} as const;"),
  ];
}

/** Each struct parameter is one buffer, and the other parameters share one. */
function writeVertexBuffers({ inputs }: EntryPoint): Lines {
  const located = inputs.filter(({ io }) => io.location !== undefined);
  const buffers = groupBy(located, ({ member, parameter }) => member && parameter);
  const layouts = [...buffers].map(([parameter, attributes]) => writeVertexBuffer(attributes, parameter?.type));
  return block("buffers: [", layouts, `] as [${layouts.map(() => "GPUVertexBufferLayout").join(", ")}],`);
}

/** A struct lies as in any buffer, so that its writer or another shader can fill one. Other attributes are packed. */
function writeVertexBuffer(inputs: readonly StageVariable[], struct: Type | undefined): Lines {
  let end = 0;
  const attributes = inputs.map(({ name, type, io, member }) => {
    const scalar = type.scalar!;
    // There is no format for three f16 values.
    const count = scalar === F16 && type.count === 3 ? 4 : Math.max(type.count, 1);
    const format = `${scalar.family}${scalar.size * 8}${count > 1 ? `x${count}` : ""}`;
    const offset = member?.offset ?? roundUp(end, Math.min(4, scalar.size * count));
    end = offset + scalar.size * count;
    const literal = format === "float16" ? asNewer(format, "GPUVertexFormat") : quoted(format);
    return `{ shaderLocation: ${io.location}, offset: ${offset}, format: ${literal} }, // ${name}`;
  });
  const stride = roundUp(struct?.size ?? end, 4);
  return block("{", [`arrayStride: ${stride},`, block("attributes: [", attributes, "],")], "},");
}

export function writeOverrides(module: Module, reflection: Reflection): Lines {
  const overrides = module.globals.filter(({ kind }) => kind === "override").map((declaration, i) => ({
    field: declaration.name,
    info: reflection.overrides[i],
    isOptional: declaration.initializer !== undefined || declaration.override!.isGiven,
    type: declaration.type === BOOL ? "boolean" : "number",
  }));
  if (overrides.length === 0) return [];
  const fields = overrides.map(({ field, info, isOptional, type }) => [
    doc(`\`${info.type}\`${info.default === undefined ? "" : `, by default ${info.default}`}.`),
    `${key(field)}${isOptional ? "?" : ""}: ${type};`,
  ]);
  const assignments = overrides.map(({ field, info, type }) => {
    const value = type === "boolean" ? `Number(values.${field})` : `values.${field}`;
    return `if (typeof values.${field} === "${type}") given[${quoted(`${info.id ?? info.name}`)}] = ${value};`;
  });
  const body = ["const given: Record<string, number> = {};", assignments, "return given;"];
  return spaced([
    [doc("The values that a pipeline can set."), block("export interface Overrides {", fields, "}")],
    [
      doc("Gives the `constants` for a stage of a pipeline."),
      block("export function overrides(values: Overrides): Record<string, number> {", body, "}"),
    ],
  ]);
}

export function writeConstants({ globals }: Module): Lines {
  const entries = globals.flatMap(({ kind, name, type, initializer }) => {
    if (kind !== "const" || initializer?.kind !== "constant" || type.size > LIMITS.boundConstantSize) return [];
    return [`${key(name)}: ${literalOf(initializer.value, type)},`];
  });
  if (entries.length === 0) return [];
  return [doc("The constants at module scope."), block("export const constants = {", entries, "} as const;")];
}

/** In the form that writers take, so a matrix is one list of numbers. */
function literalOf(value: Value, type: Type): string {
  if (type === BOOL) return String(value === 1);
  if (typeof value !== "object") {
    return typeof value === "bigint" ? `${value}n` : Object.is(value, -0) ? "-0" : `${value}`;
  }
  const parts = Array.from({ length: partCount(type) }, (_, i) => literalOf(partOf(value, type, i), partType(type, i)));
  if (type.kind === "struct") {
    return `{ ${parts.map((part, i) => `${key(type.members[i].name)}: ${part}`).join(", ")} }`;
  }
  return `[${parts.map((part) => type.kind === "matrix" ? part.slice(1, -1) : part).join(", ")}]`;
}
