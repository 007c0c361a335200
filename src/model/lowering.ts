// What a language gives to have its files lowered.
import type { Node } from "../syntax/tree.js";
import type { TreeGrammar } from "../syntax/grammar.js";
import type { ModelBuilder } from "./builder.js";
import type { Expression } from "./model.js";

/** Reads one kind of node, and gives its value if it has one. */
export type NodeReader = (node: Node, model: ModelBuilder) => Expression | void;
export type NodeReaders = Readonly<Record<string, NodeReader>>;

export interface Lowering {
  /** Sets up the file's scopes and exports, and reads the root's children. */
  readonly readFile: NodeReader;
  /** By node type. Any other node has its children read. */
  readonly readers: NodeReaders;
  /** The same for written types. Any other is unknown. */
  readonly typeReaders: NodeReaders;
  /** The name by which an argument is passed, if it has one. */
  labelOf?(argument: Node): string | undefined;
}

/** All that it takes to make a model of one language's files. */
export interface FrontEnd {
  readonly grammar: TreeGrammar;
  readonly lowering: Lowering;
  readonly isComponent?: boolean;
}
