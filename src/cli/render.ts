// Fits a view's lines to the terminal, and writes the escapes for colour and links.
import { hostname } from "node:os";
import { posix, win32 } from "node:path";
import { pathToFileURL } from "node:url";
import stringWidth from "string-width";
import { dim, toSpans, widthOf, type Line, type Span, type Style } from "./screen.js";

const STYLES: Record<Style, string> = {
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
