// Turns files into passages and postings.
import { LANGUAGE_IDS, languageOf } from "../languages/catalog.js";
import type { DefinitionPattern, Language } from "../languages/language.js";
import { folderOf } from "../workspace/paths.js";
import { findFrontmatter, scanField } from "../text/frontmatter.js";
import { headingsOf, markupOf, type Markup } from "../text/headings.js";
import { clip, splitLines } from "../text/lines.js";
import { detectLanguage, namedLanguage, NATURAL_LANGUAGES } from "../text/natural-language.js";
import { MAX_TERM_LENGTH } from "../text/word-limits.js";
import { termsOfWord, wordsOf } from "../text/words.js";
import type { Content } from "../workspace/content.js";
import { Field } from "./fields.js";
import { ownNameOf } from "./file-names.js";
import { IndexKernel } from "./kernel.js";
import { cutProse, lineStartsOf } from "./prose-passages.js";
import { Defining, DefinitionKind, LineType } from "./scan-codes.js";
import { COLUMN, type Sections } from "./segment-format.js";

const MAX_TITLE = 200;
const MAX_LABEL_PART = 80;

const KINDS: Record<DefinitionPattern["kind"], DefinitionKind> = {
  type: DefinitionKind.Type,
  extension: DefinitionKind.Extension,
  function: DefinitionKind.Function,
  value: DefinitionKind.Value,
};

/** After a blank line, these carry a definition on although they are not indented under it. */
const CONTINUES = /[})\]{]|end\b|#\s*(?:if|el|endif)|\w+:\s*\n|(?:rescue|ensure|else|where)\b/y;

export class FileIndexer {
  private readonly kernel = new IndexKernel({
    splitUnicode: (start, end) => this.splitUnicode(start, end),
    matchDefinition: (at, isIndented) => this.matchDefinition(at, isIndented === 1),
    continuesDefinition: (at) => {
      CONTINUES.lastIndex = at;
      return CONTINUES.test(this.text);
    },
  });
  private readonly wasm = this.kernel.wasm;
  /** The file's UTF-8 bytes, one character a byte, so that an offset means the same in both. */
  private text = "";
  /** The language that the kernel has been told of. */
  private language: Language | undefined;
  private patterns: readonly DefinitionPattern[] = [];
  private defining = Defining.None;

  /** Starts a segment, in the memory of the last one. */
  start(): void {
    this.wasm.clear();
  }

  /** Adds the segment's file of this number, and writes what was counted into its `row`. */
  add(number: number, path: string, content: Content, row: Float64Array): void {
    const { wasm } = this;
    const firstPassage = (row[COLUMN.firstPassage] = wasm.passageCount());
    row[COLUMN.lang] = -1;
    const language = languageOf(path, () => content.latin1);
    row[COLUMN.language] = language ? LANGUAGE_IDS.indexOf(language.id) + 1 : 0;
    if (!/\S/.test((this.text = content.latin1))) return;
    wasm.startFile(number);
    this.kernel.load(content.bytes);
    row[COLUMN.nameWords] = this.addText(ownNameOf(path), Field.FileName);
    row[COLUMN.folderWords] = this.addText(folderOf(path.normalize()), Field.Folder);
    const markup = markupOf(path);
    if (markup) this.addProse(content.bytes.toString(), markup, row);
    else this.addCode(language, row);
    row[COLUMN.passageCount] = wasm.passageCount() - firstPassage;
    row[COLUMN.passageWords] = wasm.wordTotal.value;
  }

  finish(): Omit<Sections, "paths" | "files"> {
    return this.kernel.finish();
  }

  /** Counts words that are not in the file for the next passage, and returns how many there are. */
  private addText(text: string, field: Field): number {
    const from = this.kernel.append(text);
    return this.wasm.addWords(from, from + Buffer.byteLength(text), this.wasm.keyOf(field));
  }

  private addProse(text: string, markup: Markup, row: Float64Array): void {
    const { wasm } = this;
    const lines = splitLines(text);
    const lineStarts = lineStartsOf(this.text);
    const frontmatter = findFrontmatter(text);
    const headings = headingsOf(lines, markup, frontmatter?.lineCount);
    const field = (...keys: string[]): string | undefined => frontmatter && scanField(frontmatter, keys);
    this.addText(clip(field("title", "name") ?? headings[0]?.text ?? "", MAX_TITLE), Field.Title);
    for (const { first, last, scopePath } of cutProse(lines, lineStarts, headings, frontmatter?.lineCount ?? 0)) {
      const [start, end] = [lineStarts[first]!, lineStarts[last + 1]!];
      const own = wasm.addWords(start, end, wasm.keyOf(Field.Body));
      const inherited = this.addText(
        scopePath.map((heading) => clip(heading, MAX_LABEL_PART)).join(" > "),
        Field.ScopePath,
      );
      wasm.addLabel(this.text.length);
      wasm.endPassage(first, last, start, end, own + inherited, 0, 0);
      row[COLUMN.words]! += own;
    }
    const declared = namedLanguage(field("lang", "language") ?? "");
    const language = declared ?? detectLanguage(text.slice(frontmatter?.source.length)) ?? "en";
    row[COLUMN.lang] = NATURAL_LANGUAGES.indexOf(language);
    row[COLUMN.isLangDeclared] = Number(declared !== undefined);
  }

  private addCode(language: Language | undefined, row: Float64Array): void {
    const { wasm } = this;
    if (language !== this.language) this.describe(language);
    wasm.indexCode(this.text.length, this.defining);
    row[COLUMN.words] = wasm.wordTotal.value;
    row[COLUMN.definedWords] = wasm.definedWords.value;
  }

  private describe(language: Language | undefined): void {
    const { kernel, wasm } = this;
    this.language = language;
    this.patterns = language?.definitions ?? [];
    const isTopLevel = this.patterns.every(({ topLevel }) => topLevel);
    this.defining = !language ? Defining.None : isTopLevel ? Defining.TopLevel : Defining.All;
    wasm.clearMarkers();
    for (const marker of language?.lineComments ?? []) wasm.addLineMarker(kernel.append(marker), LineType.Comment);
    for (const marker of language?.attributes ?? []) wasm.addLineMarker(kernel.append(marker), LineType.Attribute);
    const [open = "", close = ""] = language?.blockComment ?? [];
    wasm.setBlockOpen(kernel.append(open));
    wasm.setBlockClose(kernel.append(close));
  }

  private matchDefinition(at: number, isIndented: boolean): boolean {
    for (const { kind, pattern, topLevel } of this.patterns) {
      if (topLevel && isIndented) continue;
      pattern.lastIndex = at;
      const match = pattern.exec(this.text);
      const name = match?.groups?.name;
      if (!name) continue;
      const start = at + match[0].lastIndexOf(name);
      const owner = match.groups?.owner ?? "";
      this.wasm.reportDefinition(KINDS[kind], start, start + name.length, at + match[0].indexOf(owner), owner.length);
      return true;
    }
    return false;
  }

  private splitUnicode(start: number, end: number): number {
    const { kernel, wasm } = this;
    let count = 0;
    for (const word of wordsOf(kernel.memory.toString("utf8", start, end))) {
      for (const term of termsOfWord(word))
        wasm.listFolded(0, kernel.memory.write(term, wasm.FOLDED.value, MAX_TERM_LENGTH * 4));
      count += word.parts.length;
    }
    return count;
  }
}
