import {
  Effect,
  type Expression,
  type Extension,
  type Instruction,
  type LanguageFeature,
  type Stage,
  STAGES,
  type Value,
} from "../../ir/mod.ts";
import type { Arithmetic } from "../constants/arithmetic.ts";
import { literalRank } from "../conversions.ts";
import { OverloadSet } from "../overloads.ts";
import type { Signatures } from "./signatures.ts";
import type { BuiltinName } from "./table.ts";

// deno-fmt-ignore
export type Family =
  | "logical" | "math" | "bits" | "packed-dot" | "packing" | "array" | "buffer"
  | "derivative" | "texture" | "image-query" | "atomic" | "barrier" | "subgroup" | "quad" | "inline";

/** Where a result's precision comes from in GLSL ES: the highest of all operands, of the first few, or nowhere. */
export type PrecisionRule = "operands" | "first" | "first-two" | "texture" | "lowp" | "mediump" | "highp" | "none";

/** What a builtin asks of uniformity analysis and tells it. */
export interface Uniformity {
  /** Calls must be in uniform control flow, under this rule. That of barriers cannot be filtered. */
  readonly control?: "derivative_uniformity" | "subgroup_uniformity" | "barrier";
  /** The argument that must be uniform too. */
  readonly argument?: number;
  /** The result may differ between invocations whatever the arguments, or between subgroups only. */
  readonly result?: "varies" | "varies-by-subgroup";
}

/** Works out a call from the values of its arguments. `math` is that of the first argument's scalar type. */
export type Folder = (args: readonly Value[], math: Arithmetic<number>) => Value;

/** One row of the table. Checking, folding, uniformity, dead-code removal and the reference all read it. */
export interface Builtin {
  /** As WGSL spells it. */
  readonly name: BuiltinName;
  readonly family: Family;
  readonly signatures: Signatures;
  readonly overloads: OverloadSet;
  readonly stages: readonly Stage[];
  /** `Effect` bits. `Effect.Runtime` is set exactly when there is no `fold`. */
  readonly effects: number;
  readonly mustUse: boolean;
  readonly extension: Extension | undefined;
  readonly languageFeature: LanguageFeature | undefined;
  /** What to use instead, if it is on its way out. */
  readonly deprecation: string | undefined;
  readonly precision: PrecisionRule;
  readonly uniformity: Uniformity | undefined;
  readonly fold: Folder | undefined;
  /** Throws a `FoldFailure` if the arguments that are constant make the call wrong, whatever the others are. */
  readonly check: ((args: readonly Expression[], builtin: Builtin) => void) | undefined;
  /** Of the family `inline`, whose rows are made as they are needed. */
  readonly instruction: Instruction | undefined;
}

export type Row = Pick<Builtin, "family" | "signatures"> & Partial<Omit<Builtin, "name" | "overloads">>;

/** Fills in the columns that a row leaves out. */
export function builtinFrom(name: BuiltinName, row: Row): Builtin {
  return {
    name,
    family: row.family,
    signatures: row.signatures,
    overloads: new OverloadSet(row.signatures.overloads, literalRank),
    stages: row.stages ?? STAGES,
    effects: (row.effects ?? Effect.None) | (row.fold === undefined ? Effect.Runtime : Effect.None),
    mustUse: row.mustUse ?? true,
    extension: row.extension,
    languageFeature: row.languageFeature,
    deprecation: row.deprecation,
    precision: row.precision ?? "operands",
    uniformity: row.uniformity,
    fold: row.fold,
    check: row.check,
    instruction: row.instruction,
  };
}
