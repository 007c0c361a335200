// Finds the string literal that printed a message.
import { COLUMN } from "../index/segment-format.js";
import type { Snapshot } from "../index/snapshot.js";
import { readMessage, type Message } from "../query/messages.js";
import type { Query } from "../query/query.js";
import { readTitle } from "../query/title.js";
import type { Anchor } from "./anchors.js";
import { bestPositions } from "./best.js";
import { placeIn } from "./definitions.js";
import { gatherEvidence, type Evidence } from "./evidence.js";
import { literalMatcher, SURE, type LiteralMatch } from "./literal-matches.js";
import { statisticsOf } from "./statistics.js";
import { exactTerms } from "./terms.js";

type SlotFilter = (slot: number) => boolean;

/** Each costs a pass over the postings of its words. */
const MAX_MESSAGES = 6;
/** Any few words may be a message, so a title gets a shorter look. */
const PASSAGES_READ = { message: 24, title: 4 };

const closestFirst = (a: LiteralMatch, b: LiteralMatch): number => b.words - a.words || b.exactness - a.exactness;

/** The passages of code that fit `evidence` best. Those of a project's own source count double. */
function likeliestPassages(snapshot: Snapshot, evidence: Evidence, accepts: SlotFilter, count: number) {
  const { slots, bestPassages, passageScores } = evidence;
  const { isProse, isPrimary } = statisticsOf(snapshot);
  const fits = new Float32Array(slots.length);
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at]!;
    if (!isProse[slot] && accepts(slot)) fits[at] = bestPassages[slot]! * (1 + isPrimary[slot]!);
  }
  const passages = bestPositions(fits, count).flatMap((position) => {
    const slot = slots[position]!;
    const file = snapshot.files[slot]!;
    const first = snapshot.firstPassageOf(file);
    const scores = passageScores.subarray(first, first + file.read(COLUMN.passageCount));
    return bestPositions(scores, count).map((passage) => ({
      slot,
      passage,
      fit: scores[passage]! * (1 + isPrimary[slot]!),
    }));
  });
  return passages.sort((a, b) => b.fit - a.fit).slice(0, count);
}

/** The literals in `passages` that match the message best. They share its value. */
function anchorsOfMessage(
  snapshot: Snapshot,
  message: Message,
  passages: readonly Pick<Anchor, "slot" | "passage">[],
): Anchor[] {
  const [read, matchesIn] = [snapshot.passageReader(), literalMatcher(message)];
  const found = passages.flatMap(({ slot, passage }) => {
    const file = snapshot.files[slot]!;
    const place = placeIn(file, passage);
    const matches = matchesIn(read(file, place), file.kind === "config");
    return matches.map((match) => ({ ...match, slot, passage, line: place.range.start + match.line }));
  });
  const { isPrimary } = statisticsOf(snapshot);
  // A test may repeat the message with its values.
  const primary = found.filter(({ slot }) => isPrimary[slot]);
  const kept = (primary.some(({ isShort }) => !isShort) ? primary : found).sort(closestFirst);
  const best = kept.filter((match) => closestFirst(match, kept[0]!) === 0);
  return best.map(({ slot, passage, line, words, isSure }) => ({
    slot,
    passage,
    line,
    signal: "printed",
    value: Math.min(1, words / SURE.words) / best.length,
    isDecisive: isSure,
  }));
}

/** For the likeliest of the query's messages, in their order. */
export function anchorsOfMessages(snapshot: Snapshot, { messages, language }: Query, accepts: SlotFilter): Anchor[] {
  return messages.slice(0, MAX_MESSAGES).flatMap((line) => {
    const message = readMessage(line);
    const evidence = gatherEvidence(snapshot, exactTerms(snapshot, readTitle(message.wording, language)));
    return anchorsOfMessage(snapshot, message, likeliestPassages(snapshot, evidence, accepts, PASSAGES_READ.message));
  });
}

/** `evidence` is the title's, which is at hand anyway. */
export function anchorsOfTitle(snapshot: Snapshot, query: Query, evidence: Evidence, accepts: SlotFilter): Anchor[] {
  if (!query.titleMayBeMessage) return [];
  const passages = likeliestPassages(snapshot, evidence, accepts, PASSAGES_READ.title);
  return anchorsOfMessage(snapshot, readMessage(query.title.text), passages);
}
