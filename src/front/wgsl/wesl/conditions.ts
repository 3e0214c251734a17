import type { Options } from "../../../options.ts";
import type { Reporter } from "../../../text/diagnostics.ts";
import { suggest } from "../../../text/wording.ts";
import { parseExpression } from "../syntax/expressions.ts";
import { Parser } from "../syntax/parser.ts";
import { Token, type Tokens } from "../syntax/tokens.ts";
import type { Expression, Name } from "../syntax/tree.ts";
import { isWord, visibilityAt } from "./draft.ts";
import { Nesting } from "./nesting.ts";

// `@if`, `@elif` and `@else`. They are read from tokens, so that the parser need not know of them.

/** The flags that a file uses, and their values. */
export type Flags = Map<string, boolean>;

/** Undefined unless the flag is given, as a boolean or as a command line would spell one. */
export function flagValue(defines: Options["defines"], name: string): boolean | undefined {
  const value = defines !== undefined && Object.hasOwn(defines, name) ? String(defines[name]) : undefined;
  return value === "true" || value === "1" ? true : value === "false" || value === "0" ? false : undefined;
}

/** A node with one of these attributes. Each range is the index of a first token and that past a last one. */
export interface Branch {
  readonly attribute: readonly [number, number];
  /** With all of its attributes. */
  readonly node: readonly [number, number];
  readonly isTaken: boolean;
  /** Whether the grammar allows no second of its kind beside it: a `continuing` block or a `break if`. */
  readonly isSolitary: boolean;
}

export function readConditions(
  tokens: Tokens,
  defines: Options["defines"],
  reporter: Reporter,
): { flags: Flags; branches: Branch[] } {
  let reader: ConditionReader | undefined;
  for (let index = 0; tokens.kinds[index] !== Token.End; index++) {
    if (tokens.kinds[index] !== Token.At || branchAt(tokens, index) === undefined) continue;
    index = (reader ??= new ConditionReader(tokens, defines, reporter)).read(index) - 1;
  }
  return reader ?? { flags: new Map(), branches: [] };
}

function branchAt(tokens: Tokens, at: number): "if" | "elif" | "else" | undefined {
  const next = tokens.kinds[at + 1];
  return next === Token.If ? "if" : next === Token.Else ? "else" : isWord(tokens, at + 1, "elif") ? "elif" : undefined;
}

class ConditionReader {
  readonly flags: Flags = new Map();
  readonly branches: Branch[] = [];
  readonly #parser: Parser;
  readonly #nesting: Nesting;
  /** For each token that follows an `@if` or `@elif` node, whether a branch of that chain has been taken. */
  readonly #chains = new Map<number, boolean>();

  constructor(readonly tokens: Tokens, readonly defines: Options["defines"], readonly reporter: Reporter) {
    this.#parser = new Parser(tokens, reporter);
    this.#nesting = new Nesting(this.#parser);
  }

  /** Reads the attribute whose `@` is token `at`, and gives the index past the attributes of its node. */
  read(at: number): number {
    const { tokens, reporter } = this;
    const branch = branchAt(tokens, at)!;
    const span = { start: tokens.starts[at], end: tokens.ends[at + 1] };
    this.#parser.seek(at + 2);
    const holds = branch === "else" || this.#readCondition();
    const pastCondition = this.#parser.index;

    let head = pastCondition;
    for (; tokens.kinds[head] === Token.At; head = this.#nesting.pastAttribute(head)) {
      if (branchAt(tokens, head) === undefined) continue;
      reporter.fail("duplicate-attribute", span, "only one of '@if', '@elif' and '@else' can stand in one place", {
        help: "join conditions with '&&'",
      });
    }
    const first = this.#nesting.firstAttribute(at);
    const past = this.#nesting.pastNode(first, visibilityAt(tokens, head) === undefined ? head : head + 1);
    if (past === undefined) {
      return reporter.fail("misplaced-attribute", span, `'@${branch}' cannot be used here`, {
        help: "it goes before an import, a directive, a declaration, a member, a parameter, a statement or a case",
      });
    }

    const isDecided = branch === "if" ? false : this.#chains.get(first);
    if (isDecided === undefined) {
      reporter.error("misplaced-attribute", span, `'@${branch}' must follow '@if' or '@elif'`);
    }
    if (branch !== "else") this.#chains.set(past, isDecided || holds);
    this.branches.push({
      attribute: [at, pastCondition],
      node: [first, past],
      isTaken: holds && !isDecided,
      isSolitary: tokens.kinds[head] === Token.Continuing ||
        tokens.kinds[head] === Token.Break && tokens.kinds[head + 1] === Token.If,
    });
    return head;
  }

  #readCondition(): boolean {
    const parser = this.#parser;
    parser.expect(Token.LeftParen, "'('");
    const condition = parseExpression(parser);
    parser.accept(Token.Comma);
    parser.expect(Token.RightParen, "')'");
    return this.#evaluate(condition);
  }

  /** Nothing is short-circuited, so that a missing flag is noticed whatever the others are. */
  #evaluate(node: Expression): boolean {
    if (node.kind === "literal" && node.type.family === "bool") return node.value === 1;
    if (node.kind === "name" && node.templateArgs === undefined) return this.#flag(node);
    if (node.kind === "unary" && node.operator.spelling === "!") return !this.#evaluate(node.operand);
    if (node.kind !== "binary" || node.operator.spelling !== "&&" && node.operator.spelling !== "||") {
      const message = "a condition is made of flags, 'true', 'false', '!', '&&' and '||'";
      return this.reporter.fail("invalid-attribute", node, message);
    }
    // A chain of one operator can be as long as the source.
    const values: boolean[] = [];
    let rest: Expression = node;
    for (; rest.kind === "binary" && rest.operator === node.operator; rest = rest.left) {
      values.push(this.#evaluate(rest.right));
    }
    values.push(this.#evaluate(rest));
    return node.operator.spelling === "&&" ? !values.includes(false) : values.includes(true);
  }

  #flag(node: Name): boolean {
    const name = this.tokens.names[node.symbol];
    const value = flagValue(this.defines, name);
    if (value === undefined && !this.flags.has(name)) {
      const given = Object.keys(this.defines ?? {});
      const message = `the flag '${name}' ${given.includes(name) ? "must be true or false" : "is not given"}`;
      const near = given.includes(name) ? undefined : suggest(name, given).help;
      const help = near?.endsWith("?") ? near : `set it in 'defines', or with '-D ${name}' or '-D ${name}=false'`;
      this.reporter.error("unknown-flag", node, message, { help });
    }
    this.flags.set(name, value ?? false);
    return value ?? false;
  }
}
