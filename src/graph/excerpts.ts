// The parts of a file that hold a word, read by the index's offsets. Reading whole files is most of what a scan costs.
import type { FileSet, IndexedFile } from "../index/file-set.js";
import { Field } from "../index/fields.js";
import { COLUMN } from "../index/segment-format.js";
import { Snapshot } from "../index/snapshot.js";
import { textOf } from "../languages/scans.js";
import { BoundedCache } from "../syntax/bounded-cache.js";
import { wordsOf } from "../text/words.js";
import { readPart } from "../workspace/content.js";
import type { ExcerptTest } from "./call-rules.js";

/** Opening a file again costs about as much as reading this many bytes. */
const MAX_GAP_BYTES = 3_000;
const CACHED_FILES = 20_000;

/** For each file, the numbers in its segment of the passages that hold the word. Undefined if it is not one term. */
function passagesWith(snapshot: Snapshot, word: string): Map<IndexedFile, number[]> | undefined {
  const [first, ...rest] = wordsOf(word.normalize());
  if (!first?.whole || rest.length > 0) return undefined;
  const passages = new Map<IndexedFile, number[]>();
  for (const { live, term } of snapshot.lookUp(first.whole)) {
    const { passageFiles } = live.segment.sections;
    for (const posting = live.segment.postingsOf(term); posting.next();) {
      const file = snapshot.files[live.slots[passageFiles[posting.passage]!]!];
      if (!file || posting.field > Field.Comment) continue;
      const known = passages.get(file);
      if (known) known.push(posting.passage);
      else passages.set(file, [posting.passage]);
    }
  }
  return passages;
}

export function excerptTestOf(files: FileSet): ExcerptTest {
  if (!(files instanceof Snapshot)) return (path, _, test) => test(textOf(files, path));
  const recent = new BoundedCache<string, Map<IndexedFile, number[]>>(CACHED_FILES);
  const passagesOf = (word: string) => {
    const passages = recent.get(word) ?? passagesWith(files, word);
    if (passages) recent.set(word, passages, passages.size + 1);
    return passages;
  };
  return (path, word, test) => {
    const [file, passages] = [files.file(path), passagesOf(word)];
    if (!file?.read(COLUMN.isVerbatim) || !passages) return test(textOf(files, path));
    const runs: { start: number; end: number }[] = [];
    for (const passage of passages.get(file) ?? []) {
      const { startByte, endByte } = file.segment.place(passage);
      const last = runs.at(-1);
      if (last && startByte - last.end < MAX_GAP_BYTES) last.end = endByte;
      else runs.push({ start: startByte, end: endByte });
    }
    return runs.some(({ start, end }) => test(readPart(files.workspace, file, start, end) ?? textOf(files, path)));
  };
}
