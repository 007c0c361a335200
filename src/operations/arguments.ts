import { NavigatorError } from "../errors.js";
import { closest } from "../text/closest.js";
import { clip } from "../text/lines.js";
import { text, type Input, type Parameter, type Parameters } from "./parameters.js";

export const repoParameter = text({ help: "Folder to use instead of the root." });

/** An operation that takes it is run in that folder by `callOperation`. */
export const dependency = text({ help: "Look in this installed package." });

/** Models and shells send numbers and flags as text, and one item for a list. */
function coerce({ type }: Parameter, value: unknown): unknown {
  if (typeof value !== "string") return value;
  if (type === "integer" && /^\s*-?\d+\s*$/.test(value)) return Number(value);
  if (type === "boolean" && (value === "true" || value === "false")) return value === "true";
  return type === "list" ? [value] : value;
}

function checkValue(name: string, parameter: Parameter, given: unknown): unknown {
  const { required } = parameter.options;
  if (given === undefined || given === null || (given === "" && !required)) {
    if (required) throw new NavigatorError("INVALID_INPUT", `${name} is missing. Give ${parameter.expects}.`);
    return parameter.default;
  }
  const checked = parameter.schema.safeParse(coerce(parameter, given));
  if (checked.success) return checked.data;
  throw new NavigatorError(
    "INVALID_INPUT",
    `${name} must be ${parameter.expects}, not ${clip(JSON.stringify(given) ?? typeof given, 60)}.`,
  );
}

/** Checks a caller's arguments and fills in defaults. An unknown name is refused: ignoring it would answer another question. */
export function checkArguments(
  parameters: Parameters,
  args: Readonly<Record<string, unknown>>,
): { input: Input<Parameters>; repo: string | undefined } {
  const names = Object.keys(parameters);
  const unknown = Object.keys(args).find(
    (name) => name !== "repo" && !names.includes(name) && (args[name] ?? null) !== null,
  );
  if (unknown !== undefined) {
    const [near] = closest(unknown, names, 1);
    const hint = near ? `Did you mean ${near}?` : `The parameters are: ${[...names, "repo"].join(", ")}.`;
    throw new NavigatorError("INVALID_INPUT", `Unknown parameter "${clip(unknown, 60)}". ${hint}`);
  }
  const entries = Object.entries(parameters).map(
    ([name, parameter]) => [name, checkValue(name, parameter, args[name])] as const,
  );
  const input = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  // The semantic tools' contract calls the same thing `root`.
  return { input, repo: checkValue("repo", repoParameter, args.repo ?? input.root) as string | undefined };
}
