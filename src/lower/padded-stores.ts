import * as ir from "../ir/mod.ts";
import { Effect, type Expression, type Module, type Statement, type Type, U32 } from "../ir/mod.ts";
import { assign, countUp, evaluate, helperFunction, number, part, typeTag } from "../semantics/build.ts";
import { paddingAfter } from "../semantics/layout.ts";
import { Rewriter } from "./rewrite.ts";

/**
 * Splits each store of a struct, an array or a matrix with padding into a storage buffer, so that the padding keeps its
 * bytes. The parts are stored by functions that take a pointer. Gives back the same module if there is nothing to do.
 */
export function splitPaddedStores(module: Module): Module {
  const mayStore = module.globals.some(({ type }) => isWritableBuffer(type) && hasPadding(type.element!));
  return module.guarded && mayStore ? new StoreSplitter(module).run() : module;
}

function isWritableBuffer({ space, access }: Type): boolean {
  return space === "storage" && access !== "read";
}

const paddedStructs = new WeakMap<Type, boolean>();

function hasPadding(type: Type): boolean {
  if (type.kind === "array" || type.kind === "matrix") {
    return type.stride > type.element.size || hasPadding(type.element);
  }
  if (type.kind !== "struct") return false;
  let found = paddedStructs.get(type);
  if (found === undefined) {
    found = type.members.some((member) => paddingAfter(type, member) > 0 || hasPadding(member.type));
    paddedStructs.set(type, found);
  }
  return found;
}

function storesPadding(statement: Statement): statement is ir.Assign {
  if (statement.kind !== "assign") return false;
  return isWritableBuffer(statement.target.type) && hasPadding(statement.target.type.element!);
}

class StoreSplitter extends Rewriter {
  readonly #functions: ir.FunctionDeclaration[] = [];
  readonly #storers = new Map<Type, ir.FunctionDeclaration>();

  run(): Module {
    for (const func of this.module.functions) {
      let changes = this.isStale(func);
      ir.forEachStatement(func.body, (statement) => changes ||= storesPadding(statement));
      this.#functions.push(changes ? this.rewriteFunction(func) : func);
    }
    return this.#storers.size === 0 ? this.module : this.finish(this.#functions);
  }

  override statement(node: Statement, out: Statement[]): void {
    if (!storesPadding(node)) return super.statement(node, out);
    let pointer: Expression = ir.address(node.target, this.expression(node.target));
    let value = this.expression(node.value);
    const type = node.target.type.element!;
    if (node.operator !== undefined) {
      const declaration = ir.declare(this, pointer, "let", "target", pointer.type, pointer);
      out.push({ kind: "declare", declaration });
      pointer = ir.name(pointer, declaration);
      value = ir.binary(pointer, type, node.operator, ir.load(ir.dereference(pointer, pointer)), value);
    }
    out.push(evaluate(ir.call(pointer, this.use(this.#storer(type)), [pointer, value])));
  }

  #storer(type: Type): ir.FunctionDeclaration {
    const known = this.#storers.get(type);
    if (known !== undefined) return known;
    const callees = new Set<ir.FunctionDeclaration>();
    const store = (target: Expression, value: Expression): Statement => {
      if (!hasPadding(value.type)) return assign(target, value);
      const callee = this.#storer(value.type);
      callees.add(callee);
      return evaluate(ir.call(target, callee, [ir.address(target, target), value]));
    };
    const parameters = { target: ir.pointerTo(type, "storage", "read_write"), value: type };
    const func = helperFunction(this, `store_${typeTag(type)}`, parameters, (block, pointer, value) => {
      const target = ir.dereference(pointer, pointer);
      if (type.kind !== "array") {
        for (let i = 0; i < ir.partCount(type); i++) block.add(store(part(target, i), part(value, i)));
        return;
      }
      const storeElement = (i: Expression): Statement[] => [store(ir.index(i, target, i), ir.index(i, value, i))];
      block.add(countUp(this, number(U32, 0), number(U32, type.count), number(U32, 1), storeElement));
    });
    func.uses = [...callees];
    func.effects = Effect.Writes;
    this.#storers.set(type, func);
    this.#functions.push(func);
    return func;
  }
}
