import * as ir from "../../../ir/mod.ts";
import { StructBuilder } from "../../../semantics/layout.ts";
import { abandon, recovering, stopOnErrors } from "../../../text/diagnostics.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { suggest } from "../../../text/wording.ts";
import type { Enum, Item, Struct, Typed, Typedef, TypeName } from "../syntax/tree.ts";
import * as types from "../types.ts";
import { Holds, Type } from "../types.ts";
import type { WhlslChecker } from "./checker.ts";
import { checkConstant } from "./expressions.ts";

/** Code that finds a part of a type nests as the type does, and must stay within the depth of statements. */
const MOST_NESTING = 100;

const PARTS = [Holds.Reference, Holds.Handle, Holds.Atomic, Holds.Bool];

interface Entry {
  readonly item: Typedef | Struct | Enum;
  state: "waiting" | "open" | "done" | "broken";
  /** A struct has one from the start. */
  type: Type | undefined;
}

/** The types that a source names. They can be declared in any order. */
export class TypeTable {
  readonly #entries = new Map<string, Entry>();
  /** Arrays that were named while their elements may have had no size yet. */
  #unmeasured: [Span, Type][] | undefined = [];
  #depth = 0;

  constructor(readonly checker: WhlslChecker) {}

  declareAll(items: readonly Item[]): void {
    const { names, reporter } = this.checker;
    for (const item of items) {
      if (item.form === "function") continue;
      const name = names[item.name.symbol];
      const type = item.form === "struct" ? new Type("struct", name, undefined) : undefined;
      if (!this.refuseName(item.name, name)) this.#entries.set(name, { item, state: "waiting", type });
    }
    for (const entry of this.#entries.values()) recovering(() => this.#define(entry.item.name, entry));
    stopOnErrors(reporter);
    for (const [at, type] of this.#unmeasured!) this.#measure(at, type);
    this.#unmeasured = undefined;
  }

  /** Reports a new name that a type already has. */
  refuseName(at: Span, name: string): boolean {
    const first = this.#entries.get(name)?.item.name;
    if (first === undefined && !types.predeclaredTypes().has(name) && !isGeneric(name)) return false;
    const notes = first && [[first, "it is declared here"] as const];
    this.checker.reporter.error("redeclaration", at, `'${name}' is already the name of a type`, { notes });
    return true;
  }

  lookUp(at: Span, name: string): Type | undefined {
    const entry = this.#entries.get(name);
    return entry === undefined ? types.predeclaredTypes().get(name) : entry.type ?? this.#define(at, entry);
  }

  get names(): string[] {
    return [...this.#entries.keys(), ...types.predeclaredTypes().keys()];
  }

  resolve(node: TypeName): Type {
    const { reporter } = this.checker;
    let type = this.#named(node);
    for (let i = node.suffixes.length - 1; i >= 0; i--) {
      const suffix = node.suffixes[i];
      if (type === types.VOID) reporter.fail("invalid-type", node, "nothing can hold or point at void");
      if (type.suffixes.length >= MOST_NESTING) this.#refuseDepth(node);
      if (suffix.kind !== "array") type = types.referenceTo(suffix.kind, type, suffix.space);
      else if (suffix.count < 1 || suffix.count > LIMITS.arrayElements) {
        reporter.fail("out-of-range", node, `an array has from 1 to ${LIMITS.arrayElements} elements`);
      } else {
        type = types.arrayOf(type, suffix.count);
        if (this.#unmeasured === undefined) this.#measure(node, type);
        else this.#unmeasured.push([node, type]);
      }
    }
    return type;
  }

  /** The type of a variable, a parameter or a field. */
  resolveStored(node: TypeName): Type {
    const type = this.resolve(node);
    return type === types.VOID ? this.checker.reporter.fail("invalid-type", node, "no value is void") : type;
  }

  #named(node: TypeName): Type {
    const { names, reporter } = this.checker;
    const name = names[node.name.symbol];
    if (!isGeneric(name)) {
      const type = this.lookUp(node.name, name) ??
        reporter.fail("unknown-name", node.name, `there is no type '${name}'`, suggest(name, this.names));
      return node.args.length === 0 ? type : reporter.fail("invalid-type", node, `'${name}' takes no arguments`);
    }
    const [first, ...sizes] = node.args;
    const element = typeof first === "object" ? this.resolve(first) : types.VOID;
    const [rows, columns] = sizes as number[];
    const isSized = (count: number): boolean =>
      element.kind === "scalar" && sizes.length === count && sizes.every((size) => [2, 3, 4].includes(size as number));
    const refuse = (what: string): never => reporter.fail("invalid-type", node, `'${name}' takes ${what}`);
    if (name === "vector") return isSized(1) ? types.vectorOf(element, rows) : refuse("a scalar and a size of 2 to 4");
    if (name === "matrix") {
      if (!isSized(2) || !types.isFloat(element)) refuse("half or float, and two sizes of 2 to 4");
      return types.matrixOf(types.vectorOf(element, columns), rows);
    }
    if (name.includes("Depth") && !(isSized(0) && types.isFloat(element))) refuse("half or float");
    if (sizes.length > 0 || !element.scalar?.isNumber || element.kind === "matrix") refuse("a number or a vector");
    return types.textureOf(name, element);
  }

  #define(user: Span, entry: Entry): Type {
    const { item, state } = entry;
    const name = this.checker.names[item.name.symbol];
    if (state === "done") return entry.type!;
    if (state === "broken") abandon();
    if (state === "open") {
      const notes = [[item.name, "it is declared here"] as const];
      this.checker.reporter.fail("cycle", user, `the type '${name}' contains itself`, { notes });
    }
    if (++this.#depth > MOST_NESTING) this.#refuseDepth(user);
    entry.state = "open";
    try {
      if (item.form === "struct") this.#defineStruct(item, entry.type!);
      else entry.type = item.form === "enum" ? this.#enum(item, name) : this.resolve(item.type);
      entry.state = "done";
    } finally {
      this.#depth--;
      if (entry.state === "open") entry.state = "broken";
    }
    return entry.type!;
  }

  #defineStruct(item: Struct, struct: Type): void {
    if (item.fields.length > LIMITS.structMembers) {
      this.checker.reporter.fail("limit", item.name, `a struct can have at most ${LIMITS.structMembers} fields`);
    }
    const fields = item.fields.map((node) => {
      const type = this.resolveStored(node.type);
      let inner = type;
      while (inner.kind === "array") inner = inner.element!;
      if (inner.kind === "struct") this.#define(node.type, this.#entries.get(inner.name)!);
      return { node, type };
    });
    this.fillStruct(item.name, struct, fields);
  }

  fillStruct(at: Span, struct: Type, fields: readonly { node: Typed; type: Type }[]): Type {
    const { names, reporter, structs } = this.checker;
    const builder = new StructBuilder();
    struct.fields = new Map();
    for (const { node, type } of fields) {
      const name = node.name === undefined ? `unnamed_${builder.members.length}` : names[node.name.symbol];
      if (struct.fields.has(name)) reporter.fail("redeclaration", node, `there is already a field '${name}'`);
      builder.add(node, name, type.ir);
      struct.fields.set(name, { type, node, member: builder.members.at(-1)! });
      for (const part of PARTS) if (type.holds(part)) struct.ownParts |= part;
    }
    if (fields.length === 0) builder.add(at, "empty", ir.U32);
    structs.push(struct.lowered = builder.finish(struct.name));
    this.#measure(at, struct);
    return struct;
  }

  #enum(item: Enum, name: string): Type {
    const { checker, checker: { reporter } } = this;
    const base = item.base === undefined ? types.INT : this.resolve(item.base);
    if (base.bits === 0) reporter.fail("invalid-type", item.base!, `an enum must be an integer, not ${base.name}`);
    const [least, most] = types.rangeOf(base);
    const values = new Map<string, number>();
    const owners = new Map<number, string>();
    let next = 0;
    for (const { name: at, initializer } of item.members) {
      const member = checker.names[at.symbol];
      const value = initializer ? checkConstant(checker, initializer, base, "a member of an enum") : next;
      if (values.has(member)) reporter.error("redeclaration", at, `there is already a member '${member}'`);
      else if (owners.has(value)) {
        reporter.error("invalid-declaration", at, `'${member}' has the value ${value}, as '${owners.get(value)}' has`);
      }
      values.set(member, value);
      owners.set(value, member);
      next = value === most ? least : value + 1;
    }
    if (!owners.has(0)) {
      const help = "that is the value which a variable starts with";
      reporter.error("invalid-declaration", item.name, `'${name}' needs a member with the value 0`, { help });
    }
    return Object.assign(new Type("enum", name, base.ir), { element: base, values });
  }

  #measure(at: Span, { ir: { size, depth } }: Type): void {
    if (depth > MOST_NESTING) this.#refuseDepth(at);
    if (size <= LIMITS.privateSize) return;
    this.checker.reporter.halt("limit", at, `a type can take at most ${LIMITS.privateSize} bytes`);
  }

  #refuseDepth(at: Span): never {
    return this.checker.reporter.halt("limit", at, `types can nest at most ${MOST_NESTING} deep`);
  }
}

function isGeneric(name: string): boolean {
  return name === "vector" || name === "matrix" || types.textureShape(name) !== undefined;
}
