import type { Node } from "../../syntax/tree.js";
import type { Declaration, DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, codeIn, declaredBy, field, named, readWith, words } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";

const WRAPPERS = words("signature type_head where_expression typed_expression parametrized_type_expression");

/** What is left of a head without its types and bounds. */
function bare(head: Node | null | undefined): Node | undefined {
  while (head && (WRAPPERS.has(head.type) || (head.type === "binary_expression" && head.parent?.type === "type_head")))
    head = head.firstNamedChild;
  return head ?? undefined;
}

/** `name`, `Module.name` or `Module.:(==)`. A callable object has no name. */
function callable(kind: SymbolKind, head: Node | null | undefined, body: Node | null | undefined): Declaration {
  const call = bare(head);
  const written =
    call?.type === "call_expression"
      ? bare(call.firstNamedChild)
      : call?.type === "binary_expression"
        ? call.namedChildren[1]
        : call;
  const name = written?.type === "field_expression" ? written.lastNamedChild : written;
  const spelling = name?.text.replace(/^:?\((.*)\)$|^:(.*)/, "$1$2");
  return {
    kind,
    name: spelling?.includes("::") ? undefined : name,
    spelling,
    owner: field(written, "value")?.text,
    body,
  };
}

const type =
  (kind: SymbolKind): DeclarationRule =>
  (node) => ({ kind, name: bare(childOfType(node, "type_head")), body: childOfType(node, "block") });

const assignment: DeclarationRule = (node, around) => {
  const target = bare(node.firstNamedChild);
  if (target?.type === "call_expression") return callable("function", target, node.namedChildren[1]);
  if (target?.type !== "identifier" || around.inFunction) return undefined;
  if (around.kind === "class") return { kind: "property", name: target };
  return node.parent?.type === "const_statement" ? { kind: "constant", name: target, extent: node.parent } : undefined;
};

const fieldsOf = (struct: Node): Declaration[] =>
  codeIn(childOfType(struct, "block")).flatMap((extent): Declaration[] => {
    const name = bare(extent.type === "const_statement" ? extent.firstNamedChild : extent);
    return name?.type === "identifier" ? [{ kind: "property", name, extent, isMember: true }] : [];
  });

/** `@enum Name a b`, whose members may also stand in a block and have values. */
const enumeration: DeclarationRule = (node) => {
  if (node.firstChild?.text !== "@enum") return undefined;
  const [name, ...members] = codeIn(node.lastNamedChild)
    .flatMap((each) => (each.type === "compound_statement" ? codeIn(childOfType(each, "block") ?? each) : each))
    .map((each) => each.descendantsOfType("identifier")[0]);
  return [
    { kind: "enum", name },
    ...members.map((member) => ({ kind: "enum-member" as const, name: member, extent: member, isMember: true })),
  ];
};

export const grammar: TreeGrammar = {
  input: readWith("julia"),
  declarations: {
    module_definition: (node) => ({ ...named("module")(node), body: childOfType(node, "block") }),
    function_definition: (node) => callable("function", node.firstNamedChild, childOfType(node, "block", "end")),
    macro_definition: (node) => callable("macro", node.firstNamedChild, childOfType(node, "block", "end")),
    struct_definition: (node, around) => [type("class")(node, around) ?? [], fieldsOf(node)].flat(),
    ...declaredBy("abstract_definition primitive_definition", type("type")),
    assignment,
    macrocall_expression: enumeration,
  },
  closures: ["arrow_function_expression", "do_clause", "let_statement"],
  comments: ["line_comment", "block_comment"],
  strings: ["string_literal", "prefixed_string_literal", "command_literal"],
  interpolations: ["string_interpolation"],
};
