import { clip } from "./lines.js";

const SNIPPET_LENGTH = 160;
const LEAD_IN = 40;

/** A line cut to a snippet that keeps `column` in view. */
export function excerptAround(line: string, column: number): string {
  if (line.trim().length <= SNIPPET_LENGTH || column <= SNIPPET_LENGTH - LEAD_IN) return clip(line, SNIPPET_LENGTH);
  const characters = [...line.slice(0, (column + SNIPPET_LENGTH) * 2)];
  return clip(`…${characters.slice(column - 1 - LEAD_IN).join("")}`, SNIPPET_LENGTH);
}
