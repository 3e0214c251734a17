import * as ir from "../../ir/mod.ts";
import type { Declaration, EntryPoint, FunctionDeclaration, Module } from "../../ir/mod.ts";
import type { Slot, TargetEntryPoint, TargetInfo } from "../../reflect/types.ts";
import { zero } from "../../semantics/build.ts";
import { runtimeArrayOf } from "../../semantics/layout.ts";
import type { Reporter } from "../../text/diagnostics.ts";
import { Section } from "../text/document.ts";
import { holdMatrix } from "../text/kinds.ts";
import { defineOverride, isOpenOverride } from "../text/overrides.ts";
import { attributeOf } from "./attributes.ts";
import { CodePrinter } from "./code.ts";
import type { StageInterfaces } from "./interface.ts";
import { isInBuffer, isVec3, type Layout } from "./layout.ts";
import { Slots } from "./slots.ts";
import { spaceOf } from "./types.ts";

const QUALIFIERS = { vertex: "vertex", fragment: "fragment", compute: "kernel" };

/**
 * Functions and what lies around them. Metal has no variables at module scope, so each entry point declares its own,
 * and a function takes as parameters those that its body has turned out to name.
 */
export class MslPrinter extends CodePrinter {
  /** The module's variables and lengths that the function at hand needs. */
  #needed = new Set<Declaration>();
  /** What each function takes beyond its own parameters, by its id. */
  readonly #passed: (readonly Declaration[])[] = [];

  /** `lengths` has the value that stands for the length of each runtime-sized buffer. */
  constructor(
    module: Module,
    reporter: Reporter,
    layout: Layout,
    interfaces: StageInterfaces,
    readonly lengths: ReadonlyMap<Declaration, Declaration>,
  ) {
    super(module, reporter, layout, interfaces);
  }

  print(): TargetInfo {
    const { out, module } = this;
    this.nameGlobals();
    out.define(Section.Header, () => {
      out.line("#include <metal_stdlib>");
      out.line("using namespace metal;");
    });
    const functionConstants = this.#defineOverrides();
    const slots = new Map(module.entryPoints.map((entryPoint) => [entryPoint.function, new Slots(this, entryPoint)]));
    for (const func of module.functions) if (!slots.has(func)) this.#defineFunction(func);
    const entryPoints = [...slots.values()].map((own) => this.#defineEntryPoint(own.entryPoint, own));
    return { entryPoints, macros: [], functionConstants };
  }

  /** An open override is a function constant. Its index is its `@id`, or else the lowest that is free. */
  #defineOverrides(): TargetInfo["functionConstants"] {
    const overrides = this.module.globals.filter(({ kind }) => kind === "override");
    const taken = new Set(overrides.map(({ override }) => override!.id));
    let free = 0;
    const constants = overrides.filter(isOpenOverride).map((open) => {
      while (taken.has(free)) free++;
      const index = open.override!.id ?? free++;
      const declarator = this.declarator(open.type, this.nameOf(open));
      this.out.define(
        Section.Constants,
        () => this.out.line(`constant ${declarator} [[function_constant(${index})]];`),
      );
      return { override: open.name, index };
    });
    for (const derived of overrides) if (!isOpenOverride(derived)) defineOverride(this, derived);
    return constants;
  }

  protected override name({ declaration }: ir.Name): string {
    if (declaration.uses !== undefined && declaration.kind !== "override") this.#needed.add(declaration);
    return this.nameOf(declaration);
  }

  protected override call({ callee, args }: ir.Call): string {
    let text = this.list(args);
    for (const passed of this.#passed[callee.id]) {
      this.#needed.add(passed);
      text += text === "" ? this.nameOf(passed) : `, ${this.nameOf(passed)}`;
    }
    return `${this.nameOf(callee)}(${text})`;
  }

  /** Writes the body of a function, and gives what it needs of the module. */
  #body({ body }: FunctionDeclaration): Declaration[] {
    this.#needed = new Set();
    this.statements(body);
    this.out.close();
    return [...this.#needed].sort((a, b) => a.start - b.start || a.id - b.id);
  }

  #defineFunction(func: FunctionDeclaration): void {
    this.out.define(func.start === func.end ? Section.Helpers : Section.Functions, () => {
      const parameters = this.parameters(func);
      const setHeader = this.out.openPending();
      for (const passed of this.#passed[func.id] = this.#body(func)) parameters.push(this.#parameterFor(passed));
      setHeader(signature(`static ${this.declarator(func.result, this.nameOf(func))}`, parameters));
    });
  }

  #parameterFor(global: Declaration): string {
    const { type } = global;
    const name = this.nameOf(global);
    const stored = ir.valueType(type);
    if (type === stored || type.space === "handle") return this.declarator(stored, name);
    if (stored.kind === "array" && stored.count === 0) {
      return `${spaceOf(type)} ${this.typeName(stored.element)}* ${name}`;
    }
    return `${spaceOf(type)} ${isVec3(stored) && isInBuffer(type) ? "packed_" : ""}${this.typeName(stored)}& ${name}`;
  }

  #defineEntryPoint(entryPoint: EntryPoint, slots: Slots): TargetEntryPoint {
    const { function: func, stage, subgroupSize } = entryPoint;
    if (subgroupSize !== undefined) this.unsupported(subgroupSize, "a fixed subgroup size");
    const writtenName = this.nameOf(func);
    const bound: Slot[] = [...slots.ofVariables.values()];
    this.out.define(Section.Functions, () => {
      const parameters = this.#inputs(entryPoint);
      for (const [variable, slot] of slots.ofVariables) parameters.push(inSlot(this.#parameterFor(variable), slot));
      const setHeader = this.out.openPending();
      const setPrologue = this.out.reserveLine();
      const needed = new Set(this.#body(func));

      const prologue = [...needed].filter((global) => global.kind === "var" && !slots.ofVariables.has(global))
        .flatMap((variable) => this.#variable(variable));
      const measured = [...slots.ofVariables.keys()].filter((buffer) => needed.has(this.lengths.get(buffer)!));
      if (measured.length > 0) {
        const sizes = slots.sizes(this.helper("buffer_sizes", () => {}), measured);
        bound.push(sizes);
        parameters.push(inSlot(`constant uint* ${sizes.name}`, sizes));
        prologue.push(...measured.map((buffer, i) => this.#length(buffer, `${sizes.name}[${i}]`)));
      }
      if (prologue.length > 0) setPrologue(prologue.join(`\n${this.out.indentStep}`));
      const start = `${QUALIFIERS[stage]} ${this.declarator(func.result, writtenName)}`;
      setHeader(threadLimit(entryPoint) + signature(start, parameters));
    });
    return { name: func.name, writtenName, slots: bound };
  }

  #inputs({ function: func, inputs, stage }: EntryPoint): string[] {
    return this.parameters(func).map((text, i) => {
      const input = inputs.find(({ parameter, member }) => parameter === func.parameters[i] && member === undefined);
      return `${text} [[${input === undefined ? "stage_in" : attributeOf(input.io, stage, "input")}]]`;
    });
  }

  /** The lines that declare a private or a workgroup variable. */
  #variable(variable: Declaration): string[] {
    const stored = variable.type.element!;
    const [type, name] = [this.typeName(stored), this.nameOf(variable)];
    if (variable.type.space === "private") {
      return [`${type} ${name} = ${this.initializer(variable.initializer ?? zero(stored))};`];
    }
    if (!holdMatrix([stored])) return [`threadgroup ${type} ${name};`];
    // Before Metal 3, a matrix has no constructor for this address space.
    const memory = this.namer.global(`${name}_memory`);
    return [
      `threadgroup uint4 ${memory}[(sizeof(${type}) + 15) / 16];`,
      `threadgroup ${type}& ${name} = *reinterpret_cast<threadgroup ${type}*>(${memory});`,
    ];
  }

  #length(buffer: Declaration, size: string): string {
    const { offset, stride } = runtimeArrayOf(buffer.type.element!)!;
    const bytes = offset === 0 ? size : `(${size} - ${offset}u)`;
    return `const uint ${this.nameOf(this.lengths.get(buffer)!)} = ${bytes} / ${stride}u;`;
  }
}

function inSlot(parameter: string, { kind, index }: Slot): string {
  return `${parameter} [[${kind}(${index})]]`;
}

const LINE_WIDTH = 118;

function signature(start: string, parameters: readonly string[]): string {
  const width = parameters.reduce((sum, { length }) => sum + length + ", ".length, start.length);
  return width <= LINE_WIDTH || parameters.length === 0
    ? `${start}(${parameters.join(", ")})`
    : `${start}(\n    ${parameters.join(",\n    ")}\n)`;
}

/** Without it, Metal may compile a kernel for fewer threads than its workgroup has. */
function threadLimit({ workgroupSize }: EntryPoint): string {
  if (!workgroupSize?.every((size) => size.kind === "constant")) return "";
  const threads = workgroupSize.reduce((product, size) => product * Number(size.value), 1);
  return `[[max_total_threads_per_threadgroup(${threads})]]\n`;
}
