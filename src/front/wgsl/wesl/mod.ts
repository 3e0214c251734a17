/**
 * WESL is WGSL with imports and conditions. The linker turns it into WGSL text, which is then checked as any other.
 *
 * Each file is read into an outline: its imports, its declarations, and the names in those. Linking follows the names
 * from the root file, picks a name for each declaration that it reaches, and copies them out.
 *
 * @module
 */
import type { Options } from "../../../options.ts";
import type { Reporter } from "../../../text/diagnostics.ts";
import { stopOnErrors } from "../../../text/diagnostics.ts";
import { Token, type Tokens } from "../syntax/tokens.ts";
import { isWord, visibilityAt } from "./draft.ts";
import { type LinkedText, writeLinked } from "./linked-text.ts";
import { Loader } from "./loader.ts";
import { chooseNames } from "./names.ts";
import { resolveAll } from "./resolve.ts";

/** A stray `private` is more likely a slip than WESL, so visibility alone counts only in a `.wesl` file. */
export function usesWesl(tokens: Tokens, path = ""): boolean {
  return tokens.hasWesl || isWord(tokens, 0, "import") || path.endsWith(".wesl") && hasVisibility(tokens);
}

function hasVisibility(tokens: Tokens): boolean {
  for (let index = 0; tokens.kinds[index] !== Token.End; index++) {
    if (visibilityAt(tokens, index) !== undefined) return true;
  }
  return false;
}

/** Links the root file, of which these are the tokens. It abandons the compilation if there is an error. */
export function link(tokens: Tokens, options: Options, reporter: Reporter): LinkedText {
  const loader = new Loader(tokens, options, reporter);
  stopOnErrors(reporter);
  const graph = resolveAll(loader);
  stopOnErrors(reporter);
  return writeLinked(loader.root, graph, chooseNames(loader, graph));
}
