// `explore` ranks as `locate` does, makes a `Source` of each hit, cuts those into `Excerpt`s that fit the budget, and asks
// the call graph how the functions that it shows are related.
import { totalOf } from "../../rank/score.js";
import { plural } from "../../text/lines.js";
import type { CallContext } from "../context.js";
import { search } from "../locate/search.js";
import { bytesOf, chooseExcerpts } from "./excerpts.js";
import { relationsOf } from "./relations.js";
import { sourcesOf } from "./sources.js";

interface ExploreInput {
  readonly query: string;
  readonly scope?: readonly string[];
  readonly maxBytes: number;
}

/** One hit is ranked for each so many bytes of the budget. */
const BYTES_PER_HIT = 800;
const MAX_HITS = 40;
/** The most of the budget that calls, callers and tests may take. */
const RELATIONS_SHARE = 0.14;
/** The schema's name, the keys, and the note on what was cut. */
const ENVELOPE_BYTES = 330;

export async function explore({ query: text, scope, maxBytes }: ExploreInput, context: CallContext) {
  const k = Math.min(MAX_HITS, Math.ceil(maxBytes / BYTES_PER_HIT));
  const { snapshot, query, ranking, notes, suggestions } = await search(
    { query: text, scope, k, retriever: "bm25" },
    context,
  );
  const sources = sourcesOf(snapshot, query, ranking.hits);
  const room = maxBytes - ENVELOPE_BYTES - bytesOf([notes, suggestions]);
  const relationsRoom = Math.floor(maxBytes * RELATIONS_SHARE);
  const first = chooseExcerpts(sources, room - relationsRoom);
  const shown = sources.filter((source) => first.has(source));
  const { notes: gaps, ...relations } = await relationsOf(snapshot, query, shown, relationsRoom, context.signal);
  // The same hits get what the relations left, so that no function is shown without its calls.
  const chosen = chooseExcerpts(shown, room - bytesOf([gaps, Object.values(relations)]));
  const excerpts = [...chosen.values()].flat();
  const left = sources.length - chosen.size;
  const isCut = left > 0 || excerpts.some(({ partOf }) => partOf);
  const cuts = [
    excerpts.some(({ partOf }) => partOf) && "Read a partOf range for the rest of a definition.",
    left > 0 && `${plural(left, "more hit")} did not fit: use locate, or raise maxBytes.`,
  ].filter((note) => note !== false);
  return {
    excerpts,
    ...relations,
    truncated: isCut || snapshot.partial !== undefined,
    notes: [...notes, ...gaps, ...cuts],
    suggestions,
    bestScore: totalOf(ranking.hits[0]?.parts ?? []) * ranking.fit,
  };
}
