// A file's `FileParts` are its symbols, or the `Section`s that a document's headings or a data file's keys make.
// `outline` lists them as `OutlineItem`s, and `read/` finds a range by them.
import { fileKindOf } from "../../index/file-roles.js";
import { COMPONENT_LANGUAGES, languageIdOf } from "../../languages/catalog.js";
import { testCasesIn } from "../../languages/javascript/test-cases.js";
import { componentSymbol } from "../../model/components.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { markupOf } from "../../text/headings.js";
import { clip, splitLines, type LineRange } from "../../text/lines.js";
import type { Workspace } from "../../workspace/workspace.js";
import { holds, partsOfFile } from "./file-parts.js";
import type { Section } from "./sections.js";
import { reExportsIn } from "./re-exports.js";
import { unnamedBlocks } from "./unnamed-blocks.js";

export interface OutlineItem {
  /** `heading`, `test`, a data file's `key`, a `block` with no name, a `re-export`, or a symbol's kind. */
  readonly kind: string;
  readonly name: string;
  /** A definition's signature, or a heading's text. */
  readonly signature: string;
  readonly line: number;
  readonly range: LineRange;
  /** How many items hold this one. */
  readonly depth: number;
  readonly exported?: boolean;
}

const MAX_SIGNATURE_LENGTH = 110;

const itemOf = ({ kind, qualifiedName, signature, line, range, depth, exported }: CodeSymbol): OutlineItem => ({
  ...{ kind, name: qualifiedName, signature: clip(signature, MAX_SIGNATURE_LENGTH), line, range, depth, exported },
});

function headingItems(sections: readonly Section[], kind: string): OutlineItem[] {
  const open: number[] = [];
  return sections.map(({ text, level, line, range }) => {
    while ((open.at(-1) ?? 0) >= level) open.pop();
    const name = clip(text, MAX_SIGNATURE_LENGTH);
    return { kind, name, signature: name, line, range, depth: open.push(level) - 1 };
  });
}

async function testItems(path: string, text: string): Promise<OutlineItem[]> {
  const language = languageIdOf(path);
  if ((language !== "typescript" && language !== "javascript") || fileKindOf(path) !== "test") return [];
  const { withTree } = await import("../../languages/symbols.js");
  const { value: cases = [] } = await withTree(path, text, testCasesIn);
  return cases.map(({ title, signature, range, depth }) => ({
    kind: "test",
    name: clip(title, MAX_SIGNATURE_LENGTH),
    signature: clip(signature, MAX_SIGNATURE_LENGTH),
    line: range.start,
    range,
    depth,
  }));
}

export async function outlineOf(workspace: Workspace, given: string, start?: number) {
  const { path } = workspace.resolveFile(given);
  const text = workspace.readText(given);
  const { sections, symbols, doubt, isGuessed } = await partsOfFile(path, text, true);
  const id = languageIdOf(path, () => text);
  const definitions = symbols.filter(({ local }) => !local).map(itemOf);
  const tests = symbols.length === 0 && doubt ? [] : await testItems(path, text);
  const defined = new Set(definitions.map(({ line }) => line));
  const reExports = reExportsIn(path, text).flatMap(({ text: signature, line, range }) =>
    defined.has(line) ? [] : { kind: "re-export", name: signature, signature, line, range, depth: 0 },
  );
  const named: OutlineItem[] = [...definitions, ...tests, ...reExports];
  const outermost = named.filter(({ depth }) => depth === 0).map(({ range }) => range);
  const blocks = id && !doubt ? unnamedBlocks(text, id === "vue" || id === "svelte", outermost) : [];
  const items: OutlineItem[] = [
    ...(COMPONENT_LANGUAGES.has(id) ? [itemOf(componentSymbol(path, text))] : []),
    ...headingItems(sections, markupOf(path) ? "heading" : isGuessed ? "block" : "key"),
    ...headingItems(blocks, "block"),
    ...named.map((item) =>
      blocks.some(({ range }) => holds(range, item.range)) ? { ...item, depth: item.depth + 1 } : item,
    ),
  ]
    .sort((a, b) => a.range.start - b.range.start || a.depth - b.depth)
    .filter(({ line }) => line >= (start ?? 1));
  const language = id ?? markupOf(path);
  const nothing = language ? "No definitions or headings were found." : "No keys or blocks were found.";
  const note =
    doubt ??
    (items.length === 0
      ? `${nothing} Read it by line range.`
      : isGuessed && "This kind of file has no parser, so its blocks are told from indentation.");
  const notes = note ? [note] : [];
  return { path, language, start, totalLines: splitLines(text).length, items, truncated: false, notes };
}
