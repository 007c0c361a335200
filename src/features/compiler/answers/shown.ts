// Turns the compiler's absolute paths into the ones that a caller uses.
import type { ProjectFacts } from "../protocol.js";
import type { SemanticSession } from "../session.js";
import { firstFew, plural } from "../../../text/lines.js";

export const withShownFiles = <Item extends { readonly file: string }>(
  session: SemanticSession,
  items: readonly Item[],
): Item[] => items.map((item) => ({ ...item, file: session.show(item.file) }));

export function showProject(session: SemanticSession, { config, notes }: ProjectFacts) {
  return { config: config ? session.show(config) : "inferred", ...(notes.length > 0 && { notes }) };
}

/** The reason to give for files that a search had to pass over, if there are any. */
export function gapFromUnread(session: SemanticSession, files: readonly string[]): string | undefined {
  if (files.length === 0) return undefined;
  return `${plural(files.length, "file")} could not be read, or parsed for size: ${firstFew(files.map(session.show), 5)}.`;
}
