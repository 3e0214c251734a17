import type { Stage } from "../../ir/mod.ts";
import type { Options } from "../../options.ts";
import type { Reporter } from "../../text/diagnostics.ts";
import { suggest } from "../../text/wording.ts";
import { type Dialect, Preprocessor } from "../c/mod.ts";
import type { Sources } from "../c/preprocess/sources.ts";
import { type Lexeme, Token, type Tokens } from "../c/preprocess/tokens.ts";
import type { Version } from "./types.ts";
import { vocabulary } from "./vocabulary.ts";

/** The extensions that shaderc has, and the versions that each is for. */
const EXTENSIONS = {
  GL_OES_standard_derivatives: [100],
  GL_EXT_frag_depth: [100],
  GL_EXT_draw_buffers: [100],
  GL_EXT_shader_texture_lod: [100],
  GL_ANGLE_multi_draw: [100, 300],
  GL_EXT_blend_func_extended: [100, 300, 310],
  GL_NV_shader_noperspective_interpolation: [300, 310],
  GL_OES_shader_multisample_interpolation: [300, 310],
} as const satisfies Record<string, readonly Version[]>;

export type ExtensionName = keyof typeof EXTENSIONS;

function extensionsIn(version: Version): ExtensionName[] {
  const names = Object.keys(EXTENSIONS) as ExtensionName[];
  return names.filter((name) => (EXTENSIONS[name] as readonly Version[]).includes(version));
}

/** What the directives of a source say about the language that it is in. */
export interface Profile {
  readonly stage: Stage;
  version: Version;
  readonly extensions: Set<ExtensionName>;
  isAllInvariant: boolean;
}

export function preprocess(
  source: string,
  stage: Stage,
  options: Options,
  reporter: Reporter,
  sources: Sources,
): [Tokens, Profile] {
  const profile: Profile = { stage, version: 100, extensions: new Set(), isAllInvariant: false };
  const dialect: Dialect = {
    symbols: vocabulary().symbols,
    isStrict: true,
    swizzlesNumbers: false,
    refuseMacroName: (name) =>
      name.startsWith("GL_") ? "the names of macros that start with 'GL_' are reserved" : undefined,
    directive(preprocessor, name, operands): boolean {
      const word = preprocessor.spell(name);
      if (word === "version") setVersion(preprocessor, profile, name, operands);
      else if (word === "extension") setExtension(preprocessor, profile, name, operands);
      else if (word === "pragma") runPragma(preprocessor, profile, operands);
      else return false;
      return true;
    },
  };
  const base = sources.length;
  const preprocessor = new Preprocessor(source, dialect, options, reporter, sources);
  preprocessor.predefine("GL_ES", 1);
  preprocessor.predefine("GL_FRAGMENT_PRECISION_HIGH", 1);
  predefineFor(preprocessor, 100);
  const tokens = preprocessor.run();
  const longest = profile.version === 100 ? 256 : 1024;
  const overlong = tokens.names.find(({ length }) => length > longest);
  if (overlong !== undefined) {
    const start = base + Math.max(source.indexOf(overlong), 0);
    reporter.error(
      "invalid-name",
      { start, end: start + 1 },
      `a name or a number can be at most ${longest} characters long`,
    );
  }
  return [tokens, profile];
}

function predefineFor(preprocessor: Preprocessor, version: Version): void {
  preprocessor.predefine("__VERSION__", version);
  const available = extensionsIn(version);
  for (const name of Object.keys(EXTENSIONS) as ExtensionName[]) {
    preprocessor.predefine(name, available.includes(name) ? 1 : undefined);
  }
}

function setVersion(preprocessor: Preprocessor, profile: Profile, name: Lexeme, operands: Lexeme[]): void {
  const { reporter, count, frame, frames, sources } = preprocessor;
  if (count > 0 || frame.directiveCount > 1 || frames.length > 1) {
    reporter.halt("directive", name, "'#version' must come before all else");
  }
  const text = operands.map((token) => preprocessor.spell(token)).join(" ");
  if (text !== "100" && text !== "300 es" && text !== "310 es") {
    reporter.halt("directive", operands[0] ?? name, "the version must be '100', '300 es' or '310 es'");
  }
  // Finding a line is costly, and mostly the directive starts the text.
  if (text !== "100" && name.start > frame.scanner.base + 1 && sources.locate(name.start).line > 1) {
    reporter.error("directive", name, `'#version ${text}' must be on the first line`);
  }
  predefineFor(preprocessor, profile.version = parseInt(text) as Version);
}

function setExtension(preprocessor: Preprocessor, profile: Profile, directive: Lexeme, operands: Lexeme[]): void {
  const { reporter } = preprocessor;
  const [name, colon, behavior] = operands.map((token) => preprocessor.spell(token));
  if (
    operands.length !== 3 || operands[0].kind !== Token.Name || colon !== ":" ||
    !/^(require|enable|warn|disable)$/.test(behavior)
  ) {
    reporter.fail("directive", directive, "expected '#extension name : require', or 'enable', 'warn' or 'disable'");
  }
  if (preprocessor.count > 0 && (profile.version > 100 || behavior === "disable")) {
    reporter.error("directive", directive, "'#extension' must come before any code");
  }
  const available = extensionsIn(profile.version);
  if (name === "all" && (behavior === "require" || behavior === "enable")) {
    reporter.fail("directive", operands[2], "'all' takes only 'warn' or 'disable'");
  }
  const chosen = available.filter((extension) => name === "all" || name === extension);
  if (chosen.length === 0) {
    const severity = behavior === "require" ? "error" : "warning";
    const message = `the extension '${name}' is not available in this version`;
    reporter.report(severity, "unknown-extension", operands[0], message, suggest(name, available));
  }
  for (const extension of chosen) {
    if (behavior === "disable") profile.extensions.delete(extension);
    else profile.extensions.add(extension);
  }
}

function runPragma(preprocessor: Preprocessor, profile: Profile, operands: Lexeme[]): void {
  const text = operands.map((token) => preprocessor.spell(token)).join(" ");
  if (text === "STDGL invariant ( all )") {
    if (profile.version > 100 && profile.stage === "fragment") {
      preprocessor.reporter.error("directive", operands[1], "a fragment shader cannot make all outputs invariant");
    }
    profile.isAllInvariant = true;
  } else if (/^(optimize|debug) \( (?!on |off )[a-z_]\w* \)$/i.test(text)) {
    preprocessor.reporter.error("directive", operands[2], "expected 'on' or 'off'");
  }
}
