import * as ir from "../../../ir/mod.ts";
import type { Declaration, Expression, FunctionDeclaration, Statement, StructType, Type } from "../../../ir/mod.ts";
import { BlockBuilder } from "../../../semantics/build.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import { summarize } from "./summary.ts";

/** A module in the making, and the block that statements are being added to. */
export class Builder implements ir.DeclarationCounter {
  declarationCount = 0;
  readonly structs: StructType[] = [];
  readonly globals: Declaration[] = [];
  /** The functions that the compiler wrote, each after those that it calls. None calls one of the source's. */
  readonly helpers: FunctionDeclaration[] = [];
  /** The calls in each function that bring textures and samplers together. */
  readonly handleCalls = new Map<FunctionDeclaration, readonly (ir.Call | ir.BuiltinCall)[]>();
  readonly extensions = new Set<ir.Extension>();
  readonly languageFeatures = new Set<ir.LanguageFeature>();
  /**
   * The `start` of each variable and member that turned out to need another type than it was given: an integer that is
   * changed atomically, a texture that is compared with, or an image that is read.
   */
  readonly discoveries = new Set<number>();
  block: BlockBuilder = new BlockBuilder(this);
  /** Outside a function, statements go here. The entry point runs them first. */
  readonly prologue: readonly Statement[] = this.block.statements;
  readonly #helpers = new Map<Type, Map<string, FunctionDeclaration>>();

  emit(statement: Statement): void {
    this.block.add(statement);
  }

  /** Runs `write` with a block of its own, and gives that block's statements. */
  gather(write: () => void): Statement[] {
    const outer = this.block;
    const { statements } = this.block = new BlockBuilder(this);
    try {
      write();
    } finally {
      this.block = outer;
    }
    return statements;
  }

  /** Gives a reference to a new variable that starts at zero. */
  temporary(name: string, type: Type, precision: ir.Precision): Expression {
    const declaration = ir.declare(this, NOWHERE, "var", name, ir.referenceTo(type, "function", "read_write"));
    const reference = ir.name(NOWHERE, declaration);
    reference.precision = declaration.precision = precision;
    this.emit({ kind: "declare", declaration });
    return reference;
  }

  addGlobal(at: Span, kind: Declaration["kind"], name: string, type: Type, initializer?: Expression): Declaration {
    const declaration = ir.declare(this, at, kind, name, type, initializer);
    declaration.uses = initializer?.kind === "constant" && initializer.declaration ? [initializer.declaration] : [];
    this.globals.push(declaration);
    return declaration;
  }

  /** The one helper function for a type and a key. */
  helper(type: Type, key: string, make: () => FunctionDeclaration): FunctionDeclaration {
    if (!this.#helpers.has(type)) this.#helpers.set(type, new Map());
    const byKey = this.#helpers.get(type)!;
    let func = byKey.get(key);
    if (func === undefined) {
      byKey.set(key, func = make());
      summarize(this, func);
      this.helpers.push(func);
    }
    return func;
  }
}
