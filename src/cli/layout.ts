// Blocks that several views are built from.
import type { CodeEnvelope } from "../operations/shapes/code.js";
import { toKebab } from "./commands.js";
import { bold, dim, styled, table, warning, wrapped, type Line } from "./screen.js";

/** A blank line, a heading and its lines; nothing when there are no lines. */
export const section = (title: string, lines: readonly Line[]): Line[] =>
  lines.length > 0 ? ["", [bold(title)], ...lines] : [];

/** A section that ends by saying how many of its items are not shown. */
export const countedSection = (title: string, lines: readonly Line[], omitted = 0): Line[] =>
  section(title, omitted > 0 ? [...lines, [dim(`  and ${omitted} more`)]] : lines);

/** Advice names a parameter as MCP spells it, and `max_depth` cannot be typed on a command line. */
const withFlags = (advice: string): string =>
  advice.replace(/(?<=\b(?:[Rr]aise|[Ss]et|With) )[a-z]+(?:_[a-z]+|[A-Z][a-z]+)\b/g, (name) => `--${toKebab(name)}`);

export const noteLines = (notes: readonly string[]): Line[] => notes.map((note) => warning(withFlags(note)));

/** The notes after a blank line; nothing when there are none. */
export const closingNotes = (notes: readonly string[]): Line[] => (notes.length > 0 ? ["", ...noteLines(notes)] : []);

export const spellingLines = (suggestions: readonly string[]): Line[] =>
  suggestions.length > 0 ? [wrapped("Close spellings: ", bold(suggestions.join(", ")))] : [];

/** How the view of a `code.*` answer ends: its summary, then what was cut. */
export const summaryLines = ({ summary, errors }: Pick<CodeEnvelope<unknown>, "summary" | "errors">): Line[] => [
  wrapped(dim(withFlags(summary))),
  ...noteLines(errors.map(({ message }) => message)),
];

const LONGEST_BAR = 24;

export function barChart(bars: readonly { name: string; count: number; label?: string }[], width: number): Line[] {
  const room = Math.min(LONGEST_BAR, Math.floor(width / 4));
  const largest = Math.max(...bars.map((bar) => bar.count)) || 1;
  const rows = bars.map(({ name, count, label }) => [
    name,
    styled("blue", "█".repeat(Math.max(0, Math.ceil((count / largest) * room)))),
    dim(label ?? count.toLocaleString("en-US")),
  ]);
  return table(rows);
}
