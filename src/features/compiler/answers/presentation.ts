// Shows part of what was collected. Nothing here changes a count or the collection's status.
import { NavigatorError } from "../../../errors.js";
import { clip } from "../../../text/lines.js";
import type { Evidence, Presentation, ToolName } from "./envelope.js";

export function subsetOf(itemsAvailable: number, itemsReturned: number): Presentation {
  return { mode: itemsReturned < itemsAvailable ? "subset" : "all-items", itemsAvailable, itemsReturned };
}

/** `presentation` after a list of `shown` items was cut to `count`, to fit the reply. */
export function cutSubset(
  presentation: Presentation,
  shown: number,
  count: number,
  howToGetTheRest: string,
): Presentation {
  if (count >= shown) return presentation;
  return { ...subsetOf(presentation.itemsAvailable ?? shown, count), note: `Cut to fit the reply. ${howToGetTheRest}` };
}

/** A `shorten` for a result whose bulk is one list. */
export function shortenList<Key extends string>(key: Key, howToGetTheRest: string) {
  return <Result extends Record<Key, readonly unknown[]>>(
    evidence: Evidence<Result>,
    count: number,
  ): Evidence<Result> => ({
    ...evidence,
    result: { ...evidence.result, [key]: evidence.result[key].slice(0, count) },
    presentation: cutSubset(evidence.presentation, evidence.result[key].length, count, howToGetTheRest),
  });
}

export function offsetOf(cursor: string | undefined, available: number): number {
  const offset = Number(cursor ?? 0);
  if (/^\d+$/.test(cursor ?? "0") && (offset === 0 || offset < available)) return offset;
  const advice = "Pass presentation.nextCursor as it was given, or leave it out for the first page.";
  throw new NavigatorError("INVALID_INPUT", `"${clip(cursor ?? "", 40)}" is no cursor of this set. ${advice}`);
}

export function pageOf(itemsAvailable: number, offset: number, pageSize: number): Presentation {
  const itemsReturned = Math.min(pageSize, itemsAvailable - offset);
  const next = offset + itemsReturned;
  return {
    mode: "page",
    itemsAvailable,
    itemsReturned,
    offset,
    ...(next < itemsAvailable && { nextCursor: String(next) }),
  };
}

/** The page cut to `count` items. The cursor moves back, and `pager` gets the rest. */
export function cutPage<Result>(
  evidence: Evidence<Result>,
  result: Result,
  count: number,
  pager: ToolName,
): Evidence<Result> {
  const { itemsAvailable = 0, itemsReturned = 0, offset = 0, locationsAvailable } = evidence.presentation;
  if (count >= itemsReturned) return evidence;
  const presentation = {
    ...pageOf(itemsAvailable, offset, count),
    ...(locationsAvailable !== undefined && { locationsAvailable, locationsReturned: count }),
    note: "Cut to fit the reply. Go on from nextCursor, or set pageSize.",
  };
  return { ...evidence, result, presentation, continueWith: [...new Set([pager, ...evidence.continueWith])] };
}
