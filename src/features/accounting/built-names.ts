// Code can build a name from parts, and then no search for the whole name finds the use.
import { groupBy } from "../../collections.js";
import { memoised } from "../../memoise.js";
import { captures, readSource } from "../../resolve/scans.js";
import { snakeCase } from "../../syntax/names.js";
import type { FileSet } from "../../workspace/file-set.js";
import { folderOf } from "../../workspace/paths.js";
import { surroundingsAt } from "./appearance.js";
import type { Subject } from "./judge.js";
import { runtimeOf } from "./runtimes.js";

/** The start of a name, as in `"visit_" + kind`, `` `on${event}` ``, `startswith("do_")` or C's `init_ ## name`. */
export const PREFIX =
  /["'`](\w{2,40})(?:["'] ?[+.] ?[\w$]|\$?\{|%s|#\{)|starts_?with\(["'](\w{2,40})["']|\b(\w{2,40})(?: ?##|(?<=_) ?\$[\w{])/gi;
export const SUFFIX = /(?:[\w)\]] ?[+.] ?["']|\}|%s)(\w{3,40})["'`]|ends_?with\(["'](\w{3,40})["']|## ?(\w{2,40})/gi;
/** What turns a text into a member or a function. Elsewhere, a built text is most often a key or a message. */
const LOOKS_UP =
  /##|\b(?:[gh]\w\wattr|(?:public_)?send|respond_to\?|\w*[mM]ethod\w*|call_user_func\w*|globals|dlsym)\b|\b(?:this|self|window)\[|\]\(|->\{/g;

/** Each way to cut a name in two between its words. Code may build a name in snake case, and then convert it. */
export const splitsOf = (name: string): [start: string, end: string][] =>
  [...new Set([name, snakeCase(name)])].flatMap((spelling) =>
    Array.from(spelling.matchAll(/(?<=_)(?=.)|(?<=.)(?=[A-Z_])/g), ({ index }): [string, string] => [
      spelling.slice(0, index),
      spelling.slice(index),
    ]),
  );

/** A part that more files hold is a common word, and is sought only in the subject's own folder. */
const MAX_FILES_WITH_PART = 100;

/** The places that look something up by a name which starts or ends as the subject's does. */
export function placesBuilding(
  files: FileSet,
  { name, path: home }: Subject,
): { path: string; text: string; at: number }[] {
  const splits = splitsOf(name);
  if (splits.length === 0) return [];
  const textOf = memoised((path) => readSource(files, path));
  const [starts, ends] = [new Set(splits.map(([start]) => start)), new Set(splits.map(([, end]) => end))];
  const parts = [...starts, ...ends].filter((part) => /^_|_$/.test(part) && name.includes(part));
  const others = parts.flatMap((part) => {
    const paths = files
      .filesWithIdentifier(part)
      .flatMap(({ path }) => (runtimeOf(path) === runtimeOf(home) ? path : []));
    const near = paths.length > MAX_FILES_WITH_PART ? paths.filter((path) => folderOf(path) === folderOf(home)) : paths;
    return near.filter((path) => textOf(path).includes(part));
  });
  return [...new Set([home, ...others])].flatMap((path) => {
    const text = textOf(path);
    const builds = (at: number): boolean => {
      const { before, after } = surroundingsAt(text, at, "");
      const line = before.slice(before.lastIndexOf("\n") + 1) + after.split("\n")[0];
      return (
        captures(line, PREFIX).some((part) => starts.has(part)) || captures(line, SUFFIX).some((part) => ends.has(part))
      );
    };
    const lookups = Array.from(text.matchAll(LOOKS_UP), ({ index }) => index).filter(builds);
    return Array.from(groupBy(lookups, (at) => text.lastIndexOf("\n", at)).values(), ([at]) => ({
      path,
      text,
      at: at!,
    }));
  });
}
