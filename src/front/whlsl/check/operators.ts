import { orList } from "../../../text/wording.ts";
import { BOOL, type Type, UINT } from "../types.ts";
import { hasBuiltInMember, standIn } from "./access.ts";
import { findOwn } from "./calls.ts";
import type { WhlslChecker } from "./checker.ts";
import type { OwnFunction } from "./functions.ts";

// The rules for the operators, getters, setters and anders that a source declares.

/** What each is called in the output, and how many parameters it can have. */
// deno-fmt-ignore
const OPERATORS: Readonly<Record<string, readonly [string, ...number[]]>> = {
  "+": ["add", 1, 2], "-": ["subtract", 1, 2], "*": ["multiply", 2], "/": ["divide", 2], "%": ["remainder", 2],
  "&": ["bit_and", 2], "|": ["bit_or", 2], "^": ["bit_xor", 2], "~": ["complement", 1],
  "<<": ["shift_left", 2], ">>": ["shift_right", 2], "++": ["increment", 1], "--": ["decrement", 1],
  "==": ["equals", 2], "<": ["is_less", 2], "<=": ["is_at_most", 2], ">": ["is_greater", 2], ">=": ["is_at_least", 2],
};

const COMPARISON = /^(==|[<>]=?)$/;

interface Access {
  readonly role: "getter" | "setter" | "ander";
  /** Undefined for an index. */
  readonly member: string | undefined;
}

function accessOf(name: string): Access | undefined {
  const match = /^operator(&?)(?:\[\]|\.(\w+))(=?)$/.exec(name);
  return match === null ? undefined : { role: match[1] ? "ander" : match[3] ? "setter" : "getter", member: match[2] };
}

function symbolOf(name: string): string | undefined {
  return /^operator([^\w ]+)$/.exec(name)?.[1];
}

export function nameInCode(name: string): string {
  const access = accessOf(name);
  if (access === undefined) return OPERATORS[symbolOf(name) ?? ""]?.[0] ?? name;
  return `${{ getter: "get", setter: "set", ander: "address_of" }[access.role]}_${access.member ?? "element"}`;
}

/** Whether a getter, a setter or an ander is one that the language makes for itself. */
export function isBuiltInAccess(name: string, [first, second]: readonly Type[]): boolean {
  const access = accessOf(name);
  if (access === undefined || first === undefined) return false;
  const isAnder = access.role === "ander";
  if (access.member === undefined) {
    return second === UINT && (isAnder ? first.kind === "slice" : first.kind === "vector" || first.kind === "matrix");
  }
  if (!isAnder) return hasBuiltInMember(first, access.member);
  return first.kind === "pointer" && (first.element!.fields?.has(access.member) ?? false);
}

export function checkOperator(checker: WhlslChecker, func: OwnFunction): void {
  const { name, node, parameters, result } = func;
  const access = accessOf(name);
  const symbol = symbolOf(name) ?? "";
  const refuse = (what: string): never => {
    // No access may go through one that breaks the rules.
    checker.overloads.set(name, checker.overloads.get(name)!.filter((other) => other !== func));
    return checker.reporter.fail("invalid-declaration", node, `'${name}' ${what}`);
  };
  const counts = access === undefined
    ? OPERATORS[symbol]?.slice(1)
    : [1 + Number(access.member === undefined) + Number(access.role === "setter")];
  if (counts === undefined) return;
  if (!counts.includes(parameters.length)) {
    const noun = counts.at(-1) === 1 ? "parameter" : "parameters";
    refuse(`takes ${orList(counts.map(String))} ${noun}, not ${parameters.length}`);
  }
  const [first, second] = parameters;
  const keepsType = symbol === "++" || symbol === "--" || access?.role === "setter";
  const expected = keepsType ? first : COMPARISON.test(symbol) ? BOOL : result;
  if (result !== expected) refuse(`must return ${expected.name}, not ${result.name}`);
  if (access === undefined) return;

  if (access.role === "ander") {
    if (result.kind !== "pointer") refuse(`must return a pointer, not ${result.name}`);
    if (!first.isReference) refuse(`must take a pointer or an array reference, not ${first.name}`);
    return;
  }
  if (first.isReference || first.kind === "array") refuse(`cannot be declared for ${first.name}; that takes an ander`);
  if (access.member === undefined && second.bits === 0) refuse(`must take an integer index, not ${second.name}`);
  if (access.role === "getter") return;
  const getter = findOwn(checker, name.slice(0, -1), parameters.slice(0, -1).map(standIn));
  if (getter === undefined) return refuse(`needs a getter, '${name.slice(0, -1)}', for ${first.name}`);
  const given = parameters.at(-1)!;
  if (getter.result !== given) refuse(`takes ${given.name}, but its getter gives ${getter.result.name}`);
}
