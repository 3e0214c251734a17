/**
 * The typed IR that every front end builds and every back end reads.
 *
 * It is expression trees inside structured statements, with the names of the source, so that output reads like its
 * input. A module that a front end hands over without errors keeps this contract, and nothing checks it again:
 *
 * - **It means what WGSL means.** Operands evaluate from left to right. Types have WGSL's layout, byte for byte.
 *   Where `module.guarded` is set, the edge cases that WGSL defines must come out as it defines them.
 * - **Nothing is implicit.** Reading memory is a `load`, changing a type is a `convert`, and going through a pointer
 *   is a `dereference`. The operands of an operator and the arguments of a call have exactly the types that it takes.
 * - **Constants are folded.** An expression whose operands are all constants is a `constant`. No abstract type is left,
 *   except in a `const` declaration, and each use of one of those carries the value in its own type.
 * - **Only calls have side effects** within an expression. Assignment is a statement.
 * - **There is no recursion**, and trees are no deeper than `LIMITS` allows, so a pass may recurse within a function.
 *   Chains of calls and of declarations can be as long as the source, so a pass loops over those.
 * - **It is not changed once built.** One module serves several targets, so a lowering returns a new one.
 *
 * @module
 */
export * from "./expressions.ts";
export * from "./features.ts";
export * from "./module.ts";
export * from "./spirv.ts";
export * from "./statements.ts";
export * from "./textures.ts";
export * from "./types.ts";
export * from "./values.ts";
export * from "./walk.ts";
