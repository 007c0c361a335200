// What an `import` statement says.
import type { Node } from "../../syntax/tree.js";
import { childOfType, childrenOfType, field } from "../../syntax/nodes.js";

export const DEFAULT_EXPORT = "default";
/** The module, and the namespace, of all that `declare global` blocks hold. */
export const GLOBALS = "<global>";

export const unquote = (node: Node | undefined): string => node?.text.replace(/^["'`]|["'`]$/g, "") ?? "";

interface ImportedName {
  readonly local: Node | null | undefined;
  /** The export that it stands for. Without one, it is the whole module. */
  readonly imported?: Pick<Node, "text" | "startIndex">;
}

function namesIn(part: Node): ImportedName[] {
  if (part.type === "identifier")
    return [{ local: part, imported: { text: DEFAULT_EXPORT, startIndex: part.startIndex } }];
  if (part.type === "namespace_import") return [{ local: childOfType(part, "identifier") }];
  return childrenOfType(part, "import_specifier").map((each) => ({
    local: field(each, "alias") ?? field(each, "name"),
    imported: field(each, "name"),
  }));
}

export function importOf(statement: Node): { specifier: string; names: ImportedName[] } {
  const required = childOfType(statement, "import_require_clause");
  const parts = childOfType(statement, "import_clause")?.namedChildren ?? [];
  return {
    specifier: unquote(field(required ?? statement, "source")),
    names: required ? [{ local: required.firstNamedChild }] : parts.flatMap(namesIn),
  };
}
