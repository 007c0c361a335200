// The keys of a YAML, JSON or TOML file, as the sections of a document.
import { parseTree, type Node } from "jsonc-parser";
import { isMap, isNode, isScalar, parseAllDocuments } from "yaml";
import { positionsIn } from "../../syntax/positions.js";
import { sectionAt, type Section } from "./sections.js";

/** Enough for `paths > /users > get`, or `jobs > build > steps`. */
const MAX_LEVEL = 3;

/** Positions are offsets, and `end` is exclusive. */
interface Key {
  readonly text: string;
  readonly level: number;
  readonly start: number;
  readonly end: number;
}

function yamlKeys(node: unknown, level: number): Key[] {
  if (!isMap(node) || level > MAX_LEVEL) return [];
  return node.items.flatMap(({ key, value }) => {
    if (!isScalar(key) || !key.range) return [];
    const end = (isNode(value) ? value.range?.[1] : undefined) ?? key.range[1];
    return [{ text: key.source ?? "", level, start: key.range[0], end }, ...yamlKeys(value, level + 1)];
  });
}

function jsonKeys(node: Node | undefined, level: number): Key[] {
  if (node?.type !== "object" || level > MAX_LEVEL) return [];
  return (node.children ?? []).flatMap(({ offset, length, children: [key, value] = [] }) => [
    { text: String(key?.value), level, start: offset, end: offset + length },
    ...jsonKeys(value, level + 1),
  ]);
}

function tomlTables(text: string): Key[] {
  const headers = [...text.matchAll(/"""[^]*?"""|'''[^]*?'''|^\[\[?([^[\],\n]+)\]\]?[ \t]*(?:#.*)?$/gm)].flatMap(
    ({ 1: name, index }) => (name ? [{ text: name.trim(), level: 1, start: index }] : []),
  );
  return headers.map((header, at) => ({ ...header, end: headers[at + 1]?.start ?? text.length }));
}

function keysOf(path: string, text: string): Key[] {
  if (/\.toml$/i.test(path)) return tomlTables(text);
  try {
    return /\.ya?ml$/i.test(path)
      ? parseAllDocuments(text, { uniqueKeys: false }).flatMap(({ contents }) => yamlKeys(contents, 1))
      : jsonKeys(parseTree(text), 1);
  } catch (error) {
    // Nesting deep enough to overflow the parser's stack.
    if (error instanceof RangeError) return [];
    throw error;
  }
}

/** Below the top level, only the keys whose values take several lines. */
export function sectionsOfData(path: string, text: string): Section[] {
  const positionOf = positionsIn(text);
  return keysOf(path, text).flatMap(({ text: name, level, start, end }) => {
    while (end > start + 1 && /\s/.test(text.charAt(end - 1))) end--;
    const { line } = positionOf(start);
    const range = { start: line, end: positionOf(Math.max(start, end - 1)).line };
    return level === 1 || range.end > line ? [sectionAt(name, level, range)] : [];
  });
}
