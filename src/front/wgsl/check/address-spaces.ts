import {
  type Access,
  ACCESS_MODES,
  ADDRESS_SPACES,
  type AddressSpace,
  BOOL,
  roundUp,
  type StructType,
  Trait,
  type Type,
} from "../../../ir/mod.ts";
import { findLayoutFault, type LayoutFault } from "../../../semantics/layout.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import type * as syntax from "../syntax/tree.ts";
import type { Checker } from "./checker.ts";
import { checkEnumerant, isPlain } from "./types.ts";

// What each address space can hold.

const NAMED_SPACES = ADDRESS_SPACES.filter((space) => space !== "handle");

export function checkSpaceAndAccess(
  checker: Checker,
  spaceNode: syntax.Expression,
  accessNode: syntax.Expression | undefined,
): { space: AddressSpace; access: Access } {
  const space = checkEnumerant(checker, spaceNode, NAMED_SPACES, "an address space");
  if (space === "immediate") checker.needFeature("immediate_address_space", spaceNode, "the immediate address space");
  if (accessNode === undefined) {
    return {
      space,
      access: space === "function" || space === "private" || space === "workgroup" ? "read_write" : "read",
    };
  }
  const access = checkEnumerant(checker, accessNode, ACCESS_MODES, "an access mode");
  if (space !== "storage") {
    checker.reporter.fail("address-space", accessNode, "only the storage address space takes an access mode");
  }
  if (access === "write") {
    checker.reporter.fail("address-space", accessNode, "storage is either 'read' or 'read_write'");
  }
  return { space, access };
}

/** A pointer may also stand for a view into a buffer, so it can have an unknown size where a variable cannot. */
export function checkStoreType(
  checker: Checker,
  at: Span,
  type: Type,
  space: AddressSpace,
  access: Access,
  isPointer: boolean,
): void {
  const reason = refusal(type, space, access, isPointer);
  if (reason !== undefined) {
    checker.reporter.fail("address-space", at, `the ${space} address space cannot hold ${type.name}: ${reason}`);
  }
  if (space !== "storage") checkCountLimit(checker, at, type);
  if (space === "uniform") checkUniformLayout(checker, at, type);
}

function refusal(type: Type, space: AddressSpace, access: Access, isPointer: boolean): string | undefined {
  const { traits } = type;
  const holdsBuffers = space === "storage" || space === "uniform" || space === "workgroup";
  if (type.kind === "texture" || type.kind === "sampler") return "declare it at module scope, without an address space";
  if (type.kind === "pointer") return "only a 'let' or a parameter can be a pointer";
  if (!isPlain(type) && !holdsBuffers) return "a buffer lies in storage, uniform or workgroup memory";
  if (traits & Trait.HasAtomic && space !== "workgroup" && (space !== "storage" || access !== "read_write")) {
    return "an atomic lies in workgroup or read_write storage memory";
  }
  if (traits & Trait.OverrideSized && space !== "workgroup") return "only workgroup memory can be sized by an override";
  if (traits & Trait.RuntimeSized && space !== "storage" && !(isPointer && holdsBuffers)) {
    return "only storage memory can be sized at run time";
  }
  if (!(traits & Trait.HostShareable) && (space === "storage" || space === "uniform" || space === "immediate")) {
    return `${pathToBool(type)} has no layout that the host can share; use u32`;
  }
  if (traits & Trait.HasArray && space === "immediate") return "immediate data cannot hold an array";
}

function pathToBool(type: Type): string {
  if (type.kind === "array") return pathToBool(type.element);
  const member = type.members?.find(({ type }) => !(type.traits & Trait.HostShareable));
  return member === undefined
    ? BOOL.name
    : member.type.scalar === BOOL
    ? `the bool in '${member.name}'`
    : pathToBool(member.type);
}

/** Chrome refuses longer arrays anywhere but in storage. */
export function checkCountLimit(checker: Checker, at: Span, type: Type): void {
  if (!(type.traits & Trait.HasArray) || checker.withinLimits.has(type)) return;
  if (type.count > LIMITS.arrayElements) {
    checker.reporter.fail("limit", at, `outside storage, an array can have at most ${LIMITS.arrayElements} elements`);
  }
  if (type.kind === "array") checkCountLimit(checker, at, type.element);
  else for (const member of type.members!) checkCountLimit(checker, at, member.type);
  checker.withinLimits.add(type);
}

const STANDARD_LAYOUT = "uniform_buffer_standard_layout";

export function checkUniformLayout(checker: Checker, at: Span, type: Type): void {
  const fault = findLayoutFault(type, checker.paddedForUniform);
  if (fault === undefined) return;
  checker.paddedForUniform.add(type);
  checker.languageFeatures.add(STANDARD_LAYOUT);
  if (checker.requiredFeatures.has(STANDARD_LAYOUT)) return;
  const { message, mend } = explain(fault);
  const table = fault.kind === "stride" ? "" : `\n${offsetsOf(fault.struct)}`;
  const place = fault.member ?? at;
  const notes = place === at ? [] : [[at, "it lies in a uniform buffer because of this"] as const];
  if (checker.isAvailable(STANDARD_LAYOUT)) {
    const help = `${mend}, or add 'requires ${STANDARD_LAYOUT};'${table}`;
    checker.reporter.report("warning", "uniform-layout", place, `${message}, so older browsers refuse it`, {
      notes,
      help,
    });
  } else checker.reporter.error("uniform-layout", place, message, { notes, help: mend + table });
}

function explain(fault: LayoutFault): { message: string; mend: string } {
  if (fault.kind === "stride") {
    const { name, stride, element } = fault.array;
    return {
      message: `the elements of ${name} are ${stride} bytes apart, which in a uniform buffer is not a multiple of 16`,
      mend: element!.kind === "struct"
        ? `put '@align(16)' on the first member of ${element!.name}`
        : `use a vec4 as the element, or a struct whose member has '@size(${roundUp(stride, 16)})'`,
    };
  }
  const { name, offset } = fault.member;
  if (fault.kind === "offset") {
    return {
      message: `'${name}' is at offset ${offset}, which in a uniform buffer is not a multiple of 16`,
      mend: `put '@align(16)' on '${name}'`,
    };
  }
  const size = roundUp(fault.previous.type.size, 16);
  return {
    message: `'${name}' is at offset ${offset}, but in a uniform buffer the struct before it takes ${size} bytes`,
    mend: `put '@size(${size})' on '${fault.previous.name}'`,
  };
}

const MOST_ROWS = 32;

function offsetsOf({ members }: StructType): string {
  const row = (offset: unknown, size: unknown, rest: string): string =>
    `${String(offset).padStart(8)}${String(size).padStart(6)}  ${rest}`;
  const rows = members.slice(0, MOST_ROWS).map(({ offset, size, name, type }) =>
    row(offset, size, `${name}: ${type.name}`)
  );
  return [row("offset", "size", "member"), ...rows].join("\n");
}
