// What the command line offers, read from the operations' declarations.
import { OPERATIONS } from "../operations/index.js";
import type { Operation } from "../operations/operation.js";
import type { Parameter } from "../operations/parameters.js";

export type CommandOperation = Operation & { readonly command: NonNullable<Operation["command"]> };

export interface Flag {
  /** The parameter's name. */
  readonly name: string;
  readonly parameter: Parameter;
  /** Such as `--max-depth` or `--no-include-declaration`. */
  readonly long: string;
  /** The same with its value's placeholder. */
  readonly usage: string;
  readonly isPositional: boolean;
}

export const COMMANDS = OPERATIONS.filter(
  (operation): operation is CommandOperation => operation.command !== undefined,
);

/** The command that takes a bare question. */
export const DEFAULT_COMMAND = "route";

export const COMMON_FLAGS = [
  ["--repo <dir>", "The repository (default: the working directory)."],
  ["--human", "The terminal view, even in a pipe."],
  ["--agent", "Compact JSON, even on a terminal."],
  ["--compact", "The same as --agent."],
  ["--json", "The full result, with every diagnostic."],
  ["--allow-root <dir>", "Another folder that may be read, such as a module cache."],
  ["--no-cache", "Neither read nor write the index cache."],
] as const;

export const toKebab = (name: string): string => name.replace(/_|(?<=[a-z])(?=[A-Z])/g, "-").toLowerCase();

export function flagsOf({ parameters, command }: CommandOperation): Flag[] {
  return Object.entries(parameters)
    .filter(([, { options }]) => options.only !== "mcp")
    .map(([name, parameter]) => {
      const long = `--${parameter.default === true ? "no-" : ""}${toKebab(name)}`;
      const value = { boolean: "", integer: " <n>", string: " <text>", list: " <text>" }[parameter.type];
      return { name, parameter, long, usage: long + value, isPositional: command.positionals?.includes(name) ?? false };
    });
}

/** The help text, with the bounds and the default. */
export function explain({ options, type, isPasted, choices, max, default: fallback }: Parameter): string {
  const facts = [
    choices && `One of: ${choices.join(", ")}.`,
    isPasted && "A dash reads it from standard input.",
    type === "list" && "Repeatable.",
    max !== undefined && `At most ${max}.`,
    type !== "boolean" && fallback !== undefined && `Default: ${JSON.stringify(fallback)}.`,
  ];
  return [options.help, ...facts].filter(Boolean).join(" ");
}

export const summaryOf = ({ description }: Operation): string => description.split(/(?<=\.) /)[0] ?? description;
