// The second stage: the best definitions or passages of the best files, with the signals that need no text.
import { COLUMN } from "../index/segment-format.js";
import type { PassagePlace, SegmentFile } from "../index/segment.js";
import type { Snapshot } from "../index/snapshot.js";
import type { Query } from "../query/query.js";
import { wordsOf } from "../text/words.js";
import type { Anchor } from "./anchors.js";
import { bestPositions } from "./best.js";
import { definitionsIn, placeIn, type IndexedDefinition } from "./definitions.js";
import type { Evidence } from "./evidence.js";
import type { FileScores } from "./file-scores.js";
import type { Matcher } from "./matches.js";
import { mentionsOf } from "./mentions.js";
import type { Holders } from "./phrases.js";
import type { ReportSearch } from "./report-search.js";
import type { Scored, Signals } from "./score.js";

export interface Candidate extends Scored {
  readonly slot: number;
  readonly file: SegmentFile;
  readonly definition: IndexedDefinition;
  /** What is read: for a report the whole definition, and for a question its best passage. */
  readonly place: PassagePlace;
  /** The first line in it that the query points at. */
  readonly anchor: Anchor | undefined;
}

/** Breaks a tie: by path, which is the order of slots, then by line. */
export const byPlace = <C extends Pick<Candidate, "slot" | "place">>(a: C, b: C): number =>
  a.slot - b.slot || a.place.range.start - b.place.range.start;

/** What one query has found in the index. `evidence` and `matcher` are those of its title. */
export interface Search {
  readonly snapshot: Snapshot;
  readonly query: Query;
  readonly evidence: Evidence;
  readonly matcher: Matcher;
  readonly fileScores: FileScores;
  readonly anchors: readonly Anchor[];
  readonly report: ReportSearch | undefined;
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
    "label-exact": Number(name === query.title.name),
  };
}

/** In bytes. */
const MIN_OPENING = 400;
/** Some languages keep a module's tests in its own file. A question may be about a helper such as `test_client`. */
const INLINE_TEST = { report: /(?:^|\.)tests?[._]/, question: /^tests?\./ };

/** The line that opens a class says little alone, so its range takes in the first members. */
function openingEnd(file: SegmentFile, passage: number, opening: PassagePlace): number {
  const limit = file.read(COLUMN.passageCount);
  let last = opening;
  for (let next = passage + 1; next < limit && last.endByte - opening.endByte < MIN_OPENING; next++) {
    const member = placeIn(file, next);
    if (!member.label.startsWith(`${opening.label}.`)) break;
    last = member;
  }
  return last.range.end;
}

/** A passage that stands for its definition. */
interface Choice {
  readonly definition: IndexedDefinition;
  /** Counted from the file's first. */
  readonly passage: number;
  readonly fit: number;
}

/** The best passage of each definition that matches. Each passage that holds a phrase stands for itself. */
function choicesIn({ snapshot, evidence, report }: Search, slot: number, holders: Holders | undefined): Choice[] {
  const file = snapshot.files[slot]!;
  const first = snapshot.firstPassageOf(file);
  const scores = (report?.evidence ?? evidence).passageScores;
  const fitIn = ({ passageScores, passageNames, bestPassages }: Evidence, at: number): number =>
    passageScores[first + at]! > 0 ? passageScores[first + at]! / bestPassages[slot]! + passageNames[first + at]! : 0;
  const choices: Choice[] = [];
  for (const definition of definitionsIn(file)) {
    let best: Choice | undefined;
    for (let passage = definition.first; passage <= definition.last; passage++) {
      if (
        holders
          ? !holders.has(first + passage)
          : scores[first + passage] === 0 && evidence.passageScores[first + passage] === 0
      )
        continue;
      const fit = fitIn(evidence, passage) + (report ? fitIn(report.evidence, passage) : 0);
      if (holders) choices.push({ definition, passage, fit: 1 + fit });
      else if (fit > (best?.fit ?? 0)) best = { definition, passage, fit };
    }
    if (best) choices.push(best);
  }
  return choices;
}

/** At most `count` from one file, and those that the query points at. With `holders`, only those passages. */
export function candidatesIn(search: Search, slot: number, count: number, holders?: Holders): Candidate[] {
  const { snapshot, evidence, fileScores, report } = search;
  const file = snapshot.files[slot]!;
  const first = snapshot.firstPassageOf(file);
  const { isProse, signals, discounts } = fileScores.scoredAt(slot);
  const scale = isProse ? fileScores.passageScale.prose : fileScores.passageScale.code;
  const choices = choicesIn(search, slot, holders);
  if (!isProse && !report) signals.mentions = mentionsOf(snapshot, slot);

  const anchors = new Map<IndexedDefinition, Anchor>();
  const choiceAt = (passage: number): Choice[] =>
    definitionsIn(file).flatMap((definition) =>
      definition.first <= passage && passage <= definition.last ? { definition, passage, fit: 0 } : [],
    );
  const anchored = search.anchors
    .filter((anchor) => anchor.slot === slot)
    .slice(0, count)
    .flatMap((anchor) =>
      choiceAt(anchor.passage).filter(({ definition }) => !anchors.has(definition) && anchors.set(definition, anchor)),
    );
  const isInlineTest = ({ label }: PassagePlace): boolean => INLINE_TEST[report ? "report" : "question"].test(label);
  // Such tests end their file, so most files need no other label read.
  const last = choices.at(-1);
  const crowdsOut = !isProse && last !== undefined && isInlineTest(placeIn(file, last.passage));
  const testWeight = crowdsOut ? 1 / (1 + fileScores.testDiscountAt(slot)) : 1;
  const fittest = bestPositions(
    choices.map(({ fit, passage }) => (crowdsOut && isInlineTest(placeIn(file, passage)) ? fit * testWeight : fit)),
    count,
  ).map((at) => choices[at]!);
  const chosen = [...anchored, ...fittest.filter(({ definition }) => !anchors.has(definition))];
  const reportSignals = report?.signalsIn(slot, evidence, signals);

  // A file that matches by its name alone is shown from its start.
  return (chosen.length > 0 ? chosen : choiceAt(0)).map((choice) => {
    const { definition, passage } = choice;
    const anchor = anchors.get(definition);
    const place = report ? definition.place : placeIn(file, passage);
    const opening = isProse || definition.isFunction ? 0 : openingEnd(file, passage, place);
    const end = Math.max(place.range.end, anchor?.line ?? 0, opening, holders?.get(first + passage) ?? 0);
    const own: Signals = Object.assign(
      {},
      signals,
      labelSignals(search, place.label, isProse),
      reportSignals?.(definition),
    );
    own.passage = evidence.passageScores[first + passage]! * scale;
    own.verbatim = Number(holders !== undefined);
    if (anchor) own[anchor.signal] = anchor.value;
    const { range, startByte, endByte, label } = place;
    return {
      slot,
      file,
      definition,
      anchor,
      isProse,
      signals: own,
      place: { range: { start: range.start, end }, startByte, endByte, label },
      discounts: !isProse && isInlineTest(place) ? { ...discounts, test: fileScores.testDiscountAt(slot) } : discounts,
    };
  });
}
