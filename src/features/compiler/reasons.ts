import type { UnresolvedReason } from "./protocol.js";

/** Whether a match that is unresolved for this reason could be a use of the symbol. Prose cannot. */
export const mayBeUse = (reason: UnresolvedReason): boolean =>
  reason !== "in-comment" && reason !== "in-string-or-text";
