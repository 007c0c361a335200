// The lines of one file that name a symbol, and what each does with it.
import { occurrencesOf, type Occurrence } from "../../languages/occurrences.js";
import { symbolAround } from "../../model/indexes.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { outlineOfDocument } from "../outline/sections.js";

/** The most telling first. `text` is a match in a file that has no parser. */
export const USAGES = ["call", "use", "import", "text", "string", "comment"] as const;
export type Usage = (typeof USAGES)[number];

export interface Use {
  readonly path: string;
  readonly line: number;
  /** The column counts UTF-16 units, from 1. */
  readonly column: number;
  /** Its whole line. */
  readonly source: string;
  readonly usage: Usage;
  /** The definition that it stands in. */
  readonly within: string | undefined;
  /** Whose member it looks like: the name before its dot, or else the definitions around it. */
  readonly receivers: readonly string[];
  /** A heading with the name is where a document describes it. */
  readonly isHeading: boolean;
}

export const isCodeUsage = (usage: Usage): boolean => usage === "call" || usage === "use" || usage === "import";

const IMPORT_LINE = /^\s*(?:import\b|from \S+ import\b|(?:pub )?use [\w\\:{]|using [\w. =]+;|export \{)|= *require\(/;
/** A line inside a list of imported names. */
const NAME_LIST_LINE = /^\s+[\w$, ]+$/;
const ARGUMENTS = /^(?:!|\?\.|(?:::)?<[^()]*>)?\(/;
/** The name is empty after a call, an index or a line break. */
const QUALIFIER = /([\w$]*)[?!]?(?:(?<!\.\.)\.|::|->|#)$/;
const SELF = /^\$?(?:this|self|Self|static|cls)$/;
const MAX_IMPORT_LINES = 60;
const WINDOW = 200;

function isImport(lines: readonly string[], line: number): boolean {
  let at = line - 1;
  while (at > 0 && line - at < MAX_IMPORT_LINES && NAME_LIST_LINE.test(lines[at]!.slice(0, WINDOW))) at--;
  const opening = lines[at]!.slice(0, WINDOW);
  return IMPORT_LINE.test(opening) && (at === line - 1 || /[({]\s*$/.test(opening));
}

function usageOf(lines: readonly string[], { line, column, context }: Occurrence, name: string): Usage {
  if (context !== "code") return context;
  const end = column - 1 + name.length;
  if (ARGUMENTS.test(lines[line - 1]!.slice(end, end + WINDOW))) return "call";
  return isImport(lines, line) ? "import" : "use";
}

/** Every occurrence of `name` that defines nothing, and the symbols that the others define. */
export async function usesIn(
  path: string,
  text: string,
  name: string,
): Promise<{ uses: Use[]; namesakes: CodeSymbol[] }> {
  const {
    symbols: { symbols, status },
    occurrences,
  } = await occurrencesOf(path, text, name);
  const isParsed = status === "parsed" || status === "syntax-errors";
  const namesakes = symbols.filter((symbol) => symbol.name === name);
  const defining = new Set(namesakes.map(({ line, column }) => `${line}:${column}`));
  const lines = text.split("\n");
  const headings = new Set(outlineOfDocument(path, text)?.sections.map(({ line }) => line));
  const uses = occurrences
    .filter(({ line, column }) => !defining.has(`${line}:${column}`))
    .map((occurrence) => {
      const { line, column } = occurrence;
      const source = lines[line - 1]!;
      const within = symbolAround({ symbols }, line)?.qualifiedName;
      const qualifier = QUALIFIER.exec(source.slice(Math.max(0, column - 1 - WINDOW), column - 1))?.[1];
      const receivers = qualifier === undefined || SELF.test(qualifier) ? (within?.split(".") ?? []) : [qualifier];
      const usage = isParsed ? usageOf(lines, occurrence, name) : "text";
      return { path, line, column, source, usage, within, receivers, isHeading: headings.has(line) };
    });
  return { uses, namesakes };
}
