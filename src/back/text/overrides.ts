import type { Declaration } from "../../ir/mod.ts";
import type { CPrinter } from "./c-printer.ts";
import { Section } from "./document.ts";
import type { Printer } from "./printer.ts";

// An override that has a value is a constant by now. One without is left to a macro, and others may be derived from it.

export function isOpenOverride({ kind, initializer }: Declaration): boolean {
  return kind === "override" && initializer === undefined;
}

/** The name of the macro that gives an open override its value. The code refuses to compile without it. */
export function overrideMacro(printer: Printer, override: Declaration): string {
  const { out } = printer;
  const requireMacro = (macro: string): void => {
    out.line(`#ifndef ${macro}`);
    out.line(`#error define ${macro} as the value of the override ${printer.nameOf(override)}`);
    out.line("#endif");
  };
  return printer.helper(`OVERRIDE_${override.name}`, requireMacro, Section.Header);
}

/** Writes an override as a constant. `initializeAtRunTime` has left only those whose values C can fold. */
export function defineOverride(
  printer: Printer & Pick<CPrinter, "declarator" | "qualifiers">,
  override: Declaration,
): void {
  const { type, initializer } = override;
  printer.out.define(Section.Constants, () => {
    const value = initializer === undefined
      ? `${printer.typeName(type)}(${overrideMacro(printer, override)})`
      : printer.expression(initializer);
    printer.out.line(`${printer.qualifiers.global}${printer.declarator(type, printer.nameOf(override))} = ${value};`);
  });
}
