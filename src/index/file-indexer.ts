// Turns one file's content into passages and postings.
import { languageOf } from "../languages/catalog.js";
import { findFrontmatter, scanField } from "../text/frontmatter.js";
import { headingsOf, markupOf, type Markup } from "../text/headings.js";
import { clip, splitLines } from "../text/lines.js";
import { detectLanguage, namedLanguage, type NaturalLanguage } from "../text/natural-language.js";
import { isAscii } from "../text/words.js";
import type { Content } from "../workspace/content.js";
import { ownNameOf } from "./file-names.js";
import { cutCode, LineType } from "./code-passages.js";
import { Field, FIELD_BITS } from "./fields.js";
import { scanLines, type Passage, type ScannedText } from "./passages.js";
import type { PostingsBuilder } from "./postings-builder.js";
import { cutProse } from "./prose-passages.js";
import { addText, addWhole, addWords } from "./tokenizer.js";

export interface IndexedPassage extends Passage {
  readonly startByte: number;
  readonly endByte: number;
  readonly words: number;
  readonly label: string;
}

export interface FileFacts {
  readonly passages: readonly IndexedPassage[];
  readonly words: number;
  readonly commentWords: number;
  readonly definedWords: number;
  readonly nameWords: number;
  readonly folderWords: number;
  /** Of a document. */
  readonly lang?: NaturalLanguage;
  readonly isLangDeclared?: boolean;
}

/** Where a file's postings go. `firstPassage` is the number that its first passage gets in the segment. */
interface Target {
  readonly postings: PostingsBuilder;
  readonly firstPassage: number;
}

const MAX_LABEL_PART = 80;
const keyOf = ({ firstPassage }: Target, passage: number, field: Field): number =>
  ((firstPassage + passage) << FIELD_BITS) | field;

function withBytes(
  { lineStarts }: ScannedText,
  { first, last, trail }: Passage,
  words: number,
  label: string,
): IndexedPassage {
  return { first, last, trail, startByte: lineStarts[first]!, endByte: lineStarts[last + 1]!, words, label };
}

function indexProse(target: Target, { bytes }: Content, scanned: ScannedText, markup: Markup) {
  const { postings } = target;
  const text = bytes.toString();
  const lines = splitLines(text);
  const frontmatter = findFrontmatter(text);
  const headings = headingsOf(lines, markup, frontmatter?.lineCount);
  const field = (...keys: string[]): string | undefined => frontmatter && scanField(frontmatter, keys);
  addText(postings, clip(field("title", "name") ?? headings[0]?.text ?? "", 200), keyOf(target, 0, Field.Title));

  let words = 0;
  const passages = cutProse(lines, scanned.lineStarts, headings, frontmatter?.lineCount ?? 0).map((passage, at) => {
    const trail = passage.trail.map((heading) => clip(heading, MAX_LABEL_PART));
    const own = addWords(
      postings,
      bytes,
      scanned.lineStarts[passage.first]!,
      scanned.lineStarts[passage.last + 1]!,
      keyOf(target, at, Field.Body),
    );
    const label = Buffer.from(trail.join(" > "));
    const inherited = addWords(postings, label, 0, label.length, keyOf(target, at, Field.Trail));
    words += own;
    return withBytes(scanned, passage, own + inherited, label.toString("latin1"));
  });
  const declared = namedLanguage(field("lang", "language") ?? "");
  const lang = declared ?? detectLanguage(text.slice(frontmatter?.source.length)) ?? "en";
  return { passages, words, commentWords: 0, definedWords: 0, lang, isLangDeclared: declared !== undefined };
}

function indexCode(target: Target, { bytes }: Content, scanned: ScannedText, path: string) {
  const { postings } = target;
  const { lineStarts } = scanned;
  const { passages: cut, definitions, lineTypes } = cutCode(scanned, languageOf(path));
  const counts = { words: 0, commentWords: 0, definedWords: 0 };
  let next = 0;
  const passages = cut.map((passage, at) => {
    let words = 0;
    for (let line = passage.first; line <= passage.last;) {
      const start = lineStarts[line]!;
      const isComment = lineTypes[line] === LineType.Comment;
      while (
        line <= passage.last &&
        (lineTypes[line] === LineType.Blank || (lineTypes[line] === LineType.Comment) === isComment)
      )
        line++;
      const count = addWords(
        postings,
        bytes,
        start,
        lineStarts[line]!,
        keyOf(target, at, isComment ? Field.Comment : Field.Body),
      );
      words += count;
      if (isComment) counts.commentWords += count;
    }
    counts.words += words;
    for (let found = definitions[next]; found && found.line <= passage.last; found = definitions[++next]) {
      counts.definedWords += addWords(postings, bytes, found.start, found.end, keyOf(target, at, Field.DefinedWord));
      if (found.kind === "extension" || !isAscii(scanned.text.slice(found.start, found.end))) continue;
      const field = found.kind === "type" && !found.isNested ? Field.DefinedType : Field.DefinedMember;
      addWhole(postings, bytes, found.start, found.end, keyOf(target, at, field));
    }
    return withBytes(scanned, passage, words, passage.trail.slice(-4).join("."));
  });
  return { passages, ...counts };
}

/** A label in the result holds UTF-8 bytes, one a character. */
export function indexFile(postings: PostingsBuilder, firstPassage: number, path: string, content: Content): FileFacts {
  const target = { postings, firstPassage };
  if (!/\S/.test(content.latin1))
    return { passages: [], words: 0, commentWords: 0, definedWords: 0, nameWords: 0, folderWords: 0 };
  const composed = Buffer.from(path.normalize());
  const nameStart = composed.lastIndexOf("/") + 1;
  const nameWords = addText(postings, ownNameOf(path), keyOf(target, 0, Field.FileName));
  const folderWords = addWords(postings, composed, 0, nameStart, keyOf(target, 0, Field.Folder));
  const scanned = scanLines(content.latin1);
  const markup = markupOf(path);
  const facts = markup ? indexProse(target, content, scanned, markup) : indexCode(target, content, scanned, path);
  return { ...facts, nameWords, folderWords };
}
