import * as ir from "../../../ir/mod.ts";
import type { Expression } from "../../../ir/mod.ts";
import type { Span } from "../../../text/source.ts";
import { valueOf } from "../../c/lower/access.ts";
import type { HlslChecker } from "../check/checker.ts";
import type { Argument } from "../check/scopes.ts";
import type { Segment } from "../syntax/tree.ts";
import { callBufferMethod, elementAt } from "./buffers.ts";
import { callTextureMethod, texelAt } from "./textures.ts";

/** It is undefined for an object that has no methods of the language's own. */
export function callResourceMethod(
  checker: HlslChecker,
  at: Span,
  object: Expression,
  name: Segment,
  args: Expression[],
  explicit: Argument[] | undefined,
): Expression | undefined {
  const kind = checker.resourceKinds.get(ir.valueType(object.type));
  if (kind === undefined || kind.form === "constants") return undefined;
  const call = { checker, at, name: name.text, args, explicit };
  const result = kind.form === "texture"
    ? callTextureMethod(call, object, kind)
    : kind.form === "sampler"
    ? undefined
    : callBufferMethod(call, object, kind);
  return result ?? checker.reporter.fail("unknown-member", name, `${kind.name} has no method '${name.text}'`);
}

/** `resource[index]`, at a level or a sample for a texture. */
export function indexResource(
  checker: HlslChecker,
  at: Span,
  object: Expression,
  index: Expression,
  plane?: Expression,
): Expression | undefined {
  const kind = checker.resourceKinds.get(ir.valueType(object.type));
  if (kind?.form === "structured") return elementAt(checker, at, object, index);
  return kind?.form === "texture" && kind.shape!.dimension !== "cube"
    ? texelAt(checker, at, object, kind, index, plane && valueOf(plane))
    : undefined;
}
