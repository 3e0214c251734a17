import * as ir from "../../ir/mod.ts";
import type { EntryPoint, StageVariable } from "../../ir/mod.ts";
import type { Slot } from "../../reflect/types.ts";
import { NOWHERE } from "../../text/source.ts";
import { Section } from "../text/document.ts";
import { Precedence } from "../text/precedence.ts";
import type { HlslPrinter } from "./module.ts";
import { register } from "./registers.ts";
import { inLinkOrder, modifiersOf, semanticOf, skippedLocations } from "./semantics.ts";

/** What WGSL has as builtins, and Direct3D leaves to the host to pass in a constant buffer. */
const ADDED_BUFFERS = {
  draw: { index: 1, type: "uint", fields: ["first_vertex", "first_instance"] },
  dispatch: { index: 2, type: "uint3", fields: ["num_workgroups"] },
} as const;

const RENDER_TARGETS = 8;

const UNREAD_POSITION: StageVariable = {
  ...NOWHERE,
  name: "position",
  type: ir.vectorOf(ir.F32, 4),
  io: { ...ir.emptyIo(), builtin: "position" },
  parameter: undefined,
  member: undefined,
};

/**
 * Writes one entry point. Each input becomes a parameter with a semantic, and the first lines of the body put together
 * what the source declared. A struct that it returns goes through a function that gives the members their semantics.
 */
export class EntryPointWriter {
  /** The constant buffers that it needs beyond those of the source. */
  readonly addedSlots: Slot[] = [];
  readonly #names = new Map<StageVariable, string>();

  constructor(readonly printer: HlslPrinter, readonly entryPoint: EntryPoint) {}

  write(): void {
    const { printer, printer: { out }, entryPoint: { function: func, stage, outputs, workgroupSize, subgroupSize } } =
      this;
    const stray = stage === "fragment" ? outputs.find(({ io }) => io.location! >= RENDER_TARGETS) : undefined;
    if (stray !== undefined) printer.unsupported(stray, `a fragment output above location ${RENDER_TARGETS - 1}`);
    out.define(Section.Functions, () => {
      const name = printer.nameOf(func);
      if (subgroupSize !== undefined) out.line(`[WaveSize(${printer.size(subgroupSize)})]`);
      if (workgroupSize !== undefined) {
        out.line(`[numthreads(${workgroupSize.map((size) => printer.size(size)).join(", ")})]`);
      }
      const parameters = this.#parameters();
      const list = parameters.length > 2 ? `\n    ${parameters.join(",\n    ")}\n` : parameters.join(", ");
      if (func.result.kind === "struct") {
        const struct = this.#outputStruct(name);
        printer.resultConverter = this.#resultConverter(name, struct);
        out.open(`${struct} ${name}(${list})`);
      } else if (outputs.length === 0) out.open(`void ${name}(${list})`);
      else {
        const [{ io, type }] = outputs;
        const result = modifiersOf(io, stage, "output") + printer.typeName(type);
        out.open(`${result} ${name}(${list}) : ${semanticOf(io, stage, "output")}`);
      }
      this.#prologue();
      printer.statements(func.body);
      out.close();
      printer.resultConverter = undefined;
    });
  }

  // Inputs

  #parameters(): string[] {
    const { printer, entryPoint, entryPoint: { stage, inputs } } = this;
    for (const parameter of entryPoint.function.parameters) printer.nameLocal(parameter);
    const declared = [...inputs];
    if (stage === "fragment" && inputs.some(({ io }) => io.location !== undefined)) {
      declared.push(...skippedLocations(entryPoint, printer.module));
      if (!inputs.some(({ io }) => io.builtin === "position")) declared.push(UNREAD_POSITION);
    }
    const isOwnParameter = (input: StageVariable): boolean =>
      input.parameter !== undefined && input.member === undefined;
    const parameters: string[] = [];
    for (const input of inLinkOrder(declared)) {
      const name = isOwnParameter(input) ? printer.nameOf(input.parameter!) : printer.namer.local(input.name);
      this.#names.set(input, name);
      const semantic = semanticOf(input.io, stage, "input");
      if (semantic === undefined) continue;
      parameters.push(`${modifiersOf(input.io, stage, "input")}${printer.declarator(input.type, name)} : ${semantic}`);
    }
    return parameters;
  }

  #prologue(): void {
    const { printer, entryPoint: { function: func, inputs } } = this;
    for (const input of inputs) {
      const statement = this.#completion(input, this.#names.get(input)!);
      if (statement !== undefined) printer.out.line(`${statement};`);
    }
    for (const parameter of func.parameters) {
      const { type, id } = parameter;
      if (type.kind !== "struct") continue;
      const members = inputs.filter((input) => input.parameter!.id === id).map((input) => this.#names.get(input)!);
      printer.out.line(
        `const ${printer.declarator(type, printer.nameOf(parameter))} = ${printer.braces(type, members)};`,
      );
    }
  }

  /** The statement that gives an input the value that it has in WGSL, if Direct3D does not. */
  #completion({ io }: StageVariable, name: string): string | undefined {
    switch (io.builtin) {
      case "position":
        return `${name}.w = 1.0f / ${name}.w`;
      case "vertex_index":
        return `${name} += ${this.#addedField("draw", 0)}`;
      case "instance_index":
        return `${name} += ${this.#addedField("draw", 1)}`;
      case "num_workgroups":
        return `const uint3 ${name} = ${this.#addedField("dispatch", 0)}`;
      case "subgroup_invocation_id":
        return `const uint ${name} = WaveGetLaneIndex()`;
      case "subgroup_size":
        return `const uint ${name} = WaveGetLaneCount()`;
      case "subgroup_id":
        return `const uint ${name} = ${this.#subgroupNumberer()}()`;
      case "num_subgroups": {
        const sizes = this.entryPoint.workgroupSize!.map((size) => this.printer.size(size, Precedence.Unary));
        return `const uint ${name} = (${sizes.join(" * ")} + WaveGetLaneCount() - 1u) / WaveGetLaneCount()`;
      }
    }
  }

  #addedField(buffer: keyof typeof ADDED_BUFFERS, field: number): string {
    const { printer, printer: { addedBuffers, namer, out } } = this;
    let slot = addedBuffers.get(buffer);
    if (slot === undefined) {
      const { index, type, fields: names } = ADDED_BUFFERS[buffer];
      const fields = names.map((name, i) => ({ name, offset: 4 * i }));
      const name = namer.global(`${buffer}_builtins`);
      addedBuffers.set(buffer, slot = { name, kind: "b", index, space: printer.addedSpace, holds: "builtins", fields });
      out.define(Section.Globals, () => {
        out.open(`cbuffer ${name} : ${register(slot!)}`);
        for (const field of names) out.line(`${type} _${field};`);
        out.close(";");
      });
    }
    if (!this.addedSlots.includes(slot)) this.addedSlots.push(slot);
    // No other name starts with an underscore.
    return `_${slot.fields![field].name}`;
  }

  /** Direct3D does not say which invocations share a wave, so each wave draws a number. */
  #subgroupNumberer(): string {
    const { printer, printer: { out, namer } } = this;
    const counter = printer.helper("subgroup_count", (name) => out.line(`groupshared uint ${name};`), Section.Globals);
    return printer.helperFunction("draw_subgroup_id", ir.U32, {}, () => {
      const id = namer.local("id");
      out.line(`uint ${id} = 0u;`);
      out.line(`InterlockedAnd(${counter}, 0u);`);
      out.line("GroupMemoryBarrierWithGroupSync();");
      out.line(`if (WaveIsFirstLane()) InterlockedAdd(${counter}, 1u, ${id});`);
      out.line(`return WaveReadLaneFirst(${id});`);
    });
  }

  // Outputs

  #outputStruct(entryName: string): string {
    const { printer, printer: { out }, entryPoint: { stage, outputs, function: { result } } } = this;
    const define = (name: string): void => {
      out.open(`struct ${name}`);
      for (const { io, type, member } of inLinkOrder(outputs)) {
        const [field, semantic] = [printer.memberName(result, member!), semanticOf(io, stage, "output")];
        if (type.kind !== "array") {
          out.line(`${modifiersOf(io, stage, "output")}${printer.declarator(type, field)} : ${semantic};`);
          continue;
        }
        // Clip distances go four to a register.
        for (let i = 0; i * 4 < type.count; i++) {
          const part = ir.shapedLike(ir.F32, Math.min(type.count - i * 4, 4));
          out.line(`${printer.declarator(part, `_${field}${i}`)} : ${semantic}${i};`);
        }
      }
      out.close(";");
    };
    return printer.helper(`${entryName}_output`, define, Section.Types, `output of ${entryName}`);
  }

  #resultConverter(entryName: string, struct: string): string {
    const { printer, printer: { out, namer }, entryPoint: { outputs, function: { result } } } = this;
    const define = (name: string): void => {
      const [value, output] = [namer.local("value"), namer.local("output")];
      const parts = inLinkOrder(outputs).map(({ type, member }) => {
        const field = `${value}.${printer.memberName(result, member!)}`;
        return type.kind === "array"
          ? Array.from({ length: type.count }, (_, i) => `${field}[${i}]`).join(", ")
          : field;
      });
      out.open(`${struct} ${name}(${printer.declarator(result, value)})`);
      out.line(`${struct} ${output} = {${parts.join(", ")}};`);
      out.line(`return ${output};`);
      out.close();
    };
    return printer.helper(`to_${struct}`, define, Section.Helpers, `result of ${entryName}`);
  }
}
