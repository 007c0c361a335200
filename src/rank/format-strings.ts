// Finds the string literal that printed a message.
import { COLUMN } from "../index/segment-format.js";
import type { Snapshot } from "../index/snapshot.js";
import type { Query } from "../query/query.js";
import { readTitle } from "../query/title.js";
import type { Anchor } from "./anchors.js";
import { bestPositions } from "./best.js";
import { placeIn } from "./definitions.js";
import { gatherEvidence, type Evidence } from "./evidence.js";
import { statisticsOf } from "./statistics.js";
import { exactTerms } from "./terms.js";

const LITERAL = /"((?:[^"\\]|\\.)*)"?|'((?:[^'\\]|\\.)*)'?|`([^`]*)`?/g;
/** `%5.2f`, `%(name)s`, `{name}`, `${name}`, `#{name}`, `\(name)`, `$name`, and escapes such as `\n`. */
const PLACEHOLDER =
  /%(?:\(\w*\)|\[\d\]|\d\$)?[-+#0-9.*]{0,9}[hlz]{0,2}[a-zA-Z@]|[$#]?\{[^{}]{0,200}\}|\\\([^()]{0,200}\)|\$\w+(?:->\w+)?|\\./;
/** What a logger adds before a message: times, a level, and names in brackets or with dots. */
const LOG_PREFIX =
  /^(?:[^a-zA-Z]|[TZ](?=[\d\s])|[A-Z]{4,8}\b|\[[^\]]{0,99}\]|\w{0,99}(?:Error|Exception)\b|\w{1,99}\.(?=\w))+/;

type SlotFilter = (slot: number) => boolean;

/** Each costs a pass over the postings of its words. */
const MAX_MESSAGES = 6;
const MAX_MESSAGE_LENGTH = 400;
/** Any few words may be a message, so a title gets a shorter look. */
const FILES_READ = { message: 5, title: 2 };
const PASSAGES_READ = 2;
const MAX_LINE_LENGTH = 1_000;
const MIN_WORDS = 3;
/** A literal with this many of a message's words, or this share of them, is no coincidence. */
const SURE = { words: 6, share: 0.5 };

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[a-z\u00c0-\uffff][\w\u00c0-\uffff]*/g) ?? [];

/** How many words the literals of a line hold, if the message has most of them in the same order. */
function printedWords(line: string, message: string): number {
  let [printed, total, from] = [0, 0, 0];
  for (const match of line.slice(0, MAX_LINE_LENGTH).matchAll(LITERAL)) {
    const pieces = (match[1] ?? match[2] ?? match[3]!).split(PLACEHOLDER).map(wordsIn);
    for (const words of pieces.filter(({ length }) => length > 0)) {
      const piece = ` ${words.join(" ")} `;
      const at = message.indexOf(piece, from);
      // A lone word that is not printed is more likely a key or an argument.
      total += at === -1 && words.length === 1 ? 0 : words.length;
      if (at === -1) continue;
      printed += words.length;
      from = at + piece.length - 1;
    }
  }
  return printed >= total * 0.75 ? printed : 0;
}

/** `evidence` is that of the message's words, and `reach` how many files are read. */
function anchorsOfMessage(
  snapshot: Snapshot,
  message: string,
  evidence: Evidence,
  accepts: SlotFilter,
  reach: number,
): Anchor[] {
  const { slots, bestPassages } = evidence;
  const { isProse, isPrimary } = statisticsOf(snapshot);
  const said = ` ${wordsIn(message).join(" ")} `;
  const length = wordsIn(message.replace(LOG_PREFIX, "").replace(/"[^"]*"/g, "")).length;
  const read = snapshot.passageReader();
  const fits = new Float32Array(slots.length);
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at]!;
    if (!isProse[slot] && accepts(slot)) fits[at] = bestPassages[slot]! * (1 + isPrimary[slot]!);
  }
  const found = bestPositions(fits, reach).flatMap((position) => {
    const slot = slots[position]!;
    const file = snapshot.files[slot]!;
    const first = snapshot.firstPassageOf(file);
    const scores = evidence.passageScores.subarray(first, first + file.read(COLUMN.passageCount));
    return bestPositions(scores, PASSAGES_READ).flatMap((passage) => {
      const place = placeIn(file, passage);
      const counts = read(file, place)
        .split("\n")
        .map((line) => (/["'`]/.test(line) && !/^\s*(?:\/\/|[*#]|>>>)/.test(line) ? printedWords(line, said) : 0));
      // A long literal is continued on the next line.
      const runs = counts.map((count, at) => count && count + (counts[at + 1] ?? 0));
      const [at = -1] = bestPositions(runs, 1);
      return counts[at]! >= MIN_WORDS ? { slot, passage, line: place.range.start + at, words: runs[at]! } : [];
    });
  });
  const own = found.filter(({ slot }) => isPrimary[slot]);
  const kept = own.length > 0 ? own : found;
  const most = Math.max(...kept.map(({ words }) => words));
  return kept
    .filter(({ words }) => words === most)
    .map(({ words, ...place }, _, { length: count }) => ({
      ...place,
      signal: "printed",
      value: Math.min(1, words / SURE.words) / count,
      isDecisive: words >= SURE.words || words >= length * SURE.share,
    }));
}

/** For the likeliest of the query's messages, in their order. */
export function anchorsOfMessages(snapshot: Snapshot, { messages, language }: Query, accepts: SlotFilter): Anchor[] {
  return messages.slice(0, MAX_MESSAGES).flatMap((whole) => {
    const message = whole.slice(0, MAX_MESSAGE_LENGTH);
    const evidence = gatherEvidence(snapshot, exactTerms(snapshot, readTitle(message, language)));
    return anchorsOfMessage(snapshot, message, evidence, accepts, FILES_READ.message);
  });
}

/** `evidence` is the title's, which is at hand anyway. */
export const anchorsOfTitle = (snapshot: Snapshot, query: Query, evidence: Evidence, accepts: SlotFilter): Anchor[] =>
  query.titleMayBeMessage ? anchorsOfMessage(snapshot, query.title.text, evidence, accepts, FILES_READ.title) : [];
