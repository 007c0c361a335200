// The rows of a literal table. A loop may register each as a route, which is then declared at its row.
import { firstOf } from "../../../collections.js";
import { derived, once } from "../../../memoise.js";
import type { Place } from "../../../model/framework.js";
import type { Expression, FileModel } from "../../../model/model.js";
import { escapeRegExp } from "../../../text/regexp.js";
import { lineAt, type Frame } from "./frames.js";
import { valuePartOf } from "./spelling.js";
import { partsOf, peek, type Value } from "./values.js";

export interface Row {
  /** Searches for the row's place, which few rows need. */
  place(): Place | undefined;
  readonly cells: readonly Value[];
}

const written = new WeakMap<Value, { readonly row: Expression; readonly frame: Frame }>();

function cellsOf(row: Expression): Expression[] {
  if (row.op === "record") return row.entries.map(({ value }) => valuePartOf(value));
  return row.op === "list" ? row.items.map(valuePartOf) : [];
}

/** The model keeps no offset for a literal, so a row is found by the first name or function in it. */
function offsetOf(expression: Expression): number | undefined {
  const part = valuePartOf(expression);
  if (part.op === "reference" || part.op === "call") return part.at || undefined;
  if (part.op === "definition") return part.definition.inner?.start;
  return firstOf(cellsOf(part), offsetOf);
}

const rowsByPattern = derived<FileModel, Map<string, Set<Expression>>>(() => new Map());

/** A row of texts alone is sought in its file. Rows that read alike take the matches in order. */
function offsetOfTexts(row: Expression, model: FileModel): number | undefined {
  const texts = cellsOf(valuePartOf(row)).flatMap((cell) => (cell.op === "text" ? escapeRegExp(cell.text) : []));
  if (texts.length < 2) return undefined;
  const pattern = texts.map((text) => String.raw`(?<![\w/-])${text}(?![\w/-])`).join(String.raw`[^{}[\]()]+?`);
  const alike = (rowsByPattern(model).get(pattern) ?? new Set()).add(row);
  rowsByPattern(model).set(pattern, alike);
  return [...model.text.matchAll(new RegExp(pattern, "g"))][[...alike].indexOf(row)]?.index;
}

/** Notes where an item of a list is written, unless it only names a value that is written elsewhere. */
export function listItem(value: Value, row: Expression, frame: Frame): Value {
  if (value.is !== "text" && /^(?:record|list|call)$/.test(valuePartOf(row).op)) written.set(value, { row, frame });
  return value;
}

/** The value under a key that is a path. Two keys may share a handler, so each gets a value of its own. */
export function mapItem(value: Value, row: Expression, frame: Frame): Value {
  const own: Value = { is: "pending", value };
  written.set(own, { row, frame });
  return own;
}

/** The row that a loop is at. `items` are what its body is given: an item and its key, or a map's entry. */
export function rowAmong(items: readonly Value[]): Row | undefined {
  const given = items.flatMap((item) =>
    item.is === "list" && item.items[0]?.is === "text" ? [item, ...item.items] : item,
  );
  const { row, frame } = firstOf(given, (item) => written.get(item)) ?? {};
  if (!row || !frame?.model) return undefined;
  const { file, model } = frame;
  const cells = given.flatMap((item) => [
    item,
    ...partsOf(peek(item)),
    ...(("origin" in item && item.origin?.given.map(({ value }) => value)) || []),
  ]);
  const place = once(() => {
    const offset = offsetOf(row) ?? offsetOfTexts(row, model);
    return offset === undefined ? undefined : { file, line: lineAt(frame, offset) };
  });
  return { place, cells };
}
