import { parseExpression, parseTemplateList, parseType } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { Token } from "./tokens.ts";
import { type Assert, type Attributes, NOT_LOCAL, type ValueDeclaration } from "./tree.ts";

// The declarations that look alike inside and outside functions: a name, perhaps a type, perhaps a value.

/** Reads what follows the keyword, if there is one. A local is in scope once this returns. */
export function parseValueDeclaration(
  parser: Parser,
  kind: ValueDeclaration["kind"],
  attributes: Attributes,
  isLocal: boolean,
): ValueDeclaration {
  const templateArgs = kind === "var" ? parseTemplateList(parser) : undefined;
  const { start } = parser;
  const symbol = parser.identifier("a name");
  const { end } = parser;
  let type: ValueDeclaration["type"];
  let initializer: ValueDeclaration["initializer"];
  if (kind === "alias" || kind === "member" || kind === "parameter") {
    if (kind === "alias") parser.expect(Token.Equal, "'='");
    else parser.expect(Token.Colon, "':' and a type");
    type = parseType(parser);
  } else {
    if (parser.accept(Token.Colon)) type = parseType(parser);
    if (parser.accept(Token.Equal)) initializer = parseExpression(parser);
    else if (kind === "let" || kind === "const") parser.unexpected("'=' and a value");
  }
  const slot = isLocal ? parser.nextSlot() : NOT_LOCAL;
  const declaration = { kind, symbol, slot, start, end, attributes, templateArgs, type, initializer };
  // Parameters come into scope together, after the function's result type.
  if (isLocal && kind !== "parameter") parser.declareLocal(declaration);
  return declaration;
}

export function parseAssert(parser: Parser): Assert {
  const { start } = parser;
  parser.advance();
  const condition = parseExpression(parser);
  return { kind: "assert", condition, start, end: parser.end };
}
