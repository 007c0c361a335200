import type { TreeGrammar } from "../../syntax/grammar.js";
import { named } from "../../syntax/nodes.js";
import { C_DECLARATIONS, specifier, withTemplate } from "../c/declarations.js";
import { MISREAD, retry, withoutMacroNoise } from "../c/respellings.js";

export const grammar: TreeGrammar = {
  input: (_path, text) => ({
    wasm: "cpp",
    source: withoutMacroNoise(text),
    respellings: MISREAD,
    retry,
    hasBraces: true,
  }),
  declarations: {
    ...C_DECLARATIONS,
    class_specifier: specifier("class"),
    namespace_definition: named("module"),
    alias_declaration: (node) => ({ ...named("type")(node), extent: withTemplate(node) }),
    concept_definition: (node) => ({ ...named("interface")(node), extent: withTemplate(node) }),
  },
  closures: ["lambda_expression", "compound_statement"],
  // Unreal's `GENERATED_BODY()` and Qt's `Q_OBJECT` belong to the class around them.
  blankedHead: /(?<=^|\n)(?:[ \t]*(?!GENERATED_|Q_[OG])[A-Za-z_].*\n)+.*$/,
  comments: ["comment"],
  strings: ["string_literal", "raw_string_literal", "char_literal", "system_lib_string"],
};
