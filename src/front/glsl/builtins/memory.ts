import * as ir from "../../../ir/mod.ts";
import { type Expression, I32, type TextureType, U32, VOID } from "../../../ir/mod.ts";
import { apply, number, op } from "../../../semantics/build.ts";
import { fixed, generic } from "../../../semantics/builtins/signatures.ts";
import type { BuiltinName } from "../../../semantics/builtins/table.ts";
import { atomicOperation } from "../../c/lower/atomics.ts";
import { inline, placed } from "../../c/lower/formulas.ts";
import { texelAddress } from "../../c/lower/textures.ts";
import { counterType } from "../types.ts";
import type { Build, Form, Forms } from "./form.ts";
import { address, extent, onTexture, size, texel } from "./textures.ts";

// What version 3.10 added: atomics, counters, images and barriers.

function atomic(name: BuiltinName, pattern = "S, S -> S"): () => Form[] {
  const build: Build = ([target, ...values], _, at, { reporter }) => {
    const { space } = target.type;
    if (space !== "storage" && space !== "workgroup") {
      reporter.fail("address-space", target, "an atomic operation needs a variable that is 'buffer' or 'shared'");
    }
    return atomicOperation(at, name, target, values);
  };
  return () => [{
    overloads: generic([I32, U32], pattern).overloads,
    build,
    precision: "highp",
    since: 310,
    isAtomic: true,
  }];
}

function counter(write: (pointer: Expression, one: Expression) => Expression): () => Form[] {
  const build: Build = ([pointer], _, at, checker) => {
    if (checker.stage === "vertex") checker.lacks(at, "a vertex shader cannot use a counter");
    return placed(at, write(pointer, number(U32, 1)));
  };
  return () => [{
    overloads: () => [{ parameters: [counterType()], result: U32 }],
    build,
    precision: "highp",
    since: 310,
  }];
}

const isImage = (t: TextureType): boolean => t.family === "storage";

const load: Build = ([image, coordinates], _, at, { reporter }) => {
  if (image.type.access === "write") reporter.fail("invalid-access", image, "this is writeonly, so it cannot be read");
  return inline(at, [coordinates], (coordinates) => apply("textureLoad", image, ...texelAddress(image, coordinates)));
};

const store: Build = ([image, ...rest], _, at, checker) => {
  if (image.type.access === "read") {
    checker.reporter.fail("invalid-access", image, "this is readonly, so it cannot be changed");
  }
  if (checker.stage === "vertex") checker.lacks(at, "a vertex shader cannot write to an image");
  return inline(
    at,
    rest,
    (coordinates, value) => apply("textureStore", image, ...texelAddress(image, coordinates), value),
  );
};

function command(build: Build, stage?: ir.Stage): () => Form[] {
  return () => [{ overloads: fixed("-> void").overloads, build, precision: "none", since: 310, stage }];
}

function fence(spaces: readonly ("storage" | "texture")[], stage?: ir.Stage): () => Form[] {
  return command((_, __, at, { barriers }) => barriers.fence(at, spaces), stage);
}

export const MEMORY_FORMS: Forms = {
  atomicAdd: atomic("atomicAdd"),
  atomicMin: atomic("atomicMin"),
  atomicMax: atomic("atomicMax"),
  atomicAnd: atomic("atomicAnd"),
  atomicOr: atomic("atomicOr"),
  atomicXor: atomic("atomicXor"),
  atomicExchange: atomic("atomicExchange"),
  atomicCompSwap: atomic("atomicCompareExchangeWeak", "S, S, S -> S"),

  atomicCounter: counter((pointer) => apply("atomicLoad", pointer)),
  atomicCounterIncrement: counter((pointer, one) => apply("atomicAdd", pointer, one)),
  atomicCounterDecrement: counter((pointer, one) => op(apply("atomicSub", pointer, one), "-", one)),

  imageSize: () => [onTexture((t) => isImage(t) && [[], extent(t)], size, { since: 310, precision: "highp" })],
  imageLoad: () => [onTexture((t) => isImage(t) && [[address(t)], texel(t)], load, { since: 310 })],
  imageStore: () => [onTexture((t) => isImage(t) && [[address(t), texel(t)], VOID], store, { since: 310 })],

  barrier: command((_, __, at, { barriers }) => barriers.barrier(at), "compute"),
  memoryBarrier: fence(["storage", "texture"]),
  memoryBarrierAtomicCounter: fence(["storage"]),
  memoryBarrierBuffer: fence(["storage"]),
  memoryBarrierImage: fence(["texture"]),
  memoryBarrierShared: fence([], "compute"),
  groupMemoryBarrier: fence(["storage", "texture"], "compute"),
};
