import manifest from "../../package.json" with { type: "json" };
import { Failure } from "../project/files.ts";
import { COMMANDS } from "./commands.ts";
import { Arguments, oneOf } from "./flags.ts";
import { commandHelp, generalHelp } from "./help.ts";
import { EXIT, printFailure, type Status } from "./print.ts";
import { stderr, stdout } from "./terminal.ts";

/** Runs the command line, and gives its exit status: 0 fine, 1 errors in shaders, 2 misuse or trouble with files. */
export async function main(args: readonly string[]): Promise<number> {
  try {
    return await run(new Arguments(args));
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    printFailure(thrown.message);
    return EXIT.failure;
  }
}

function run(args: Arguments): Status | Promise<Status> {
  const wantsHelp = args.has("help") || args.operands[0] === "help";
  const [name, ...operands] = args.operands.slice(args.operands[0] === "help" ? 1 : 0);
  if (args.has("version")) return answer(`shaderc ${manifest.version}\n`);
  if (name === undefined) {
    if (wantsHelp) return answer(generalHelp());
    stderr.write(generalHelp());
    return EXIT.failure;
  }

  const command = COMMANDS[oneOf(Object.keys(COMMANDS), name, "command")];
  if (wantsHelp) return answer(commandHelp(name));
  const stray = args.flags.find((flag) => !command.flags.includes(flag));
  if (stray !== undefined) throw new Failure(`${name} does not take '--${stray}'; see 'shaderc ${name} --help'`);
  if (operands.length === 0 || operands.length > command.mostOperands) {
    const problem = operands.length === 0 ? "a path is missing" : "there are too many operands";
    throw new Failure(`${problem}; usage: shaderc ${name} ${command.operands} [flags]`);
  }
  return command.run(operands, args);
}

function answer(text: string): Status {
  stdout.write(text);
  return EXIT.fine;
}
