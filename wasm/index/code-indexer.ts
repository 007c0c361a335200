// Counts the words of a source file, passage by passage and field by field.
import { Field } from "../../src/index/fields";
import { Defining, DefinitionKind, LineType } from "../../src/index/scan-codes";
import { Cut, cutCode, cuts, Definition, definitions } from "./code-passages";
import { lineAt } from "./lines";
import { endPassage, keyOf, labels } from "./passages";
import { definitionOf, writeScopePath } from "./scope-paths";
import { addWhole, addWords } from "./words";

const LABEL_NAMES = 4;

/** Of the last file. */
let commentWords: u32 = 0;
export let definedWords: u32 = 0;

/** Blank lines go with whatever stands above them. */
function continuesRun(line: i32, isComment: bool): bool {
  const type = lineAt(line).type;
  return type === LineType.Blank || (type === LineType.Comment) === isComment;
}

function addLines(first: i32, last: i32): u32 {
  let words: u32 = 0;
  for (let line = first; line <= last;) {
    const start = lineAt(line).start;
    const isComment = lineAt(line).type === LineType.Comment;
    while (line <= last && continuesRun(line, isComment)) line++;
    const count = addWords(start, lineAt(line).start, keyOf(isComment ? Field.Comment : Field.Body));
    words += count;
    if (isComment) commentWords += count;
  }
  return words;
}

function addDefinition(definition: Definition): void {
  definedWords += addWords(definition.start, definition.end, keyOf(Field.DefinedWord));
  if (definition.kind === DefinitionKind.Extension) return;
  const isTopType = definition.kind === DefinitionKind.Type && !definition.isNested;
  addWhole(definition.start, definition.end, keyOf(isTopType ? Field.DefinedType : Field.DefinedMember));
}

/** The file is the first `size` bytes of the text. */
export function indexCode(size: u32, defining: Defining): void {
  cutCode(size, defining);
  commentWords = definedWords = 0;
  let next = definitions.start;
  for (let at = cuts.start; at < cuts.start + cuts.size; at += offsetof<Cut>()) {
    const cut = changetype<Cut>(at);
    const earlierComments = commentWords;
    const words = addLines(cut.first, cut.last);
    for (; next < definitions.start + definitions.size; next += offsetof<Definition>()) {
      if (changetype<Definition>(next).line > cut.last) break;
      addDefinition(changetype<Definition>(next));
    }
    writeScopePath(cut.scopePath, LABEL_NAMES, labels);
    const start = lineAt(cut.first).start;
    const end = lineAt(cut.last + 1).start;
    endPassage(cut.first, cut.last, start, end, words, commentWords - earlierComments, definitionOf(cut.scopePath));
  }
}
