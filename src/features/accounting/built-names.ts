// Code can build a name from parts, and then no search for the whole name finds the use.
import { readSource } from "../../resolve/scans.js";
import type { FileSet } from "../../workspace/file-set.js";
import type { Subject } from "./judge.js";
import { runtimeOf } from "./runtimes.js";

/** The start of a name, as in `"visit_" + kind`, `` `on${event}` ``, `startswith("do_")` or C's `init_ ## name`. */
export const PREFIX =
  /["'`](\w{2,40})(?:["'] ?[+.] ?[\w$]|\$?\{|%s|#\{)|starts_?with\(["'](\w{2,40})["']|\b(\w{2,40})(?: ?##|(?<=_) ?\$[\w{])/gi;
export const SUFFIX = /(?:[\w)\]] ?[+.] ?["']|\}|%s)(\w{3,40})["'`]|ends_?with\(["'](\w{3,40})["']|## ?(\w{2,40})/gi;
/** What turns a text into a member or a function. Elsewhere, a built text is most often a key or a message. */
const LOOKS_UP =
  /##|\b(?:[gh]\w\wattr|(?:public_)?send|respond_to\?|\w*[mM]ethod\w*|call_user_func\w*|globals|dlsym)\b|\b(?:this|self|window)\[|\]\(|->\{/;

/** Each way to cut a name in two between its words. Code may build a name in snake case, and then convert it. */
export const splitsOf = (name: string): [start: string, end: string][] =>
  [...new Set([name, name.replace(/\B[A-Z]/g, "_$&").toLowerCase()])].flatMap((spelling) =>
    Array.from(spelling.matchAll(/(?<=_)(?=.)|(?<=.)(?=[A-Z_])/g), ({ index }): [string, string] => [
      spelling.slice(0, index),
      spelling.slice(index),
    ]),
  );

/** The places that look something up by a name which starts or ends as the subject's does. */
export function placesBuilding(
  files: FileSet,
  { name, path: home }: Subject,
): { path: string; text: string; at: number }[] {
  const splits = splitsOf(name);
  const [starts, ends] = [new Set(splits.map(([start]) => start)), new Set(splits.map(([, end]) => end))];
  const marked = [...starts, ...ends]
    .filter((part) => /^_|_$/.test(part))
    .flatMap((part) => files.filesWithIdentifier(part));
  const paths = new Set([home, ...marked.flatMap(({ path }) => (runtimeOf(path) === runtimeOf(home) ? path : []))]);
  return (splits.length > 0 ? [...paths] : []).flatMap((path) => {
    const text = readSource(files, path);
    const lineAt = (at: number): string =>
      text.slice(Math.max(text.lastIndexOf("\n", at) + 1, at - 200), at + 200).split("\n")[0]!;
    const matching = (pattern: RegExp, parts: ReadonlySet<string>) =>
      [...text.matchAll(pattern)].filter(
        (match) => parts.has(match.slice(1).find(Boolean) ?? "") && LOOKS_UP.test(lineAt(match.index)),
      );
    return [...matching(PREFIX, starts), ...matching(SUFFIX, ends)].map(({ index: at }) => ({ path, text, at }));
  });
}
