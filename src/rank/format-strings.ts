// Finds the string literal that printed a message.
import { COLUMN } from "../index/segment-format.js";
import type { Snapshot } from "../index/snapshot.js";
import type { Query } from "../query/query.js";
import { readTitle } from "../query/title.js";
import type { Anchor } from "./anchors.js";
import { bestPositions } from "./best.js";
import { placeIn } from "./definitions.js";
import { gatherEvidence } from "./evidence.js";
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
const FILES_READ = 5;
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

function anchorsOfMessage(snapshot: Snapshot, message: string, { language }: Query, accepts: SlotFilter): Anchor[] {
  const evidence = gatherEvidence(snapshot, exactTerms(snapshot, readTitle(message, language)));
  const slots = evidence.slots.filter(accepts);
  const { isProse, isPrimary } = statisticsOf(snapshot);
  const said = ` ${wordsIn(message).join(" ")} `;
  const length = wordsIn(message.replace(LOG_PREFIX, "").replace(/"[^"]*"/g, "")).length;
  const read = snapshot.passageReader();
  const fits = Float32Array.from(slots, (slot) =>
    isProse[slot] ? 0 : evidence.bestPassages[slot]! * (1 + isPrimary[slot]!),
  );
  const found = bestPositions(fits, FILES_READ).flatMap((position) => {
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
export const anchorsOfMessages = (snapshot: Snapshot, query: Query, accepts: SlotFilter): Anchor[] =>
  query.messages
    .slice(0, MAX_MESSAGES)
    .flatMap((message) => anchorsOfMessage(snapshot, message.slice(0, MAX_MESSAGE_LENGTH), query, accepts));
