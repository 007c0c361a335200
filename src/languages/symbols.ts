import type { Node } from "../syntax/tree.js";
import { BoundedCache } from "../syntax/bounded-cache.js";
import { contentKey } from "../syntax/content-key.js";
import type { Grammar, ScannedDefinition, TextSpan, TreeGrammar } from "../syntax/grammar.js";
import { startParser } from "../syntax/instance.js";
import { readTree, type ParseOutcome } from "../syntax/parser.js";
import { positionsIn } from "../syntax/positions.js";
import type { CodeSymbol, FileSymbols } from "../syntax/symbol.js";
import { MAX_NESTING, readTreeSymbols } from "../syntax/tree-symbols.js";
import { clip } from "../text/lines.js";
import type { SummaryCache } from "../workspace/file-set.js";
import { languageOf } from "./catalog.js";

/** What one parse of a file leaves behind. */
export interface FileSyntax {
  readonly symbols: FileSymbols;
  /** Comments, strings and the code inside strings, each before those that it holds. */
  readonly spans: readonly TextSpan[];
}

/** About 50 MB when full: a symbol takes some 500 bytes, and a span an eighth of that. */
const CACHED_SYMBOLS = 100_000;
const cache = new BoundedCache<string, Omit<FileSyntax, "spans"> & Partial<FileSyntax>>(CACHED_SYMBOLS);

const grammarOf = async (path: string, text: string): Promise<Grammar | undefined> =>
  (await languageOf(path, () => text)?.grammar())?.grammar;

/** Parses `text` as the language of `path`. */
export async function withTree<Value>(
  path: string,
  text: string,
  use: (root: Node, grammar: TreeGrammar) => Value,
  timeLimitMs?: number,
): Promise<ParseOutcome<Value>> {
  const grammar = await grammarOf(path, text);
  if (!grammar || "scan" in grammar) return { status: "unsupported" };
  await startParser();
  return readTree(grammar.input(path, text), (root) => use(root, grammar), timeLimitMs);
}

function spansOf(root: Node, { comments, strings, interpolations = [] }: TreeGrammar): TextSpan[] {
  return root.descendantsOfType([...comments, ...strings, ...interpolations]).flatMap((node) => {
    const context = comments.includes(node.type) ? "comment" : strings.includes(node.type) ? "string" : "code";
    return node.isNamed ? [{ start: node.startIndex, end: node.endIndex, context }] : [];
  });
}

function scannedSymbols(text: string, definitions: readonly ScannedDefinition[]): CodeSymbol[] {
  const positionOf = positionsIn(text);
  return definitions.map(
    ({ kind, name, qualifiedName, nameStart, start, signatureEnd, end, depth = 0, exported = true }) => ({
      name,
      qualifiedName,
      kind,
      ...positionOf(nameStart),
      range: { start: positionOf(start).line, end: positionOf(end - 1).line },
      signature: clip(text.slice(nameStart - positionOf(nameStart).column + 1, signatureEnd)),
      exported,
      depth,
      local: false,
    }),
  );
}

async function read(path: string, text: string, known: FileSymbols | undefined, withSpans: boolean) {
  const grammar = await grammarOf(path, text);
  if (grammar && "scan" in grammar) {
    const { definitions, spans } = grammar.scan(text);
    return { symbols: { symbols: scannedSymbols(text, definitions), status: "parsed" as const }, spans };
  }
  const { status, value } = await withTree(path, text, (root, table) => ({
    symbols:
      known?.symbols ??
      readTreeSymbols(root, text, table).map((symbol) =>
        table.hides?.(path, symbol.kind) ? { ...symbol, exported: false } : symbol,
      ),
    spans: withSpans ? spansOf(root, table) : undefined,
  }));
  const symbols = value?.symbols ?? [];
  // What is nested deeper was passed over, as what stands in an error is.
  const isCut = symbols.some(({ depth }) => depth === MAX_NESTING);
  return { symbols: { symbols, status: isCut ? "syntax-errors" : status }, spans: value ? value.spans : [] };
}

/** `spans` is filled only when asked for, since most callers want the symbols alone. With `disk`, it outlives the process. */
export async function syntaxOf(
  path: string,
  text: string,
  withSpans: boolean,
  disk?: SummaryCache,
): Promise<FileSyntax> {
  const [key, slot] = [contentKey(path, text), `${path}\0syntax ${withSpans}`];
  let syntax = cache.get(key);
  if (!syntax || (withSpans && !syntax.spans)) {
    const kept = disk?.readSummary(slot, key) as typeof syntax;
    syntax = kept ?? (await read(path, text, syntax?.symbols, withSpans));
    // Names are slices of the text, which they would keep alive in the cache.
    if (!kept) syntax = { ...syntax, symbols: structuredClone(syntax.symbols) };
    if (!kept && syntax.symbols.status !== "timed-out") disk?.writeSummary(slot, key, syntax);
    cache.set(key, syntax, 1 + syntax.symbols.symbols.length + (syntax.spans?.length ?? 0) / 8);
  }
  return { symbols: syntax.symbols, spans: syntax.spans ?? [] };
}

/** The definitions in `text`, read as the language of `path`. Results are kept by content. */
export const symbolsOf = async (path: string, text: string): Promise<FileSymbols> =>
  (await syntaxOf(path, text, false)).symbols;
