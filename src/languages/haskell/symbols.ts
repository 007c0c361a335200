import type { Node } from "web-tree-sitter";
import type { DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, codeIn, declaredBy, field, holdsMembers, named } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";
import { withoutConditionals } from "../conditionals.js";

const BINDINGS = ["signature", "function", "bind"];

/** The names that a signature or an equation is for. An operator is defined between its operands. */
function namesOf(node: Node | null | undefined): Node[] {
  if (!node || !BINDINGS.includes(node.type)) return [];
  const operator = field(childOfType(node, "infix"), "operator");
  const written = field(node, "name") ?? operator;
  return (written ? [written] : codeIn(field(node, "names"))).map((name) => name.firstNamedChild ?? name);
}

function neighbour(node: Node, step: "previousNamedSibling" | "nextNamedSibling"): Node | undefined {
  let next = node[step];
  while (next && /^(comment|haddock|pragma|cpp)$/.test(next.type)) next = next[step];
  return next && namesOf(next)[0]?.text === namesOf(node)[0]?.text ? next : undefined;
}

/** A signature and the equations after it are one function. */
const binding: DeclarationRule = (node, around) => {
  if (
    !/^(declarations|(class|instance)_declarations|local_binds)$/.test(node.parent?.type ?? "") ||
    neighbour(node, "previousNamedSibling")
  )
    return undefined;
  let last = node;
  for (let next = neighbour(last, "nextNamedSibling"); next; next = neighbour(last, "nextNamedSibling")) last = next;
  const kind = holdsMembers(around.kind) ? "method" : "function";
  return namesOf(node).map((name) => ({ kind, name, last, body: field(node, "match") }));
};

const type =
  (kind: SymbolKind): DeclarationRule =>
  (node) => ({
    kind,
    name: field(node, "name") ?? field(childOfType(node, "infix"), "operator"),
    body: field(node, "declarations") ?? field(node, "constructors"),
  });

const constructor: DeclarationRule = (node) => {
  const inner = field(node, "constructor") ?? node;
  return { kind: "enum-member", name: field(inner, "name") ?? field(inner, "operator"), body: field(inner, "fields") };
};

export const grammar: TreeGrammar = {
  input: (_path, text) => ({ wasm: "haskell", source: withoutConditionals(text, () => true) }),
  declarations: {
    ...declaredBy(BINDINGS.join(" "), binding),
    ...declaredBy("data_type newtype type_synomym type_family data_family", type("type")),
    ...declaredBy("data_constructor gadt_constructor newtype_constructor", constructor),
    class: type("interface"),
    instance: (node) => ({ ...named("class")(node), scopeOnly: true }),
    field_name: (node) =>
      node.parent?.type === "field" ? { kind: "property", name: node, extent: node.parent } : undefined,
  },
  closures: ["lambda"],
  comments: ["comment", "haddock"],
  strings: ["string", "char", "quasiquote_body"],
};
