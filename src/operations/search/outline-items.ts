import type { Section } from "../../documents/outline.js";
import { languageIdOf } from "../../languages/catalog.js";
import { markupOf } from "../../text/headings.js";
import { clip, splitLines } from "../../text/lines.js";
import type { Workspace } from "../../workspace/workspace.js";
import { partsOfFile } from "./file-parts.js";
import type { OutlineItem } from "./outline.js";

const MAX_SIGNATURE_LENGTH = 110;

function headingItems(sections: readonly Section[]): OutlineItem[] {
  const open: number[] = [];
  return sections.map(({ text, level, line, range }) => {
    while ((open.at(-1) ?? 0) >= level) open.pop();
    const name = clip(text, MAX_SIGNATURE_LENGTH);
    return { kind: "heading", name, signature: name, line, range, depth: open.push(level) - 1 };
  });
}

export async function outlineOf(workspace: Workspace, given: string, start = 1) {
  const { path } = workspace.resolveFile(given);
  const text = workspace.readText(given);
  const { sections, symbols, doubt } = await partsOfFile(path, text, true);
  const definitions = symbols
    .filter(({ local }) => !local)
    .map(({ kind, qualifiedName, signature, line, range, depth, exported }) => ({
      ...{ kind, name: qualifiedName, signature: clip(signature, MAX_SIGNATURE_LENGTH), line, range, depth, exported },
    }));
  const items: OutlineItem[] = [...headingItems(sections), ...definitions].filter(({ line }) => line >= start);
  const language = languageIdOf(path) ?? markupOf(path);
  const nothing = language ? "No definitions or headings were found." : "This kind of file has no outline.";
  const notes = doubt ? [doubt] : items.length === 0 ? [`${nothing} Read it by line range.`] : [];
  return { path, language, totalLines: splitLines(text).length, items, truncated: false, notes };
}
