import {
  createScanner,
  findNodeAtLocation,
  parse,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from "jsonc-parser";
import { countNewlines } from "../../text/lines.js";
import { isFields, type Fields } from "../../text/values.js";
import { lineEndOf, type ConfigFormat } from "./config-format.js";

// jsonc-parser's own `modify` drops the comments beside a property that it removes, and reformats its neighbours.

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

function parseJson(text: string): Fields {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, OPTIONS) ?? {};
  const [first] = errors;
  if (first) throw new Error(`${printParseErrorCode(first.error)} on line ${countNewlines(text, 0, first.offset) + 1}`);
  if (!isFields(value)) throw new Error("it does not hold an object");
  return value;
}

function nodeAt(text: string, keys: readonly string[]): Node | undefined {
  const tree = parseTree(text, [], OPTIONS);
  return tree && findNodeAtLocation(tree, [...keys]);
}

const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, start: number, end: number, put = ""): string =>
  text.slice(0, start) + put + text.slice(end);
const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";

/** The offset of the comma that follows a property, past any comments. */
function commaAfter(text: string, property: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(property));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function setValue(text: string, keys: readonly string[], value: unknown): string {
  const lineEnd = lineEndOf(text);
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const written = (indent: string): string => JSON.stringify(value, null, step).replaceAll("\n", lineEnd + indent);
  const existing = nodeAt(text, keys);
  if (existing) return splice(text, existing.offset, endOf(existing), written(indentAt(text, existing.offset)));

  const key = keys.at(-1);
  if (key === undefined) return `${text.trim() ? text.trimEnd() + lineEnd : ""}${written("")}${lineEnd}`;
  const parent = nodeAt(text, keys.slice(0, -1));
  if (!parent) return setValue(text, keys.slice(0, -1), { [key]: value });
  if (parent.type !== "object") throw new Error(`"${keys.at(-2)}" is not an object`);

  const outer = indentAt(text, parent.offset);
  const contentEnd = text.slice(0, endOf(parent) - 1).trimEnd().length;
  const closing = text.slice(contentEnd, endOf(parent)).includes("\n") ? "" : lineEnd + outer;
  const property = `${lineEnd}${outer}${step}${JSON.stringify(key)}: ${written(outer + step)}`;
  const last = parent.children?.at(-1);
  const hasTrailingComma = last && commaAfter(text, last) !== undefined;
  const added = splice(text, contentEnd, contentEnd, property + (hasTrailingComma ? "," : "") + closing);
  return last && !hasTrailingComma ? splice(added, endOf(last), endOf(last), ",") : added;
}

function remove(text: string, keys: readonly string[]): string {
  const property = nodeAt(text, keys)?.parent;
  if (!property) return text;
  const siblings = property.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(property) - 1];
  const following = commaAfter(text, property);
  const preceding = following === undefined && previous ? commaAfter(text, previous) : undefined;
  const dropComma = (from: string, comma: number | undefined): string =>
    comma === undefined ? from : splice(from, comma, comma + 1);
  const rest = dropComma(text, following);
  // A line break before the property may be what ends a comment, so it goes only if another one follows.
  const endsLine = /^[ \t]*\r?\n/.test(rest.slice(endOf(property)));
  const start = endsLine ? rest.slice(0, property.offset).trimEnd().length : property.offset;
  return dropComma(splice(rest, start, endOf(property)), preceding);
}

export const jsonConfig: ConfigFormat = {
  parse: parseJson,
  set: (text, keys, fields) =>
    Object.entries(fields).reduce((edited, [key, value]) => setValue(edited, [...keys, key], value), text),
  remove,
};
