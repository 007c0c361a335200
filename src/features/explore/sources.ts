import type { Snapshot } from "../../index/snapshot.js";
import type { Query } from "../../query/query.js";
import { rateLines } from "../../rank/line-worths.js";
import type { Hit } from "../../rank/ranker.js";
import { snippetOf } from "../../rank/snippet.js";
import { whyOf } from "../../rank/why.js";
import { splitLines } from "../../text/lines.js";
import { shortLabel } from "../locate/locate-hits.js";
import type { Source } from "./excerpts.js";

export interface HitSource extends Source {
  readonly hit: Hit;
}

/** The lines of each hit's whole function, or else of its range. */
export function sourcesOf(snapshot: Snapshot, query: Query, hits: readonly Hit[]): HitSource[] {
  const read = snapshot.passageReader();
  return hits.map((hit) => {
    const { file, definition, place, matcher } = hit;
    const { range } = definition.isFunction ? definition.place : place;
    // A range may run past the bytes of its place.
    const isWhole = definition.isFunction && range.end >= place.range.end;
    const all = isWhole
      ? splitLines(read(file, definition.place))
      : splitLines(snapshot.textOf(file)).slice(range.start - 1);
    const text = all
      .slice(0, Math.max(range.end, place.range.end) - range.start + 1)
      .join("\n")
      .trimEnd();
    const lines = rateLines(file.path, text, matcher.find(text), matcher);
    const end = range.start + lines.length - 1;
    const inRange = (line: number): number => Math.min(end, Math.max(range.start, line));
    return {
      hit,
      path: file.path,
      range: { start: range.start, end },
      lines,
      headLine: inRange(definition.line),
      hitLine: inRange(snippetOf(hit, query).line),
      within: shortLabel(place.label),
      why: whyOf(hit, undefined),
    };
  });
}
