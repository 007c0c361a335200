import type { DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { blank, childOfType, declaredBy } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";
import { C_DECLARATIONS, readDeclarator } from "../c/declarations.js";
import { withoutMacroNoise } from "../c/respellings.js";

/** Apple's availability and nullability macros. */
const ANNOTATIONS =
  /\b__unused\b|\b(?:NS|(?:[A-Z]+_(?=API_(?:UN)?AVAILABLE|API_DEPRECATED))?API|CF|UI|OBJC|DEPRECATED|__(?:IOS|OSX|TVOS|WATCHOS))_(?!ENUM|OPTIONS|CLOSED_ENUM|ERROR_ENUM)[A-Z_]+\b(?:\((?:[^()\n]|\([^()\n]*\))*\))?/g;
/** A macro that stands for a class's list of protocols. */
const AFTER_SUPERCLASS = /\b[A-Z][A-Z_]+\b(?<=^@interface +\w+ *: *\w+ +\w+)/gm;
/** `typedef NS_ENUM(NSInteger, Name) {` is read as `enum Name {`. */
const ENUM = /\btypedef +(?:NS|CF)_\w*(?:ENUM|OPTIONS) *\([^,()]+, *(\w+) *\)/g;

const readable = (text: string): string =>
  withoutMacroNoise(text)
    .replace(ENUM, (head, name: string) => `${"enum".padEnd(head.lastIndexOf(name))}${name}`.padEnd(head.length))
    .replace(ANNOTATIONS, blank)
    .replace(AFTER_SUPERCLASS, blank);

const type =
  (kind: SymbolKind): DeclarationRule =>
  (node) => {
    const name = childOfType(node, "identifier");
    return {
      kind,
      name,
      body: node.namedChildren.find(({ start }) => start.line > (name?.end.line ?? 0)) ?? node.lastChild,
    };
  };

/** A method goes by the first word of its selector, as that is all that stands in one piece where it is called. */
const method: DeclarationRule = (node) => {
  const name = childOfType(node, "identifier");
  const kind = /^init(?![a-z])/.test(name?.text ?? "") ? "constructor" : "method";
  return { kind, name, body: childOfType(node, "compound_statement"), isPrototype: node.type === "method_declaration" };
};

export const grammar: TreeGrammar = {
  input: (_path, text) => ({ wasm: "objc", source: readable(text) }),
  declarations: {
    ...C_DECLARATIONS,
    ...declaredBy("class_interface class_implementation", type("class")),
    ...declaredBy("method_declaration method_definition", method),
    protocol_declaration: type("interface"),
    struct_declarator: (node) => ({
      kind: "property",
      name: node.firstNamedChild && readDeclarator(node.firstNamedChild).name,
      extent: node.parent?.parent?.type === "property_declaration" ? node.parent.parent : node.parent,
    }),
  },
  closures: ["block_literal", "compound_statement"],
  comments: ["comment"],
  strings: ["string_literal", "char_literal", "system_lib_string"],
};
