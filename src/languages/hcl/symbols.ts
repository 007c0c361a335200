import type { DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, childrenOfType, readWith } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";

const KINDS = new Map<string, SymbolKind>([
  ["variable", "variable"],
  ["output", "constant"],
  ["module", "module"],
]);

/** A block is named by its last label, and qualified as Terraform refers to it: `var.region`, `aws_vpc.main`. */
const block: DeclarationRule = (node, around) => {
  const [keyword, ...labels] = childrenOfType(node, "identifier", "string_lit").map(
    (each) => childOfType(each, "template_literal") ?? each,
  );
  if (around.kind || !keyword) return undefined;
  const prefix =
    keyword.text === "resource" || labels.length === 0 ? [] : [keyword.text === "variable" ? "var" : keyword.text];
  const owner = [...prefix, ...labels.slice(0, -1).map(({ text }) => text)].join(".");
  if (keyword.text === "locals") return { kind: "module", name: keyword, spelling: "local", scopeOnly: true };
  return {
    kind: KINDS.get(keyword.text) ?? "class",
    name: labels.at(-1) ?? keyword,
    owner,
    body: childOfType(node, "block_start"),
  };
};

export const grammar: TreeGrammar = {
  input: readWith("hcl"),
  declarations: {
    block,
    attribute: (node, around) =>
      around.name === "local" || !around.kind ? { kind: "constant", name: node.firstNamedChild } : undefined,
  },
  closures: [],
  comments: ["comment"],
  strings: ["string_lit", "quoted_template", "heredoc_template"],
  interpolations: ["template_interpolation"],
};
