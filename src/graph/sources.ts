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
const CACHED_PASSAGES = 500_000;
/** What a list of passages costs to keep beside its entries. */
const LIST_WEIGHT = 50;

interface Source {
  readonly text: string;
  readonly scans: Map<unknown, unknown>;
}

const recent = new BoundedCache<IndexedFile, Source>(CACHED_CHARACTERS);

/** Where some words may stand together on a line. */
export interface Excerpts {
  /** It reads no file. */
  readonly mayBeIn: (path: string) => boolean;
  /** Whether `test` holds for some run of a file's lines. Each line with the words is tried, and few others are read. */
  some(path: string, test: (lines: string) => boolean): boolean;
}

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
  private readonly passages = new BoundedCache<string, readonly number[]>(CACHED_PASSAGES);
  private readonly segmentNumbers = new Map<Segment, number>();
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

  excerptsWith(...words: string[]): Excerpts {
    const terms = words.flatMap((word) => wordsOf(word.normalize()).flatMap(({ whole }) => whole ?? []));
    const shared = new Map<Segment, readonly number[]>();
    const runsOf = (file: IndexedFile | undefined): Span[] | undefined => {
      if (!(file instanceof SegmentFile) || terms.length === 0) return undefined;
      if (!shared.has(file.segment)) shared.set(file.segment, this.passagesWithAll(file.segment, terms));
      return runsIn(file, shared.get(file.segment)!);
    };
    return {
      mayBeIn: (path) => runsOf(this.fileAt(path))?.length !== 0,
      some: (path, test) => {
        const file = this.fileAt(path);
        const runs = runsOf(file);
        if (runs?.length === 0) return false;
        if (!file || !runs) return test(this.textOf(path));
        const text = recent.get(file)?.text;
        // Where each character is one byte, the index's offsets fit the text.
        if (text?.length === file.size && file.isVerbatim)
          return runs.some(({ start, end }) => test(text.slice(start, end)));
        return this.withVerbatim(file, (read) => runs.some((run) => test(read(run)))) ?? test(this.textOf(path));
      },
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

  private passagesWithAll(segment: Segment, terms: readonly string[]): readonly number[] {
    if (!this.segmentNumbers.has(segment)) this.segmentNumbers.set(segment, this.segmentNumbers.size);
    const lists = terms.map((term) => {
      const key = `${this.segmentNumbers.get(segment)} ${term}`;
      const passages = this.passages.get(key) ?? passagesWith(segment, term);
      this.passages.set(key, passages, passages.length + LIST_WEIGHT);
      return passages;
    });
    return lists
      .sort((a, b) => a.length - b.length)
      .reduce((fewer, more) => fewer.filter((passage) => more[countUpTo(more, passage - 1)] === passage));
  }

  /** Undefined where the file has to be read in the usual way. */
  private withVerbatim<Result>(file: IndexedFile, use: (read: (span: Span) => string) => Result): Result | undefined {
    return file.isVerbatim ? withUnmaskedText(this.files.workspace, file, use) : undefined;
  }
}
