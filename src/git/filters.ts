import { gitText } from "./run.js";

/** Git splits an override at its first "=", and a name that is not UTF-8 cannot be handed back to it. */
const CANNOT_BE_OVERRIDDEN = /[=\ufffd]/;

/**
 * Overrides that switch off each clean and smudge filter, which git would run on files in the work tree. Undefined when
 * one would stay on.
 */
export function withoutFilters(root: string): string[] | undefined {
  const output = gitText(root, ["config", "--null", "--name-only", "--get-regexp", "^filter\\."]) ?? "";
  if (CANNOT_BE_OVERRIDDEN.test(output)) return undefined;
  const keys = output.split("\0").filter(Boolean);
  const drivers = new Set(keys.map((key) => key.slice(0, key.lastIndexOf("."))));
  return [...drivers].flatMap((driver) => [
    `${driver}.clean=`,
    `${driver}.smudge=`,
    `${driver}.process=`,
    `${driver}.required=false`,
  ]);
}
