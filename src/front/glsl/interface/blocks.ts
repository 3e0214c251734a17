import * as ir from "../../../ir/mod.ts";
import type { Expression, Member } from "../../../ir/mod.ts";
import { Layouts, STD140, STD430 } from "../../../semantics/layout-rules.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { memberOf, refer } from "../../c/lower/access.ts";
import type { Source } from "../../c/lower/gathered-block.ts";
import { viewOf } from "../../c/lower/places.ts";
import type { Name } from "../../c/syntax/tree.ts";
import { type GlslChecker, variable } from "../check/checker.ts";
import { checkNewName, declareName } from "../check/names.ts";
import { MATRIX_ORDERS, PACKINGS, type Qualifiers } from "../check/qualifiers.ts";
import { checkMembers, isUnsized, requireSized, withSizes } from "../check/types.ts";
import type { InterfaceBlock } from "../syntax/tree.ts";
import { isOpaque, typeName } from "../types.ts";

/** How a block is laid out. `shared` and `packed` leave that to the compiler, which takes std140. */
export interface BlockLayout {
  readonly isStd430: boolean;
  readonly isRowMajor: boolean;
}

function layoutOf(checker: GlslChecker, at: Span, qualifiers: Qualifiers): BlockLayout {
  const { reporter, blockLayouts } = checker;
  const { storage } = qualifiers;
  checker.need(300, at, "a block");
  if (storage !== "uniform" && storage !== "buffer") {
    return reporter.fail("qualifier", at, "a block must be 'uniform' or 'buffer'");
  }
  const packing = qualifiers.setting(...PACKINGS);
  const order = qualifiers.setting(...MATRIX_ORDERS);
  if (packing?.name === "std430" && storage === "uniform") {
    reporter.fail("qualifier", packing, "only a buffer can be 'std430'");
  }
  const defaults = blockLayouts.get(storage);
  return {
    isStd430: packing === undefined ? defaults?.isStd430 ?? false : packing.name === "std430",
    isRowMajor: order === undefined ? defaults?.isRowMajor ?? false : order.name === "row_major",
  };
}

/** `layout(row_major) uniform;` */
export function setBlockDefaults(checker: GlslChecker, at: Span, qualifiers: Qualifiers): void {
  qualifiers.allow("the default layout", ["storage"], [...PACKINGS, ...MATRIX_ORDERS]);
  checker.blockLayouts.set(qualifiers.storage!, layoutOf(checker, at, qualifiers));
}

export function checkBlock(checker: GlslChecker, item: InterfaceBlock, qualifiers: Qualifiers): void {
  const { reporter, resources } = checker;
  const layout = layoutOf(checker, item.name, qualifiers);
  const isBuffer = qualifiers.storage === "buffer";
  const memory = isBuffer ? ["memory"] as const : [];
  qualifiers.allow("a block", ["storage", ...memory], [...PACKINGS, ...MATRIX_ORDERS, "binding"]);
  const name = checkNewName(checker, item.name);
  declareName(checker, item.name, { kind: "block", at: item.name });

  const orders = new Map<Member, boolean>();
  const names: Name[] = [];
  const count = item.members.reduce((sum, { declarators }) => sum + declarators.length, 0);
  let isWritable = false;
  const declared = checkMembers(checker, item.name, name, item.members, (own, member, memberName) => {
    own.allow("a member of a block", ["precision", "storage", ...memory], MATRIX_ORDERS);
    if ((own.storage ?? qualifiers.storage) !== qualifiers.storage) {
      reporter.fail("qualifier", member, `a member of a ${qualifiers.storage} block cannot be '${own.storage}'`);
    }
    if (isOpaque(member.type)) reporter.fail("invalid-type", member, `a block cannot hold ${typeName(member.type)}`);
    const mayBeOpen = names.push(memberName) === count && isBuffer && isUnsized(member.type);
    requireSized(checker, member, mayBeOpen ? member.type.element! : member.type);
    const order = own.setting(...MATRIX_ORDERS);
    if (order !== undefined) orders.set(member, order.name === "row_major");
    const isReadOnly = own.isReadOnly || qualifiers.isReadOnly;
    isWritable ||= isBuffer && !isReadOnly && checker.stage !== "vertex";
    resources.memberQualifiers.set(member, { isReadOnly, isWriteOnly: own.isWriteOnly || qualifiers.isWriteOnly });
  });
  const struct = resources.shareStruct(declared);
  resources.blockTypes.add(struct);

  const { instance } = item;
  const at = instance?.name ?? item.name;
  const type = requireSized(checker, at, withSizes(checker, at, struct, instance?.sizes ?? []));
  if (type.element?.kind === "array") {
    reporter.fail("invalid-type", at, "an array of blocks cannot have two dimensions");
  }
  const instanceName = instance ? checkNewName(checker, instance.name) : name;
  const source = resources.share(
    `block ${name}`,
    { start: at.start, end: at.end, name, type, precision: undefined },
    () => {
      const laidOut = new Layouts(layout.isStd430 ? STD430 : STD140, orders).of(struct, layout.isRowMajor);
      if (!isBuffer && laidOut.size > LIMITS.uniformSize) {
        reporter.fail(
          "limit",
          at,
          `a uniform block can take at most ${LIMITS.uniformSize} bytes`,
        );
      }
      const shape = (isWritable ? resources.shapes : resources.shapes.readOnly).of(laidOut, at);
      if (shape.stored === struct) checker.structs.push(struct);
      const reference = ir.referenceTo(
        shape.stored,
        isBuffer ? "storage" : "uniform",
        isWritable ? "read_write" : "read",
      );
      const binding = qualifiers.setting("binding")?.value;
      const declare = (index: number, suffix: string): Source => {
        const global = resources.add(
          at,
          instanceName + suffix,
          reference,
          binding === undefined ? binding : binding + index,
        );
        for (const field of laidOut.fields!) {
          resources.listed.push({
            name: instance ? `${name}.${field.member.name}` : field.member.name,
            variable: global,
            field,
          });
        }
        return (use) => viewOf(use, refer(use, global), shape);
      };
      if (type === struct) return declare(0, "");
      const all = Array.from({ length: Math.min(type.count, LIMITS.resources + 1) }, (_, i) => declare(i, `_${i}`));
      return (use) => ir.construct(use, type, all.map((each) => each(use)));
    },
  );

  const fixed = isBuffer ? undefined : "a uniform";
  if (instance !== undefined) return declareName(checker, instance.name, variable(at, source, fixed));
  const memberSource = (index: number): Source => (use): Expression =>
    memberOf(use, source(use), struct.members[index]);
  names.forEach((member, i) => declareName(checker, member, variable(member, memberSource(i), fixed)));
}
