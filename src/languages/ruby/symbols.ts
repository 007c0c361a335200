import type { Node } from "web-tree-sitter";
import type { Declaration, DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { childrenOfType, field, readWith } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";

/** A definition's first line ends its signature, whether or not a body follows. */
const bodyOf = (node: Node): Node | null => field(node, "body") ?? node.lastChild;

const namespace =
  (kind: SymbolKind): DeclarationRule =>
  (node) => {
    const path = field(node, "name");
    return {
      kind,
      name: field(path, "name") ?? path,
      owner: field(path, "scope")?.text.replaceAll("::", "."),
      body: bodyOf(node),
    };
  };

/** `private def …`, or a bare `private` earlier in the same body. */
function isPrivate(node: Node): boolean {
  const parent = node.parent;
  if (parent?.type === "argument_list") return field(parent.parent, "method")?.text === "private";
  const before = parent?.text.slice(0, node.startIndex - parent.startIndex) ?? "";
  const marks = new RegExp(
    `(?:^|\\n[ \\t]{0,${node.startPosition.column}})(private|public|protected)[ \\t]*(?=\\n)`,
    "g",
  );
  return [...before.matchAll(marks)].at(-1)?.[1] === "private";
}

const method: DeclarationRule = (node, around) => {
  const name = field(node, "name");
  const kind = around.kind === undefined ? "function" : name?.text === "initialize" ? "constructor" : "method";
  return { kind, name, body: bodyOf(node), exported: node.type === "singleton_method" || !isPrivate(node) };
};

const bySymbol = (kind: SymbolKind, name: Node | undefined): Declaration => ({
  kind,
  name,
  spelling: name?.text.replace(/^:/, ""),
});

function macroCall(node: Node): Declaration[] {
  const macro = field(node, "receiver") ? "" : (field(node, "method")?.text ?? "");
  const isAttribute = /^attr(_reader|_writer|_accessor)?$/.test(macro);
  if (!isAttribute && macro !== "define_method" && macro !== "alias_method") return [];
  const names = childrenOfType(field(node, "arguments"), "simple_symbol");
  return isAttribute ? names.map((name) => bySymbol("property", name)) : [bySymbol("method", names[0])];
}

export const grammar: TreeGrammar = {
  input: readWith("ruby"),
  declarations: {
    class: namespace("class"),
    module: namespace("module"),
    method,
    singleton_method: method,
    alias: (node) => bySymbol("method", field(node, "name")),
    call: macroCall,
    assignment: (node) =>
      field(node, "left")?.type === "constant" ? { kind: "constant", name: field(node, "left") } : undefined,
  },
  closures: ["lambda"],
  comments: ["comment"],
  strings: ["string", "heredoc_body", "regex", "string_array", "subshell"],
  interpolations: ["interpolation"],
};
