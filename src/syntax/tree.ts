// A syntax tree in plain objects. Each question to a node of web-tree-sitter is a call into WebAssembly, and one for its
// parent searches from the root. So `copyTree` walks the parser's tree once, and everything else reads the copy.
import type * as TreeSitter from "web-tree-sitter";
import { derived, once } from "../memoise.js";
import { positionsIn, type Position } from "./positions.js";

interface Tree {
  readonly source: string;
  /** Each node comes before its children, so the root is the first. */
  readonly nodes: readonly Node[];
  readonly hasError: boolean;
  readonly positions: () => (offset: number) => Position;
}

/** Its members are named as tree-sitter's are. */
export class Node {
  /** The index in the tree's nodes that follows its last descendant. */
  after: number;

  constructor(
    private readonly tree: Tree,
    private readonly index: number,
    readonly parent: Node | null,
    readonly previousSibling: Node | null,
    readonly type: string,
    readonly isNamed: boolean,
    /** What it is to its parent. */
    readonly fieldName: string | null,
    readonly startIndex: number,
    readonly endIndex: number,
  ) {
    this.after = index + 1;
  }

  get root(): Node {
    return this.tree.nodes[0]!;
  }

  /** Whether anything in the whole tree failed to parse. */
  get treeHasError(): boolean {
    return this.tree.hasError;
  }

  get text(): string {
    return this.tree.source.slice(this.startIndex, this.endIndex);
  }

  get start(): Position {
    return this.tree.positions()(this.startIndex);
  }

  get end(): Position {
    return this.tree.positions()(this.endIndex);
  }

  get firstChild(): Node | null {
    return this.after > this.index + 1 ? this.tree.nodes[this.index + 1]! : null;
  }

  get lastChild(): Node | null {
    return this.children.at(-1) ?? null;
  }

  get nextSibling(): Node | null {
    return this.parent && this.after < this.parent.after ? this.tree.nodes[this.after]! : null;
  }

  get children(): Node[] {
    const children = [];
    for (let child = this.firstChild; child; child = child.nextSibling) children.push(child);
    return children;
  }

  get namedChildren(): Node[] {
    const children = [];
    for (let child = this.firstChild; child; child = child.nextSibling) if (child.isNamed) children.push(child);
    return children;
  }

  get firstNamedChild(): Node | null {
    return firstNamed(this.firstChild, "nextSibling");
  }

  get lastNamedChild(): Node | null {
    return firstNamed(this.lastChild, "previousSibling");
  }

  get nextNamedSibling(): Node | null {
    return firstNamed(this.nextSibling, "nextSibling");
  }

  get previousNamedSibling(): Node | null {
    return firstNamed(this.previousSibling, "previousSibling");
  }

  childForFieldName(name: string): Node | null {
    let child = this.firstChild;
    while (child && child.fieldName !== name) child = child.nextSibling;
    return child;
  }

  childrenForFieldName(name: string): Node[] {
    return this.children.filter(({ fieldName }) => fieldName === name);
  }

  /** In the order of the text, with the node itself. Only those that start before `endIndex` are looked at. */
  descendantsOfType(types: string | readonly string[], endIndex = Infinity): Node[] {
    const wanted = new Set(typeof types === "string" ? [types] : types);
    const { nodes } = this.tree;
    const found: Node[] = [];
    for (let at = this.index; at < this.after && nodes[at]!.startIndex < endIndex; at++)
      if (wanted.has(nodes[at]!.type)) found.push(nodes[at]!);
    return found;
  }
}

function firstNamed(node: Node | null, step: "nextSibling" | "previousSibling"): Node | null {
  while (node && !node.isNamed) node = node[step];
  return node;
}

type CursorStep = "new" | "delete" | "goto_first_child" | "goto_next_sibling" | "goto_parent";
type CursorQuestion = "current_node_type_id" | "current_field_id" | "start_index" | "end_index";

/**
 * The functions behind web-tree-sitter's `TreeCursor`. Each takes a tree's address, and works on what the last one left
 * in a shared buffer. The class copies that buffer in and out at every call, which makes a walk four times as slow.
 * They are no public interface, so the package's version is pinned.
 */
export type Runtime = Record<
  `_ts_tree_${"root_node" | `cursor_${CursorStep | CursorQuestion}`}_wasm`,
  (address: number) => number
>;

const namedTypesOf = derived((language: TreeSitter.Language) =>
  Array.from(language.types, (_, id) => language.nodeTypeIsNamed(id)),
);

/** The root of a copy of `parsed`, whose nodes take their text from `source`. */
export function copyTree(parsed: TreeSitter.Tree, source: string, runtime: Runtime): Node {
  const { types, fields } = parsed.language;
  const namedTypes = namedTypesOf(parsed.language);
  const nodes: Node[] = [];
  const tree = { source, nodes, hasError: parsed.rootNode.hasError, positions: once(() => positionsIn(source)) };
  const address = (parsed as unknown as Record<0, number>)[0];

  function add(parent: Node | null, previous: Node | null): Node {
    const type = runtime._ts_tree_cursor_current_node_type_id_wasm(address);
    const node = new Node(
      tree,
      nodes.length,
      parent,
      previous,
      types[type] ?? "ERROR",
      namedTypes[type] ?? true,
      fields[runtime._ts_tree_cursor_current_field_id_wasm(address)] ?? null,
      runtime._ts_tree_cursor_start_index_wasm(address),
      runtime._ts_tree_cursor_end_index_wasm(address),
    );
    nodes.push(node);
    return node;
  }

  runtime._ts_tree_root_node_wasm(address);
  runtime._ts_tree_cursor_new_wasm(address);
  let node = add(null, null);
  for (;;) {
    while (runtime._ts_tree_cursor_goto_first_child_wasm(address)) node = add(node, null);
    while (node.parent && !runtime._ts_tree_cursor_goto_next_sibling_wasm(address)) {
      runtime._ts_tree_cursor_goto_parent_wasm(address);
      node = node.parent;
      node.after = nodes.length;
    }
    if (!node.parent) break;
    node = add(node.parent, node);
  }
  runtime._ts_tree_cursor_delete_wasm(address);
  return node;
}
