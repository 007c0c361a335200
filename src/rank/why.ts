import type { Hit } from "./ranker.js";
import type { DiscountName } from "./weights.js";

const SHOWN_DISCOUNTS: Partial<Record<DiscountName, string>> = {
  test: "test",
  example: "example",
  foreign: "generated or vendored",
};
const ANCHORS = {
  frame: "a frame",
  place: "its line is given",
  printed: "prints the message",
  "label-exact": "definition",
};
/** Less than this may be a phrase that any code has. */
const MIN_QUOTED = 0.3;

function wordReasons({ signals, matches, matcher }: Hit): string {
  const words = matcher.terms.flatMap(({ origin }, term) => (origin === "part" ? [term] : []));
  const found = words.filter((term) => matches.some((match) => match.term === term)).length;
  const reasons = [
    found > 0 && (words.length === 1 ? "word" : `${found}/${words.length} words`),
    (signals["file-name"] ?? 0) > 0 && "file name",
    found === 0 && (signals.folder ?? 0) > 0 && "folder",
  ];
  return reasons.filter(Boolean).join(", ") || (matches.length > 0 ? "words joined" : "heading or title");
}

function mainReason(hit: Hit): string {
  const { signals, anchor } = hit;
  if (signals["path-query"]) return "path";
  const reasons = [
    anchor && ANCHORS[anchor.signal],
    (signals.identifier || signals.qualified) && "named in the text",
    (signals.quoted ?? 0) >= MIN_QUOTED && "shares its code",
    !anchor && (signals.path || signals["text-path"]) && "path",
  ];
  if (reasons.some(Boolean)) return reasons.filter(Boolean).join(", ");
  if (signals.verbatim) return "as written";
  if (signals["label-exact"]) return "definition";
  return wordReasons(hit) + (signals.called ? ", called by another hit" : "");
}

/** A few words on why a hit is here. `demotion` is the reason that the user gave for demoting it. */
export function whyOf(hit: Hit, demotion: string | undefined): string {
  const discounts = hit.parts.flatMap(({ label }) => SHOWN_DISCOUNTS[label as DiscountName] ?? []);
  const demoted = demotion === undefined ? [] : [demotion ? `demoted: ${demotion}` : "demoted"];
  return [mainReason(hit), ...discounts, ...demoted].join("; ");
}
