import * as ir from "../../../ir/mod.ts";
import type { EntryPoint, Expression, Stage, Type } from "../../../ir/mod.ts";
import { assign } from "../../../semantics/build.ts";
import { BUILTIN_VALUES, type Direction } from "../../../semantics/interface.ts";
import { recovering } from "../../../text/diagnostics.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import { refer, valueOf } from "../../c/lower/access.ts";
import { EntryPointBuilder, type Port } from "../../c/lower/entry-point.ts";
import { evaluate, lower } from "../../c/lower/hoist.ts";
import { assignment } from "../../c/lower/operators.ts";
import { leafCount } from "../check/aggregates.ts";
import { callFunction } from "../check/calls.ts";
import type { HlslChecker } from "../check/checker.ts";
import { castTo, componentsOf } from "../check/conversions.ts";
import { checkPending } from "../check/functions.ts";
import type { Func } from "../check/scopes.ts";
import { nameOf } from "../syntax/tree.ts";
import { dimensionsOf, typeName, typeOf } from "../types.ts";
import { BuiltIn, builtinVariable } from "./builtin-variables.ts";
import { stageOf, workgroupSizeOf } from "./choice.ts";
import { type Element, Signature } from "./signature.ts";

/** Writes the function that takes the inputs, calls the source's function and returns the outputs. */
export function writeEntryPoint(checker: HlslChecker, func: Func): EntryPoint | undefined {
  return recovering(() => new EntryWriter(checker, func, stageOf(checker, func)).write());
}

/** Booleans cross between stages as integers. */
function crossingType(type: Type): Type {
  if (type.scalar !== ir.BOOL) return type;
  const dimensions = dimensionsOf(type);
  return dimensions
    ? typeOf(ir.U32, dimensions.rows, dimensions.columns)
    : ir.arrayOf(crossingType(type.element!), type.count);
}

function builtinPort({ start, end }: Span, name: string, { builtin, depthMode }: Partial<ir.Io>): Port {
  return { start, end, name, io: { ...ir.emptyIo(), builtin, depthMode }, precision: undefined };
}

class EntryWriter {
  readonly #entry: EntryPointBuilder;
  readonly #inputs: Signature;
  readonly #outputs: Signature;
  /** A variable for each parameter. */
  #args: Expression[] = [];

  constructor(readonly checker: HlslChecker, readonly func: Func, readonly stage: Stage) {
    this.#entry = new EntryPointBuilder(checker, checker.reporter, stage);
    this.#inputs = new Signature(checker, stage, "input");
    this.#outputs = new Signature(checker, stage, "output");
  }

  write(): EntryPoint {
    const { checker, func, stage } = this;
    const { item } = func.definition!;
    const size = stage === "compute" ? workgroupSizeOf(checker, func) : undefined;
    const before = checker.gather(() => this.#declareArguments());
    const call = callFunction(checker, item, func, this.#args);
    // Only now is it known what the code that it calls needs done first.
    checkPending(checker);
    const body = checker.gather(() => {
      for (const statement of before) checker.emit(statement);
      this.#readInputs();
      for (const statement of checker.prologue) checker.emit(statement);
      if (func.result === ir.VOID) evaluate(checker, call);
      else this.#outputs.add("result", checker.block.var("result", lower(checker, call)), item);
      func.parameters.forEach(({ passing }, i) => passing !== "in" && this.#addParameter(this.#outputs, i));
      this.#writeOutputs();
    });
    for (const { declaration } of func.instances.values()) Object.assign(declaration, { name: `${func.name}_body` });
    return this.#entry.finish(item, func.name, body, size);
  }

  #declareArguments(): void {
    const { checker, func: { parameters, definition } } = this;
    this.#args = parameters.map(({ type }, i) => {
      const [declarator] = definition!.item.parameters[i].declarators;
      return checker.temporary(declarator.path ? nameOf(declarator).text : "unused", type, undefined);
    });
    parameters.forEach(({ passing }, i) => passing !== "out" && this.#addParameter(this.#inputs, i));
  }

  #addParameter(signature: Signature, index: number): void {
    const { attributes, type, declarators: [declarator] } = this.func.definition!.item.parameters[index];
    const reference = this.#args[index] as ir.Name;
    signature.add(reference.declaration.name, reference, { attributes, type, declarator });
  }

  /** A builtin may be declared with fewer components or another integer type than it has. */
  #builtinType(element: Element, type: Type): Type {
    const own = dimensionsOf(element.reference.type.element!);
    const isFloat = ({ family }: ir.ScalarType): boolean => family === "float";
    const fits = own?.rows === 0 && own.columns <= (type.count || 1) && isFloat(own.scalar) === isFloat(type.scalar!);
    const isWhole = own?.columns === (type.count || 1) || this.#inputs.elements.includes(element);
    return fits && isWhole
      ? type
      : this.checker.reporter.fail("semantic", element, `'${element.name}' must be ${typeName(type)}`);
  }

  /** A builtin that only SPIR-V has. */
  #variable(at: Span, name: string, type: Type, direction: Direction, builtIn: BuiltIn): Expression {
    return refer(at, builtinVariable(this.checker, at, name, type, direction, builtIn));
  }

  #readInputs(): void {
    const { checker } = this;
    this.#inputs.assignLocations();
    const set = ({ reference }: Element, value: Expression): void =>
      evaluate(checker, assignment(reference, reference, castTo(checker, value, reference.type.element!)));
    for (const element of this.#inputs.elements) {
      const { meaning, name, reference } = element;
      if (meaning.kind === "builtin") {
        const { type, extension } = BUILTIN_VALUES[meaning.builtin];
        if (extension !== undefined) checker.extensions.add(extension);
        set(element, this.#entry.input(builtinPort(element, name, meaning), this.#builtinType(element, type!)));
      } else if (meaning.kind === "spirv") {
        const type = this.#builtinType(element, meaning.type);
        set(element, valueOf(this.#variable(element, name, type, "input", meaning.builtIn)));
      } else if (meaning.kind === "location") {
        set(element, this.#entry.input({ ...element, precision: undefined }, crossingType(reference.type.element!)));
      }
    }
    this.#forDistances(this.#inputs, (builtIn, elements, type) => {
      const all = componentsOf(valueOf(this.#variable(elements[0], "distances", type, "input", builtIn)));
      for (const element of elements) {
        const own = all.splice(0, leafCount(checker, element.reference.type.element!));
        set(element, ir.construct(element, ir.arrayOf(ir.F32, own.length), own));
      }
    });
    for (const [builtin, variable] of checker.builtinInputs) {
      checker.extensions.add("subgroups");
      // The IR has these in no vertex shader.
      const builtIn = builtin === "subgroup_size" ? BuiltIn.SubgroupSize : BuiltIn.SubgroupLane;
      const value = this.stage === "vertex"
        ? valueOf(this.#variable(variable, builtin, ir.U32, "input", builtIn))
        : this.#entry.input(builtinPort(NOWHERE, builtin, { builtin }), ir.U32);
      checker.emit(assign(refer(variable, variable), value));
    }
  }

  #writeOutputs(): void {
    const { checker, stage } = this;
    this.#outputs.assignLocations();
    const get = ({ reference }: Element, type: Type): Expression => {
      const value = lower(checker, castTo(checker, valueOf(reference), type));
      return type.kind === "array" && type !== reference.type.element ? checker.block.let("output", value) : value;
    };
    const { elements } = this.#outputs;
    for (const element of elements) {
      const { meaning, name, reference } = element;
      if (meaning.kind === "builtin") {
        const { builtin, depthMode } = meaning;
        if (builtin === "point_size") checker.limitTo(element, "the size of a point", ["spirv", "msl", "glsl"]);
        if (depthMode !== undefined) checker.languageFeatures.add("fragment_depth");
        const type = this.#builtinType(element, BUILTIN_VALUES[builtin].type!);
        this.#entry.output(builtinPort(element, name, meaning), get(element, type));
      } else if (meaning.kind === "spirv") {
        const type = this.#builtinType(element, meaning.type);
        checker.emit(assign(this.#variable(element, name, type, "output", meaning.builtIn), get(element, type)));
      } else if (meaning.kind !== "distance") {
        this.#entry.output({ ...element, precision: undefined }, get(element, crossingType(reference.type.element!)));
      }
    }
    this.#forDistances(this.#outputs, (builtIn, elements, type) => {
      const [at] = elements;
      const value = ir.construct(at, type, elements.flatMap(({ reference }) => componentsOf(valueOf(reference))));
      if (builtIn === BuiltIn.ClipDistance) {
        checker.extensions.add("clip_distances");
        this.#entry.output(builtinPort(at, "clip_distances", { builtin: "clip_distances" }), value);
      } else checker.emit(assign(this.#variable(at, "distances", type, "output", builtIn), value));
    });
    const hasPosition = elements.some(({ meaning }) => meaning.kind === "builtin" && meaning.builtin === "position");
    if (stage === "vertex" && !hasPosition) {
      checker.limitTo(this.func.definition!.item, "a vertex shader without 'SV_Position'", ["spirv"]);
    }
  }

  /** Clip and cull distances each make one array of floats, in the order of their indices. */
  #forDistances(
    { elements }: Signature,
    visit: (builtIn: BuiltIn, elements: readonly Element[], type: Type) => void,
  ): void {
    for (const builtIn of [BuiltIn.ClipDistance, BuiltIn.CullDistance]) {
      const own = elements.filter(({ meaning }) => meaning.kind === "distance" && meaning.builtIn === builtIn).sort((
        a,
        b,
      ) => a.index - b.index);
      const wrong = own.find(({ reference }) => reference.type.element!.scalar !== ir.F32);
      if (wrong !== undefined) this.checker.reporter.fail("semantic", wrong, "a distance must be made of floats");
      const count = own.reduce((sum, { reference }) => sum + leafCount(this.checker, reference.type.element!), 0);
      if (count > 0) visit(builtIn, own, ir.arrayOf(ir.F32, count));
    }
  }
}
