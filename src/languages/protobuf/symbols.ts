import type { DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, declaredBy, readWith } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";

const declare =
  (kind: SymbolKind): DeclarationRule =>
  (node) => ({
    kind,
    name: childOfType(node, `${node.type}_name`, "identifier"),
    body: childOfType(node, `${node.type}_body`, "{"),
  });

export const grammar: TreeGrammar = {
  input: readWith("proto"),
  declarations: {
    ...declaredBy("field map_field oneof_field oneof", declare("property")),
    message: declare("class"),
    enum: declare("enum"),
    enum_field: declare("enum-member"),
    service: declare("interface"),
    rpc: declare("method"),
  },
  closures: [],
  comments: ["comment"],
  strings: ["string"],
};
