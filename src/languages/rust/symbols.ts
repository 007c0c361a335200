import type { Node } from "../../syntax/tree.js";
import type { Declaration, DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { bareTypeName, blank, childOfType, field, holdsMembers, named } from "../../syntax/nodes.js";

/** A macro whose braces hold items, as `cfg_net! { pub fn … }`. The closing brace is as far indented as its name. */
const ITEM_MACRO =
  /^([ \t]{0,16})((?!macro_rules|quote)[\w:]{1,60}! ?\{)(?= *(?:\/\/.*)?\n(?:[ \t]*(?:(?:\/\/|#!?\[).*)?\n){0,200}[ \t]*(?:pub\b|impl\b|macro_rules!|(?:async |unsafe |const )?fn |struct |enum |trait |mod |use |static |if #\[|(?<=cfg_select! \{\s{0,40})\S))/gm;

/** Comments, and the definitions of other macros. */
const NOT_ITEMS = /\/\/.*|^( *)macro_rules!.*\{\n(?:\1 .*\n|\n)*\1\}/gm;

/** What a macro adds to its items: the branches of `cfg_if!` and `cfg_select!`, or the `ref` of `lazy_static!`. */
function ownSyntaxOf(body: string): RegExp {
  const indent = (/^\s*cfg_select!.*\n( +)/.exec(body) ?? /^( +)if #\[/m.exec(body))?.[1];
  return indent
    ? new RegExp(String.raw`^${indent}(?:(?:\} else )?if #\[[^{]*\{|\w.* => \{\}?$|\}(?: else \{)?$)`, "gm")
    : /(?<=\bstatic )ref /g;
}

/** The grammar reads a macro's body as bare tokens, so the wrapper around items is blanked out. */
function unwrapItemMacros(text: string): string {
  const spans: [start: number, end: number][] = [];
  for (const { index, 0: opening, 1: indent = "" } of text.matchAll(ITEM_MACRO)) {
    const closing = text.indexOf(`\n${indent}}`, index) + indent.length + 1;
    if (closing <= index + indent.length) break;
    const body = text.slice(index, closing);
    if (/[$#]\w|\$\(/.test(body.replace(NOT_ITEMS, ""))) continue;
    for (const { index: at, 0: word } of body.matchAll(ownSyntaxOf(body)))
      spans.push([index + at, index + at + word.length]);
    spans.push([index, index + opening.length], [closing, closing + 1]);
  }
  let source = "";
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (start >= source.length) source += text.slice(source.length, start) + blank(text.slice(start, end));
  }
  return source + text.slice(source.length);
}

/** A type of `bitflags!` is no valid struct, but it reads as an enum of the same length. */
const flagsAsEnums = (text: string): string =>
  text.includes("bitflags!")
    ? text.replace(
        /\bstruct( \w+)(: \w+)( \{[^{}]*\})/g,
        (_, name: string, bits: string, body: string) =>
          `enum  ${name}${blank(bits)}${body.replace(/\bconst( \w+\s*=[^;]*);/g, "     $1,")}`,
      )
    : text;

const isPublic = (node: Node): boolean => childOfType(node, "visibility_modifier") !== undefined;

/** A trait's items, and those that implement one, have no `pub` of their own. */
function isReachable(node: Node): boolean {
  const parent = node.parent?.parent;
  return (
    isPublic(node) ||
    parent?.type === "trait_item" ||
    (parent?.type === "impl_item" && field(parent, "trait") !== undefined)
  );
}

const callable: DeclarationRule = (node, around) =>
  named(holdsMembers(around.kind) ? "method" : "function", isReachable)(node);

function implementation(node: Node): Declaration {
  const name = field(node, "type");
  return { kind: "class", name, spelling: bareTypeName(name?.text ?? ""), scopeOnly: true };
}

export const grammar: TreeGrammar = {
  input: (_path, text) => ({ wasm: "rust", source: unwrapItemMacros(flagsAsEnums(text)) }),
  declarations: {
    function_item: callable,
    function_signature_item: callable,
    struct_item: named("class", isPublic),
    union_item: named("class", isPublic),
    enum_item: named("enum", isPublic),
    enum_variant: named("enum-member"),
    trait_item: named("interface", isPublic),
    impl_item: implementation,
    type_item: named("type", isReachable),
    associated_type: named("type"),
    mod_item: named("module", isPublic),
    const_item: named("constant", isReachable),
    static_item: named("variable", isPublic),
    field_declaration: named("property", isPublic),
    macro_definition: (node) => ({ ...named("macro")(node), body: node.children[2] }),
  },
  closures: ["closure_expression"],
  comments: ["line_comment", "block_comment"],
  decorators: ["attribute_item"],
  strings: ["string_literal", "raw_string_literal", "char_literal"],
};
