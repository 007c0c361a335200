// A `Segment` is the immutable index of a batch of files. A `Snapshot` says which segment speaks for each path now. The
// `IndexKeeper` makes a new snapshot when the listing changes: it indexes only the changed files, and keeps segments in
// the `RepositoryCache`.
import { MAX_TERM_LENGTH } from "../text/word-limits.js";
import { wordsOf } from "../text/words.js";
import { readIndexed, readUnmasked } from "../workspace/content.js";
import { positionOf, type Listing, type SkippedPath } from "../workspace/listing.js";
import type { Workspace } from "../workspace/workspace.js";
import { Field } from "./fields.js";
import type { FileSet, SummaryCache } from "../workspace/file-set.js";
import { COLUMN } from "./segment-format.js";
import type { PassagePlace, Segment, SegmentFile } from "./segment.js";
import { hashOf } from "./term-table.js";

/** A segment as one snapshot sees it. */
export interface LiveSegment {
  readonly segment: Segment;
  /** For each of its files, the position in `Snapshot.files`, or -1 for one that has changed or gone. */
  readonly slots: Int32Array;
  /** Added to a passage's number to make it unique in the snapshot. */
  readonly passageBase: number;
}

/** One term in one segment. */
export interface TermEntry {
  readonly live: LiveSegment;
  readonly term: number;
}

/** The index at one moment. Only live files count in any answer, so it answers as a rebuilt one would. */
export class Snapshot implements FileSet {
  readonly files: readonly SegmentFile[];
  readonly segments: readonly LiveSegment[];
  /** What the walk passed over, and what was listed but is not ranked. */
  readonly skipped: readonly SkippedPath[];
  /** No passage has this number, or a higher one. */
  passageLimit = 0;
  private readonly bySegment = new Map<Segment, LiveSegment>();

  /** `entries` are in path order. */
  constructor(
    readonly workspace: Workspace,
    readonly listing: Listing,
    entries: readonly SegmentFile[],
    readonly partial: string | undefined,
    readonly cache?: SummaryCache,
  ) {
    const files: SegmentFile[] = [];
    const skipped = [...listing.skipped];
    let live: LiveSegment | undefined;
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at]!;
      if (entry.skip) skipped.push({ path: entry.path, reason: entry.skip });
      else {
        if (live?.segment !== entry.segment) live = this.bySegment.get(entry.segment) ?? this.admit(entry.segment);
        live.slots[entry.number] = files.push(entry) - 1;
      }
    }
    this.files = files;
    this.skipped = skipped;
    this.segments = [...this.bySegment.values()];
  }

  private admit(segment: Segment): LiveSegment {
    const live = { segment, passageBase: this.passageLimit, slots: new Int32Array(segment.paths.length).fill(-1) };
    this.bySegment.set(segment, live);
    this.passageLimit += segment.passageCount;
    return live;
  }

  file(path: string): SegmentFile | undefined {
    return this.files[positionOf(this.files, path)];
  }

  filesWithIdentifier(name: string): SegmentFile[] {
    return this.slotsWithWords(name).map((slot) => this.files[slot]!);
  }

  /** Positions of the files whose text holds each word of `text` whole. */
  slotsWithWords(text: string): number[] {
    const terms = new Set(wordsOf(text.normalize()).flatMap(({ whole, parts }) => (whole ? [whole] : parts)));
    const [first, ...others] = Array.from(terms, (term) => this.slotsWithTerm(term));
    const sets = others.map((slots) => new Set(slots));
    return first?.filter((slot) => sets.every((set) => set.has(slot))) ?? [...this.files.keys()];
  }

  private slotsWithTerm(term: string): number[] {
    const slots: number[] = [];
    // A file's postings stand together, in the one segment that speaks for it.
    this.eachFile(this.lookUp(term), (slot, field) => {
      if (field <= Field.Comment && slot !== slots.at(-1)) slots.push(slot);
    });
    return slots.sort((a, b) => a - b);
  }

  lookUp(term: string): TermEntry[] {
    const bytes = Buffer.from(term);
    const hash = hashOf(bytes);
    const entries: TermEntry[] = [];
    for (const live of this.segments) {
      const number = live.segment.findTerm(bytes, hash);
      if (number >= 0) entries.push({ live, term: number });
    }
    return entries;
  }

  /** The terms that start with `prefix` and go on for at most `extra` bytes. Some may have no live posting. */
  termsStarting(prefix: string, extra = MAX_TERM_LENGTH, segments = this.segments): Map<string, TermEntry[]> {
    const bytes = Buffer.from(prefix);
    const found = new Map<string, TermEntry[]>();
    for (const live of segments) {
      live.segment.eachTermStarting(bytes, bytes.length + extra, (term) => {
        const text = live.segment.termAt(term);
        const entries = found.get(text);
        if (entries) entries.push({ live, term });
        else found.set(text, [{ live, term }]);
      });
    }
    return found;
  }

  termsHolding(part: string): TermEntry[] {
    const entries: TermEntry[] = [];
    for (const live of this.segments)
      live.segment.eachTermHolding(Buffer.from(part), (term) => entries.push({ live, term }));
    return entries;
  }

  /** Visits each live posting's file, perhaps more than once. */
  private eachFile(entries: readonly TermEntry[], visit: (slot: number, field: Field) => void): void {
    for (const { live, term } of entries) {
      const { passageFiles } = live.segment.sections;
      for (const posting = live.segment.postingsOf(term); posting.next();) {
        const slot = live.slots[passageFiles[posting.passage]!]!;
        if (slot >= 0) visit(slot, posting.field);
      }
    }
  }

  /** How many files hold a term and pass `counts`. It stops at `limit`, which keeps a common word cheap. */
  countFiles(entries: readonly TermEntry[], limit: number, counts: (slot: number) => boolean = () => true): number {
    let count = 0;
    for (const { live, term } of entries) {
      const { passageFiles } = live.segment.sections;
      let last = -1;
      for (const posting = live.segment.postingsOf(term); count < limit && posting.next();) {
        const slot = live.slots[passageFiles[posting.passage]!]!;
        if (slot >= 0 && slot !== last && counts(slot)) count++;
        last = slot;
      }
    }
    return count;
  }

  /** The snapshot-wide number of a file's first passage. The others follow it. */
  firstPassageOf(file: SegmentFile): number {
    return this.bySegment.get(file.segment)!.passageBase + file.read(COLUMN.firstPassage);
  }

  placeOf(file: SegmentFile, passage: number): PassagePlace {
    return file.segment.place(passage - this.bySegment.get(file.segment)!.passageBase);
  }

  /** A function that reads passages, and decodes each file that is not plain UTF-8 only once. */
  passageReader(): (file: SegmentFile, place: PassagePlace) => string {
    const decoded = new Map<SegmentFile, string[]>();
    return (file, { range, startByte, endByte }) => {
      const part = file.isVerbatim ? readUnmasked(this.workspace, file, startByte, endByte) : undefined;
      if (part !== undefined) return part;
      if (!decoded.has(file)) decoded.set(file, this.textOf(file).split("\n"));
      return decoded
        .get(file)!
        .slice(range.start - 1, range.end)
        .join("\n");
    };
  }

  /** A file's text as it was indexed; empty if it has just gone. */
  textOf(file: SegmentFile): string {
    const text = readIndexed(this.workspace, file);
    return file.isVerbatim ? text : text.normalize();
  }
}
