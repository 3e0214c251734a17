import type { Declaration, EntryPoint, Expression, Statement } from "../../ir/mod.ts";
import type { Slot } from "../../reflect/types.ts";
import { zero } from "../../semantics/build.ts";
import type { Output } from "../back-end.ts";
import { Section } from "../text/document.ts";
import { holdMatrix, isUniformBuffer } from "../text/kinds.ts";
import { defineOverride } from "../text/overrides.ts";
import type { Precedence } from "../text/precedence.ts";
import { describeTarget } from "../text/target-info.ts";
import { HlslCode } from "./code.ts";
import { EntryPointWriter } from "./entry-points.ts";
import { addedSpace, register, slotOf } from "./registers.ts";

/** A whole HLSL file. */
export class HlslPrinter extends HlslCode {
  readonly addedSpace: number = addedSpace(this.module);
  readonly addedBuffers = new Map<string, Slot>();
  /** Within an entry point that returns a struct: the function that each result goes through. */
  resultConverter: string | undefined;
  /** By declaration id. */
  readonly #slots = new Array<Slot | undefined>(this.module.declarationCount);

  print(): Output<string> {
    const { globals, functions, entryPoints } = this.module;
    this.nameGlobals();
    this.#header();
    for (const global of globals) {
      if (global.kind === "override") defineOverride(this, global);
      else if (global.kind === "var") this.out.define(Section.Globals, () => this.#variable(global));
    }
    const writers = new Map(entryPoints.map((entry) => [entry.function, new EntryPointWriter(this, entry)]));
    for (const func of functions) {
      if (writers.has(func)) writers.get(func)!.write();
      else this.defineFunction(func);
    }
    const reflection = describeTarget(this, ({ function: func, globals }: EntryPoint) => ({
      writtenName: this.nameOf(func),
      slots: globals.map((global) => this.#slots[global.id]).filter((slot) => slot !== undefined).concat(
        writers.get(func)!.addedSlots,
      ),
    }));
    return { code: this.out.toString(), reflection };
  }

  #header(): void {
    const { out, module } = this;
    if (module.extensions.has("f16")) {
      // Without the flag, `half` would silently be 32 bits wide.
      out.define(Section.Header, () => {
        out.line("#if defined(__hlsl_dx_compiler) && !__HLSL_ENABLE_16_BIT");
        out.line("#error compile with -enable-16bit-types");
        out.line("#endif");
      });
    }
    if (holdMatrix(module.globals.filter(isUniformBuffer).map(({ type }) => type.element!))) {
      out.define(Section.Header, () => out.line("#pragma pack_matrix(row_major)"));
    }
  }

  #variable(variable: Declaration): void {
    const { out } = this;
    const { space, access } = variable.type;
    const [type, name] = [variable.type.element!, this.nameOf(variable)];
    if (space === "workgroup") return out.line(`groupshared ${this.declarator(type, name)};`);
    if (space === "private") {
      return out.line(
        `static ${this.declarator(type, name)} = ${this.initializer(variable.initializer ?? zero(type))};`,
      );
    }
    const slot = slotOf(
      variable,
      isUniformBuffer(variable) ? this.namer.global(`${name}_buffer`) : name,
      this.addedSpace,
    );
    this.#slots[variable.id] = slot;
    if (space === "storage") out.line(`${access === "read" ? "" : "RW"}ByteAddressBuffer ${name} : ${register(slot)};`);
    else if (space === "handle") out.line(`${this.declarator(type, name)} : ${register(slot)};`);
    else out.line(`cbuffer ${slot.name} : ${register(slot)} { ${this.declarator(type, name)}; };`);
  }

  /** Of a workgroup or a subgroup. */
  size(size: Expression, place?: Precedence): string {
    return size.kind === "constant" ? String(size.value) : this.expression(size, place);
  }

  override statement(statement: Statement): void {
    if (statement.kind !== "return" || this.resultConverter === undefined) return super.statement(statement);
    this.out.line(`return ${this.resultConverter}(${this.expression(statement.value!)});`);
  }
}
