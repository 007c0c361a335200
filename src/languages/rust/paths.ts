// Paths, and the `use` declarations that shorten them.
import type { Node } from "web-tree-sitter";
import type { FactBuilder } from "../../model/fact-builder.js";
import type { Expression, Space } from "../../model/facts.js";
import { selfOf, spelt, UNKNOWN } from "../expressions.js";
import { field } from "../nodes.js";
import { CRATES } from "./modules.js";

/** A path's last name, and what it is a member of. */
export function pathOf(node: Node | null | undefined, facts: FactBuilder, space?: Space): Expression {
  if (!node) return facts.module(CRATES);
  if (node.type === "crate") return facts.module("crate");
  if (node.type === "self" || node.type === "super") return facts.mention(spelt(`${node.type}::`, node));
  if (node.type.startsWith("scoped_")) {
    const [path, name] = [field(node, "path"), field(node, "name")];
    return facts.mention(name?.type === "super" ? spelt("super::", name) : name, space, pathOf(path, facts, "type"));
  }
  if (node.text === "Self") return selfOf(facts, node, "self");
  return node.type.endsWith("identifier") ? facts.mention(node, space) : (facts.readType(node) ?? UNKNOWN);
}

export function readUse(node: Node | null | undefined, prefix: Expression | undefined, facts: FactBuilder): void {
  const under = (path: Node | null | undefined): Expression => {
    if (!prefix || !path) return prefix ?? pathOf(path, facts);
    if (path.type === "self") return prefix;
    return facts.mention(
      field(path, "name") ?? path,
      undefined,
      field(path, "path") ? under(field(path, "path")) : prefix,
    );
  };
  if (!node || node.type.endsWith("comment")) return;
  if (node.type === "use_list") return node.namedChildren.forEach((each) => readUse(each, prefix, facts));
  if (node.type === "scoped_use_list") return readUse(field(node, "list"), under(field(node, "path")), facts);
  if (node.type === "use_wildcard") return facts.importAll(under(node.firstNamedChild));
  const value = under(node.type === "use_as_clause" ? field(node, "path") : node);
  facts.declare("alias", field(node, "alias") ?? spelt(value.op === "reference" ? value.name : "", node), { value });
}
