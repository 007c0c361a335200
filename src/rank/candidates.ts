// The second stage: the best passages of the best files, with the signals that need no text.
import { COLUMN } from "../index/segment-format.js";
import type { PassagePlace, SegmentFile } from "../index/segment.js";
import type { Snapshot } from "../index/snapshot.js";
import { wordsOf } from "../text/words.js";
import { bestPositions } from "./best.js";
import type { Evidence } from "./evidence.js";
import type { FileScores } from "./file-scores.js";
import type { Matcher } from "./matches.js";
import { mentionsOf } from "./mentions.js";
import type { Holders } from "./phrases.js";
import type { Query } from "./query.js";
import type { Scored, Signals } from "./score.js";

export interface Candidate extends Scored {
  readonly slot: number;
  readonly file: SegmentFile;
  readonly place: PassagePlace;
}

/** Breaks a tie: by path, which is the order of slots, then by line. */
export const byPlace = (a: Candidate, b: Candidate): number =>
  a.slot - b.slot || a.place.range.start - b.place.range.start;

export interface Search {
  readonly snapshot: Snapshot;
  readonly query: Query;
  readonly evidence: Evidence;
  readonly matcher: Matcher;
  readonly fileScores: FileScores;
}

function labelSignals({ matcher, query }: Search, label: string, isProse: boolean): Signals {
  const name = isProse ? label.slice(label.lastIndexOf(" > ") + 1) : label.slice(label.lastIndexOf(".") + 1);
  const matches = matcher.find(label);
  if (matches.length === 0) return {};
  const nameStart = label.length - name.length;
  const matchedParts = new Set(matches.filter(({ start }) => start >= nameStart).map(({ position }) => position)).size;
  const parts = wordsOf(name).reduce((sum, word) => sum + word.parts.length, 0);
  const share = matcher.shareOf(matches);
  return {
    label: share,
    "label-share": share * (matchedParts / (parts || 1)),
    "label-exact": Number(name === query.name),
  };
}

/** An inflected word counts for a little less than 1. */
const WHOLE_NAME_SHARE = 0.8;
/** In bytes. */
const MIN_OPENING = 400;

/** The line that opens a class says little alone, so its range takes in the first members. */
function openingEnd(snapshot: Snapshot, file: SegmentFile, passage: number, opening: PassagePlace): number {
  const limit = snapshot.firstPassageOf(file) + file.read(COLUMN.passageCount);
  let last = opening;
  for (let next = passage + 1; next < limit && last.endByte - opening.endByte < MIN_OPENING; next++) {
    const member = snapshot.placeOf(file, next);
    if (!member.label.startsWith(`${opening.label}.`)) break;
    last = member;
  }
  return last.range.end;
}

/** At most `count` passages of one file. With `holders`, only those. */
export function candidatesIn(search: Search, slot: number, count: number, holders?: Holders): Candidate[] {
  const { snapshot, evidence, fileScores } = search;
  const file = snapshot.files[slot]!;
  const first = snapshot.firstPassageOf(file);
  const scores = evidence.passageScores.subarray(first, first + file.read(COLUMN.passageCount));
  const best = evidence.bestPassages[slot]! || 1;
  const { passageNames } = evidence;
  const fitOf = (at: number): number => scores[at]! / best + passageNames[first + at]!;
  const fitting: number[] = holders ? Array.from(holders.keys(), (passage) => passage - first) : [];
  if (!holders) for (let at = 0; at < scores.length; at++) if (scores[at]! > 0) fitting.push(at);
  const { isProse, signals, discounts } = fileScores.scoredAt(slot);
  const scale = isProse ? fileScores.passageScale.prose : fileScores.passageScale.code;
  if (!isProse) {
    const [, second, third] = bestPositions(
      fitting.map((at) => scores[at]!),
      3,
    ).map((at) => scores[fitting[at]!]! * scale);
    signals.depth = ((second ?? 0) + (third ?? 0)) / 2;
    signals.mentions = mentionsOf(snapshot, slot);
  }
  if ((signals["name-share"] ?? 0) > WHOLE_NAME_SHARE) signals["name-whole"] = signals["file-name"];
  // A file that matches by its name alone is shown from its start.
  const chosen = bestPositions(
    fitting.map((at) => 1 + fitOf(at)),
    count,
  ).map((at) => fitting[at]!);
  return (chosen.length > 0 ? chosen : [0]).map((at) => {
    const place = snapshot.placeOf(file, first + at);
    const end = Math.max(
      isProse ? 0 : openingEnd(snapshot, file, first + at, place),
      place.range.end,
      holders?.get(first + at) ?? 0,
    );
    const { startByte, endByte, label } = place;
    const own: Signals = Object.assign({}, signals);
    own.passage = scores[at]! * scale;
    own.verbatim = Number(holders !== undefined);
    Object.assign(own, labelSignals(search, label, isProse));
    const range = { start: place.range.start, end };
    return { slot, file, place: { range, startByte, endByte, label }, isProse, discounts, signals: own };
  });
}
