import type { BuiltinCall, Call, FunctionDeclaration } from "../../ir/mod.ts";
import type { Severity } from "../../text/diagnostics.ts";
import type { Cause, Node } from "./graph.ts";

// The inputs of a function's graph: the control flow that it is called in, then two nodes for each parameter.
export const CALL_SITE: Node = 1;
export const parameterValue = (index: number): Node => 2 + 2 * index;
/** What a pointer into the function address space points at. */
export const parameterContents = (index: number): Node => 3 + 2 * index;
export const parameterOf = (input: Node): number => (input >> 1) - 1;

/** Something that must be uniform for the sake of one call. */
export interface Requirement {
  readonly node: Node;
  readonly severity: Severity;
  readonly call: Call | BuiltinCall;
  /** The index of the argument that must be uniform, or -1 for the control flow. */
  readonly argument: number;
  /** For a call to a function, the requirement within it that this one serves. */
  readonly inner: Requirement | undefined;
}

/** What a value that a function hands back depends on, besides the control flow that it is called in. */
export interface Dependence {
  readonly inputs: readonly Node[];
  /** Why it varies whatever the inputs are, if it does. */
  readonly source: Cause | undefined;
}

/** All that a caller needs to know of a function. */
export interface Summary {
  /** Each input that must be uniform, with the reason. */
  readonly requirements: readonly (readonly [Node, Requirement])[];
  readonly result: Dependence;
  /** By parameter, for pointers into the function address space. */
  readonly contents: readonly (Dependence | undefined)[];
}

export type Summaries = ReadonlyMap<FunctionDeclaration, Summary>;
