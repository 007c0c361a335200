// How much each line of a definition has to do with a query.
import { languageOf } from "../languages/catalog.js";
import type { Match, Matcher } from "./matches.js";

export interface RatedLine {
  readonly text: string;
  /** The summed rarity of the query's words on it. */
  readonly worth: number;
  readonly kind: "code" | "comment" | "block-comment";
}

/** `matches` are those of `text`, which is source from the file at `path`. */
export function rateLines(path: string, text: string, matches: readonly Match[], { rarities }: Matcher): RatedLine[] {
  const { lineComments = [], blockComment: [open, close = ""] = [] } = languageOf(path) ?? {};
  let [end, next, isInBlock] = [0, 0, false];
  return text.split("\n").map((line) => {
    const terms = new Set<number>();
    for (end += line.length + 1; next < matches.length && matches[next]!.start < end; next++)
      terms.add(matches[next]!.term);
    const start = line.trimStart().replace(/^r(?=")/, "");
    const opens = !isInBlock && open !== undefined && start.startsWith(open);
    const isBlock = isInBlock || opens;
    isInBlock = isBlock && !start.includes(close, opens ? open.length : 0);
    const kind = isBlock ? "block-comment" : lineComments.some((mark) => start.startsWith(mark)) ? "comment" : "code";
    return { text: line, kind, worth: [...terms].reduce((worth, term) => worth + rarities[term]!, 0) };
  });
}
