import { ABSTRACT_FLOAT, componentsOf, Effect, type Expression, F16 } from "../../ir/mod.ts";
import { refuse } from "../constants/arithmetic.ts";
import type { Builtin } from "./builtin.ts";
import { textureOfCall, textureRoles } from "./textures.ts";

// What builtins demand of the arguments that are constant, even where the others are not.

type Check = NonNullable<Builtin["check"]>;

function checkRange(argument: Expression, name: string, low: number, high: number): void {
  if (argument.kind !== "constant") return;
  const outside = componentsOf(argument.value).find((x) => x < low || x > high);
  if (outside !== undefined) refuse(`the ${name} must be from ${low} to ${high}, but it is ${outside}`);
}

function checkConstantRange(argument: Expression, name: string, low: number, high: number): void {
  if (argument.effects & (Effect.Override | Effect.Runtime)) refuse(`the ${name} must be a constant expression`);
  checkRange(argument, name, low, high);
}

export const boundsInOrder: Check = ([, low, high]) => {
  if (low.kind !== "constant" || high.kind !== "constant") return;
  const highs = componentsOf(high.value);
  componentsOf(low.value).forEach((x, i) => {
    if (x > highs[i]) refuse(`the low bound of 'clamp' (${x}) is above its high bound (${highs[i]})`);
  });
};

export const distinctEdges: Check = ([low, high]) => {
  if (low.kind !== "constant" || high.kind !== "constant") return;
  const highs = componentsOf(high.value);
  componentsOf(low.value).forEach((x, i) => {
    if (x === highs[i]) refuse(`the edges of 'smoothstep' must differ, but both are ${x}`);
  });
};

export const bitsWithinWord: Check = (args) => {
  const [offset, count] = args.slice(-2);
  if (offset.kind !== "constant" || count.kind !== "constant") return;
  if (Number(offset.value) + Number(count.value) > 32) {
    refuse(`an offset of ${offset.value} and a count of ${count.value} reach past 32 bits`);
  }
};

export const exponentInRange: Check = ([{ type }, exponent]) => {
  if (exponent.kind !== "constant") return;
  const most = type.scalar === ABSTRACT_FLOAT ? 1024 : type.scalar === F16 ? 16 : 128;
  if (componentsOf(exponent.value).some((x) => x > most)) refuse(`the exponent must be at most ${most}`);
};

export const constantTextureArguments: Check = (args, builtin) => {
  const roles = textureRoles(builtin, textureOfCall(args));
  if (roles[0] === "component") checkConstantRange(args[0], "component", 0, 3);
  if (roles[args.length - 1] === "offset") checkConstantRange(args[args.length - 1], "offset", -8, 7);
};

export const laneInSubgroup: Check = (args) => checkRange(args[1], "second argument", 0, 127);

export function constantLane(lanes: number): Check {
  return (args) => checkConstantRange(args[1], "invocation id", 0, lanes - 1);
}
