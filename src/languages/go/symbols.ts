import type { Node } from "../../syntax/tree.js";
import type { Declaration, DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { bareTypeName, blank, field } from "../../syntax/nodes.js";
import { asName, respeltOnError, type Respelling } from "../../syntax/respelling.js";
import type { SymbolKind } from "../../syntax/symbol.js";

/** Valid Go that the grammar does not know: a method's own type parameters, and `new` of a value. */
const UNKNOWN: readonly Respelling[] = [
  [/\[(?<=^func \([^()\n]{1,200}\) \w{1,200}\[)(?:[^[\]]|\[[^[\]]*\]){1,400}\](?=\()/gm, blank],
  [/\bnew(?=\((?![*[]|(?:struct|interface|map|chan|func)\b))/g, asName],
];

const declare = (kind: SymbolKind, name: Node | undefined): Declaration => ({
  kind,
  name: name?.text === "_" ? undefined : name,
  exported: /^\p{Lu}/u.test(name?.text ?? ""),
});

/** With its keyword, unless it is one of a group in parentheses. */
const extentOf = (spec: Node): Node | null => (spec.parent?.start.line === spec.start.line ? spec.parent : spec);

/** The names that one declaration gives, as in `a, b int`. The commas are in the same field. */
export const namesOf = (node: Node): Node[] => node.childrenForFieldName("name").filter((name) => name.isNamed);

function typeSpec(node: Node): Declaration {
  const type = field(node, "type");
  const kind = type?.type === "struct_type" ? "class" : type?.type === "interface_type" ? "interface" : "type";
  return {
    ...declare(kind, field(node, "name")),
    extent: extentOf(node),
    body: kind === "type" ? null : type?.children[1],
  };
}

const values =
  (kind: SymbolKind): DeclarationRule =>
  (node, around) => {
    if (around.inFunction) return undefined;
    const value = field(node, "value")?.firstNamedChild;
    const body = value?.type === "func_literal" ? field(value, "body") : undefined;
    return namesOf(node).map((name) => ({ ...declare(body ? "function" : kind, name), extent: extentOf(node), body }));
  };

export const grammar: TreeGrammar = {
  input: (_path, source) => ({
    wasm: "go",
    source,
    retry: respeltOnError(UNKNOWN),
  }),
  declarations: {
    function_declaration: (node) => declare("function", field(node, "name")),
    method_declaration: (node) => ({
      ...declare("method", field(node, "name")),
      owner: bareTypeName(field(field(node, "receiver")?.firstNamedChild, "type")?.text ?? ""),
    }),
    method_elem: (node, around) => (around.kind === "interface" ? declare("method", field(node, "name")) : undefined),
    type_spec: typeSpec,
    type_alias: typeSpec,
    field_declaration: (node, around) =>
      around.kind === "class" ? namesOf(node).map((name) => declare("property", name)) : undefined,
    const_spec: values("constant"),
    var_spec: values("variable"),
  },
  closures: ["func_literal"],
  comments: ["comment"],
  strings: ["interpreted_string_literal", "raw_string_literal", "rune_literal"],
};
