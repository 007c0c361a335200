// The lists that `symbol` answers with, for a name or for a file.
import { positionsIn } from "../../syntax/positions.js";
import { excerptAround } from "../../text/excerpt.js";
import type { Confidence } from "../../resolve/binder.js";
import { clip, type LineRange } from "../../text/lines.js";
import type { FileKind } from "../../workspace/file-set.js";
import type { Usage } from "./uses.js";

export interface SymbolItem {
  readonly path: string;
  readonly line: number;
  readonly snippet: string;
  readonly why: string;
  /** The lines of a definition, with its doc comment. */
  readonly range?: LineRange;
  /** What a reference or a test does with the name. */
  readonly usage?: Usage;
  /** The name of an implementation or a supertype. */
  readonly symbol?: string;
  /** What an import takes. */
  readonly names?: readonly string[];
  /** The file that an importer imports instead, which passes the names on. */
  readonly through?: string;
  readonly confidence?: Confidence;
  /** The compiler confirmed it. */
  readonly verified?: true;
}

type Grouped<Value> = Record<"definitions" | "references" | "tests" | "docs" | "config", Value> &
  Partial<Record<"implementations" | "supertypes" | "importers" | "imports", Value>>;

export type Groups = Grouped<SymbolItem[]>;
export type Group = keyof Groups;

export const GROUP_OF: Record<FileKind, Group> = {
  source: "references",
  test: "tests",
  docs: "docs",
  config: "config",
};

/** How many items of each group were found, shown or not. */
export const countsOf = (groups: Groups): Grouped<number> =>
  Object.fromEntries(Object.entries(groups).map(([group, { length }]) => [group, length])) as Grouped<number>;

export function lineAt(path: string, text: string, offset: number): Pick<SymbolItem, "path" | "line" | "snippet"> {
  const { line, column } = positionsIn(text.slice(0, offset + 1))(offset);
  const [source = ""] = text.slice(offset - column + 1, offset + 400).split("\n", 1);
  return { path, line, snippet: excerptAround(source, column) };
}

/** An import whose specifier follows a list of names starts on an earlier line. */
export function importAt(path: string, text: string, at: number): ReturnType<typeof lineAt> {
  const start = text.lastIndexOf("\n", at) + 1;
  const opening = /^\s*\}/.test(text.slice(start, at)) ? text.lastIndexOf("{", start) : -1;
  if (opening === -1) return lineAt(path, text, at);
  const statement = text.slice(text.lastIndexOf("\n", opening) + 1, text.indexOf("\n", at) + 1 || undefined);
  return { ...lineAt(path, text, opening), snippet: clip(statement) };
}
