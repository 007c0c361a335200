// The text that a trace scans before it parses: whole files, or only the passages where the index has a word.
import { Field } from "../index/fields.js";
import type { FileSet, IndexedFile } from "../index/file-set.js";
import { COLUMN, PLACE } from "../index/segment-format.js";
import { SegmentFile, type Segment } from "../index/segment.js";
import { hashOf } from "../index/term-table.js";
import { readSource } from "../languages/scans.js";
import { BoundedCache } from "../syntax/bounded-cache.js";
import { countUpTo, type Span } from "../text/spans.js";
import { wordsOf } from "../text/words.js";
import { withUnmaskedText } from "../workspace/content.js";

/** Reading again costs about as much as reading this many bytes more. */
const MAX_GAP_BYTES = 1_000;
const CACHED_CHARACTERS = 8_000_000;

interface Source {
  readonly text: string;
  readonly scans: Map<unknown, unknown>;
}

const recent = new BoundedCache<IndexedFile, Source>(CACHED_CHARACTERS);

function passagesWith(segment: Segment, term: string): number[] {
  const bytes = Buffer.from(term);
  const number = segment.findTerm(bytes, hashOf(bytes));
  const passages: number[] = [];
  if (number < 0) return passages;
  for (const posting = segment.postingsOf(number); posting.next();)
    if (posting.field <= Field.Comment && posting.passage !== passages.at(-1)) passages.push(posting.passage);
  return passages;
}

/** The bytes of those of a segment's `passages` that are in this file. */
function runsIn(file: SegmentFile, passages: readonly number[]): Span[] {
  const { passageFiles, places } = file.segment.sections;
  const runs: { start: number; end: number }[] = [];
  for (let at = countUpTo(passages, file.read(COLUMN.firstPassage) - 1); at < passages.length; at++) {
    if (passageFiles[passages[at]!] !== file.number) break;
    const row = passages[at]! * PLACE.size;
    const [start, end] = [places[row + PLACE.startByte]!, places[row + PLACE.endByte]!];
    const last = runs.at(-1);
    if (last && start - last.end < MAX_GAP_BYTES) last.end = end;
    else runs.push({ start, end });
  }
  return runs;
}

/**
 * A search for secrets costs five times the reading, so it is not repeated where the index has found none in this
 * version of a file. Text that is to be shown must be masked all the same.
 */
export class Sources {
  private readonly known = new Map<string, IndexedFile | undefined>();

  constructor(private readonly files: FileSet) {}

  /** Empty for a file that has gone. */
  textOf(path: string): string {
    return this.sourceAt(path).text;
  }

  /** What `scan` makes of a file's text. It is kept for as long as the text is. */
  scanned<Result>(path: string, scan: (text: string) => Result): Result {
    const { text, scans } = this.sourceAt(path);
    if (!scans.has(scan)) scans.set(scan, scan(text));
    return scans.get(scan) as Result;
  }

  /** Tells whether a file holds `name`, with its case. It reads little but the passages where the index has the word. */
  holding(name: string): (path: string) => boolean {
    const term = wordsOf(name.normalize())[0]?.whole;
    const passages = new Map<Segment, readonly number[]>();
    return (path) => {
      const file = this.fileAt(path);
      if (!(file instanceof SegmentFile) || !term || recent.get(file)) return this.textOf(path).includes(name);
      if (!passages.has(file.segment)) passages.set(file.segment, passagesWith(file.segment, term));
      const runs = runsIn(file, passages.get(file.segment)!);
      const isHeld = this.withVerbatim(file, (read) => runs.some((run) => read(run).includes(name)));
      return isHeld ?? this.textOf(path).includes(name);
    };
  }

  private sourceAt(path: string): Source {
    const file = this.fileAt(path);
    const known = file && recent.get(file);
    if (known) return known;
    const source = { text: readSource(this.files, path), scans: new Map() };
    // An empty text may be a read that failed.
    if (file && source.text !== "") recent.set(file, source, source.text.length);
    return source;
  }

  private fileAt(path: string): IndexedFile | undefined {
    if (!this.known.has(path)) this.known.set(path, this.files.file(path));
    return this.known.get(path);
  }

  /** Undefined where the file has to be read in the usual way. */
  private withVerbatim<Result>(file: IndexedFile, use: (read: (span: Span) => string) => Result): Result | undefined {
    return file.isVerbatim ? withUnmaskedText(this.files.workspace, file, use) : undefined;
  }
}
