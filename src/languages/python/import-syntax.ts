// What an `import` or `from` statement says.
import type { Node } from "../../syntax/tree.js";
import { childOfType, field } from "../../syntax/nodes.js";

interface ImportedName {
  readonly local: Node;
  readonly specifier: string;
  /** The member of the module that it stands for. Without one, it is the module. */
  readonly member?: Node;
  /** `import a.b` binds `a`, as each other import of that package does again. */
  readonly isTopPackage?: boolean;
}

export function importedNames(statement: Node): ImportedName[] {
  const source = field(statement, "module_name");
  return statement
    .childrenForFieldName("name")
    .filter(({ isNamed }) => isNamed)
    .map((each) => {
      const path = field(each, "name") ?? each;
      const alias = field(each, "alias");
      const top = path.firstNamedChild ?? path;
      if (source) return { local: alias ?? top, specifier: source.text, member: path };
      return alias ? { local: alias, specifier: path.text } : { local: top, specifier: top.text, isTopPackage: true };
    });
}

/** The module in `from module import *`. */
export const wildcardSource = (statement: Node): string | undefined =>
  childOfType(statement, "wildcard_import") && field(statement, "module_name")?.text;
