// The index's half of a search: the files that may hold a name, and the part of each where it stands.
import { Field } from "../../index/fields.js";
import type { SegmentFile } from "../../index/segment.js";
import type { Snapshot } from "../../index/snapshot.js";
import { LANGUAGES } from "../../languages/catalog.js";
import type { NameQuery } from "./name-query.js";

/** What the line scan saw of the name in a file, the surest sign of a definition first. */
export const MatchKind = { Defined: 0, InDefinedName: 1, Used: 2 } as const;
export type MatchKind = (typeof MatchKind)[keyof typeof MatchKind];

export interface CandidateFile {
  readonly file: SegmentFile;
  match: MatchKind;
  /** The first and last of its passages with the name; absent when the index cannot say. */
  readonly passages?: { first: number; last: number };
}

function matchKindOf(field: Field): MatchKind {
  if (field === Field.DefinedType || field === Field.DefinedMember) return MatchKind.Defined;
  return field === Field.DefinedWord ? MatchKind.InDefinedName : MatchKind.Used;
}

/** The files that may hold a name, by path. None that does is left out. */
export function candidateFiles(
  files: Snapshot,
  { term, isPartial }: Pick<NameQuery, "term" | "isPartial">,
): CandidateFile[] {
  if (term === undefined) return files.files.map((file) => ({ file, match: MatchKind.Used }));
  const bySlot = new Map<number, Required<CandidateFile>>();
  for (const { live, term: number } of isPartial ? files.termsHolding(term) : files.lookUp(term)) {
    const { passageFiles } = live.segment.sections;
    for (const posting = live.segment.postingsOf(number); posting.next();) {
      const { passage, field } = posting;
      const slot = live.slots[passageFiles[passage]!]!;
      if (slot < 0 || field > Field.DefinedType) continue;
      const match = matchKindOf(field);
      const known = bySlot.get(slot);
      if (!known) {
        bySlot.set(slot, { file: files.files[slot]!, match, passages: { first: passage, last: passage } });
        continue;
      }
      if (match < known.match) known.match = match;
      known.passages.first = Math.min(known.passages.first, passage);
      known.passages.last = Math.max(known.passages.last, passage);
    }
  }
  return [...bySlot].sort(([a], [b]) => a - b).map(([, candidate]) => candidate);
}

/** The whole lines of a file within which the name stands, and the number of the first. */
export function excerptOf(files: Snapshot, { file, passages }: CandidateFile): { text: string; firstLine: number } {
  if (!passages) return { text: files.textOf(file), firstLine: 1 };
  const first = file.segment.place(passages.first);
  const last = file.segment.place(passages.last);
  const place = { ...first, range: { start: first.range.start, end: last.range.end }, endByte: last.endByte };
  return { text: files.passageReader()(file, place), firstLine: first.range.start };
}

/** Whether a file's text or path holds `owner`. With no owner, every file passes. */
export function ownerTest(files: Snapshot, owner: string | undefined): (file: SegmentFile) => boolean {
  if (owner === undefined) return () => true;
  const candidates = new Set(files.filesWithIdentifier(owner));
  const implying = LANGUAGES.filter(({ impliedOwners }) => impliedOwners?.includes(owner));
  return (file) => candidates.has(file) || file.path.includes(owner) || implying.some(({ id }) => id === file.language);
}
