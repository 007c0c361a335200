// What a view is made of: lines of styled text, with no escapes.
import stringWidth from "string-width";
import { showControls } from "../text/controls.js";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "magenta" | "cyan" | "match";

/** Views describe text and never write escapes, so nothing from a repository can become one. */
export interface Span {
  readonly text: string;
  readonly style?: Style;
  /** A file to open on a click: relative to the root, or absolute. */
  readonly link?: string;
}

export type Piece = string | Span | false | undefined;

/** Unless it sets `overflow`, a line longer than the screen is folded if it has a place, and else cut. */
export type Line =
  | string
  | readonly Piece[]
  | { readonly overflow: "wrap" | "keep"; readonly pieces: readonly Piece[] }
  | { readonly overflow: "fold"; readonly pieces: readonly Piece[]; readonly margin: string };

/** The default export of `views/COMMAND.ts`. It gets the full result. */
export type View<Result> = (result: Result, screen: { readonly width: number }) => readonly Line[];

export const styled = (style: Style, text: string): Span => ({ text, style });
export const bold = (text: string): Span => styled("bold", text);
export const dim = (text: string): Span => styled("dim", text);

/** A clickable `path`, `path:line` or `path:line-end`. It is never cut. */
export function place(path: string, line?: number, end?: number): Span {
  const lines = line === undefined ? "" : end === undefined || end === line ? `:${line}` : `:${line}-${end}`;
  return { text: path + lines, style: "cyan", link: path };
}

/** Breaks at spaces; later rows keep the first one's indentation. */
export const wrapped = (...pieces: Piece[]): Line => ({ overflow: "wrap", pieces });
/** For text that will be copied, such as source lines and commands. */
export const verbatim = (...pieces: Piece[]): Line => ({ overflow: "keep", pieces });
/** Breaks between pieces; later rows start with `margin`. */
export const folded = (margin: string, ...pieces: Piece[]): Line => ({ overflow: "fold", pieces, margin });
export const warning = (text: string): Line => wrapped(styled("yellow", text));

export const toSpans = (pieces: readonly Piece[]): Span[] =>
  pieces.flatMap((piece) => {
    if (!piece) return [];
    const span = typeof piece === "string" ? { text: piece } : piece;
    return [{ ...span, text: showControls(span.text.replaceAll("\t", "    ")) }];
  });

export const widthOf = (spans: readonly Span[]): number => spans.reduce((sum, span) => sum + stringWidth(span.text), 0);

/** Rows with their columns lined up, two spaces apart. */
export function table(rows: readonly (readonly Piece[])[], indent = "  "): Line[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, widthOf(toSpans([cell])))));
  const gapAfter = (cell: Piece, at: number): string => " ".repeat((widths[at] ?? 0) - widthOf(toSpans([cell])) + 2);
  return rows.map((row) => [
    indent,
    ...row.flatMap((cell, at) => (at < row.length - 1 ? [cell, gapAfter(cell, at)] : [cell])),
  ]);
}
