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
import { statisticsOf } from "./statistics.js";
import { exactTerms } from "./terms.js";

const LITERAL = /"((?:[^"\\]|\\.)*)"?|'((?:[^'\\]|\\.)*)'?|`([^`]*)`?/g;
/** What follows the key in a file of messages, where no quotes are needed. */
const BARE_VALUE = /^\s*(?:[\w.-]+ ?[=:] ?(?!["'])|<(?:value|string)\b[^>]*>)([^<]*)/g;
/** `%5.2f`, `%(name)s`, `{name}`, `${name}`, `#{name}`, `\(name)`, `$name`, and escapes such as `\n`. */
const PLACEHOLDER =
  /%(?:\(\w*\)|\[\d\]|\d\$)?[-+#0-9.*]{0,9}[hlz]{0,2}[a-zA-Z@]|[$#%]?\{\{?[^{}]{0,200}\}\}?|\\\([^()]{0,200}\)|\$\w+(?:->\w+)?|\\[^"']/;
const QUOTE = /["'`]/;
const COMMENT = /^\s*(?:\/\/|\*|#(?!\[|define)|>>>)/;

type SlotFilter = (slot: number) => boolean;

/** Each costs a pass over the postings of its words. */
const MAX_MESSAGES = 6;
/** Any few words may be a message, so a title gets a shorter look. */
const PASSAGES_READ = { message: 24, title: 4 };
const MAX_LINE_LENGTH = 1_000;
const MIN_WORDS = 3;
/** A literal with this many of a message's words, or this share of them, is no coincidence. */
const SURE = { words: 6, share: 0.5 };

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[a-z\u00c0-\uffff][\w\u00c0-\uffff]*/g) ?? [];

/** The texts between a line's placeholders. */
const piecesIn = (line: string, literals: RegExp): string[] =>
  Array.from(line.slice(0, MAX_LINE_LENGTH).matchAll(literals)).flatMap((match) =>
    (match[1] ?? match[2] ?? match[3]!).split(PLACEHOLDER),
  );

/** How many words the pieces hold, if `said` has most of them in the same order. */
function printedWords(pieces: readonly string[], said: string): number {
  let [printed, total, from] = [0, 0, 0];
  for (const words of pieces.map(wordsIn).filter(({ length }) => length > 0)) {
    const piece = ` ${words.join(" ")} `;
    const at = said.indexOf(piece, from);
    // A lone word that is not printed is more likely a key or an argument.
    total += at === -1 && words.length === 1 ? 0 : words.length;
    if (at === -1) continue;
    printed += words.length;
    from = at + piece.length - 1;
  }
  return printed >= total * 0.75 ? printed : 0;
}

/** Between literals with the same words: the characters that are printed just as written, less the pieces that are not. */
const exactness = (pieces: readonly string[], text: string): number =>
  pieces.reduce((total, piece) => total + (text.includes(piece.replaceAll("\\", "")) ? piece.length - 2 : -2), 0);

/** The passages of code that fit `evidence` best. Those of a project's own source count double. */
function bestPassages(snapshot: Snapshot, evidence: Evidence, accepts: SlotFilter, count: number) {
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

function anchorsOfMessage(
  snapshot: Snapshot,
  { text, wording }: Message,
  passages: readonly Pick<Anchor, "slot" | "passage">[],
): Anchor[] {
  const said = ` ${wordsIn(text).join(" ")} `;
  const own = wordsIn(wording);
  const read = snapshot.passageReader();
  const found = passages.flatMap(({ slot, passage }) => {
    const file = snapshot.files[slot]!;
    const place = placeIn(file, passage);
    const lines = read(file, place)
      .split("\n")
      .map((line) => {
        const bare = file.kind === "config" ? piecesIn(line, BARE_VALUE) : [];
        const pieces = COMMENT.test(line) ? [] : bare.length > 0 || !QUOTE.test(line) ? bare : piecesIn(line, LITERAL);
        return { pieces, words: pieces.length > 0 ? printedWords(pieces, said) : 0 };
      });
    return lines.flatMap(({ pieces, words }, at) => {
      // A long literal is continued on the next line.
      const next = lines[at + 1];
      const joined = words > 0 && next?.words ? printedWords([...pieces, ...next.pieces], said) : 0;
      const opens = words > 1 && wordsIn(pieces.join(" ")).join(" ").includes(own.slice(0, 2).join(" "));
      if (words < MIN_WORDS && !(opens && text !== wording)) return [];
      return {
        slot,
        passage,
        line: place.range.start + at,
        words: Math.max(words, joined),
        opens,
        exact: exactness(pieces, text),
      };
    });
  });
  const { isPrimary } = statisticsOf(snapshot);
  // A test may repeat the message with its values.
  const primary = found.filter(({ slot }) => isPrimary[slot]);
  const kept = (primary.some(({ words }) => words >= MIN_WORDS) ? primary : found).sort(
    (a, b) => b.words - a.words || b.exact - a.exact,
  );
  return kept
    .filter(({ words, exact }) => words === kept[0]!.words && exact === kept[0]!.exact)
    .map(({ slot, passage, line, words, opens }, _, { length: count }) => ({
      slot,
      passage,
      line,
      signal: "printed",
      value: Math.min(1, words / SURE.words) / count,
      isDecisive: words >= SURE.words || words >= own.length * SURE.share || (opens && text !== wording),
    }));
}

/** For the likeliest of the query's messages, in their order. */
export function anchorsOfMessages(snapshot: Snapshot, { messages, language }: Query, accepts: SlotFilter): Anchor[] {
  return messages.slice(0, MAX_MESSAGES).flatMap((line) => {
    const message = readMessage(line);
    const evidence = gatherEvidence(snapshot, exactTerms(snapshot, readTitle(message.wording, language)));
    return anchorsOfMessage(snapshot, message, bestPassages(snapshot, evidence, accepts, PASSAGES_READ.message));
  });
}

/** `evidence` is the title's, which is at hand anyway. */
export function anchorsOfTitle(snapshot: Snapshot, query: Query, evidence: Evidence, accepts: SlotFilter): Anchor[] {
  if (!query.titleMayBeMessage) return [];
  const passages = bestPassages(snapshot, evidence, accepts, PASSAGES_READ.title);
  return anchorsOfMessage(snapshot, readMessage(query.title.text), passages);
}
