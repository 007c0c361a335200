import { hostname } from "node:os";
import { posix, win32 } from "node:path";
import { pathToFileURL } from "node:url";
import stringWidth from "string-width";
import { showControls } from "../text/controls.js";

const STYLES = {
  bold: "1",
  dim: "2",
  red: "31",
  green: "32",
  yellow: "33",
  blue: "34",
  magenta: "35",
  cyan: "36",
  match: "1;33",
};

export type Style = keyof typeof STYLES;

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

const toSpans = (pieces: readonly Piece[]): Span[] =>
  pieces.flatMap((piece) => {
    if (!piece) return [];
    const span = typeof piece === "string" ? { text: piece } : piece;
    return [{ ...span, text: showControls(span.text.replaceAll("\t", "    ")) }];
  });

const widthOf = (spans: readonly Span[]): number => spans.reduce((sum, span) => sum + stringWidth(span.text), 0);

/** Rows with their columns lined up, two spaces apart. */
export function table(rows: readonly (readonly Piece[])[], indent = ""): Line[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, widthOf(toSpans([cell])))));
  const gapAfter = (cell: Piece, at: number): string => " ".repeat((widths[at] ?? 0) - widthOf(toSpans([cell])) + 2);
  return rows.map((row) => [
    indent,
    ...row.flatMap((cell, at) => (at < row.length - 1 ? [cell, gapAfter(cell, at)] : [cell])),
  ]);
}

function headOf(text: string, width: number): string {
  let head = "";
  for (const character of text) {
    width -= stringWidth(character);
    if (width < 0) break;
    head += character;
  }
  return head;
}

function cut(spans: readonly Span[], width: number): Span[] {
  if (widthOf(spans) <= width) return [...spans];
  const kept: Span[] = [];
  for (const span of spans) {
    const room = width - 1 - widthOf(kept);
    if (stringWidth(span.text) <= room || (span.link && room > 0)) kept.push(span);
    else return room < 0 ? kept : [...kept, { ...span, text: `${headOf(span.text, room)}…` }];
  }
  return kept;
}

/** A place cannot be cut, so what does not fit beside it goes below. */
function fold(spans: readonly Span[], width: number, margin: string): Span[][] {
  if (widthOf(spans) <= width) return [[...spans]];
  const rows: Span[][] = [];
  let row: Span[] = [];
  for (const [at, given] of spans.entries()) {
    const isGap = given.text.trim() === "";
    // A table's columns no longer line up, so its gaps are only in the way.
    const span = isGap && at > 0 ? { text: given.text.slice(0, 2) } : given;
    if (isGap || widthOf([...row, span]) <= width || widthOf(row) <= stringWidth(margin)) row.push(span);
    else {
      rows.push(row);
      row = [dim(margin), { ...span, text: span.text.trimStart() }];
    }
  }
  return [...rows, row].map((each) => cut(trimmed(each), width));
}

function wrap(spans: readonly Span[], width: number): Span[][] {
  const indent = /^ */.exec(spans[0]?.text ?? "")?.[0].slice(0, width >> 1) ?? "";
  const rows: Span[][] = [];
  let row: Span[] = [];
  let used = 0;
  for (const span of spans) {
    for (let word of span.link ? [span.text] : (span.text.match(/ +|[^ ]+/g) ?? [])) {
      while (word) {
        if (used + stringWidth(word) > width && used > indent.length) {
          rows.push(row);
          row = [{ text: indent }];
          used = indent.length;
          if (word.startsWith(" ")) break;
        }
        // A path stays whole, to be copied.
        const text = span.link || /^\S+\/\S+$/.test(word) ? word : headOf(word, width - used) || word;
        const last = row.at(-1);
        if (last && last.style === span.style && !last.link && !span.link)
          row[row.length - 1] = { ...last, text: last.text + text };
        else row.push({ ...span, text });
        used += stringWidth(text);
        word = word.slice(text.length);
      }
    }
  }
  return [...rows, row];
}

export interface Terminal {
  readonly width: number;
  readonly colour: boolean;
  /** The root that links are relative to, where the terminal shows links. */
  readonly linkRoot?: string;
}

/** The host's name lets a terminal tell a remote file from its own. On Windows a URL's host is a share's, and only that. */
function urlOf(root: string, path: string): string {
  if (!root.startsWith("/")) return pathToFileURL(win32.resolve(root, path), { windows: true }).href;
  return `file://${hostname()}${pathToFileURL(posix.resolve(root, path)).pathname}`;
}

function paint({ text, style, link }: Span, { colour, linkRoot }: Terminal): string {
  const coloured = colour && style ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
  if (!link || !linkRoot) return coloured;
  return `\x1b]8;;${urlOf(linkRoot, link)}\x1b\\${coloured}\x1b]8;;\x1b\\`;
}

function trimmed(row: readonly Span[]): Span[] {
  const last = row.findLastIndex(({ text }) => text.trim() !== "");
  return row.slice(0, last + 1).map((span, at) => (at === last ? { ...span, text: span.text.trimEnd() } : span));
}

export function render(lines: readonly Line[], terminal: Terminal): string {
  const rows = lines.flatMap((line) => {
    if (typeof line === "string") return [cut(toSpans([line]), terminal.width)];
    if (!("overflow" in line)) {
      const spans = toSpans(line);
      if (!spans.some(({ link }) => link)) return [cut(spans, terminal.width)];
      const indent = /^ */.exec(spans[0]?.text ?? "")?.[0] ?? "";
      return fold(spans, terminal.width, `${indent}  `);
    }
    if (line.overflow === "fold") return fold(toSpans(line.pieces), terminal.width, line.margin);
    return line.overflow === "wrap" ? wrap(toSpans(line.pieces), terminal.width) : [toSpans(line.pieces)];
  });
  const paintRow = (row: readonly Span[]): string =>
    trimmed(row)
      .map((span) => paint(span, terminal))
      .join("");
  return rows.map((row) => `${paintRow(row)}\n`).join("");
}
