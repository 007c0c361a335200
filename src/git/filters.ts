import { NavigatorError } from "../errors.js";
import { explainFailure, runGit } from "./run.js";

/** Git splits an override at its first "=", and a name that is not UTF-8 cannot be handed back to it. */
const CANNOT_BE_OVERRIDDEN = /[=\ufffd]/;

/** Overrides that switch off each clean and smudge filter, which git would run on files in the work tree. */
export function withoutFilters(root: string): string[] {
  const result = runGit(root, ["config", "--null", "--name-only", "--get-regexp", "^filter\\."]);
  // 1 means that there is none. After any other failure there may be some.
  if (result.status !== 0 && result.status !== 1) throw explainFailure(root, result);
  const output = result.stdout.toString();
  if (CANNOT_BE_OVERRIDDEN.test(output)) {
    throw new NavigatorError(
      "GIT_UNAVAILABLE",
      'A git filter has "=" or invalid UTF-8 in its name and cannot be switched off. Rename it in the git config.',
    );
  }
  const keys = output.split("\0").filter(Boolean);
  const drivers = new Set(keys.map((key) => key.slice(0, key.lastIndexOf("."))));
  return [...drivers].flatMap((driver) => [
    `${driver}.clean=`,
    `${driver}.smudge=`,
    `${driver}.process=`,
    `${driver}.required=false`,
  ]);
}
