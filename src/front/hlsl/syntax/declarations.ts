import type { Reporter } from "../../../text/diagnostics.ts";
import { suggest } from "../../../text/wording.ts";
import { Token } from "../../c/preprocess/tokens.ts";
import { nested, parseAssignment, parseChoice, parseList } from "../../c/syntax/expressions.ts";
import { parseBody, postponeBody } from "../../c/syntax/statements.ts";
import type { Body, Expression } from "../../c/syntax/tree.ts";
import { HlslParser, NONE, parseTemplateArgument } from "./parser.ts";
import type { Preprocessed } from "./preprocess.ts";
import type * as syntax from "./tree.ts";
import { nameOf } from "./tree.ts";

const kind = "declaration";
const PLACEMENTS = ["register", "packoffset"];

export function parse(preprocessed: Preprocessed, reporter: Reporter): syntax.Item[] {
  return parseItems(new HlslParser(preprocessed, reporter), Token.End);
}

function parseItems(parser: HlslParser, closing: Token): syntax.Item[] {
  const items = parser.parseItems(
    closing,
    () => skipIgnored(parser) ? undefined : parseItem(parser, parser.parseAttributes()),
  );
  return items.filter((item) => item !== undefined);
}

function parseBraced(parser: HlslParser): syntax.Item[] {
  parser.expect(Token.LeftBrace);
  const items = nested(parser, () => parseItems(parser, Token.RightBrace));
  parser.expect(Token.RightBrace);
  return items;
}

/** Empty declarations, labels of access and the techniques of effect files say nothing about a shader. */
function skipIgnored(parser: HlslParser): boolean {
  if (parser.accept(Token.Semicolon)) return true;
  if (parser.peek() === Token.Colon && /^(?:public|private|protected)$/.test(parser.word())) {
    parser.seek(parser.index + 2);
  } else if (/^technique(?:1[01])?$/.test(parser.word())) skipPast(parser, Token.LeftBrace, Token.RightBrace);
  else return false;
  return true;
}

function skipPast(parser: HlslParser, opening: Token, closing: Token): void {
  for (let depth = 0; !parser.is(closing) || --depth > 0; parser.advance()) {
    if (parser.is(Token.End)) parser.expect(closing);
    if (parser.is(opening)) depth++;
  }
  parser.advance();
}

export function parseItem(
  parser: HlslParser,
  attributes: readonly syntax.Attribute[],
  isTemplate = false,
): syntax.Item {
  const { start, end } = parser.span;
  const word = parser.word();
  if (word === "template") return nested(parser, parseTemplate);
  if (word === "using") return parseUsing(parser, attributes);
  if (parser.acceptText("namespace")) {
    const name = parser.is(Token.LeftBrace) ? undefined : parser.segment("the name of a namespace");
    return { kind, form: "namespace", start, end, name, items: parseBraced(parser) };
  }
  if (parser.acceptText("cbuffer") || parser.acceptText("tbuffer")) {
    const declarator = parseSuffixes(parser, parser.parsePath("the name of a buffer"), false);
    return {
      kind,
      form: "buffer",
      start,
      end,
      attributes,
      isConstant: word === "cbuffer",
      declarator,
      items: parseBraced(parser),
    };
  }
  if (parser.acceptText("static_assert") || parser.acceptText("_Static_assert")) {
    parser.expect(Token.LeftParen);
    const [condition] = parseList(parser, Token.RightParen, parseAssignment);
    if (condition === undefined) parser.unexpected("a condition");
    parser.expect(Token.Semicolon);
    return { kind, form: "assertion", start, end, condition };
  }

  const form = parser.acceptText("typedef") ? "aliases" : "variables";
  const type = parseTypeName(parser);
  const declarators: syntax.Declarator[] = [];
  // After a struct, a type or an attribute starts the next declaration.
  const lacksSemicolon = type.base.form !== "path" && (!parser.is(Token.Name) || parser.peek() === Token.Name);
  if (!parser.is(Token.Semicolon) && !lacksSemicolon) {
    do {
      const path = parser.parsePath("a name");
      // Its own body or value may name a template.
      if (isTemplate && path.segments.length === 1) parser.templateNames.add(path.segments[0].text);
      if (parser.is(Token.LeftParen) && declarators.length === 0 && form === "variables") {
        return parseFunction(parser, attributes, type, path);
      }
      declarators.push(parseSuffixes(parser, path, true));
      if (form === "aliases") parser.typeNames.add(path.segments[0].text);
    } while (parser.accept(Token.Comma));
  }
  parser.expect(Token.Semicolon);
  return { kind, form, start, end: parser.endFrom(start), attributes, type, declarators };
}

function parseFunction(
  parser: HlslParser,
  attributes: readonly syntax.Attribute[],
  type: syntax.TypeName,
  path: syntax.Path,
): syntax.Func {
  parser.advance();
  if (parser.word() === "void" && parser.peek() === Token.RightParen) parser.advance();
  const parameters = parseList(parser, Token.RightParen, parseParameter);
  parser.acceptText("const");
  const declarator = parseSuffixes(parser, path, false);
  const body = parser.accept(Token.Semicolon) ? undefined : readBody(parser);
  return { kind, form: "function", start: path.start, end: path.end, attributes, type, declarator, parameters, body };
}

/** The body of a method or a template is needed more than once, or else never. */
function readBody(parser: HlslParser): () => Body {
  if (parser.expressionDepth + parser.statementDepth === 0) return postponeBody(parser);
  const body = parseBody(parser);
  return () => body;
}

export function parseParameter(parser: HlslParser): syntax.Variables {
  const { start } = parser;
  const attributes = parser.parseAttributes();
  const type = parseTypeName(parser);
  const declarator = parseSuffixes(parser, parser.is(Token.Name) ? parser.parsePath("a name") : undefined, true);
  return { kind, form: "variables", start, end: parser.endFrom(start), attributes, type, declarators: [declarator] };
}

function parseSuffixes(parser: HlslParser, path: syntax.Path | undefined, isVariable: boolean): syntax.Declarator {
  const { start, end } = path ?? parser.span;
  const sizes = parser.parseSizes();
  let annotations: readonly syntax.Annotation[] = NONE;
  let bits: Expression | undefined;
  while (parser.accept(Token.Colon)) {
    if (parser.is(Token.Name)) annotations = [...annotations, parseAnnotation(parser)];
    else bits = parseChoice(parser);
  }
  if (isVariable && parser.is(Token.Less)) skipPast(parser, Token.Less, Token.Greater);
  const hasValue = isVariable && parser.accept(Token.Equal) && !parser.acceptText("sampler_state");
  // The state of a sampler in an effect file is the host's business.
  if (isVariable && !hasValue && parser.is(Token.LeftBrace)) skipPast(parser, Token.LeftBrace, Token.RightBrace);
  return { start, end, path, sizes, annotations, bits, initializer: hasValue ? parseAssignment(parser) : undefined };
}

function parseAnnotation(parser: HlslParser): syntax.Annotation {
  const { start, end, text } = parser.segment("a semantic");
  const name = parser.is(Token.LeftParen) ? text.toLowerCase() : text;
  let words: string[] | undefined;
  if (parser.accept(Token.LeftParen)) {
    if (!PLACEMENTS.includes(name)) {
      parser.reporter.error("syntax", { start, end }, `'${text}' takes no parentheses`, suggest(text, PLACEMENTS));
    }
    words = [];
    do words.push(parser.segment("a register").text.toLowerCase()); while (
      parser.accept(Token.Comma) || parser.accept(Token.Period)
    );
    parser.expect(Token.RightParen);
  }
  return { start, end: parser.endFrom(start), name, words };
}

export function parseTypeName(parser: HlslParser): syntax.TypeName {
  let modifiers: readonly string[] = NONE;
  const readModifiers = (): void => {
    while (parser.isAtModifier()) modifiers = [...modifiers.slice(-20), parser.segment("a modifier").text];
  };
  readModifiers();
  const { start, index } = parser;
  const word = parser.word();
  const base = word === "struct" || word === "class"
    ? parseStruct(parser)
    : word === "enum"
    ? parseEnum(parser)
    : parser.parsePath("a type", true);
  const end = parser.endFrom(start);
  readModifiers();
  const packsRows = parser.preprocessed.packings.findLast((packing) => packing.index <= index)?.packsRows ?? false;
  return { kind: "special", form: "type", start, end, modifiers, base, packsRows };
}

function parseTag(parser: HlslParser): syntax.Segment | undefined {
  const name = parser.is(Token.Name) ? parser.segment("a name", true) : undefined;
  if (name !== undefined) parser.typeNames.add(name.text);
  return name;
}

function parseStruct(parser: HlslParser): syntax.Struct | syntax.Path {
  const { start, end } = parser.span;
  parser.advance();
  parser.parseAttributes();
  if (parser.is(Token.Name) && (parser.peek() === Token.Name || parser.peek() === Token.RightParen)) {
    return parser.parsePath("a type", true);
  }
  const name = parseTag(parser);
  const bases: syntax.Path[] = [];
  if (parser.accept(Token.Colon)) {
    do parser.acceptText("public"), bases.push(parser.parsePath("a type", true)); while (parser.accept(Token.Comma));
  }
  return {
    form: "struct",
    start,
    end,
    name,
    bases,
    items: name && parser.is(Token.Semicolon) ? undefined : parseBraced(parser),
  };
}

function parseEnum(parser: HlslParser): syntax.Enum | syntax.Path {
  const { start, end } = parser.span;
  parser.advance();
  const isScoped = parser.acceptText("class") || parser.word() === "struct" && parser.accept(Token.Name);
  if (parser.is(Token.Name) && parser.peek() === Token.Name) return parser.parsePath("a type", true);
  const name = parseTag(parser);
  const underlying = parser.accept(Token.Colon) ? nested(parser, parseTypeName) : undefined;
  const members: syntax.Enum["members"][number][] = [];
  parser.expect(Token.LeftBrace);
  while (!parser.accept(Token.RightBrace)) {
    members.push({
      name: parser.segment("a name"),
      value: parser.accept(Token.Equal) ? parseChoice(parser) : undefined,
    });
    if (!parser.is(Token.RightBrace)) parser.expect(Token.Comma);
  }
  return { form: "enum", start, end, name, isScoped, underlying, members };
}

function parseUsing(parser: HlslParser, before: readonly syntax.Attribute[]): syntax.Using | syntax.Variables {
  const { start, end } = parser.span;
  parser.advance();
  const isNamespace = parser.acceptText("namespace");
  const path = parser.parsePath("a name");
  if (isNamespace || parser.is(Token.Semicolon)) {
    parser.expect(Token.Semicolon);
    return { kind, form: "using", start, end, path, isNamespace };
  }
  const attributes = [...before, ...parser.parseAttributes()];
  parser.expect(Token.Equal);
  const type = parseTypeName(parser);
  const declarator = parseSuffixes(parser, path, false);
  parser.expect(Token.Semicolon);
  parser.typeNames.add(path.segments[0].text);
  return { kind, form: "aliases", start, end, attributes, type, declarators: [declarator] };
}

function parseTemplate(parser: HlslParser): syntax.Template {
  const { start, end } = parser.span;
  parser.advance();
  const parameters = parser.parseAngled(parseTemplateParameter);
  const added = parameters.flatMap(({ name, type }) =>
    name && !type && !parser.typeNames.has(name.text) ? name.text : []
  );
  for (const name of added) parser.typeNames.add(name);
  // The body of a struct may name the template.
  if (parser.word() === "struct" || parser.word() === "class") parser.templateNames.add(parser.word(1));
  const item = parseItem(parser, parser.parseAttributes(), true);
  for (const name of added) parser.typeNames.delete(name);
  if (item.form === "aliases") parser.templateNames.add(nameOf(item.declarators[0]).text);
  return { kind, form: "template", start, end, parameters, item };
}

function parseTemplateParameter(parser: HlslParser): syntax.TemplateParameter {
  const type = parser.acceptText("typename") || parser.acceptText("class") ? undefined : parseTypeName(parser);
  const name = parser.is(Token.Name) ? parser.segment("a name") : undefined;
  return { name, type, fallback: parser.accept(Token.Equal) ? parseTemplateArgument(parser) : undefined };
}
