// A search or a trace needs one name's surroundings, so the parser is not shown the bodies that lack the name.
import { countNewlines } from "../text/lines.js";
import { countUpTo, type Span } from "../text/spans.js";

/** A smaller file is parsed whole, and that one parse then serves every name. */
const MIN_LENGTH = 4 * 1024;
/** The same where no name is sought, as that parse serves every request for declarations. */
const MIN_OUTLINED_LENGTH = 1024;
const MAX_OPENER_LENGTH = 400;

const COMMENT_LINES = /^[ \t]*\/\/(?!!).*(?:\n[ \t]*\/\/.*)+/gm;
/** The end of the head of an array or a map whose type is written, as in `[]int{` or `table[] = {`. */
const TABLE = /\](?:[\w.*]*| = )\{$/;
/** A head whose block declares things, or gives a variable its type. */
const TELLING_HEAD =
  /\b(?:class|struct|union|enum|interface|record|object|namespace|extension|protocol|actor|trait|impl|mod|extern|use|by)\b| = |=> *\{$|! *\{$/;
/** The start of a type that may be declared inside a function. */
const LOCAL_TYPE =
  /^[ \t]+(?:\w+ ){0,3}(?:class|struct|interface|enum|record|trait|impl|type)[ <]|\bobject *:|\bnew [^;{]{1,400}\) *\{/gm;

/** Only its body shows how many parameters a closure with `$0` has, and these calls of a constructor lack its name. */
const UNNAMED_USE = /\$\d|[ \t](?:super|this|return new)\(/g;

/** A line that ends a function's, a branch's or a table's head with `{`, or that brace alone below such a head. */
const isOpener = (line: string, endOfLineAbove: string): boolean =>
  line.length < MAX_OPENER_LENGTH &&
  !/\/\/|^\s*\/?\*/.test(line) &&
  (line.trim() === "{" ? endOfLineAbove === ")" : line.includes(")") || TABLE.test(line));

const countOf = (text: string, mark: RegExp): number => text.match(mark)?.length ?? 0;

/** Whether the text around `body` reads the same without it: it closes every brace, string and comment that it opens. */
function isSelfContained(body: string): boolean {
  if (/<<[<~-]?["']?[A-Z]|\?>|<\/script/.test(body)) return false;
  const plain = body.replace(/\\.|'["`{}]'/g, "");
  return (
    countOf(plain, /\{/g) === countOf(plain, /\}/g) &&
    countOf(plain, /\/\*/g) === countOf(plain, /\*\//g) &&
    countOf(plain, /^[ \t]*# *if/gm) === countOf(plain, /^[ \t]*# *endif/gm) &&
    countOf(plain, /`/g) % 2 === 0 &&
    countOf(plain, /"/g) % 2 === 0
  );
}

/** The outermost bodies that hold none of `needed`, which are offsets in order. */
function bodiesWithout(text: string, needed: readonly number[], mayGo: (brace: number) => boolean): Span[] {
  const bodies: Span[] = [];
  const closers = new Map<string, number>();
  let next = 0;
  for (let brace = text.indexOf("{\n"); brace !== -1; brace = text.indexOf("{\n", brace + 1)) {
    const lineStart = text.lastIndexOf("\n", brace) + 1;
    const line = text.slice(lineStart, brace + 1);
    if (!isOpener(line, text.charAt(lineStart - 2))) continue;
    const indent = line.slice(0, line.length - line.trimStart().length);
    const known = closers.get(indent) ?? -1;
    const found = known > brace ? known : text.indexOf(`\n${indent}}`, brace);
    const end = found === -1 ? Infinity : found;
    closers.set(indent, end);
    while ((needed[next] ?? Infinity) < brace) next++;
    if (end > (needed[next] ?? text.length) || !mayGo(brace)) continue;
    if (isSelfContained(text.slice(brace + 1, end))) bodies.push({ start: brace + 1, end });
    brace = end;
  }
  return bodies;
}

/** `text` with each such body emptied, and each run of comment lines made one comment. The rest keeps its line and column. */
function without(text: string, needed: readonly number[], mayGo: (brace: number) => boolean): string {
  const newlinesOf = (part: string): string => "\n".repeat(countNewlines(part));
  const shortened = (start: number, end: number): string =>
    text.slice(start, end).replace(COMMENT_LINES, (run, at: number) => {
      const isNeeded = countUpTo(needed, start + at - 1) < countUpTo(needed, start + at + run.length);
      return isNeeded || !isSelfContained(run) ? run : `/*${newlinesOf(run)}*/`;
    });
  let [kept, copied] = ["", 0];
  for (const { start, end } of bodiesWithout(text, needed, mayGo)) {
    kept += shortened(copied, start) + newlinesOf(text.slice(start, end));
    copied = end;
  }
  return kept + shortened(copied, text.length);
}

/** What the parser needs of `text` to tell what stands at `spans`, which are in order. */
export const skeletonOf = (text: string, spans: readonly Span[]): string =>
  text.length < MIN_LENGTH
    ? text
    : without(
        text,
        spans.map(({ start }) => start),
        () => true,
      );

/** What a resolver needs to bind the names at `offsets`: every type stays too, and whatever one may be inferred from. */
export function declarationsOf(text: string, offsets: readonly number[]): string {
  if (text.length < (offsets.length > 0 ? MIN_LENGTH : MIN_OUTLINED_LENGTH)) return text;
  const telling = [LOCAL_TYPE, ...(offsets.length > 0 ? [UNNAMED_USE] : [])].flatMap((sign) => [
    ...text.matchAll(sign),
  ]);
  const needed = [...offsets, ...telling.map(({ index }) => index)].sort((a, b) => a - b);
  return without(text, needed, (brace) => {
    const before = text.slice(Math.max(0, brace - 4 * MAX_OPENER_LENGTH), brace + 1);
    const start = Math.max(...[";", "}", "{", "\n\n"].map((mark) => before.lastIndexOf(mark, before.length - 2)));
    const head = before.slice(start + 1).replace(/^[ \t]*(?:\/?\*|\/\/).*/gm, "");
    // A head that closes more than it opens began further up.
    return TABLE.test(head) || (!TELLING_HEAD.test(head) && countOf(head, /\(/g) >= countOf(head, /\)/g));
  });
}
