// The second stage: the best passages of the best files, with the signals that need no text.
import { COLUMN } from "../index/segment-format.js";
import type { PassagePlace, SegmentFile } from "../index/segment.js";
import type { Snapshot } from "../index/snapshot.js";
import { wordsOf } from "../text/words.js";
import { bestPositions } from "./best.js";
import type { Evidence } from "./evidence.js";
import type { FileScores } from "./file-scores.js";
import { stemTermOf } from "./file-stem.js";
import type { Matcher } from "./matches.js";
import type { Holders } from "./phrases.js";
import type { Query } from "./query.js";
import type { Scored, Signals } from "./score.js";
import { statisticsOf } from "./statistics.js";
import { X } from "./x.js";

export interface Candidate extends Scored {
  readonly slot: number;
  readonly file: SegmentFile;
  readonly place: PassagePlace;
}

export interface Search {
  readonly snapshot: Snapshot;
  readonly query: Query;
  readonly evidence: Evidence;
  readonly matcher: Matcher;
  readonly fileScores: FileScores;
}

function mentionsOf(snapshot: Snapshot, slot: number): number {
  const { isPrimary, primaryCount } = statisticsOf(snapshot);
  const limit = Math.min(primaryCount, X.cap);
  const entries = snapshot.lookUp(stemTermOf(snapshot.files[slot]!.path));
  const count = snapshot.countFiles(entries, limit, (other) => other !== slot && isPrimary[other] === 1);
  return count === 0 ? 0 : Math.log1p(count) / Math.log1p(limit);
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

/** At most `count` passages of one file. With `holders`, only those. */
export function candidatesIn(search: Search, slot: number, count: number, holders?: Holders): Candidate[] {
  const { snapshot, evidence, fileScores } = search;
  const file = snapshot.files[slot]!;
  const first = snapshot.firstPassageOf(file);
  const scores = evidence.passageScores.subarray(first, first + file.read(COLUMN.passageCount));
  const best = evidence.bestPassages[slot]! || 1;
  const promise = scores.map((score, at) => {
    const fit = score / best + evidence.passageNames[first + at]!;
    return holders ? Number(holders.has(first + at)) * (1 + fit) : fit;
  });
  const { isProse, signals, discounts } = fileScores.scoredAt(slot);
  const scale = isProse ? fileScores.passageScale.prose : fileScores.passageScale.code;
  if (!isProse) {
    const [, second, third] = bestPositions(scores, 3).map((at) => scores[at]! * scale);
    signals.depth = ((second ?? 0) + (third ?? 0)) / 2;
    signals.mentions = mentionsOf(snapshot, slot);
  }
  // A file that matches by its name alone is shown from its start.
  const chosen = bestPositions(promise, count);
  return (chosen.length > 0 ? chosen : [0]).map((at) => {
    const place = snapshot.placeOf(file, first + at);
    const range = { ...place.range, end: Math.max(place.range.end, holders?.get(first + at) ?? 0) };
    const own = { passage: scores[at]! * scale, ...labelSignals(search, place.label, isProse) };
    return { slot, file, place: { ...place, range }, isProse, discounts, signals: { ...signals, ...own } };
  });
}
