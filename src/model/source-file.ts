// The model of one file.
import type { CallRules } from "../resolve/call-rules.js";
import type { TreeGrammar } from "../syntax/grammar.js";
import type { TreeReader } from "../syntax/parser.js";
import { positionsIn } from "../syntax/positions.js";
import { readTreeSymbols } from "../syntax/tree-symbols.js";
import { ModelBuilder } from "./builder.js";
import type { FileModel } from "./model.js";

export interface SourceFile {
  readonly model: FileModel;
  readonly wasTooDeep: boolean;
}

/** Undefined for a file that could not be parsed in time. */
export function lowerFile(
  path: string,
  text: string,
  rules: CallRules,
  grammar: TreeGrammar,
  readTree: TreeReader,
): SourceFile | undefined {
  return readTree(grammar.input(path, text), (root) => {
    const builder = new ModelBuilder(path, rules);
    rules.readFile(root, builder);
    const { exports, references, definitions, attachments, wasTooDeep } = builder;
    const positionOf = positionsIn(text);
    const symbols = readTreeSymbols(root, text, grammar, positionOf);
    return { model: { path, text, exports, references, definitions, attachments, symbols, positionOf }, wasTooDeep };
  }).value;
}
