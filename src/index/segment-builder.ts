import { fileKindOf } from "../languages/catalog.js";
import { FILE_KINDS } from "../languages/language.js";
import { NATURAL_LANGUAGES } from "../text/natural-language.js";
import { readContent } from "../workspace/content.js";
import type { ListedFile, SkipReason } from "../workspace/listing.js";
import type { Workspace } from "../workspace/workspace.js";
import { indexFile, type FileFacts } from "./file-indexer.js";
import { PostingsBuilder } from "./postings-builder.js";
import { CONTENT_SKIPS, FILE_COLUMNS, packSections, type FileRow } from "./segment-format.js";
import { isMinified, skipByName, traitsOf } from "./traits.js";

const HEAD_LENGTH = 1_000;

const skippedRow = (reason: SkipReason, isSettled: boolean): Partial<FileRow> => ({
  skip: CONTENT_SKIPS.indexOf(reason),
  isSettled: Number(isSettled),
});

/** The passages of a segment, column by column. */
class PassageTable {
  readonly files: number[] = [];
  readonly words: number[] = [];
  readonly places: number[] = [];
  readonly labels: Buffer[] = [];
  private labelsSize = 0;

  addFile(file: number, { passages }: FileFacts): void {
    for (const { first, last, startByte, endByte, words, label } of passages) {
      this.files.push(file);
      this.words.push(words);
      this.places.push(first + 1, last + 1, startByte, endByte, this.labelsSize, (this.labelsSize += label.length));
    }
    // A label is a slice of the file's text, and would keep all of it alive.
    this.labels.push(Buffer.from(passages.map(({ label }) => label).join(""), "latin1"));
  }
}

function addFile(
  workspace: Workspace,
  file: ListedFile,
  number: number,
  postings: PostingsBuilder,
  table: PassageTable,
): Partial<FileRow> {
  const reason = skipByName(file);
  if (reason) return skippedRow(reason, true);
  const { content, isSettled } = readContent(workspace, file);
  if (typeof content === "string") return skippedRow(content, isSettled);
  if (isMinified(file.path, content.latin1)) return skippedRow("minified", isSettled);
  const firstPassage = table.files.length;
  const facts = indexFile(postings, firstPassage, file.path, content);
  table.addFile(number, facts);
  return {
    skip: -1,
    isSettled: Number(isSettled),
    isVerbatim: Number(content.isVerbatim),
    kind: FILE_KINDS.indexOf(fileKindOf(file.path)),
    traits: traitsOf(file.path, content.latin1.slice(0, HEAD_LENGTH)),
    lang: facts.lang ? NATURAL_LANGUAGES.indexOf(facts.lang) : -1,
    isLangDeclared: Number(facts.isLangDeclared ?? false),
    firstPassage,
    passageCount: facts.passages.length,
    passageWords: facts.passages.reduce((sum, { words }) => sum + words, 0),
    words: facts.words,
    commentWords: facts.commentWords,
    definedWords: facts.definedWords,
    nameWords: facts.nameWords,
    folderWords: facts.folderWords,
  };
}

/** Reads and indexes some listed files. A builder that is passed in lends its memory. */
export function buildSegment(
  workspace: Workspace,
  files: readonly ListedFile[],
  postings = new PostingsBuilder(),
): ArrayBuffer {
  const table = new PassageTable();
  const rows = new Float64Array(files.length * FILE_COLUMNS.length);
  files.forEach((file, number) => {
    const { size, mtimeMs, ctimeMs, ino } = file;
    const row = { size, mtimeMs, ctimeMs, ino, ...addFile(workspace, file, number, postings, table) };
    rows.set(
      FILE_COLUMNS.map((column) => row[column] ?? 0),
      number * FILE_COLUMNS.length,
    );
  });
  return packSections({
    paths: Buffer.from(files.map(({ path }) => path).join("\0")),
    files: rows,
    passageFiles: new Uint32Array(table.files),
    passageWords: new Uint32Array(table.words),
    places: new Uint32Array(table.places),
    labels: Buffer.concat(table.labels),
    ...postings.finish(),
  });
}
