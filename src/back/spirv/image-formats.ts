import type { Dimension, TexelFormat } from "../../ir/mod.ts";
import { Capability } from "./vocabulary.ts";

export const DIMENSIONS: Readonly<Record<Dimension | "buffer" | "subpass", number>> = {
  "1d": 0,
  "2d": 1,
  "3d": 2,
  cube: 3,
  buffer: 5,
  subpass: 6,
};

/** Reading or writing an image of this format takes a capability of its own. */
export const UNKNOWN_FORMAT = 0;

const EXTENDED = Capability.StorageImageExtendedFormats;

/** SPIR-V's number for each format, and the capability that it takes. */
// deno-fmt-ignore
export const IMAGE_FORMATS: Readonly<Record<TexelFormat, readonly [number, Capability?]>> = {
  bgra8unorm: [UNKNOWN_FORMAT],
  rgba32float: [1], rgba16float: [2], r32float: [3], rgba8unorm: [4], rgba8snorm: [5],
  rg32float: [6, EXTENDED], rg16float: [7, EXTENDED], rg11b10ufloat: [8, EXTENDED], r16float: [9, EXTENDED],
  rgba16unorm: [10, EXTENDED], rgb10a2unorm: [11, EXTENDED], rg16unorm: [12, EXTENDED], rg8unorm: [13, EXTENDED],
  r16unorm: [14, EXTENDED], r8unorm: [15, EXTENDED],
  rgba16snorm: [16, EXTENDED], rg16snorm: [17, EXTENDED], rg8snorm: [18, EXTENDED], r16snorm: [19, EXTENDED],
  r8snorm: [20, EXTENDED],
  rgba32sint: [21], rgba16sint: [22], rgba8sint: [23], r32sint: [24],
  rg32sint: [25, EXTENDED], rg16sint: [26, EXTENDED], rg8sint: [27, EXTENDED], r16sint: [28, EXTENDED],
  r8sint: [29, EXTENDED],
  rgba32uint: [30], rgba16uint: [31], rgba8uint: [32], r32uint: [33],
  rgb10a2uint: [34, EXTENDED], rg32uint: [35, EXTENDED], rg16uint: [36, EXTENDED], rg8uint: [37, EXTENDED],
  r16uint: [38, EXTENDED], r8uint: [39, EXTENDED],
};
