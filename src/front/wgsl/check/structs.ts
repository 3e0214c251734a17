import { type Member, type StructType, Trait, type Type } from "../../../ir/mod.ts";
import { StructBuilder } from "../../../semantics/layout.ts";
import { abandon, recover } from "../../../text/diagnostics.ts";
import { LIMITS } from "../../../text/limits.ts";
import { reportRedeclaration } from "../syntax/parser.ts";
import type { Attribute, Struct, ValueDeclaration } from "../syntax/tree.ts";
import { checkAttributes, checkIo, findAttribute, integerAttribute, isPowerOfTwo } from "./attributes.ts";
import type { Checker } from "./checker.ts";
import { checkComposite, checkType, isPlain } from "./types.ts";

export function checkStruct(checker: Checker, node: Struct): StructType {
  const { members } = node;
  if (members.length > LIMITS.structMembers) {
    checker.reporter.fail("limit", node, `a struct can have at most ${LIMITS.structMembers} members`);
  }
  const builder = new StructBuilder();
  const { memberStarts } = checker;
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    const start = memberStarts[member.symbol];
    if (start > node.start && start < member.start) {
      const name = checker.names[member.symbol];
      reportRedeclaration(checker.reporter, name, member, { start, end: start + name.length });
    }
    memberStarts[member.symbol] = member.start;
    try {
      addMember(checker, builder, member, i === members.length - 1);
    } catch (thrown) {
      recover(thrown);
      checker.expressionDepth = 0;
    }
  }
  if (builder.members.length < members.length) abandon();
  checkLocations(checker, builder.members);
  return checkComposite(checker, node, builder.finish(checker.names[node.symbol]));
}

function addMember(checker: Checker, builder: StructBuilder, node: ValueDeclaration, isLast: boolean): void {
  const type = checkType(checker, node.type!);
  if (
    !isPlain(type) || type.traits & Trait.OverrideSized || type.traits & Trait.RuntimeSized && type.kind === "struct"
  ) {
    checker.reporter.fail("invalid-type", node.type!, `a struct cannot hold ${type.name}`);
  }
  if (type.traits & Trait.RuntimeSized && !isLast) {
    checker.reporter.fail("invalid-type", node.type!, "only the last member of a struct can be a runtime-sized array");
  }
  const { attributes } = node;
  const name = checker.names[node.symbol];
  if (attributes.length === 0) return builder.add(node, name, type);
  checkAttributes(checker, attributes, "a member");
  const size = findAttribute(attributes, "size");
  const align = findAttribute(attributes, "align");
  const io = checkIo(checker, node, attributes, type);
  builder.add(node, name, type, size && checkSize(checker, size, type), align && checkAlign(checker, align, type), io);
}

function checkSize(checker: Checker, attribute: Attribute, type: Type): number {
  const size = integerAttribute(checker, attribute, 1);
  if (type.traits & Trait.RuntimeSized) {
    checker.reporter.fail("layout", attribute, "a runtime-sized array cannot have '@size'");
  }
  if (size < type.size) {
    checker.reporter.fail("layout", attribute, `${type.name} takes ${type.size} bytes, which is more than ${size}`);
  }
  return size;
}

function checkAlign(checker: Checker, attribute: Attribute, type: Type): number {
  const align = integerAttribute(checker, attribute, 1);
  if (!isPowerOfTwo(align)) {
    checker.reporter.fail("layout", attribute, `an alignment must be a power of two, but it is ${align}`);
  }
  if (align < type.align) {
    checker.reporter.fail(
      "layout",
      attribute,
      `${type.name} is aligned to ${type.align} bytes, and '@align' can only raise that`,
    );
  }
  return align;
}

/** These hold whether or not an entry point uses the struct. */
function checkLocations({ reporter }: Checker, members: readonly Member[]): void {
  if (!members.some(({ io }) => io !== undefined)) return;
  const located = members.filter(({ io }) => io?.location !== undefined);
  const blended = located.find(({ io }) => io!.blendSource !== undefined);
  if (blended !== undefined) {
    const [a, b] = located;
    if (located.length !== 2 || a.io!.blendSource! + b.io!.blendSource! !== 1 || a.type !== b.type) {
      const message = "dual-source blending takes just two located members of one type, with '@blend_src' 0 and 1";
      reporter.fail("stage-interface", blended, message);
    }
    return;
  }
  const taken = new Map<number, Member>();
  for (const member of located) {
    const location = member.io!.location!;
    const first = taken.get(location);
    if (first !== undefined) {
      reporter.fail("stage-interface", member, `location ${location} is used twice`, {
        notes: [[first, "it is first used here"]],
      });
    }
    taken.set(location, member);
  }
}
