import * as ir from "../../ir/mod.ts";
import type { EntryPoint, Expression, Member, Module, Stage, StageVariable, Statement } from "../../ir/mod.ts";
import { editEntryPoints, type EntryEditor } from "../../lower/entry-editor.ts";
import { Rewriter } from "../../lower/rewrite.ts";
import { BlockBuilder, part, read } from "../../semantics/build.ts";
import type { Direction } from "../../semantics/interface.ts";
import { StructBuilder } from "../../semantics/layout.ts";
import { attributeOf } from "./attributes.ts";
import type { Layout } from "./layout.ts";

/**
 * Metal takes all inputs at locations in one `[[stage_in]]` struct and each builtin as a parameter, and it returns one
 * struct. The author's own structs serve wherever they can, and otherwise one is made for the entry point.
 */
export class StageInterfaces {
  /** Of the members of the structs that cross between stages. */
  readonly attributes = new Map<Member, string>();

  constructor(readonly layout: Layout) {}

  lower(source: Module): Module {
    const results = new Map<ir.FunctionDeclaration, ir.StructType>();
    for (const entryPoint of source.entryPoints) {
      if (this.#returnsAsItIs(entryPoint)) continue;
      results.set(entryPoint.function, this.#structOf(entryPoint, entryPoint.outputs, "output"));
    }
    const module = results.size === 0 ? source : new ResultWrapper(source).run(results);
    return editEntryPoints(module, (editor) => this.#lowerInputs(editor));
  }

  #returnsAsItIs({ function: { result }, outputs, stage }: EntryPoint): boolean {
    if (result.kind === "struct") {
      return outputs.every(({ io }) => io.builtin !== "clip_distances") && this.#claim(result, stage, "output");
    }
    return outputs.every(({ io }) => io.location === 0 || io.builtin === "position" && !io.invariant);
  }

  #lowerInputs(editor: EntryEditor): void {
    const { entryPoint, entryPoint: { inputs, stage } } = editor;
    const located = inputs.filter(({ io }) => io.location !== undefined);
    const holder = located[0]?.parameter;
    const isKept = holder?.type.kind === "struct" && located.every(({ parameter }) => parameter === holder) &&
      holder.type.members.every(({ io }) => io!.location !== undefined || io!.builtin === "position") &&
      this.#claim(holder.type, stage, "input");
    const moved = inputs.filter(({ parameter, member, io }) =>
      (member !== undefined || io.location !== undefined) && !(isKept && parameter === holder)
    );
    if (moved.length === 0) return;

    const struct = isKept || located.length === 0 ? undefined : this.#structOf(entryPoint, located, "input");
    const stageIn = struct && read(editor.addParameter("in", struct));
    let next = 0;
    editor.replaceParameters(
      [...new Set(moved.map(({ parameter }) => parameter!))],
      ({ name, type, io }) => io.location === undefined ? editor.addInput(name, type, io) : part(stageIn!, next++),
    );
  }

  /** Gives a struct its attributes, unless its layout is fixed or it already has others. */
  #claim(struct: ir.StructType, stage: Stage, direction: Direction): boolean {
    const wanted = struct.members.map(({ io }) => attributeOf(io!, stage, direction));
    const isFree = struct.members.every((member, i) => (this.attributes.get(member) ?? wanted[i]) === wanted[i]);
    if (!isFree || this.layout.isFixed(struct)) return false;
    struct.members.forEach((member, i) => this.attributes.set(member, wanted[i]));
    return true;
  }

  #structOf(entryPoint: EntryPoint, variables: readonly StageVariable[], direction: Direction): ir.StructType {
    const builder = new StructBuilder();
    for (const variable of variables) {
      const { name, type, io, member, parameter } = variable;
      builder.add(variable, member ?? parameter ? name : io.builtin ?? "color", type, type.size, type.align, io);
    }
    const struct = builder.finish(`${entryPoint.function.name}_${direction}`);
    this.#claim(struct, entryPoint.stage, direction);
    return struct;
  }
}

/** Makes entry points return other structs, with a member for each of their outputs. */
class ResultWrapper extends Rewriter {
  #struct!: ir.StructType;

  run(results: ReadonlyMap<ir.FunctionDeclaration, ir.StructType>): Module {
    return this.finish(this.module.functions.map((old) => {
      const result = results.get(old);
      if (result === undefined) return old;
      const func = { ...this.redeclareFunction(old), result: this.#struct = result };
      this.rewriteBody(old, func);
      return this.replace(old, func);
    }));
  }

  override statement(node: Statement, out: Statement[]): void {
    if (node.kind !== "return") return super.statement(node, out);
    const block = new BlockBuilder(this);
    const value = this.expression(node.value!);
    const members = value.type.kind === "struct" ? membersOf(value, block) : [value];
    // Clip distances are a C array, which can only be initialized element by element.
    const args = members.map((member) => {
      if (member.type.kind !== "array") return member;
      return ir.construct(member, member.type, partsOf(block.let("distances", member)));
    });
    out.push(...block.statements, { kind: "return", value: ir.construct(value, this.#struct, args) });
  }
}

function membersOf(value: Expression, block: BlockBuilder): readonly Expression[] {
  const isName = value.kind === "name" || value.kind === "load" && value.operand.kind === "name";
  return partsOf(isName ? value : block.let("result", value));
}

function partsOf(value: Expression): Expression[] {
  return Array.from({ length: ir.partCount(value.type) }, (_, i) => part(value, i));
}
