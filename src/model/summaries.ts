// From a file to its model: out of memory, out of the cache on disk, or by parsing it.
import { createHash } from "node:crypto";
import { extname } from "node:path";
import { deserialize, serialize } from "node:v8";
import { BoundedCache } from "../syntax/bounded-cache.js";
import { readTree } from "../syntax/parser.js";
import { positionsIn } from "../syntax/positions.js";
import { readTreeSymbols } from "../syntax/tree-symbols.js";
import type { FileSet, IndexedFile } from "../workspace/file-set.js";
import { ModelBuilder } from "./builder.js";
import { componentSymbol } from "./components.js";
import type { FrontEnd } from "./lowering.js";
import type { FileModel, FileSummary } from "./model.js";

/** In characters of source. A model takes some twenty times as many bytes. */
const CACHED_SOURCE = 6_000_000;

const models = new BoundedCache<IndexedFile, FileModel>(CACHED_SOURCE);

/** Undefined for a file that could not be parsed in time. Of `path`, only the extension counts: it picks the parser. */
export function summarise(path: string, text: string, { grammar, lowering }: FrontEnd): FileSummary | undefined {
  return readTree(grammar.input(path, text), (root, leftOut) => {
    const builder = new ModelBuilder(lowering, text);
    const body = builder.collect(() => lowering.readFile(root, builder));
    const { scopes, exports, references, definitions, attachments, wasTooDeep } = builder;
    const symbols = readTreeSymbols(root, text, grammar);
    const failed = root.hasError ? root.descendantsOfType("ERROR") : [];
    const errors = [...leftOut, ...failed.map(({ startIndex, endIndex }) => ({ start: startIndex, end: endIndex }))];
    return { scopes, exports, body, references, definitions, attachments, symbols, errors, wasTooDeep };
  }).value;
}

function cachedSummary({ cache }: FileSet, path: string, text: string, frontEnd: FrontEnd): FileSummary | undefined {
  if (!cache) return summarise(path, text, frontEnd);
  const version = createHash("sha1")
    .update(`${extname(path)}\0`)
    .update(text)
    .digest();
  const kept = cache.readSummary(path, version);
  if (kept) return deserialize(kept) as FileSummary;
  const summary = summarise(path, text, frontEnd);
  if (summary) cache.writeSummary(path, version, () => serialize(summary));
  return summary;
}

export const modelInMemory = (file: IndexedFile): FileModel | undefined => models.get(file);

/** `startParser` must have finished. */
export function modelOf(files: FileSet, file: IndexedFile, text: string, frontEnd: FrontEnd): FileModel | undefined {
  const known = models.get(file);
  if (known) return known;
  const { path } = file;
  const summary = cachedSummary(files, path, text, frontEnd);
  if (!summary) return undefined;
  for (const scope of summary.scopes) scope.path = path;
  const symbols = frontEnd.lowering.isComponent ? [componentSymbol(path, text), ...summary.symbols] : summary.symbols;
  const model = { ...summary, symbols, path, text, positionOf: positionsIn(text) };
  models.set(file, model, text.length);
  return model;
}
