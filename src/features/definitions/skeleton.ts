// A search needs one name's surroundings, so the parser is not shown the bodies that lack the name.
import { countNewlines } from "../../text/lines.js";
import type { NameSpan } from "./name-query.js";

/** A smaller file is parsed whole, and that one parse then serves every name. */
const MIN_LENGTH = 8 * 1024;
const MAX_OPENER_LENGTH = 400;

/** A line that ends a function's or a branch's head with `{`, or that brace alone below such a head. */
const isOpener = (line: string, endOfLineAbove: string): boolean =>
  line.length < MAX_OPENER_LENGTH && (line.trim() === "{" ? endOfLineAbove === ")" : line.includes(")"));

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

/** `text` with the lines of each such body emptied. Whatever is left keeps its line and column. `spans` are in order. */
export function skeletonOf(text: string, spans: readonly NameSpan[]): string {
  if (text.length < MIN_LENGTH) return text;
  const kept: string[] = [];
  const closers = new Map<string, number>();
  let copied = 0;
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
    while ((spans[next]?.start ?? Infinity) < brace) next++;
    if (end > (spans[next]?.start ?? text.length)) continue;
    const body = text.slice(brace + 1, end);
    if (isSelfContained(body)) {
      kept.push(text.slice(copied, brace + 1), "\n".repeat(countNewlines(body)));
      copied = end;
    }
    brace = end;
  }
  return kept.join("") + text.slice(copied);
}
