import type { Node } from "../../syntax/tree.js";
import type { DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, childrenOfType, declaredBy, field, holdsMembers, named } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";
import { withoutConditionals } from "../conditionals.js";

const BINDINGS = ["signature", "function", "bind"];

/** The name that an equation is for, or the first of a signature's. An operator is defined between its operands. */
function nameOf(node: Node): Node | undefined {
  if (!BINDINGS.includes(node.type)) return undefined;
  const name = field(field(node, "names") ?? node, "name") ?? field(childOfType(node, "infix"), "operator");
  return name?.firstNamedChild ?? name;
}

function neighbour(node: Node, step: "previousNamedSibling" | "nextNamedSibling"): Node | undefined {
  let next = node[step];
  while (next && /^(comment|haddock|pragma|cpp)$/.test(next.type)) next = next[step];
  return next && nameOf(next)?.text === nameOf(node)?.text ? next : undefined;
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
  // Among a class's methods, a signature of several names is all that declares them.
  const names = kind === "method" ? childrenOfType(field(node, "names"), "variable") : [];
  return (names.length > 1 ? names : [nameOf(node)]).map((name) => ({ kind, name, last, body: field(node, "match") }));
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
  input: (_path, text) => ({
    wasm: "haskell",
    source: withoutConditionals(text, (branch) => !/^\s*where\b/.test(branch)),
  }),
  declarations: {
    ...declaredBy(BINDINGS.join(" "), binding),
    ...declaredBy("data_type newtype type_synomym type_family data_family", type("type")),
    ...declaredBy("data_constructor gadt_constructor newtype_constructor", constructor),
    foreign_import: (node) => ({ kind: "function", name: field(field(node, "signature"), "name") }),
    pattern_synonym: (node) => ({
      kind: "enum-member",
      name: childOfType(node, "equation")?.descendantsOfType("constructor")[0],
    }),
    class: type("interface"),
    instance: (node) => ({ ...named("class")(node), scopeOnly: true }),
    field_name: (node) =>
      node.parent?.type === "field" ? { kind: "property", name: node, extent: node.parent } : undefined,
  },
  closures: ["lambda"],
  comments: ["comment", "haddock"],
  strings: ["string", "char", "quasiquote_body"],
};
