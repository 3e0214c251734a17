import type { Options } from "../../../options.ts";
import type { Reporter } from "../../../text/diagnostics.ts";
import { suggest } from "../../../text/wording.ts";
import { parseExpression } from "../syntax/expressions.ts";
import { Parser } from "../syntax/parser.ts";
import { Token } from "../syntax/tokens.ts";
import type { Expression, Name } from "../syntax/tree.ts";
import { type Draft, isWord, visibilityAt } from "./draft.ts";
import { Nesting } from "./nesting.ts";

// `@if`, `@elif` and `@else`. They are applied to tokens, so the parser never meets what they remove.

/** The flags that a file uses, and their values. */
export type Flags = Map<string, boolean>;

/** Undefined unless the flag is given, as a boolean or as a command line would spell one. */
export function flagValue(defines: Options["defines"], name: string): boolean | undefined {
  const value = defines !== undefined && Object.hasOwn(defines, name) ? String(defines[name]) : undefined;
  return value === "true" || value === "1" ? true : value === "false" || value === "0" ? false : undefined;
}

/** Cuts out each of these attributes, and each node whose condition does not hold. */
export function applyConditions(draft: Draft, defines: Options["defines"], reporter: Reporter): Flags {
  const { kinds } = draft.tokens;
  let conditions: Conditions | undefined;
  for (let index = 0; kinds[index] !== Token.End; index++) {
    if (kinds[index] !== Token.At || branchAt(draft, index) === undefined) continue;
    index = (conditions ??= new Conditions(draft, defines, reporter)).apply(index) - 1;
  }
  draft.settle();
  return conditions?.flags ?? new Map();
}

function branchAt({ tokens }: Draft, at: number): "if" | "elif" | "else" | undefined {
  const next = tokens.kinds[at + 1];
  return next === Token.If ? "if" : next === Token.Else ? "else" : isWord(tokens, at + 1, "elif") ? "elif" : undefined;
}

class Conditions {
  readonly flags: Flags = new Map();
  readonly #parser: Parser;
  readonly #nesting: Nesting;
  /** For each token that follows an `@if` or `@elif` node, whether a branch of that chain has been taken. */
  readonly #chains = new Map<number, boolean>();

  constructor(readonly draft: Draft, readonly defines: Options["defines"], readonly reporter: Reporter) {
    this.#parser = new Parser(draft.tokens, reporter);
    this.#nesting = new Nesting(this.#parser);
  }

  /** Applies the attribute whose `@` is token `at`, and gives the index past the attributes of its node. */
  apply(at: number): number {
    const { draft, reporter } = this;
    const { tokens } = draft;
    const branch = branchAt(draft, at)!;
    const span = { start: tokens.starts[at], end: tokens.ends[at + 1] };
    this.#parser.seek(at + 2);
    const holds = branch === "else" || this.#readCondition();
    const pastCondition = this.#parser.index;

    let head = pastCondition;
    for (; tokens.kinds[head] === Token.At; head = this.#nesting.pastAttribute(head)) {
      if (branchAt(draft, head) === undefined) continue;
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

    const isTaken = branch === "if" ? false : this.#chains.get(first);
    if (isTaken === undefined) reporter.error("misplaced-attribute", span, `'@${branch}' must follow '@if' or '@elif'`);
    if (branch !== "else") this.#chains.set(past, isTaken || holds);
    if (holds && !isTaken) draft.cut(at, pastCondition);
    else draft.cut(first, past);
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
    const name = this.draft.tokens.names[node.symbol];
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
