import { Argument, Command, Option } from "commander";
import { NavigatorError } from "../errors.js";
import { VERSION } from "../installation.js";
import type { RawArguments } from "../operations/call.js";
import { showControlsInLines } from "../text/controls.js";
import {
  COMMANDS,
  COMMON_FLAGS,
  DEFAULT_COMMAND,
  explain,
  flagsOf,
  summaryOf,
  toKebab,
  type CommandOperation,
} from "./commands.js";
import { print } from "./output.js";

export interface CommonFlags {
  readonly repo?: string;
  readonly allowRoot?: string;
  readonly human?: boolean;
  readonly agent?: boolean;
  readonly compact?: boolean;
  readonly json?: boolean;
  readonly cache: boolean;
}

export type Runner = (operation: CommandOperation, args: RawArguments, flags: CommonFlags) => Promise<void>;

function addCommand(program: Command, operation: CommandOperation, run: Runner): void {
  const { name, aliases = [], positionals = [], rest, usageExitCode } = operation.command;
  const command = program
    .command(name, { isDefault: name === DEFAULT_COMMAND })
    .aliases([...aliases])
    .summary(summaryOf(operation))
    .description(operation.description)
    .exitOverride((error) => {
      throw Object.assign(error, { exitCode: error.exitCode === 0 ? 0 : (usageExitCode ?? 2) });
    });
  const flags = flagsOf(operation).map((flag) => {
    const help =
      flag.parameter.default === true ? `Turns off: ${flag.parameter.options.help}` : explain(flag.parameter);
    const option = new Option(flag.usage, help).hideHelp(flag.isPositional);
    if (flag.parameter.type === "list") option.argParser((value, earlier: string[] = []) => [...earlier, value]);
    command.addOption(option);
    return { ...flag, attribute: option.attributeName() };
  });
  positionals.forEach((positional, at) => {
    const parameter = operation.parameters[positional];
    const dots = rest && at === positionals.length - 1 ? "..." : "";
    command.addArgument(new Argument(`[${toKebab(positional)}${dots}]`, parameter && explain(parameter)));
  });
  const shown = positionals.map((each) =>
    operation.parameters[each]?.options.required ? `<${toKebab(each)}>` : `[${toKebab(each)}]`,
  );
  command.usage([...shown, "[options]"].join(" "));
  command.action(() => {
    const options = command.opts<Record<string, unknown>>();
    const args = Object.fromEntries(flags.map(({ name, attribute }) => [name, options[attribute]]));
    positionals.forEach((positional, at) => {
      const words = command.args.slice(at, rest && at === positionals.length - 1 ? undefined : at + 1);
      if (words.length === 0) return;
      if (args[positional] !== undefined)
        throw new NavigatorError("INVALID_INPUT", `${positional} is given twice. Drop --${toKebab(positional)}.`);
      args[positional] = operation.parameters[positional]?.type === "list" ? words : words.join(" ");
    });
    return run(operation, args, program.opts<CommonFlags>());
  });
}

/** Without "[options]", the list of commands leaves room for their summaries at 80 columns. */
const subcommandTerm = (command: Command): string =>
  [[command.name(), command.alias()].filter(Boolean).join("|"), command.usage().replace("[options]", "").trim()]
    .join(" ")
    .trim();

export function createProgram(run: Runner): Command {
  const program = new Command("mentu-nav")
    .description("Finds the few lines of a repository that answer a question. It only reads.")
    .usage('[command] [options]\n       mentu-nav "a question"')
    .version(VERSION, undefined, "Print the version.")
    .helpOption("-h, --help", "Print this help.")
    .configureHelp({ showGlobalOptions: true, subcommandTerm })
    .configureOutput({
      writeOut: (text) => void print(text).catch(() => (process.exitCode = 1)),
      outputError: (text, write) => write(showControlsInLines(text.replace(/^error:/, "mentu-nav:"))),
    })
    .showHelpAfterError('Add --help for the options. Put "--" before text that starts with a dash.')
    .exitOverride((error) => {
      throw Object.assign(error, { exitCode: error.exitCode === 0 ? 0 : 2 });
    });
  for (const [usage, help] of COMMON_FLAGS) program.option(usage, help);
  for (const operation of COMMANDS) addCommand(program, operation, run);
  program
    .command("completion")
    .description("Print a shell's completion script.")
    .addArgument(new Argument("<shell>").choices(["bash", "zsh", "fish"]))
    .action(async (shell: "bash" | "zsh" | "fish") => {
      await print((await import("./completion.js")).COMPLETION_SCRIPTS[shell]());
    });
  return program.helpCommand("help [command]", "Print a command's help.");
}
