// From a file's text to its model.
import type { TreeGrammar } from "../syntax/grammar.js";
import type { TreeReader } from "../syntax/parser.js";
import { positionsIn } from "../syntax/positions.js";
import { readTreeSymbols } from "../syntax/tree-symbols.js";
import { ModelBuilder } from "./builder.js";
import type { Lowering } from "./lowering.js";
import type { FileModel, FileSummary } from "./model.js";

/** Undefined for a file that could not be parsed in time. Of `path`, only the extension counts: it picks the parser. */
export function summarise(
  path: string,
  text: string,
  lowering: Lowering,
  grammar: TreeGrammar,
  readTree: TreeReader,
): FileSummary | undefined {
  return readTree(grammar.input(path, text), (root) => {
    const builder = new ModelBuilder(lowering);
    const body = builder.collect(() => lowering.readFile(root, builder));
    const { scopes, exports, references, definitions, attachments, wasTooDeep } = builder;
    const symbols = readTreeSymbols(root, text, grammar);
    return { scopes, exports, body, references, definitions, attachments, symbols, wasTooDeep };
  }).value;
}

/** Makes a summary the model of the file at `path`. It can serve no other file after this. */
export function placeAt(summary: FileSummary, path: string, text: string): FileModel {
  for (const scope of summary.scopes) scope.path = path;
  return { ...summary, path, text, positionOf: positionsIn(text) };
}
