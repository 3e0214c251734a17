import * as ir from "../../../ir/mod.ts";
import type { AddressSpace, Declaration, Type } from "../../../ir/mod.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { refer } from "../../c/lower/access.ts";
import { GatheredBlock, type Source } from "../../c/lower/gathered-block.ts";
import { viewOf } from "../../c/lower/places.ts";
import { findAttribute, integerAttribute, refuseMisplaced } from "../check/attributes.ts";
import type { HlslChecker } from "../check/checker.ts";
import { checkItem } from "../check/declarations.ts";
import { notesOf } from "../check/inline-spirv.ts";
import { requireSized } from "../check/types.ts";
import type { Declared } from "../check/variables.ts";
import type * as syntax from "../syntax/tree.ts";
import { nameOf } from "../syntax/tree.ts";
import { elementType } from "../types.ts";
import { requestFor } from "./bindings.ts";
import { type HlslLayouts, refuseOverlaps } from "./layouts.ts";
import { requireLaidOut } from "./types.ts";

/** A global variable that the host provides. */
export function declareExternal(checker: HlslChecker, declared: Declared): Source {
  const { resources, reporter } = checker;
  const { item: { attributes }, declarator: { initializer } } = declared;
  const kind = checker.resourceKinds.get(elementType(declared.type));
  checker.require(notesOf(checker, attributes));
  if (findAttribute(attributes, "vk::push_constant")) {
    return declarePushConstants(checker, declared, kind?.form === "constants" ? kind.element : declared.type);
  }
  if (kind !== undefined) return resources.declare(declared, kind);
  if (declared.type.traits & ir.Trait.HasOpaque && checker.classes.has(elementType(declared.type))) {
    reporter.fail("unsupported", declared, "a struct that the host provides cannot hold resources", {
      help: "declare each resource by itself; a 'static const' struct can gather them",
    });
  }
  const misplaced = attributes.find(({ name }) =>
    /^vk::(?:binding|counter_binding|input_attachment_index)$/.test(name)
  );
  if (misplaced !== undefined) {
    reporter.error("misplaced-attribute", misplaced, `'${misplaced.name}' is only for a resource`);
  }
  if (initializer !== undefined) {
    reporter.report(
      "warning",
      "invalid-declaration",
      initializer,
      "this value is ignored, as the host provides the variable",
      {
        help: "write 'static const' for a constant",
      },
    );
  }
  const block = checker.openBuffer ??
    (resources.globals ??= openBlock(checker, declared, "Globals", "uniform", [], { annotations: [] }));
  const type = requireLaidOut(checker, declared, requireSized(checker, declared, declared.type));
  const source = block.add(
    resources.shapes.readOnly,
    { ...declared, type },
    !declared.packsRows,
    offsetOf(checker, declared),
  );
  const field = block.fields.at(-1)!;
  (block.layouts as HlslLayouts).placed(field, field.offset);
  if (block.fields.length > LIMITS.structMembers || block.end > LIMITS.uniformSize) {
    reporter.halt(
      "limit",
      declared,
      `a buffer can have at most ${LIMITS.structMembers} variables, of ${LIMITS.uniformSize} bytes in all`,
    );
  }
  return source;
}

/** What `vk::offset`, `packoffset(c1.y)` or `register(c1)` says. */
function offsetOf(checker: HlslChecker, { item, declarator }: Declared): number | undefined {
  const wanted = checker.openBuffer === undefined ? "register" : "packoffset";
  const annotation = declarator.annotations.find(({ name }) => name === wanted);
  const [match, row, component = "x"] = /^c(\d{1,6})(?:,([xyzwrgba]))?$/.exec(annotation?.words?.join() ?? "") ?? [];
  if (annotation !== undefined && match === undefined && wanted === "packoffset") {
    checker.reporter.fail("invalid-attribute", annotation, "expected a place such as 'c1.y'");
  }
  const packed = match === undefined ? undefined : Number(row) * 16 + "xyzwrgba".indexOf(component) % 4 * 4;
  return integerAttribute(checker, item.attributes, "vk::offset") ?? packed;
}

function openBlock(
  checker: HlslChecker,
  at: Span,
  name: string,
  space: AddressSpace,
  attributes: readonly syntax.Attribute[],
  declarator: Pick<syntax.Declarator, "annotations">,
): GatheredBlock {
  const { resources } = checker;
  return new GatheredBlock(`${name}_block`, resources.layoutsIn(space), (struct) => {
    if (space === "immediate") return addPushConstants(checker, at, name, struct, attributes);
    const variable = checker.addGlobal(at, "var", name, ir.referenceTo(struct, space, "read"));
    resources.bind(variable, requestFor(checker, attributes, declarator, space === "uniform" ? "b" : "t"));
    return variable;
  });
}

export function closeBlock(checker: HlslChecker, block: GatheredBlock | undefined): void {
  const struct = block?.finish();
  if (block === undefined || struct === undefined) return;
  checker.structs.push(struct);
  checker.resources.list(undefined, block.variable!, block.fields);
  refuseOverlaps(checker, block.fields);
}

/** A `cbuffer` or a `tbuffer`. Its variables are in the scope around it. */
export function checkBuffer(checker: HlslChecker, { attributes, isConstant, declarator, items }: syntax.Buffer): void {
  refuseMisplaced(checker, attributes, "a buffer");
  const space = findAttribute(attributes, "vk::push_constant") ? "immediate" : isConstant ? "uniform" : "storage";
  const outer = checker.openBuffer;
  const block = checker.openBuffer = openBlock(
    checker,
    declarator,
    nameOf(declarator).text,
    space,
    attributes,
    declarator,
  );
  for (const item of items) checkItem(checker, item);
  checker.openBuffer = outer;
  closeBlock(checker, block);
}

function addPushConstants(
  checker: HlslChecker,
  at: Span,
  name: string,
  type: Type,
  attributes: readonly syntax.Attribute[],
): Declaration {
  const { resources, reporter } = checker;
  const binding = findAttribute(attributes, "vk::binding");
  if (binding !== undefined) reporter.error("misplaced-attribute", binding, "push constants have no binding");
  if (resources.pushConstants !== undefined) {
    reporter.error("redeclaration", at, "a shader can have only one block of push constants", {
      notes: [[resources.pushConstants, "the first is here"]],
    });
  }
  return resources.pushConstants = checker.addGlobal(at, "var", name, ir.referenceTo(type, "immediate", "read"));
}

function declarePushConstants(checker: HlslChecker, declared: Declared, type: Type): Source {
  const { resources } = checker;
  if (!checker.classes.has(type)) checker.reporter.fail("invalid-type", declared, "push constants must be a struct");
  const shape = resources.shapes.readOnly.of(
    resources.layoutsIn("immediate").of(requireLaidOut(checker, declared, type)),
    declared,
  );
  const variable = addPushConstants(checker, declared, declared.name, shape.stored, declared.item.attributes);
  return (at) => viewOf(at, refer(at, variable), shape);
}
