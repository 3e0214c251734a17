import * as ir from "../../../ir/mod.ts";
import type { Declaration, Expression, Io, Precision, Stage, Type } from "../../../ir/mod.ts";
import { InterfaceBuilder } from "../../../semantics/interface.ts";
import { StructBuilder } from "../../../semantics/layout.ts";
import type { Reporter } from "../../../text/diagnostics.ts";
import type { Span } from "../../../text/source.ts";
import { partsOf } from "./access.ts";
import type { Builder } from "./builder.ts";
import { summarize } from "./summary.ts";

/** An input or an output of a stage. A matrix, an array or a struct takes the locations from `io.location` on. */
export interface Port extends Span {
  readonly name: string;
  readonly io: Io;
  readonly precision: Precision;
}

/** How many locations a type takes once it is flattened. */
export function locationCount(type: Type): number {
  if (type.kind === "struct") return type.members.reduce((sum, member) => sum + locationCount(member.type), 0);
  return type.kind === "array" || type.kind === "matrix"
    ? type.count * locationCount(type.element)
    : type.size > 16
    ? 2
    : 1;
}

/** Writes the function that the pipeline calls: it takes the inputs, runs the source's code and returns the outputs. */
export class EntryPointBuilder {
  readonly #parameters: Declaration[] = [];
  readonly #inputs: InterfaceBuilder;
  readonly #outputs = new StructBuilder();
  readonly #results: Expression[] = [];

  constructor(readonly builder: Builder, readonly reporter: Reporter, readonly stage: Stage) {
    this.#inputs = new InterfaceBuilder(reporter, stage, "input");
  }

  /** Adds parameters, and gives the value that they make up. */
  input(port: Port, type: Type): Expression {
    if (!isWhole(port, type)) {
      return ir.construct(port, type, split(port, type).map((part, i) => this.input(part, ir.partType(type, i))));
    }
    const parameter = ir.declare(this.builder, port, "parameter", port.name, type);
    this.#parameters.push(parameter);
    this.#inputs.add(port, port.name, type, port.io, parameter);
    const value = ir.name(port, parameter);
    value.precision = parameter.precision = port.precision;
    return value;
  }

  /** The value is read when the function returns, once for each of its parts. */
  output(port: Port, value: Expression): void {
    const { type } = value;
    if (!isWhole(port, type)) {
      const ports = split(port, type);
      return partsOf(value).forEach((part, i) => this.output(ports[i], part));
    }
    this.#outputs.add(port, port.name, type, type.size, type.align, port.io, port.precision);
    this.#results.push(value);
  }

  /** The `body` is all but the last `return`. The `globals` are left for `finishModule` to fill in. */
  finish(at: Span, name: string, body: ir.Block, workgroupSize?: readonly Expression[]): ir.EntryPoint {
    const { builder, stage } = this;
    const outputs = new InterfaceBuilder(this.reporter, stage, "output");
    const result = this.#results.length === 0 ? ir.VOID : this.#outputs.finish(`${name}_outputs`);
    const func = ir.declareFunction(builder, at, name, this.#parameters, result);
    func.body = body;
    if (result.kind === "struct") {
      builder.structs.push(result);
      outputs.add(at, name, result, undefined, undefined);
      func.body = [...body, { kind: "return", value: ir.construct(at, result, this.#results) }];
    }
    summarize(builder, func);
    const variables = { inputs: this.#inputs.variables, outputs: outputs.variables };
    return { function: func, stage, workgroupSize, subgroupSize: undefined, ...variables, globals: [] };
  }
}

function isWhole({ io }: Port, { kind }: Type): boolean {
  return io.builtin !== undefined || kind === "scalar" || kind === "vector";
}

function split(port: Port, type: Type): Port[] {
  let location = port.io.location!;
  return Array.from({ length: ir.partCount(type) }, (_, i) => {
    const member = type.members?.[i];
    const io = { ...port.io, location };
    location += locationCount(ir.partType(type, i));
    return { ...port, name: `${port.name}_${member?.name ?? i}`, io, precision: (member ?? port).precision };
  });
}
