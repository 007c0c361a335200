import type { RankedPassage } from "./ranker.js";
import type { DiscountName } from "./weights.js";

const SHOWN_DISCOUNTS: Partial<Record<DiscountName, string>> = {
  test: "test",
  example: "example",
  foreign: "generated or vendored",
};

function mainReason({ signals, matches, matcher }: RankedPassage): string {
  if (signals.path) return "path";
  if (signals.verbatim) return "as written";
  if (signals["label-exact"]) return "definition";
  const words = matcher.terms.flatMap(({ origin }, term) => (origin === "part" ? [term] : []));
  const found = words.filter((term) => matches.some((match) => match.term === term)).length;
  const reasons = [
    found > 0 && (words.length === 1 ? "word" : `${found}/${words.length} words`),
    (signals["name-share"] ?? 0) > 0 && "file name",
    found === 0 && (signals.folder ?? 0) > 0 && "folder",
  ];
  return reasons.filter(Boolean).join(", ") || (matches.length > 0 ? "words joined" : "heading or title");
}

/** A few words on why a hit is here. `demotion` is the reason that the user gave for demoting it. */
export function whyOf(hit: RankedPassage, demotion: string | undefined): string {
  const discounts = hit.parts.flatMap(({ label }) => SHOWN_DISCOUNTS[label as DiscountName] ?? []);
  const demoted = demotion === undefined ? [] : [demotion ? `demoted: ${demotion}` : "demoted"];
  return [mainReason(hit), ...discounts, ...demoted].join("; ");
}
