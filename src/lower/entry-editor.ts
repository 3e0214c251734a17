import * as ir from "../ir/mod.ts";
import type { BuiltinValue, Declaration, EntryPoint, Expression, Module, StageVariable } from "../ir/mod.ts";
import { BlockBuilder, read } from "../semantics/build.ts";
import { BUILTIN_VALUES } from "../semantics/interface.ts";
import { NOWHERE } from "../text/source.ts";

/** Changes what an entry point takes, and what it does first. No function calls it, so nothing else has to follow. */
export class EntryEditor {
  /** What runs before the body. */
  readonly prologue: BlockBuilder;
  parameters: readonly Declaration[];
  inputs: readonly StageVariable[];

  constructor(readonly counter: ir.DeclarationCounter, readonly entryPoint: EntryPoint) {
    this.prologue = new BlockBuilder(counter);
    this.parameters = entryPoint.function.parameters;
    this.inputs = entryPoint.inputs;
  }

  /** The value of a builtin input, which is added if the entry point does not take it yet. */
  builtin(builtin: BuiltinValue): Expression {
    const input = this.inputs.find(({ io }) => io.builtin === builtin);
    return input === undefined
      ? this.addInput(builtin, BUILTIN_VALUES[builtin].type!, { ...ir.emptyIo(), builtin })
      : valueOfInput(input);
  }

  /** Adds a parameter that is one input, and gives its value. */
  addInput(name: string, type: ir.Type, io: ir.Io): Expression {
    const parameter = this.addParameter(name, type);
    this.inputs = [...this.inputs, { ...NOWHERE, name, type, io, parameter, member: undefined }];
    return read(parameter);
  }

  addParameter(name: string, type: ir.Type): Declaration {
    const parameter = ir.declare(this.counter, NOWHERE, "parameter", name, type);
    this.parameters = [...this.parameters, parameter];
    return parameter;
  }

  /** Turns parameters into `let`s of the prologue, built from what `valueOf` gives for each of their inputs. */
  replaceParameters(replaced: readonly Declaration[], valueOf: (input: StageVariable) => Expression): void {
    const { inputs } = this;
    this.parameters = this.parameters.filter((parameter) => !replaced.includes(parameter));
    this.inputs = inputs.filter(({ parameter }) => !replaced.includes(parameter!));
    for (const parameter of replaced) {
      const values = inputs.filter((input) => input.parameter === parameter).map(valueOf);
      const initializer = parameter.type.kind === "struct" ? ir.construct(NOWHERE, parameter.type, values) : values[0];
      // The body still names the parameter. The copy has the same id, by which printers know a declaration.
      this.prologue.add({ kind: "declare", declaration: { ...parameter, kind: "let", initializer } });
    }
  }

  finish(): EntryPoint {
    const { entryPoint, parameters, inputs, prologue: { statements } } = this;
    if (statements.length === 0 && parameters === entryPoint.function.parameters) return entryPoint;
    const body = [...statements, ...entryPoint.function.body];
    return { ...entryPoint, inputs, function: { ...entryPoint.function, parameters, body } };
  }
}

function valueOfInput({ parameter, member }: StageVariable): Expression {
  return member === undefined ? read(parameter!) : ir.member(NOWHERE, read(parameter!), member);
}

/** The module with each entry point as `edit` leaves it. `edit` may give back one that it has changed further. */
export function editEntryPoints(source: Module, edit: (editor: EntryEditor) => EntryPoint | void): Module {
  const module = { ...source };
  const edited = new Map<ir.FunctionDeclaration, ir.FunctionDeclaration>();
  const entryPoints = ir.mapList(source.entryPoints, (old) => {
    const editor = new EntryEditor(module, old);
    const entryPoint = edit(editor) ?? editor.finish();
    edited.set(old.function, entryPoint.function);
    return entryPoint;
  });
  if (entryPoints === source.entryPoints) return source;
  return { ...module, entryPoints, functions: source.functions.map((func) => edited.get(func) ?? func) };
}
