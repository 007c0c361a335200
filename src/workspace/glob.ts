// Globs as ripgrep's `--glob` reads them: a line of a `.gitignore`, with `{a,b}` besides.
import { NavigatorError } from "../errors.js";
import { memoised } from "../memoise.js";
import { IgnoreRules } from "./ignore-rules.js";
import { folderOf, isInScope } from "./paths.js";

const MAX_ALTERNATIVES = 1_000;
/** An escape, a bracket expression, or one character. */
const PART = /\\[^]|\[(?:[!^]|(?![!^]))[^][^\]]*\]|[^]/g;

const badGlob = (glob: string, reason: string): NavigatorError =>
  new NavigatorError("INVALID_INPUT", `Bad glob "${glob}": ${reason}. Write one like "src/**/*.ts".`);

/** Each glob that the braces stand for. */
function expand(glob: string): string[] {
  const open: { heads: string[]; done: string[] }[] = [];
  let current = [""];
  for (const part of glob.match(PART) ?? []) {
    const group = open.at(-1);
    if (part === "[" || part === "\\" || (part === "}" && !group)) throw badGlob(glob, `its ${part} has no partner`);
    if (part === "{") {
      open.push({ heads: current, done: [] });
      current = [""];
    } else if (group && (part === "," || part === "}")) {
      group.done.push(...current);
      if (group.heads.length * group.done.length > MAX_ALTERNATIVES)
        throw badGlob(glob, "it has too many alternatives");
      current = part === "," ? [""] : open.pop()!.heads.flatMap((head) => group.done.map((tail) => head + tail));
    } else current = current.map((head) => head + part);
  }
  if (open.length > 0) throw badGlob(glob, "its { has no partner");
  return current;
}

/**
 * A test for the files below `scope`. A glob with a `/` before its end is matched against the path from the root, and any
 * other against the name. A leading `!` excludes what it matches, and all that lies in a folder that it matches.
 */
export function globMatcher(glob: string, scope = ""): (path: string) => boolean {
  const excludes = glob.startsWith("!");
  const body = glob.slice(Number(excludes)).normalize().replace(/^\.\//, "/");
  const start = /\/./.test(body) ? "/" : "**/";
  const lines = expand(body).map((each) => start + each.replace(/^\//, ""));
  // macOS may store a name with its accents decomposed, though they are typed composed.
  const rules = new IgnoreRules(Buffer.from(lines.join("\n")), { composeAccents: true });
  if (!excludes) return (path) => rules.verdict(path, false) === "ignore";
  const isExcluded: (folder: string) => boolean = memoised(
    (folder) => !isInScope(scope, folder) && (rules.verdict(folder, true) === "ignore" || isExcluded(folderOf(folder))),
  );
  return (path) => rules.verdict(path, false) !== "ignore" && !isExcluded(folderOf(path));
}
