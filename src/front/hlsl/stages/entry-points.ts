import * as ir from "../../../ir/mod.ts";
import type { EntryPoint, Expression, Stage, Type } from "../../../ir/mod.ts";
import { assign, number } from "../../../semantics/build.ts";
import { BUILTIN_VALUES } from "../../../semantics/interface.ts";
import { recover } from "../../../text/diagnostics.ts";
import { NOWHERE } from "../../../text/source.ts";
import { suggest } from "../../../text/wording.ts";
import { refer, valueOf } from "../../c/lower/access.ts";
import { EntryPointBuilder } from "../../c/lower/entry-point.ts";
import { evaluate, lower } from "../../c/lower/hoist.ts";
import { assignment } from "../../c/lower/operators.ts";
import { leafCount } from "../check/aggregates.ts";
import { expectArguments, findAttribute, integerArgument, stringAttribute } from "../check/attributes.ts";
import { callFunction } from "../check/calls.ts";
import type { HlslChecker } from "../check/checker.ts";
import { castTo, componentsOf } from "../check/conversions.ts";
import { checkPending } from "../check/functions.ts";
import type { Func } from "../check/scopes.ts";
import { nameOf } from "../syntax/tree.ts";
import { dimensionsOf, typeName, typeOf } from "../types.ts";
import { BuiltIn, builtinVariable } from "./builtin-variables.ts";
import { refuseStage } from "./other-stages.ts";
import { type Element, Signature } from "./signature.ts";

const STAGES: Readonly<Record<string, Stage>> = { vertex: "vertex", pixel: "fragment", compute: "compute" };

/** The one that the options name, or else those with `[shader("…")]`, or else `main`. */
export function chooseEntryPoints(checker: HlslChecker): Func[] {
  const { reporter, otherStages, settings: { options: { entry, stage } } } = checker;
  const defined = checker.functions.filter(({ definition, owner }) => definition !== undefined && owner === undefined);
  const marked = defined.filter(({ definition }) =>
    entry === undefined && findAttribute(definition!.item.attributes, "shader")
  );
  const chosen = marked.length > 0 ? marked : defined.filter(({ name }) => name === (entry ?? "main")).slice(0, 1);
  if (chosen.length > 0) return chosen;
  const other = otherStages.get(entry ?? "main") ?? (entry === undefined ? [...otherStages.values()].at(0) : undefined);
  if (other !== undefined) refuseStage(reporter, other.at, other.stage);
  if (entry !== undefined) {
    reporter.fail(
      "unknown-entry",
      NOWHERE,
      `there is no function '${entry}'`,
      suggest(entry, defined.map(({ name }) => name)),
    );
  }
  if (stage === undefined) return [];
  return reporter.fail("unknown-entry", NOWHERE, "there is no function 'main'", {
    help: `name the entry point with an option, or mark it with '[shader("…")]'`,
  });
}

function stageOf(checker: HlslChecker, { definition, result, parameters }: Func): Stage {
  const { item } = definition!;
  const stated = stringAttribute(checker, item.attributes, "shader");
  if (stated !== undefined) {
    if (Object.hasOwn(STAGES, stated)) return STAGES[stated];
    checker.reporter.fail(
      "invalid-attribute",
      item,
      `there is no stage '${stated}'`,
      suggest(stated, Object.keys(STAGES)),
    );
  }
  const { stage } = checker.settings.options;
  if (stage !== undefined || findAttribute(item.attributes, "numthreads")) return stage ?? "compute";
  const outputs = [result, ...parameters.filter(({ passing }) => passing !== "in").map(({ type }) => type)];
  const declarators = [
    item.declarator,
    ...item.parameters.filter((_, i) => parameters[i].passing !== "in").map(({ declarators }) => declarators[0]),
    ...outputs.flatMap((type) => checker.classes.get(type)?.fields.map(({ declarator }) => declarator) ?? []),
  ];
  const semantics = declarators.flatMap(({ annotations }) => annotations.map(({ name }) => name)).join();
  if (/SV_(?:Target|Depth|Position)/i.test(semantics)) return /SV_Position/i.test(semantics) ? "vertex" : "fragment";
  return checker.reporter.fail("stage", item, "the stage of this entry point is not known", {
    help: `give it as an option, or write '[shader("pixel")]' or the like`,
  });
}

function workgroupSizeOf(checker: HlslChecker, { definition }: Func): Expression[] {
  const { item, scope } = definition!;
  const attribute = findAttribute(item.attributes, "numthreads") ??
    checker.reporter.fail("missing-attribute", item, "a compute shader needs '[numthreads(x, y, z)]'");
  const sizes = expectArguments(checker, attribute, 3).map((node) =>
    checker.within(scope, () => integerArgument(checker, node)) ||
    checker.reporter.fail("out-of-range", node, "the size of a workgroup must be at least 1 each way")
  );
  if (sizes[0] * sizes[1] * sizes[2] >= 2 ** 32) {
    checker.reporter.fail("out-of-range", attribute, "32 bits cannot count the threads of this workgroup");
  }
  return sizes.map((size) => number(ir.U32, size));
}

/** Writes the function that takes the inputs, calls the source's function and returns the outputs. */
export function writeEntryPoint(checker: HlslChecker, func: Func): EntryPoint | undefined {
  try {
    return new EntryWriter(checker, func, stageOf(checker, func)).write();
  } catch (thrown) {
    return void recover(thrown);
  }
}

/** Booleans cross between stages as integers. */
function crossingType(type: Type): Type {
  if (type.scalar !== ir.BOOL) return type;
  const dimensions = dimensionsOf(type);
  return dimensions
    ? typeOf(ir.U32, dimensions.rows, dimensions.columns)
    : ir.arrayOf(crossingType(type.element!), type.count);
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

  #readInputs(): void {
    const { checker } = this;
    this.#inputs.assignLocations();
    const set = ({ reference }: Element, value: Expression): void =>
      evaluate(checker, assignment(reference, reference, castTo(checker, value, reference.type.element!)));
    for (const element of this.#inputs.elements) {
      const { meaning, name, io, reference } = element;
      const port = { ...element, precision: undefined };
      if (meaning.kind === "builtin") {
        const { builtin } = meaning;
        const { type, extension } = BUILTIN_VALUES[builtin];
        if (extension !== undefined) checker.extensions.add(extension);
        set(
          element,
          this.#entry.input({ ...port, io: { ...ir.emptyIo(), builtin } }, this.#builtinType(element, type!)),
        );
      } else if (meaning.kind === "spirv") {
        set(
          element,
          valueOf(
            refer(
              element,
              builtinVariable(
                checker,
                element,
                name,
                this.#builtinType(element, meaning.type),
                "input",
                meaning.builtIn,
              ),
            ),
          ),
        );
      } else if (meaning.kind === "location") {
        set(element, this.#entry.input({ ...port, io }, crossingType(reference.type.element!)));
      }
    }
    this.#forDistances(this.#inputs, (builtIn, elements, type) => {
      const all = componentsOf(
        valueOf(refer(elements[0], builtinVariable(checker, elements[0], "distances", type, "input", builtIn))),
      );
      for (const element of elements) {
        const own = all.splice(0, leafCount(checker, element.reference.type.element!));
        set(element, ir.construct(element, ir.arrayOf(ir.F32, own.length), own));
      }
    });
    for (const [builtin, variable] of checker.builtinInputs) {
      checker.extensions.add("subgroups");
      const port = { ...NOWHERE, name: builtin, precision: undefined };
      // The IR has these in no vertex shader.
      const value = this.stage === "vertex"
        ? valueOf(
          refer(
            variable,
            builtinVariable(
              checker,
              variable,
              builtin,
              ir.U32,
              "input",
              builtin === "subgroup_size" ? BuiltIn.SubgroupSize : BuiltIn.SubgroupLane,
            ),
          ),
        )
        : this.#entry.input({ ...port, io: { ...ir.emptyIo(), builtin } }, ir.U32);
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
    for (const element of this.#outputs.elements) {
      const { meaning, name, io, reference } = element;
      const port = { ...element, precision: undefined };
      if (meaning.kind === "builtin") {
        const { builtin, depthMode } = meaning;
        if (builtin === "point_size") checker.limitTo(element, "the size of a point", ["spirv", "msl", "glsl"]);
        if (depthMode !== undefined) checker.languageFeatures.add("fragment_depth");
        this.#entry.output(
          { ...port, io: { ...ir.emptyIo(), builtin, depthMode } },
          get(element, this.#builtinType(element, BUILTIN_VALUES[builtin].type!)),
        );
      } else if (meaning.kind === "spirv") {
        const type = this.#builtinType(element, meaning.type);
        checker.emit(
          assign(
            refer(element, builtinVariable(checker, element, name, type, "output", meaning.builtIn)),
            get(element, type),
          ),
        );
      } else if (meaning.kind !== "distance") {
        this.#entry.output({ ...port, io }, get(element, crossingType(reference.type.element!)));
      }
    }
    this.#forDistances(this.#outputs, (builtIn, elements, type) => {
      const [at] = elements;
      const value = ir.construct(at, type, elements.flatMap(({ reference }) => componentsOf(valueOf(reference))));
      if (builtIn !== BuiltIn.ClipDistance) {
        return checker.emit(
          assign(refer(at, builtinVariable(checker, at, "distances", type, "output", builtIn)), value),
        );
      }
      checker.extensions.add("clip_distances");
      this.#entry.output({
        ...at,
        name: "clip_distances",
        io: { ...ir.emptyIo(), builtin: "clip_distances" },
        precision: undefined,
      }, value);
    });
    if (
      stage === "vertex" &&
      !this.#outputs.elements.some(({ meaning }) => meaning.kind === "builtin" && meaning.builtin === "position")
    ) {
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
