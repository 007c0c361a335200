import type { Node } from "../../syntax/tree.js";
import type { Declaration, DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, codeIn, field, lastOfPath, readWith, textOf } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";

/** Every definition is a call of one of these, or of its private form, which ends in `p`. */
const KINDS = new Map<string, SymbolKind>([
  ["defmodule", "module"],
  ["defprotocol", "interface"],
  ["defimpl", "module"],
  ["def", "function"],
  ["defn", "function"],
  ["defdelegate", "function"],
  ["defguard", "macro"],
  ["defmacro", "macro"],
  ["@type", "type"],
  ["@opaque", "type"],
  ["@callback", "function"],
  ["@macrocallback", "macro"],
]);

/** The name in `f(a) when b`, `f(a) :: b` or `a <> b`. */
function nameIn(head: Node | undefined): Node | undefined {
  if (head?.type === "binary_operator" && /^(when|::)$/.test(textOf(head, "operator")))
    return nameIn(field(head, "left"));
  // A module may be named after the one around it, as `__MODULE__.Inner`.
  if (head?.type === "dot") return field(head, "right");
  const name = field(head, "operator") ?? field(head, "target") ?? head;
  return name?.text === "unquote" || name?.type === "call" ? undefined : name;
}

/** The fields in `defstruct [:a, b: 1]`, with or without the brackets. */
function fieldsIn(list: Node | undefined): Declaration[] {
  return codeIn(list).flatMap((each): Declaration[] => {
    if (each.type === "list" || each.type === "keywords") return fieldsIn(each);
    const name = each.type === "atom" ? each : field(each, "key");
    return name ? [{ kind: "property", name, spelling: name.text.replace(/^:|:\s*$/g, ""), extent: each }] : [];
  });
}

const definition: DeclarationRule = (node) => {
  const target = field(node, "target");
  if (/^def(?:struct|exception)$/.test(target?.text ?? "")) return fieldsIn(childOfType(node, "arguments"));
  if (target?.type !== "identifier" || !/^(def|type|opaque|callback|macrocallback)/.test(target.text)) return undefined;
  const attribute = node.parent?.type === "unary_operator" ? node.parent : undefined;
  const keyword = (attribute ? "@" : "") + target.text;
  const kind = KINDS.get(keyword) ?? KINDS.get(keyword.replace(/p$/, ""));
  const list = childOfType(node, "arguments");
  const name = nameIn(list?.firstNamedChild ?? undefined);
  const body = childOfType(node, "do_block") ?? childOfType(list, "keywords");
  return kind && { kind, ...lastOfPath(name, "."), extent: attribute, body, exported: KINDS.has(keyword) };
};

export const grammar: TreeGrammar = {
  input: readWith("elixir"),
  declarations: { call: definition },
  closures: ["anonymous_function"],
  comments: ["comment"],
  strings: ["string", "charlist", "sigil"],
  interpolations: ["interpolation"],
};
