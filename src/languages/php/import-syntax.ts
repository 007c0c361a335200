// What names and `use` declarations say.
import type { Node } from "../../syntax/tree.js";
import { childOfType, childrenOfType, field } from "../../syntax/nodes.js";

/** `\A\B` as `A.B`, which is how modules are named. */
export const dotted = (name: string): string => name.split("\\").filter(Boolean).join(".");

/** A name from the root, as the dotted namespace that holds it and its last part. */
export function splitQualified(qualified: string): { namespace: string; name: string } {
  const parts = qualified.split("\\").filter(Boolean);
  return { namespace: parts.slice(0, -1).join("."), name: parts.at(-1) ?? "" };
}

/** Each name that a `use` imports, in full even inside a group, with the node that spells its end. */
export function usedNames(declaration: Node): { qualified: string; path: Node; alias: Node | undefined }[] {
  const prefix = childOfType(declaration, "namespace_name")?.text ?? "";
  return childrenOfType(field(declaration, "body") ?? declaration, "namespace_use_clause").flatMap((clause) => {
    const path = clause.firstNamedChild;
    return path ? [{ qualified: `${prefix}\\${path.text}`, path, alias: field(clause, "alias") }] : [];
  });
}
