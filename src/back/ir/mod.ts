import * as ir from "../../ir/mod.ts";
import type { Block, Declaration, Expression, Module, Statement } from "../../ir/mod.ts";
import type { BackEnd } from "../back-end.ts";

/** A dump of the IR for people: one node a line, each with its type, and its operands below it. */
export const irBackEnd: BackEnd = {
  extension: ".ir",
  isForPipelines: false,
  isPerEntryPoint: false,
  write: ({ module }) => ({ code: new Dump().module(module) }),
};

/** A longer constant is cut short. */
const MOST_SCALARS = 64;

/** By depth. */
const INDENTS: string[] = [];

class Dump {
  /** Each item at module scope in one piece, which takes far less memory than its lines. */
  readonly #items: string[] = [];
  readonly #pieces: string[] = [];
  #depth = 0;
  readonly #operand = this.#expression.bind(this);

  #line(text: string, below?: () => void): void {
    this.#pieces.push(INDENTS[this.#depth] ??= "  ".repeat(this.#depth), text, "\n");
    this.#depth++;
    below?.();
    if (--this.#depth === 0) this.#items.push(this.#pieces.splice(0).join(""));
  }

  module({ structs, globals, functions, entryPoints }: Module): string {
    for (const { name, size, align, members } of structs) {
      this.#line(`struct ${name} size ${size} align ${align}`, () => {
        for (const member of members) this.#line(`${member.name} at ${member.offset}${typed(member)}`);
      });
    }
    for (const global of globals) this.#declaration(global);
    for (const func of functions) {
      this.#line(`\nfunction ${label(func)}: ${func.result.name}`, () => {
        for (const parameter of func.parameters) this.#declaration(parameter);
        this.#block(func.body);
      });
    }
    for (const entryPoint of entryPoints) this.#entryPoint(entryPoint);
    return this.#items.join("").trimStart();
  }

  #entryPoint({ function: func, stage, workgroupSize, inputs, outputs, globals }: ir.EntryPoint): void {
    const list = (direction: string, variables: readonly ir.StageVariable[]): void => {
      for (const { name, type, io } of variables) {
        this.#line(`${direction} ${name} at ${io.builtin ?? `location ${io.location}`}: ${type.name}`);
      }
    };
    this.#line(`\n${stage} entry point ${label(func)}`, () => {
      if (workgroupSize !== undefined) this.#parts("workgroup size", ...workgroupSize);
      list("input", inputs);
      list("output", outputs);
      if (globals.length > 0) this.#line(`uses ${globals.map(label).join(", ")}`);
    });
  }

  #declaration(declaration: Declaration): void {
    const { kind, binding, initializer } = declaration;
    const place = binding === undefined ? "" : ` at group ${binding.group} binding ${binding.binding}`;
    this.#parts(`${kind} ${label(declaration)}${place}${typed(declaration)}`, initializer);
  }

  #parts(title: string, ...parts: (Expression | undefined)[]): void {
    this.#line(title, () => parts.forEach((part) => part && this.#expression(part)));
  }

  #section(title: string, block: Block): void {
    if (block.length > 0) this.#line(title, () => this.#block(block));
  }

  #block(block: Block): void {
    for (const statement of block) this.#statement(statement);
  }

  #statement(statement: Statement): void {
    switch (statement.kind) {
      case "declare":
        return this.#declaration(statement.declaration);
      case "assign":
        return this.#parts(
          `assign${statement.operator ? ` ${statement.operator}` : ""}`,
          statement.target,
          statement.value,
        );
      case "evaluate":
        return this.#parts("evaluate", statement.expression);
      case "return":
        return this.#parts("return", statement.value);
      case "scope":
        return this.#section("scope", statement.body);
      case "if":
        this.#parts("if", statement.condition);
        this.#section("then", statement.accept);
        return this.#section("else", statement.reject);
      case "switch":
        this.#parts("switch", statement.selector);
        for (const { values, isDefault, body } of statement.cases) {
          this.#line(`case ${[...values, ...isDefault ? ["default"] : []].join(", ")}`, () => this.#block(body));
        }
        return;
      case "loop":
        return this.#line("loop", () => {
          if (statement.initializer !== undefined) this.#section("initializer", [statement.initializer]);
          if (statement.condition !== undefined) this.#parts("while", statement.condition);
          this.#section("body", statement.body);
          this.#section("continuing", statement.continuing);
          if (statement.breakIf !== undefined) this.#parts("break if", statement.breakIf);
        });
      default:
        return this.#line(statement.kind);
    }
  }

  #expression(node: Expression): void {
    this.#line(title(node) + typed(node));
    this.#depth++;
    ir.forEachOperand(node, this.#operand);
    this.#depth--;
  }
}

/** The id tells apart declarations that share a name. */
function label({ name, id }: ir.Global): string {
  return `${name}#${id}`;
}

function typed({ type, precision }: { type: ir.Type; precision: ir.Precision }): string {
  return precision === undefined ? `: ${type.name}` : `: ${precision} ${type.name}`;
}

function title(node: Expression): string {
  switch (node.kind) {
    case "constant":
      return valueText(node.value, { left: MOST_SCALARS });
    case "name":
      return label(node.declaration);
    case "unary":
    case "binary":
      return node.operator;
    case "member":
      return `member ${node.selector.name}`;
    case "swizzle":
      return `swizzle ${node.selector.map((component) => "xyzw"[component]).join("")}`;
    case "call":
      return `call ${label(node.callee)}`;
    case "builtin":
      return `builtin ${node.callee.name}`;
    default:
      return node.kind;
  }
}

function valueText(value: ir.Value, budget: { left: number }): string {
  if (typeof value !== "object" || value.length === 0) {
    budget.left--;
    return typeof value === "object" ? "zeros" : Object.is(value, -0) ? "-0" : String(value);
  }
  const parts: string[] = [];
  for (let i = 0; i < value.length && budget.left > 0; i++) parts.push(valueText(value[i], budget));
  return `(${parts.join(", ")}${parts.length < value.length ? ", …" : ""})`;
}
