/**
 * The compiler as a library, and its command line as a function.
 *
 * @module
 */
export * from "./src/mod.ts";
export { main } from "./src/cli/main.ts";
