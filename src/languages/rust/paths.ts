// Paths, and the `use` declarations that shorten them.
import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import { mentionIn, UNKNOWN } from "../../model/expressions.js";
import type { Expression, Space } from "../../model/model.js";
import { selfOf } from "../../model/readers.js";
import { field } from "../../syntax/nodes.js";
import { CRATES } from "./modules.js";

/** A path's last name, and what it is a member of. */
export function pathOf(node: Node | null | undefined, model: ModelBuilder, space?: Space): Expression {
  if (!node) return model.module(CRATES);
  if (node.type === "crate") return model.module("crate");
  if (node.type === "self" || node.type === "super") return model.mention(spelt(`${node.type}::`, node));
  if (node.type.startsWith("scoped_")) {
    const [path, name] = [field(node, "path"), field(node, "name")];
    return model.mention(name?.type === "super" ? spelt("super::", name) : name, space, pathOf(path, model, "type"));
  }
  if (node.text === "Self") return selfOf(model, node, "self");
  if (node.type.endsWith("identifier")) return model.mention(node, space);
  const written = model.readType(node) ?? UNKNOWN;
  return node.type.startsWith("generic_type") ? (mentionIn(written) ?? written) : written;
}

export function readUse(node: Node | null | undefined, prefix: Expression | undefined, model: ModelBuilder): void {
  const under = (path: Node | null | undefined): Expression => {
    if (!prefix || !path) return prefix ?? pathOf(path, model);
    if (path.type === "self") return prefix;
    return model.mention(
      field(path, "name") ?? path,
      undefined,
      field(path, "path") ? under(field(path, "path")) : prefix,
    );
  };
  if (!node || node.type.endsWith("comment")) return;
  if (node.type === "use_list") return node.namedChildren.forEach((each) => readUse(each, prefix, model));
  if (node.type === "scoped_use_list") return readUse(field(node, "list"), under(field(node, "path")), model);
  if (node.type === "use_wildcard") return model.importAll(under(node.firstNamedChild));
  const value = under(node.type === "use_as_clause" ? field(node, "path") : node);
  model.declare("alias", field(node, "alias") ?? spelt(value.op === "reference" ? value.name : "", node), { value });
}
