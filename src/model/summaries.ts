// From a file to its model: out of memory, out of the cache on disk, or by parsing it.
import { derived } from "../memoise.js";
import { BoundedCache } from "../syntax/bounded-cache.js";
import { contentKey } from "../syntax/content-key.js";
import { readTree } from "../syntax/parser.js";
import { positionsIn, wholeWordOffsets } from "../syntax/positions.js";
import { declarationsOf } from "../syntax/skeleton.js";
import { readTreeSymbols } from "../syntax/tree-symbols.js";
import type { FileSet, IndexedFile, SummaryCache } from "../workspace/file-set.js";
import { ModelBuilder } from "./builder.js";
import { componentSymbol } from "./components.js";
import type { FrontEnd } from "./lowering.js";
import type { FileModel, FileSummary } from "./model.js";

/** In characters of source: enough for one trace of the commonest name. A model takes some twenty times as many bytes. */
const CACHED_SOURCE = 10_000_000;

const models = new BoundedCache<string, FileModel>(CACHED_SOURCE);

let versionCount = 0;
const versionOf = derived<IndexedFile, number>(() => versionCount++);
const keyOf = (file: IndexedFile, focus?: string): string =>
  `${versionOf(file)}${focus === undefined ? "" : ` ${focus}`}`;

/** Undefined for a file that could not be parsed in time. Of `path`, only the extension counts: it picks the parser. */
export function summarise(path: string, text: string, { grammar, lowering }: FrontEnd): FileSummary | undefined {
  return readTree(grammar.input(path, text), (root, leftOut) => {
    const builder = new ModelBuilder(lowering, text);
    const body = builder.collect(() => lowering.readFile(root, builder));
    const { scopes, exports, references, tentativeUses, definitions, attachments, wasTooDeep } = builder;
    const symbols = readTreeSymbols(root, text, grammar);
    const failed = root.treeHasError ? root.descendantsOfType("ERROR") : [];
    const errors = [...leftOut, ...failed.map(({ startIndex, endIndex }) => ({ start: startIndex, end: endIndex }))];
    return { scopes, exports, body, references, tentativeUses, definitions, attachments, symbols, errors, wasTooDeep };
  }).value;
}

function cachedSummary(
  cache: SummaryCache | undefined,
  path: string,
  slot: string,
  text: string,
  frontEnd: FrontEnd,
): FileSummary | undefined {
  if (!cache) return summarise(path, text, frontEnd);
  const version = contentKey(path, text);
  const kept = cache.readSummary(slot, version) as FileSummary | undefined;
  if (kept) return kept;
  const summary = summarise(path, text, frontEnd);
  if (summary) cache.writeSummary(slot, version, summary);
  return summary;
}

export const textInMemory = (file: IndexedFile): string | undefined => models.get(keyOf(file))?.text;

/**
 * With a `focus`, its text may lack the bodies that do not spell that name: see `declarationsOf`. The empty name asks
 * for declarations alone. `startParser` must have finished.
 */
export function modelOf(
  files: FileSet,
  file: IndexedFile,
  frontEnd: FrontEnd,
  read: () => string,
  focus?: string,
): FileModel | undefined {
  const known = models.get(keyOf(file)) ?? models.get(keyOf(file, focus));
  if (known) return known;
  const { path } = file;
  const whole = read();
  const text = focus === undefined ? whole : declarationsOf(whole, wholeWordOffsets(whole, focus));
  const isWhole = text === whole;
  const cache = isWhole || focus === "" || files.cache?.isForOneCall ? files.cache : undefined;
  const summary = cachedSummary(cache, path, isWhole ? path : `${path}\0${focus === ""}`, text, frontEnd);
  // How the parser recovers from an error depends on all that surrounds it.
  if (!isWhole && summary?.errors.length !== 0) return modelOf(files, file, frontEnd, () => whole);
  if (!summary) return undefined;
  for (const scope of summary.scopes) scope.path = path;
  const symbols = frontEnd.isComponent ? [componentSymbol(path, text), ...summary.symbols] : summary.symbols;
  const model = { ...summary, symbols, path, text, positionOf: positionsIn(text) };
  models.set(keyOf(file, isWhole ? undefined : focus), model, text.length);
  return model;
}
