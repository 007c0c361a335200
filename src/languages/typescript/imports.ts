// Imports and exports, of ES modules and CommonJS, as call facts.
import type { Node } from "web-tree-sitter";
import type { NodeReader } from "../../model/call-rules.js";
import type { FactBuilder, Name } from "../../model/fact-builder.js";
import type { Expression } from "../../model/facts.js";
import { spelt } from "../expressions.js";
import { childOfType, childrenOfType, field } from "../nodes.js";
import { DEFAULT_EXPORT, importOf, unquote } from "./import-syntax.js";

export function addExport(facts: FactBuilder, name: Name, value: Expression): void {
  // A namespace's members are all in its own scope already.
  if (facts.scope.owner?.kind !== "namespace")
    facts.declare("alias", name, { value, scope: facts.exports[0]?.scope ?? facts.scope });
}

export const readImport: NodeReader = (node, facts) => {
  const { specifier, names } = importOf(node);
  const module = facts.module(specifier);
  for (const { local, imported } of names)
    facts.declare("alias", local, { value: imported ? facts.mention(imported, undefined, module) : module });
};

function readExportedDeclaration(declaration: Node, defaultKeyword: Node | undefined, facts: FactBuilder): void {
  const known = facts.definitions.length;
  facts.read(declaration);
  for (const { name, at, scope } of facts.definitions.slice(known)) {
    const local = { text: name, startIndex: at };
    const exported = defaultKeyword ?? local;
    const isNew = !facts.exports[0]?.scope.bindings?.has(exported.text);
    if (scope === facts.scope && isNew) addExport(facts, exported, facts.mention(local));
  }
}

/** `export default value` or `module.exports = value`, whose members can be imported by name as well. */
export function addDefaultExport(facts: FactBuilder, at: Name, value: Expression, sharesMembers: boolean): void {
  addExport(facts, spelt(DEFAULT_EXPORT, at), value);
  if (sharesMembers) facts.importAll(value, facts.exports[0]?.scope);
}

export function readExport(node: Node, facts: FactBuilder, readValue: (value: Node, name: Name) => Expression): void {
  for (const decorator of childrenOfType(node, "decorator")) facts.read(decorator);
  const keyword = childOfType(node, "default", "=");
  const declaration = field(node, "declaration");
  if (declaration) return readExportedDeclaration(declaration, keyword, facts);
  const value = keyword && (field(node, "value") ?? node.lastNamedChild);
  if (keyword && value) {
    const exported =
      value.type === "identifier" ? facts.mention(value) : readValue(value, spelt(DEFAULT_EXPORT, keyword));
    return addDefaultExport(facts, keyword, exported, keyword.type === "=");
  }
  const source = field(node, "source");
  const module = source && facts.module(unquote(source));
  const clause = childOfType(node, "export_clause", "namespace_export");
  if (module && !clause) facts.importAll(module, facts.exports[0]?.scope);
  if (module && clause?.type === "namespace_export") addExport(facts, clause.lastChild, module);
  for (const each of childrenOfType(clause, "export_specifier")) {
    addExport(
      facts,
      field(each, "alias") ?? field(each, "name"),
      facts.mention(field(each, "name"), undefined, module),
    );
  }
}
