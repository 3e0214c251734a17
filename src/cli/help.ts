import { COMMANDS } from "./commands.ts";
import { type Flag, type FlagName, FLAGS } from "./flags.ts";

export function generalHelp(): string {
  const commands = Object.entries(COMMANDS).map(([name, { operands, summary }]) => [`${name} ${operands}`, summary]);
  return `Usage: shaderc <command> [flags]

Commands:
${table(commands)}
A path is a file, a folder, or - for standard input.

Flags ('shaderc <command> --help' lists those of one command):
${flagTable(Object.keys(FLAGS) as FlagName[])}
Exit status: 0 fine, 1 errors in shaders, 2 misuse or trouble with files.
`;
}

export function commandHelp(name: string): string {
  const { operands, summary, flags } = COMMANDS[name];
  return `Usage: shaderc ${name} ${operands} [flags]

${summary[0].toUpperCase()}${summary.slice(1)}.

Flags:
${flagTable([...flags, "help"])}`;
}

function flagTable(names: readonly FlagName[]): string {
  return table(names.map((name) => {
    const { short, value, help }: Flag = FLAGS[name];
    return [`${short === undefined ? "   " : `-${short},`} --${name}${value === undefined ? "" : ` <${value}>`}`, help];
  }));
}

function table(rows: readonly string[][]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}\n`).join("");
}
