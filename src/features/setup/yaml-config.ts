import { isMap, parseDocument, type Document } from "yaml";
import { asFields, isFields } from "../../text/values.js";
import { lineEndOf, type ConfigFormat } from "./config-format.js";

function documentOf(text: string): Document {
  const document = parseDocument(text);
  if (document.errors[0]) throw document.errors[0];
  if (!isFields(document.toJS() ?? {})) throw new Error("it does not hold a mapping");
  return document;
}

function edited(text: string, edit: (document: Document) => void): string {
  const document = documentOf(text);
  edit(document);
  const indentSeq = !/^( *)\S.*:\r?\n\1- /m.test(text);
  return document.toString({ lineWidth: 0, indentSeq }).replaceAll("\n", lineEndOf(text));
}

export const yamlConfig: ConfigFormat = {
  parse: (text) => asFields(documentOf(text).toJS()),
  set: (text, keys, fields) =>
    edited(text, (document) => {
      const tableKeys = keys.slice(0, -1);
      const table: unknown = document.getIn(tableKeys);
      // An empty table is written as `{}` or as nothing, and neither takes a block.
      if (!table || (isMap(table) && table.items.length === 0)) document.setIn(tableKeys, document.createNode({}));
      for (const [key, value] of Object.entries(fields)) document.setIn([...keys, key], document.createNode(value));
    }),
  remove: (text, keys) => edited(text, (document) => document.deleteIn(keys)),
};
