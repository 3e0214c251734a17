import { recover } from "../../../text/diagnostics.ts";
import { Calculator } from "./conditions.ts";
import { include } from "./includes.ts";
import { changedName, defineMacro, macroName } from "./macros.ts";
import type { Preprocessor } from "./preprocessor.ts";
import type { Scanner } from "./scanner.ts";
import { type Lexeme, Token, Word } from "./tokens.ts";

/** Carries out the directive whose `#` has just been read, and passes over any lines that it leaves out. */
export function runDirective(preprocessor: Preprocessor): void {
  const { scanner } = preprocessor.frame;
  preprocessor.frame.directiveCount++;
  const name = readName(scanner);
  const operands = readOperands(scanner);
  if (name.kind === Token.End) return;
  if (isConditional(name)) {
    if (!runConditional(preprocessor, name, operands)) skipGroups(preprocessor);
    return;
  }
  try {
    runCommand(preprocessor, name, operands);
  } catch (thrown) {
    recover(thrown);
  }
}

function readName(scanner: Scanner): Lexeme {
  scanner.isInDirective = true;
  scanner.next();
  return scanner.lexeme;
}

function readOperands(scanner: Scanner): Lexeme[] {
  const operands: Lexeme[] = [];
  while (scanner.next() !== Token.End) operands.push(scanner.lexeme);
  scanner.isInDirective = false;
  return operands;
}

function runCommand(preprocessor: Preprocessor, name: Lexeme, operands: Lexeme[]): void {
  const { reporter, dialect, frame } = preprocessor;
  switch (name.kind === Token.Name ? name.symbol : undefined) {
    case Word.Define:
      return defineMacro(preprocessor, name, operands);
    case Word.Undef:
      preprocessor.macros[changedName(preprocessor, name, operands).symbol] = undefined;
      return refuseExtra(preprocessor, operands[1]);
    case Word.Include:
      return include(preprocessor, name, operands);
    case Word.Line:
      return setLine(preprocessor, name, operands);
    case Word.Error:
      return reporter.error("directive", name, `#error ${preprocessor.spellAll(operands)}`.trimEnd());
    case Word.Warning:
      if (dialect.isStrict) break;
      return reporter.report("warning", "directive", name, `#warning ${preprocessor.spellAll(operands)}`.trimEnd());
    case Word.Pragma:
      if (operands[0]?.kind === Token.Name && operands[0].symbol === Word.Once) preprocessor.onceOnly.add(frame.path);
      else dialect.directive?.(preprocessor, name, operands);
      return;
  }
  if (dialect.directive?.(preprocessor, name, operands)) return;
  reporter.error("directive", name, `there is no directive '#${preprocessor.spell(name)}'`);
}

function refuseExtra({ reporter, dialect }: Preprocessor, extra: Lexeme | undefined): void {
  if (extra === undefined) return;
  reporter.report(dialect.isStrict ? "error" : "warning", "directive", extra, "expected the end of the line");
}

function setLine(preprocessor: Preprocessor, name: Lexeme, operands: Lexeme[]): void {
  const { frame, dialect, sources } = preprocessor;
  const calculator = new Calculator(preprocessor, name, operands);
  frame.lineShift = Number(calculator.expression()) - sources.locate(frame.scanner.start).line - 1;
  const [file, extra] = calculator.rest;
  if (file === undefined) return;
  frame.fileName = dialect.isStrict ? preprocessor.scan(String(calculator.expression()), file)[0] : file;
  refuseExtra(preprocessor, dialect.isStrict ? calculator.rest[0] : extra);
}

function opensConditional({ kind, symbol }: Lexeme): boolean {
  return kind === Token.Name && (symbol === Word.If || symbol === Word.Ifdef || symbol === Word.Ifndef);
}

function isConditional(name: Lexeme): boolean {
  const { kind, symbol } = name;
  return opensConditional(name) ||
    kind === Token.Name && (symbol === Word.Elif || symbol === Word.Else || symbol === Word.Endif);
}

/** Returns whether the lines that follow are taken. */
function runConditional(preprocessor: Preprocessor, name: Lexeme, operands: Lexeme[], isSkipped = false): boolean {
  const { frame: { conditionals }, reporter } = preprocessor;
  if (opensConditional(name)) conditionals.push({ opening: name, isDecided: isSkipped, hasElse: false });
  const conditional = conditionals.at(-1);
  if (conditional === undefined) {
    reporter.error("directive", name, `'#${preprocessor.spell(name)}' has no '#if' before it`);
    return true;
  }
  if (!isSkipped && (name.symbol === Word.Endif || name.symbol === Word.Else)) refuseExtra(preprocessor, operands[0]);
  if (name.symbol === Word.Endif) {
    conditionals.pop();
    return !isSkipped;
  }
  if (conditional.hasElse && !isSkipped) {
    reporter.error("directive", name, `'#${preprocessor.spell(name)}' cannot follow '#else'`);
  }
  conditional.hasElse ||= name.symbol === Word.Else;
  if (conditional.isDecided) return false;
  return conditional.isDecided = name.symbol === Word.Else || holds(preprocessor, name, operands);
}

function holds(preprocessor: Preprocessor, name: Lexeme, operands: Lexeme[]): boolean {
  try {
    if (name.symbol === Word.Ifdef || name.symbol === Word.Ifndef) {
      const isDefined = preprocessor.macros[macroName(preprocessor, name, operands).symbol] !== undefined;
      refuseExtra(preprocessor, operands[1]);
      return isDefined === (name.symbol === Word.Ifdef);
    }
    const calculator = new Calculator(preprocessor, name, operands);
    const value = calculator.expression();
    refuseExtra(preprocessor, calculator.rest[0]);
    return value !== 0n;
  } catch (thrown) {
    recover(thrown);
    return false;
  }
}

/** Goes on to the first line that is taken again. */
function skipGroups(preprocessor: Preprocessor): void {
  const { scanner, conditionals } = preprocessor.frame;
  const depth = conditionals.length;
  for (;;) {
    scanner.skipToDirective();
    if (scanner.next() === Token.End) return;
    const name = readName(scanner);
    scanner.isInDirective = false;
    if (!isConditional(name)) continue;
    const isSkipped = conditionals.length > depth || opensConditional(name);
    scanner.isInDirective = !isSkipped;
    if (runConditional(preprocessor, name, isSkipped ? [] : readOperands(scanner), isSkipped)) return;
  }
}
