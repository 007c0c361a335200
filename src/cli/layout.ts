// Blocks that several views are built from.
import { bold, dim, styled, table, type Line } from "./screen.js";

/** A blank line, a heading and its lines; nothing when there are no lines. */
export const section = (title: string, lines: readonly Line[]): Line[] =>
  lines.length > 0 ? ["", [bold(title)], ...lines] : [];

/** A section that ends by saying how many of its items are not shown. */
export const countedSection = (title: string, lines: readonly Line[], omitted = 0): Line[] =>
  section(title, omitted > 0 ? [...lines, [dim(`  and ${omitted} more`)]] : lines);

const LONGEST_BAR = 24;

export function barChart(bars: readonly { name: string; count: number; label?: string }[], width: number): Line[] {
  const room = Math.min(LONGEST_BAR, Math.floor(width / 4));
  const largest = Math.max(...bars.map((bar) => bar.count)) || 1;
  const rows = bars.map(({ name, count, label }) => [
    name,
    styled("blue", "█".repeat(Math.max(0, Math.ceil((count / largest) * room)))),
    dim(label ?? count.toLocaleString("en-US")),
  ]);
  return table(rows, "  ");
}
