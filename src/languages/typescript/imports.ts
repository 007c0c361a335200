// Imports and exports, of ES modules and CommonJS.
import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder, type Name } from "../../model/builder.js";
import { typed } from "../../model/expressions.js";
import type { NodeReader } from "../../model/lowering.js";
import type { Expression } from "../../model/model.js";
import { childOfType, childrenOfType, field } from "../../syntax/nodes.js";
import { DEFAULT_EXPORT, importOf, unquote } from "./import-syntax.js";

export function addExport(model: ModelBuilder, name: Name, value: Expression): void {
  // A namespace's members are all in its own scope already.
  if (model.scope.owner?.kind !== "namespace")
    model.declare("alias", name, { value, scope: model.exports[0]?.scope ?? model.scope });
}

export const readImport: NodeReader = (node, model) => {
  const { specifier, names } = importOf(node);
  const module = model.module(specifier);
  for (const { local, imported } of names)
    model.declare("alias", local, { value: imported ? model.mention(imported, undefined, module) : module });
};

function readExportedDeclaration(declaration: Node, defaultKeyword: Node | undefined, model: ModelBuilder): void {
  const known = model.definitions.length;
  model.read(declaration);
  for (const { name, at, scope } of model.definitions.slice(known)) {
    const local = { text: name, startIndex: at };
    const exported = defaultKeyword ?? local;
    const isNew = !model.exports[0]?.scope.bindings?.has(exported.text);
    if (scope === model.scope && isNew) addExport(model, exported, model.mention(local));
  }
}

/** `export default value` or `module.exports = value`, whose members can be imported by name as well. */
export function addDefaultExport(model: ModelBuilder, at: Name, value: Expression, sharesMembers: boolean): void {
  addExport(model, spelt(DEFAULT_EXPORT, at), value);
  if (sharesMembers) model.importAll(value, model.exports[0]?.scope);
}

/** `memo(Cart)` and `connect(…)(withRouter(Cart))` stand for the component that they wrap. */
function wrappedComponentIn(value: Node): Node | undefined {
  const first = value.type === "call_expression" ? field(value, "arguments")?.firstNamedChild : undefined;
  if (!first) return undefined;
  return first.type === "identifier" && /^[A-Z]\w*[a-z]/.test(first.text) ? first : wrappedComponentIn(first);
}

export function readExport(node: Node, model: ModelBuilder, readValue: (value: Node, name: Name) => Expression): void {
  for (const decorator of childrenOfType(node, "decorator")) model.read(decorator);
  const keyword = childOfType(node, "default", "=");
  const declaration = field(node, "declaration");
  if (declaration) return readExportedDeclaration(declaration, keyword, model);
  const value = keyword && (field(node, "value") ?? node.lastNamedChild);
  if (keyword && value) {
    const exported =
      value.type === "identifier" ? model.mention(value) : readValue(value, spelt(DEFAULT_EXPORT, keyword));
    const component = wrappedComponentIn(value);
    const meant = component ? typed(exported, model.mention(component)) : exported;
    return addDefaultExport(model, keyword, meant, keyword.type === "=");
  }
  const source = field(node, "source");
  const module = source && model.module(unquote(source));
  const clause = childOfType(node, "export_clause", "namespace_export");
  if (module && !clause) model.importAll(module, model.exports[0]?.scope);
  if (module && clause?.type === "namespace_export") addExport(model, clause.lastChild, module);
  for (const each of childrenOfType(clause, "export_specifier")) {
    addExport(
      model,
      field(each, "alias") ?? field(each, "name"),
      model.mention(field(each, "name"), undefined, module),
    );
  }
}
