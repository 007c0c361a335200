// The index's half of a search: the files that may hold a name, and the part of each where it stands.
import { Field } from "../../index/fields.js";
import type { SegmentFile } from "../../index/segment.js";
import type { Snapshot } from "../../index/snapshot.js";
import type { NameQuery } from "./name-query.js";

/** What the line scan saw of the name in a file, the surest sign of a definition first. */
export const Sighting = { Defined: 0, InDefinedName: 1, Used: 2 } as const;
export type Sighting = (typeof Sighting)[keyof typeof Sighting];

export interface Holder {
  readonly file: SegmentFile;
  sighting: Sighting;
  /** The first and last of its passages with the name; absent when the index cannot say. */
  readonly passages?: { first: number; last: number };
}

function sightingOf(field: Field): Sighting {
  if (field === Field.DefinedType || field === Field.DefinedMember) return Sighting.Defined;
  return field === Field.DefinedWord ? Sighting.InDefinedName : Sighting.Used;
}

/** By path. It never leaves out a file that holds the name. */
export function holdersOf(files: Snapshot, { term, isPartial }: Pick<NameQuery, "term" | "isPartial">): Holder[] {
  if (term === undefined) return files.files.map((file) => ({ file, sighting: Sighting.Used }));
  const bySlot = new Map<number, Required<Holder>>();
  for (const { live, term: number } of isPartial ? files.termsHolding(term) : files.lookUp(term)) {
    const { passageFiles } = live.segment.sections;
    for (const posting = live.segment.postingsOf(number); posting.next();) {
      const { passage, field } = posting;
      const slot = live.slots[passageFiles[passage]!]!;
      if (slot < 0 || field > Field.DefinedType) continue;
      const sighting = sightingOf(field);
      const known = bySlot.get(slot);
      if (!known) {
        bySlot.set(slot, { file: files.files[slot]!, sighting, passages: { first: passage, last: passage } });
        continue;
      }
      if (sighting < known.sighting) known.sighting = sighting;
      known.passages.first = Math.min(known.passages.first, passage);
      known.passages.last = Math.max(known.passages.last, passage);
    }
  }
  return [...bySlot].sort(([a], [b]) => a - b).map(([, holder]) => holder);
}

/** The whole lines of a file within which the name stands, and the number of the first. */
export function excerptOf(files: Snapshot, { file, passages }: Holder): { text: string; firstLine: number } {
  if (!passages) return { text: files.textOf(file), firstLine: 1 };
  const first = file.segment.place(passages.first);
  const last = file.segment.place(passages.last);
  const place = { ...first, range: { start: first.range.start, end: last.range.end }, endByte: last.endByte };
  return { text: files.passageReader()(file, place), firstLine: first.range.start };
}

/** Whether a file's text or path holds `owner`. With no owner, every file passes. */
export function ownerTest(files: Snapshot, owner: string | undefined): (file: SegmentFile) => boolean {
  if (owner === undefined) return () => true;
  const holders = new Set(files.filesWithIdentifier(owner));
  return (file) => holders.has(file) || file.path.includes(owner);
}
