// Shows part of what was collected. Nothing here changes a count or the collection's status.
import { NavigatorError } from "../../../errors.js";
import { clip } from "../../../text/lines.js";
import type { Presentation } from "./envelope.js";

export function subsetOf(itemsAvailable: number, itemsReturned: number): Presentation {
  return { mode: itemsReturned < itemsAvailable ? "subset" : "all-items", itemsAvailable, itemsReturned };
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
