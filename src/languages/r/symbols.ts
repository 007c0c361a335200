import type { Node } from "../../syntax/tree.js";
import type { Declaration, DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { field, readWith, textOf } from "../../syntax/nodes.js";

const CLASS_MAKER = /^(?:\w+::)?(?:R6Class|setRefClass|setClass|new_class|ggproto)$/;

/** A name may be written in backticks or quotes. */
const nameIn = (node: Node | undefined): Pick<Declaration, "name" | "spelling"> => ({
  name: node,
  spelling: node?.text.replace(/^[`"']|[`"']$/g, ""),
});

const assignment: DeclarationRule = (node, around) => {
  if (!/^(<<?-|=)$/.test(textOf(node, "operator"))) return undefined;
  const target = field(node, "lhs");
  let value = field(node, "rhs");
  while (/^(<<?-|=)$/.test(textOf(value, "operator"))) value = field(value, "rhs");
  const isMember = target?.type === "extract_operator";
  if (!isMember && target?.type !== "identifier" && target?.type !== "string") return undefined;
  const name = {
    ...nameIn(isMember ? field(target, "rhs") : target),
    owner: isMember ? textOf(target, "lhs") : undefined,
  };
  if (value?.type === "function_definition") return { ...name, kind: "function", body: field(value, "body") };
  if (around.inFunction || isMember || node.parent?.type !== "program") return undefined;
  return { ...name, kind: CLASS_MAKER.test(textOf(value, "function")) ? "class" : "variable" };
};

/** `setGeneric("area", …)` and its like define what their first argument names. */
const registration: DeclarationRule = (node, around) => {
  const kind = /^set(?:(Generic|Method)|Class|RefClass)$/.exec(textOf(node, "function"));
  const first = field(field(field(node, "arguments"), "argument"), "value");
  return kind && first?.type === "string" && !around.kind
    ? { kind: kind[1] ? "function" : "class", name: field(first, "content") }
    : undefined;
};

export const grammar: TreeGrammar = {
  input: readWith("r"),
  declarations: {
    binary_operator: assignment,
    call: registration,
    argument(node, around) {
      const value = field(node, "value");
      if (
        value?.type !== "function_definition" ||
        !/^(list|.*Class|ggproto)$/.test(textOf(node.parent?.parent, "function"))
      )
        return undefined;
      return {
        ...nameIn(field(node, "name")),
        kind: around.kind === "class" ? "method" : "function",
        body: field(value, "body"),
      };
    },
  },
  closures: ["function_definition"],
  comments: ["comment"],
  strings: ["string"],
};
