import * as ir from "../../ir/mod.ts";
import type { Declaration, EntryPoint, FunctionDeclaration, Io, Module } from "../../ir/mod.ts";
import type { Reporter } from "../../text/diagnostics.ts";
import type { Output } from "../back-end.ts";
import { Section } from "../text/document.ts";
import { Namer } from "../text/namer.ts";
import { CodePrinter } from "./code.ts";
import { isForbidden } from "./names.ts";

/** Directives and module-scope declarations. */
export class WgslPrinter extends CodePrinter {
  protected override readonly memberNamer: Namer;

  constructor(module: Module, reporter: Reporter, namer: Namer, MemberNamer = Namer) {
    super(module, reporter, namer, "WGSL", "  ");
    this.memberNamer = new MemberNamer({ isReserved: isForbidden, legalize: namer.rules.legalize });
  }

  print(): Output<string> {
    const { module, out } = this;
    const entryPoints = new Map(module.entryPoints.map((entryPoint) => [entryPoint.function, entryPoint]));
    const hostNames = module.globals.filter(({ kind, binding }) => kind === "override" || binding !== undefined);
    for (const global of [...entryPoints.keys(), ...hostNames]) {
      // Another language's names may hide builtins that the module needs, so those go through the namer.
      if (module.language !== "wgsl" && global.kind !== "function" || isForbidden(global.name)) this.nameOf(global);
      else this.keptNames.add(this.setName(global, this.namer.keep(global.name)));
    }
    this.nameGlobals();

    out.define(Section.Header, () => this.directives());
    for (const struct of this.structsToKeep()) this.structName(struct);
    for (const global of module.globals) this.#global(global);
    for (const func of module.functions) {
      out.define(Section.Functions, () => this.#function(func, entryPoints.get(func)));
    }
    return { code: out.toString(), reflection: this.#renamings() };
  }

  /** An entry point of another language may have a name that WGSL forbids. */
  #renamings(): Output<string>["reflection"] {
    const functions = this.module.entryPoints.map((entryPoint) => entryPoint.function);
    if (functions.every((func) => this.nameOf(func) === func.name)) return undefined;
    const entryPoints = functions.map((func) => ({ name: func.name, writtenName: this.nameOf(func), slots: [] }));
    return { target: { entryPoints, macros: [] } };
  }

  /** Those that are written even if nothing uses them. */
  protected structsToKeep(): readonly ir.StructType[] {
    return this.module.structs;
  }

  protected directives(): void {
    const { extensions, relaxedRules } = this.module;
    if (extensions.size > 0) this.out.line(`enable ${[...extensions].join(", ")};`);
    const features = this.featuresToRequire();
    if (features.length > 0) this.out.line(`requires ${features.join(", ")};`);
    for (const rule of relaxedRules) this.out.line(`diagnostic(off, ${rule});`);
  }

  protected featuresToRequire(): readonly ir.LanguageFeature[] {
    return [...this.module.languageFeatures].filter((feature) => feature !== "pointer_composite_access");
  }

  protected override defineStruct(type: ir.StructType, name: string): void {
    this.out.open(`struct ${name}`);
    for (const member of type.members) {
      const align = member.align === member.type.align ? "" : attribute("align", member.align);
      const size = member.size === member.type.size ? "" : attribute("size", member.size);
      this.out.line(
        `${ioAttributes(member.io)}${align}${size}${this.memberName(type, member)}: ${this.typeName(member.type)},`,
      );
    }
    this.out.close();
  }

  #global(global: Declaration): void {
    const { kind, type, binding, override } = global;
    if (kind === "const" && !this.isNamed(global)) return;
    let head: string = kind;
    let value = global.initializer;
    if (kind === "var" && type.space !== "handle") head = `var<${this.word(type.space!)}${this.accessOf(type)}>`;
    if (binding !== undefined) head = attribute("group", binding.group) + attribute("binding", binding.binding) + head;
    if (override?.id !== undefined) head = attribute("id", override.id) + head;
    if (override?.isGiven) value = ir.constant(global, type, override.value!);
    this.out.define(kind === "var" ? Section.Globals : Section.Constants, () => {
      this.out.line(`${head} ${this.nameOf(global)}${this.typeAndValue(global, value)};`);
    });
  }

  #function(func: FunctionDeclaration, entryPoint: EntryPoint | undefined): void {
    const ioOf = (variables: readonly ir.StageVariable[] | undefined, owner: Declaration | undefined): string =>
      ioAttributes(variables?.find(({ parameter, member }) => parameter === owner && member === undefined)?.io);
    if (entryPoint !== undefined) this.out.line(this.#stageAttributes(entryPoint));
    this.enterFunction(func);
    const parameters = func.parameters.map((parameter) => {
      const type = this.typeName(parameter.type);
      return `${ioOf(entryPoint?.inputs, parameter)}${this.nameLocal(parameter)}: ${type}`;
    });
    const result = func.result === ir.VOID
      ? ""
      : ` -> ${ioOf(entryPoint?.outputs, undefined)}${this.typeName(func.result)}`;
    this.block(`fn ${this.nameOf(func)}(${parameters.join(", ")})${result}`, func.body);
  }

  protected enterFunction(_func: FunctionDeclaration): void {}

  #stageAttributes({ stage, workgroupSize, subgroupSize }: EntryPoint): string {
    if (workgroupSize === undefined) return `@${stage}`;
    const sizes = workgroupSize.slice(
      0,
      1 + Math.max(0, workgroupSize.findLastIndex((size) => size.kind !== "constant" || size.value !== 1)),
    );
    const subgroup = subgroupSize === undefined ? "" : ` @subgroup_size(${this.expression(subgroupSize)})`;
    return `@${stage} @workgroup_size(${this.list(sizes)})${subgroup}`;
  }
}

function attribute(name: string, ...args: (string | number | undefined)[]): string {
  const texts = args.filter((argument) => argument !== undefined).map((argument) =>
    Number(argument) >= 2 ** 31 ? `${argument}u` : argument
  );
  return `@${name}(${texts.join(", ")}) `;
}

function ioAttributes(io: Io | undefined): string {
  if (io === undefined) return "";
  return (io.builtin === undefined ? "" : attribute("builtin", io.builtin, io.depthMode)) +
    (io.location === undefined ? "" : attribute("location", io.location)) +
    (io.blendSource === undefined ? "" : attribute("blend_src", io.blendSource)) +
    (io.interpolation === undefined ? "" : attribute("interpolate", io.interpolation, io.sampling)) +
    (io.invariant ? "@invariant " : "");
}
