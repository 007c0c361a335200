// One line of what `doctor` reports.
import { messageOf } from "../../errors.js";
import { clip } from "../../text/lines.js";

export interface Check {
  readonly name: string;
  /** A warning does not fail `doctor`. */
  readonly status: "ok" | "warning" | "failed";
  readonly detail: string;
  readonly fix?: string;
}

export const REINSTALL = "Reinstall mentu-navigator with its optional dependencies, on Node 20 or newer.";

/** `run` resolves to what was seen. */
export async function attempt(name: string, fix: string, run: () => string | Promise<string>): Promise<Check> {
  try {
    return { name, status: "ok", detail: await run() };
  } catch (error) {
    return { name, status: "failed", detail: clip(messageOf(error), 400), fix };
  }
}
