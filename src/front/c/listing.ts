import type { Declaration, Type } from "../../ir/mod.ts";
import type { UniformInfo } from "../../reflect/types.ts";
import type { Field, Layout } from "../../semantics/layout-rules.ts";

/** Something that the source declares, and the variable that now holds it. */
export interface Listed {
  readonly name: string;
  readonly variable: Declaration;
  readonly field?: Field;
  readonly sampler?: Declaration;
  readonly counterOffset?: number;
}

/**
 * One entry for each value of a basic type or array of them, named as `getActiveUniform` would. A language `transposes`
 * if its rows are the columns of the IR.
 */
export function listUniforms(
  listed: readonly Listed[],
  typeName: (type: Type) => string,
  transposes = false,
): UniformInfo[] {
  const infos: UniformInfo[] = [];
  for (const { name, variable, field, sampler, counterOffset } of listed) {
    if (variable.binding === undefined) continue;
    const place = { group: variable.binding.group, binding: variable.binding.binding };
    const add = (name: string, offset: number, layout: Layout): void => {
      const { type, fields, element, stride } = layout;
      if (fields !== undefined) {
        for (const field of fields) add(`${name}.${field.member.name}`, offset + field.offset, field.layout);
      } else if (type.kind === "array" && (element!.type.kind === "array" || element!.fields !== undefined)) {
        // As in GL, the first element stands for all of an array in a buffer, which may be vast.
        const count = variable.type.space === "storage" ? 1 : type.count;
        for (let i = 0; i < count; i++) add(`${name}[${i}]`, offset + i * stride, element!);
      } else {
        const leaf = type.kind === "array" ? element! : layout;
        infos.push({
          name,
          type: typeName(leaf.type),
          ...place,
          offset,
          ...type.kind === "array" && { count: type.count, arrayStride: stride },
          ...leaf.type.kind === "matrix" && { matrixStride: leaf.stride, rowMajor: leaf.isRowMajor !== transposes },
        });
      }
    };
    if (field !== undefined) add(name, field.offset, field.layout);
    else if (counterOffset !== undefined) infos.push({ name, type: "atomic_uint", ...place, offset: counterOffset });
    else {
      infos.push({
        name,
        type: typeName(variable.type),
        ...place,
        ...sampler && { samplerBinding: sampler.binding!.binding },
      });
    }
  }
  return infos;
}
