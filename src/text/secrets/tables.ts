// The cells under a column that names a secret: in CSV, in a Markdown table, and in SQL's `INSERT` and `COPY`.
import { derived } from "../../memoise.js";
import { matchAt } from "../regexp.js";
import type { Span } from "../spans.js";
import type { Finder, Source } from "./finder.js";
import { KEY_STARTS, secrecyOf } from "./keys.js";
import { looksRandom, secretIn } from "./values.js";

const raw = String.raw;

interface Cell {
  readonly value: string;
  readonly start: number;
}

/** The cells of the row at `at`, and its end. `cell` has a group for each way to write one, and takes the next separator. */
function rowAt(text: string, at: number, cell: RegExp): { cells: Cell[]; end: number } {
  const cells: Cell[] = [];
  for (let match; (match = matchAt(cell, text, at))?.[0]; at += match[0].length) {
    const [start, end] = match.indices!.slice(1).find(Boolean) ?? [at, at];
    cells.push({ value: text.slice(start, end), start });
  }
  return { cells, end: at };
}

const VALUE_COLUMN = /^(?:default|value|example)/i;

/** The rows start at `at`, each after what `nextRow` matches. A column of values takes its key from the row's first cell. */
function* secretsUnder(source: Source, header: Cell[], at: number, nextRow: RegExp, cell: RegExp): Generator<Span> {
  const secrecies = header.map(({ value }) => (/^tokens?$/i.test(value) ? "likely" : secrecyOf(value, "text")));
  const holdsValues = header.map(({ value }) => VALUE_COLUMN.test(value));
  if (!secrecies.some(Boolean) && !holdsValues.includes(true)) return;
  for (let lead; (lead = matchAt(nextRow, source.text, at));) {
    const { cells, end } = rowAt(source.text, at + lead[0].length, cell);
    for (const [column, { value, start }] of cells.entries()) {
      const key = (holdsValues[column] ? cells[0] : header[column])?.value ?? "";
      const secrecy = holdsValues[column] ? !/\s/.test(key + value) && secrecyOf(key, "text") : secrecies[column];
      if (secrecy) yield* secretIn(source, value, start, key, secrecy);
    }
    at = end;
  }
}

const REST = /[^]+/y;

const delimited: Finder = {
  starts: KEY_STARTS,
  paths: /\.[ctp]sv$/i,
  pattern: () => REST,
  read(source) {
    // A title, or Excel's `sep=;`, may stand above the header.
    for (const line of [...source.text.slice(0, 20_000).matchAll(/^(?!#|sep=).+/gm)].slice(0, 5)) {
      const count = (sign: string): number => line[0].split(sign).length;
      const sign = [",", ";", "\t", "|"].reduce((best, next) => (count(next) > count(best) ? next : best));
      const cell = new RegExp(raw` *(?:"((?:[^"]|"")*)"|([^${sign}\n]*))[${sign}]?`, "dy");
      const { cells, end } = rowAt(source.text, line.index, cell);
      if (cells.some(({ value }) => looksRandom(value))) break;
      if (cells.filter(({ value }) => value).length > 1) return secretsUnder(source, cells, end, /\n/y, cell);
    }
    return [];
  },
};

const MARKDOWN_CELL = /(?=[^\n]) *(?:`([^`|\n]*)`|((?:[^|\n]*[^|\n ])?)) *(?:\||$)/dmy;
const MARKDOWN_HEADER = /^ *\|(?=.*\n *\|[ :]*-)/gm;

const markdown: Finder = {
  starts: KEY_STARTS,
  paths: /\.mdx?$/i,
  pattern: () => REST,
  *read(source) {
    for (const header of source.text.matchAll(MARKDOWN_HEADER)) {
      const { cells, end } = rowAt(source.text, header.index + header[0].length, MARKDOWN_CELL);
      yield* secretsUnder(source, cells, end, /\n *\|/y, MARKDOWN_CELL);
    }
  },
};

const INSERT = /into ([^\s(]{1,99})\s*(?:\(([^()]{1,2000})\)\s*)?values/iy;
const CREATE_TABLE = /create table (?:if not exists )?([^\s(]{1,99})\s*\(([^;]{1,20000})/gi;
/** It takes in its rows, so that none is read twice. */
const COPY = /(?<=\(([^()]{1,2000}))\) from stdin;([^]*?)(?=\n\\\.|$)/diy;
/** Only a string is a literal, alone or as a function's first argument. */
const SQL_CELL =
  /\s*(?:N?'((?:''|\\.|[^'\\])*)'|\w+\('([^']*)'(?:[^()]|\([^()]*\)){0,99}\))?(?:[^,()']|\([^()]*\)){0,200},?/dy;

/** The names in a list of columns or of their definitions. */
const columnsIn = (list: string): Cell[] =>
  list
    .replace(/\([^()]*\)/g, "")
    .split(",")
    .map((column) => ({ value: /\w+/.exec(column)?.[0] ?? "", start: 0 }));

/** A dump names a table's columns only where it creates the table. */
const tablesOf = derived(
  ({ text }: Source) => new Map(Array.from(text.matchAll(CREATE_TABLE), ([, name, columns]) => [name, columns])),
);

const inserts: Finder = {
  starts: ["into "],
  pattern: () => INSERT,
  read(source, match) {
    const header = columnsIn(match[2] ?? tablesOf(source).get(match[1]) ?? "");
    return secretsUnder(source, header, match.index + match[0].length, /(?:\)\s*,)?\s*\(/y, SQL_CELL);
  },
};

const copies: Finder = {
  starts: [") from stdin"],
  pattern: () => COPY,
  read: (source, match) =>
    secretsUnder(source, columnsIn(match[1]!), match.indices![2]![0], /\n(?!\\\.)/y, /(?:\\N|([^\t\n]*))\t?/dy),
};

export const tables = [delimited, markdown, inserts, copies];
