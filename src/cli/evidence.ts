// What the views of the compiler's commands share.
import type { Envelope } from "../features/compiler/answers/envelope.js";
import type { Range } from "../features/compiler/protocol.js";
import { place, warning, type Line, type Span } from "./screen.js";

/** A clickable `path:line:column`. */
export function placeOf(file: string, { start }: Range): Span {
  const link = place(file, start.line);
  return { ...link, text: `${link.text}:${start.column}` };
}

/** Why the evidence is not complete, and what the project's config lacks. */
export function caveats({
  collection,
  result,
}: Envelope<{ readonly project?: { notes?: readonly string[] } }>): Line[] {
  return [...(collection.reasons ?? []), ...(result.project?.notes ?? [])].map(warning);
}
