import { messageOf } from "../errors.js";
import { clip } from "../text/lines.js";
import { asFields, asText } from "../text/values.js";

export const DEMOTION_FACTOR = 0.5;

export interface Demotions {
  /** The reason for each path, which may be empty. A folder stands for all that it holds. */
  readonly reasons: ReadonlyMap<string, string>;
  readonly problems: readonly string[];
}

export const NO_DEMOTIONS: Demotions = { reasons: new Map(), problems: [] };

export const unusableDemotions = (cause: string): Demotions => ({
  ...NO_DEMOTIONS,
  problems: [`No demotions were applied: ${cause}`],
});

/** Never throws: a bad file or entry becomes a problem, and the search goes on without it. */
export function parseDemotions(text: string): Demotions {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the file, which may not be ours to show.
    const position = /position \d+/.exec(messageOf(error))?.[0];
    return unusableDemotions(`the file is not JSON${position ? ` (at ${position})` : ""}. Correct it.`);
  }
  const { schema_version: version = 1, demotions } = Array.isArray(parsed) ? { demotions: parsed } : asFields(parsed);
  if (version !== 1) return unusableDemotions("schema_version must be 1.");
  if (!Array.isArray(demotions)) return unusableDemotions('give a list of paths, or {"demotions": [...]}.');

  const reasons = new Map<string, string>();
  const unusable: number[] = [];
  demotions.forEach((entry: unknown, at) => {
    const { path, reason, action = "demote" } = typeof entry === "string" ? { path: entry } : asFields(entry);
    const cleaned = asText(path)
      ?.replaceAll("\\", "/")
      .replace(/^\.?\/|\/$/g, "")
      .normalize();
    if (cleaned && action === "demote") reasons.set(cleaned, clip(asText(reason) ?? "", 80));
    else unusable.push(at + 1);
  });
  const problem = `Left out demotion ${clip(unusable.join(", "), 60)}: each needs a path, and "demote" as its action.`;
  return { reasons, problems: unusable.length > 0 ? [problem] : [] };
}

/** Undefined for a file that is not demoted. */
export function demotionOf({ reasons }: Demotions, path: string): string | undefined {
  if (reasons.size === 0) return undefined;
  for (let held = path.normalize(); held; held = held.slice(0, Math.max(0, held.lastIndexOf("/")))) {
    if (reasons.has(held)) return reasons.get(held);
  }
  return undefined;
}
