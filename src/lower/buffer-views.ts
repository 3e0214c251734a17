import * as ir from "../ir/mod.ts";
import { type Declaration, Effect, type Expression, type Module, type Statement, type Type, U32 } from "../ir/mod.ts";
import { apply, BlockBuilder, convert, number, op } from "../semantics/build.ts";
import type { Reporter } from "../text/diagnostics.ts";
import { plus, WordBuffer, wordsType } from "./buffer-views-words.ts";
import { lowerPointerParameters } from "./pointer-parameters.ts";
import { Rewriter, withPrecisionOf } from "./rewrite.ts";

// A variable of type `buffer` becomes an array of words, and each access through a view becomes a call that loads or
// stores words at an offset. The same serves a typed variable whose layout a target cannot declare.
//
// An offset may come out wrong or wrap, which WGSL allows as long as the access stays within the variable. It does,
// because the back end guards the index into the array as it guards any other.

/**
 * Lowers every `buffer`, and the uniform, storage, workgroup or immediate variables that `isAlsoLowered` picks. Those
 * must hold no atomic. Gives back the same module if there is nothing to do.
 */
export function lowerBufferViews(
  module: Module,
  reporter: Reporter,
  isAlsoLowered?: (variable: Declaration) => boolean,
): Module {
  const variables = module.globals.filter((global) =>
    global.kind === "var" && (global.type.element!.kind === "buffer" || isAlsoLowered?.(global))
  );
  if (variables.length === 0) return module;
  const spaces = new Set(variables.map(({ type }) => type.space));
  const removes = (type: Type): boolean => spaces.has(type.space);
  return new ViewRewriter(lowerPointerParameters(module, reporter, { removes, inlinesLets: true })).run(variables);
}

class ViewRewriter extends Rewriter {
  readonly #buffers = new Map<Declaration, WordBuffer>();
  readonly #helpers: ir.FunctionDeclaration[] = [];

  run(variables: readonly Declaration[]): Module {
    const hasHalves = this.module.extensions.has("f16");
    for (const variable of variables) {
      const words = this.redeclare(variable, wordsType(variable.type as ir.ReferenceType, hasHalves));
      this.#buffers.set(variable, new WordBuffer(this, words, this.#helpers));
    }
    const functions = this.module.functions.map((func) => this.isStale(func) ? this.rewriteFunction(func) : func);
    return this.finish([...this.#helpers, ...functions]);
  }

  /** The lowered variable that a reference or a pointer leads into, if any. */
  #bufferOf(view: Expression | undefined): WordBuffer | undefined {
    return view?.type.space === undefined ? undefined : this.#buffers.get(ir.rootOf(view));
  }

  override statement(node: Statement, out: Statement[]): void {
    if (node.kind === "assign" && this.#bufferOf(node.target)) return this.#assign(node, out);
    if (node.kind !== "evaluate" || !this.#bufferOf(node.expression)) return super.statement(node, out);
    const offset = this.#offsetOf(node.expression);
    if (offset.effects & Effect.Writes) out.push({ kind: "evaluate", expression: offset });
  }

  override expression(node: Expression): Expression {
    const view = node.kind === "load" ? node.operand : node.kind === "builtin" ? node.args[0] : undefined;
    const buffer = this.#bufferOf(view);
    if (view === undefined || buffer === undefined) return super.expression(node);
    const name = node.kind === "builtin" ? node.callee.name : "load";
    if (name === "bufferLength") return this.#bytesOf(view);
    if (name === "arrayLength") return op(this.#bytesOf(view), "/", view.type.element!.stride);
    const loader = name === "load" ? buffer.loader(node.type) : buffer.uniformLoader(node.type);
    return withPrecisionOf(node, ir.call(node, this.use(loader), [this.#offsetOf(view)]));
  }

  #assign({ target, operator, value }: ir.Assign, out: Statement[]): void {
    const buffer = this.#bufferOf(target)!;
    const block = new BlockBuilder(this);
    const store = (offset: Expression, stored: Expression): void => {
      const expression = ir.call(target, this.use(buffer.storer(stored.type)), [offset, stored]);
      block.add({ kind: "evaluate", expression });
    };
    const components = target.kind === "swizzle" && target.selector.length > 1 ? target.selector : undefined;
    const whole = components === undefined ? target : (target as ir.Swizzle).operand;
    let offset = this.#offsetOf(whole);
    let result = this.expression(value);
    if (operator !== undefined || components !== undefined) offset = block.let("offset", offset);
    if (operator !== undefined) {
      const old = ir.call(target, this.use(buffer.loader(whole.type.element!)), [offset]);
      const left = components === undefined ? old : ir.swizzle(target, old, components);
      result = ir.binary(target, left.type, operator, left, result);
    }
    if (components === undefined) store(offset, result);
    else {
      const vector = block.let("value", result);
      components.forEach((component, i) =>
        store(plus(offset, component * vector.type.stride), ir.swizzle(target, vector, [i]))
      );
    }
    out.push(...block.statements);
  }

  #unsigned(integer: Expression): Expression {
    if (integer.kind === "constant") return number(U32, integer.value as number >>> 0);
    return convert(U32, this.expression(integer));
  }

  /** In bytes, from the start of the variable. */
  #offsetOf(view: Expression): Expression {
    switch (view.kind) {
      case "name":
        return number(U32, 0);
      case "member":
        return plus(this.#offsetOf(view.operand), view.selector.offset);
      case "swizzle":
        return plus(this.#offsetOf(view.operand), view.selector[0] * view.type.element!.size);
      case "index":
        return plus(this.#offsetOf(view.operand), this.#elementOffset(view));
      case "builtin": {
        const offset = this.#viewOffset(view);
        // The size of a view plays no part in an address, but a call within it must still be made.
        const size = view.args[2];
        return size?.effects & Effect.Writes ? op(offset, "+", op(this.#unsigned(size), "*", 0)) : offset;
      }
      default:
        return this.#offsetOf((view as ir.Operation).operand);
    }
  }

  #elementOffset({ operand, selector }: ir.Index): Expression | number {
    const { count, stride } = operand.type.element!;
    if (selector.kind === "constant" && count > 0) return selector.value as number * stride;
    let index = this.#unsigned(selector);
    if (this.module.guarded && count > 0) index = apply("min", index, count - 1);
    else if (this.module.guarded && isRepeatable(operand)) {
      index = apply("min", index, op(apply("max", op(this.#bytesOf(operand), "/", stride), 1), "-", 1));
    }
    return op(index, "*", stride);
  }

  #viewOffset({ args: [, offset], type }: ir.BuiltinCall): Expression {
    const bytes = this.#unsigned(offset);
    return bytes.kind === "constant" ? bytes : op(bytes, "&", -type.element!.align >>> 0);
  }

  /** The size of a buffer, or of something whose size is not fixed. */
  #bytesOf(view: Expression): Expression {
    const { count, kind } = view.type.element!;
    if (kind === "buffer" && count > 0) return number(U32, count);
    switch (view.kind) {
      case "name": {
        const { overrideCount } = view.type.element!;
        return overrideCount === undefined ? this.#bufferOf(view)!.byteLength() : convert(U32, overrideCount);
      }
      case "member":
        return op(apply("max", this.#bytesOf(view.operand), view.selector.offset), "-", view.selector.offset);
      case "builtin": {
        const total = this.#bytesOf(view.args[0]);
        const rest = op(total, "-", apply("min", this.#viewOffset(view), total));
        return view.args.length > 2 ? apply("min", rest, this.#unsigned(view.args[2])) : rest;
      }
      default:
        return this.#bytesOf((view as ir.Operation).operand);
    }
  }
}

/** Whether the bounds of the view on the way to an array can be worked out a second time, at little cost. */
function isRepeatable(array: Expression): boolean {
  if (array.kind === "name") return true;
  if (array.kind !== "builtin") return isRepeatable((array as ir.Operation).operand);
  return array.args.slice(1).every(({ kind }) => kind === "constant" || kind === "name");
}
