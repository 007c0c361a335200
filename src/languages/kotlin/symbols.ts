import type { Node } from "web-tree-sitter";
import type { Declaration, TreeGrammar } from "../../syntax/grammar.js";
import { blank, childOfType, field, holdsMembers } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";

const has = (node: Node, ...modifiers: string[]): boolean =>
  childOfType(node, "modifiers")?.namedChildren.some((modifier) => modifiers.includes(modifier.text)) ?? false;

const declare = (
  kind: SymbolKind,
  node: Node,
  name = field(node, "name") ?? childOfType(node, "identifier"),
): Declaration => ({
  kind,
  name,
  body: childOfType(node, "class_body", "enum_class_body", "function_body", "block", "getter"),
  exported: !has(node, "private", "internal"),
});

function classKind(node: Node): SymbolKind {
  if (childOfType(node, "interface")) return "interface";
  return has(node, "enum") ? "enum" : has(node, "annotation") ? "annotation" : "class";
}

/** The grammar wants a line break or a semicolon after a class's last member. */
const ONE_LINE_BODY = /^([ \t]*(?:@\w+ |[a-z]+ ){0,5}(?:class|object|interface) [^{\n]{0,300}\{.{0,400}[^\s;{]) \}$/gm;

/**
 * The grammar knows no guard in a `when`, no `suspend` before a lambda and no `$$` before a string. Each costs it many
 * lines. Among arguments, it reads `f<A, B>(c)` as two comparisons.
 */
const readable = (text: string): string =>
  text
    .replace(
      /^([ \t]*!?is [\w.<>*?, ]{1,200}? )(if\b(?:.{1,300}?| \(\n[^{}]{1,600}?\)))(?= ->)/gm,
      (_all, test: string, guard: string) => test + blank(guard),
    )
    .replace(/\$\$+"(?:""[^]*?""|(?:[^"\\\n]|\\.)*)"/g, (text) => text.replace(/(?<!\$)\$(?=\{)/g, " "))
    .replace(/\bsuspend(?= \{)|\$\$+(?=")|(?<=\w)\?(?=::)|@\w+(?:\([^()\n]*\))?(?=(?: *\/\/.*)?\n *[gs]et\()/g, blank)
    .replace(/(?<=\bclass [^{(\n]{1,200})\n(?=[ \t]*(?:@\S+ |[a-z]+ ){0,4}constructor\()/g, " ")
    .replace(/(?<=[(,]\s{0,40}(?:\w+ = )?[a-z][\w.]{0,80})<[A-Z][\w.?]*(?:, [A-Z][\w.?]*)+>(?=\([^)])/g, blank)
    .replace(ONE_LINE_BODY, "$1;}");

/** It takes `where` and an infix `get` for keywords, and fails at a `$` that ends a raw string and at an empty `[]`. */
const respell = (source: string): string =>
  source
    .replace(/(?<=^[ \t]*)where(?=\??\.| = )|(?<=[})] )get(?= [\w(])|\$(?=""")/gm, (word) => `_${word.slice(1)}`)
    .replace(/(?<== )\[\]/g, '""');

const TOP_ANNOTATIONS = /^(?:@(?!file:)[\w.]+(?:\((?:"(?:[^"\\\n]|\\.)*"|[^()"]|\([^()]*\))*\))?\s)+/gm;

/** The grammar may take an annotated class for an annotated expression. Without its `@`, each annotation is a statement. */
function withAnnotationsApart(source: string, root: Node): string | undefined {
  if (!root.hasError && !childOfType(root, "annotated_expression")) return undefined;
  return source.replace(TOP_ANNOTATIONS, (written) =>
    written.replace(/^@/gm, " ").replace(/ @/g, "; ").replace(/ $/, ";"),
  );
}

export const grammar: TreeGrammar = {
  input(_path, text) {
    const source = readable(text);
    return { wasm: "kotlin", source, respell, hasBraces: true, retry: (root) => withAnnotationsApart(source, root) };
  },
  declarations: {
    class_declaration: (node) => declare(classKind(node), node),
    object_declaration: (node) => declare("class", node),
    function_declaration: (node, around) =>
      declare(holdsMembers(around.kind) && !around.inFunction ? "method" : "function", node),
    secondary_constructor: (node) => declare("constructor", node, childOfType(node, "constructor")),
    type_alias: (node) => declare("type", node),
    enum_entry: (node) => declare("enum-member", node),
    class_parameter: (node) => (childOfType(node, "val", "var") ? declare("property", node) : undefined),
    property_declaration(node, around) {
      const name = childOfType(childOfType(node, "variable_declaration"), "identifier");
      if (around.inFunction || !name) return undefined;
      return declare(has(node, "const") ? "constant" : holdsMembers(around.kind) ? "property" : "variable", node, name);
    },
  },
  closures: ["lambda_literal", "anonymous_function", "anonymous_initializer", "getter", "setter"],
  comments: ["line_comment", "block_comment"],
  annotations: ["annotation"],
  strings: ["string_literal", "multiline_string_literal", "character_literal"],
  interpolations: ["interpolation"],
};
