/**
 * The compiler without its command line. It does no I/O and needs nothing of its runtime, so it runs in a browser.
 *
 * @module
 */
export type { WriteOptions } from "./back/back-end.ts";
export { analyze, check, compile, reflect } from "./compile.ts";
export type { AnalyzeResult, CheckResult, CompileResult, ReflectResult, Shader } from "./compile.ts";
export { ImportCache } from "./front/wgsl/wesl/cache.ts";
export type { DeviceFeature, Extension, Language, LanguageFeature, Stage } from "./ir/mod.ts";
export type { Options, PipelineOptions } from "./options.ts";
export type * from "./reflect/types.ts";
export type { CodeOf, Target } from "./targets.ts";
export { builtinInfo, builtinNames } from "./reflect/builtins.ts";
export type { BuiltinInfo } from "./reflect/builtins.ts";
export { drawPrecisions } from "./reflect/precision-picture.ts";
export type { Code } from "./text/codes.ts";
export type { Diagnostic, Note, Severity } from "./text/diagnostics.ts";
export { renderDiagnostics, type RenderOptions, type Role } from "./text/render.ts";
