/**
 * What the C-like languages share. A front end puts these together and adds its types, declarations and builtins.
 *
 * 1. **`preprocess/`** turns text into `Tokens`: `new Preprocessor(source, dialect, options, reporter).run()`.
 * 2. **`syntax/`** parses expressions and statements. A language extends `Parser` with its declarations.
 * 3. **`check/`** checks statements and functions. A language extends `Checker` with its expressions and declarations,
 *    gives each function its body with `defineFunction`, and ends with `finishModule`.
 * 4. **`lower/`** is what those expressions are built from. A checked expression is an IR tree in which whatever the IR
 *    lacks is a `Deferred` node, so checking has no effects and need not think of order. `lower` then moves just those
 *    nodes into statements, when the statement around them is added.
 *
 * | to build                                           | use                                        |
 * | -------------------------------------------------- | ------------------------------------------ |
 * | names, members, swizzles, indices                  | `access.ts`                                |
 * | an operator or a builtin that the IR has           | `semantics/build.ts`, then `fold`          |
 * | assignments, `++`, `?:`, comma                     | `operators.ts`                             |
 * | `==` on aggregates                                 | `equality.ts`                              |
 * | calls with `out` and `inout`                       | `calls.ts`                                 |
 * | a builtin that the IR lacks                        | `formulas.ts`, `math.ts`                   |
 * | buffers with other layouts, atomics on plain types | `shapes.ts`, then `viewOf` in `places.ts`  |
 * | stage inputs and outputs                           | `entry-point.ts`                           |
 *
 * @module
 */
export { Checker } from "./check/checker.ts";
export { checkUntilSettled, finishModule } from "./check/module.ts";
export type { Dialect } from "./preprocess/dialect.ts";
export { Preprocessor } from "./preprocess/preprocessor.ts";
export { Parser } from "./syntax/parser.ts";
