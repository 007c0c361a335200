// A query is whatever the user has in hand: three words, an issue, a stack trace or a log. `readQuery` turns it into typed parts,
// and knows nothing of a repository. Every query has a `Title`, which is all of a short one. Any may have `Place`s and messages. One
// that tells of a fault or asks for a change also has a `Report`, with the words and identifiers of its whole text.
import { captures } from "../resolve/scans.js";
import { sliceWhole } from "../text/lines.js";
import { detectLanguage, type NaturalLanguage } from "../text/natural-language.js";
import { wordsOf } from "../text/words.js";
import { cleanText } from "./clean.js";
import { withPlaces } from "./layout.js";
import { looksLikeCode, readLines, type QueryLine } from "./lines.js";
import { looksPrinted, outputKindOf } from "./messages.js";
import type { FoundPlaces } from "./places.js";
import { readReport, type Report } from "./report.js";
import { isStatement, QUESTION } from "./statements.js";
import { QUOTED, readTitle, type Title } from "./title.js";

export interface Query {
  readonly language: NaturalLanguage;
  readonly title: Title;
  /** Text that a hit must hold: what a short query has in quotes. */
  readonly phrases: readonly string[];
  readonly traces: FoundPlaces["traces"];
  /** Lines that the repository's code may have printed, the likeliest first. */
  readonly messages: readonly string[];
  /** A message that was pasted without its level looks like any other line. */
  readonly titleMayBeMessage: boolean;
  /** Whether it is a program's output and little else, so that its places and messages are the question. */
  readonly isOutput: boolean;
  readonly report: Report | undefined;
}

/** A line that is longer than this was pasted, and only its start is the title. */
const MAX_TITLE_LENGTH = 400;
/** With more words than these outside its quotes, a line is no search for a phrase. */
const MAX_WORDS_BESIDE_PHRASE = 12;
/** A sentence or two may introduce a trace. A longer account has its own things to say. */
const MAX_WORDS_BESIDE_OUTPUT = 25;
/** After a prompt, a ruler or a time, the sentences are the programs' own. */
const OPENS_TRANSCRIPT =
  /^\s{0,9}(?:\$ \w|> \S{1,99}@\d|={3}|(?:[^\t\n]{1,99}\t){0,2}\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d)/;
const MIN_MESSAGE_WORDS = 2;
const QUOTATION = /["“`]([^"”`]{1,400})["”`]/g;
/** Several words in a row, which do not end as a person's sentence does. */
const UNMARKED_MESSAGE = /^(?=.{0,400}?(?:\p{L}[:,]? \p{L}{1,40}[:,]? \p{L})).*[^.:?]$/u;

/** Output has no title of its own, so its main message stands in. */
function titleOf(lines: readonly QueryLine[], text: string): string {
  const [first] = lines;
  const isWritten =
    first &&
    !/^(?:Traceback \(|goroutine \d|[=_-]{3})/.test(first.text) &&
    (first.kind === "prose" || (text.startsWith(first.text) && first.kind !== "frame" && first.kind !== "log"));
  const line = isWritten
    ? first
    : (lines.findLast(({ kind }) => kind === "message") ?? lines.find(({ kind }) => kind !== "boilerplate"));
  return sliceWhole(line?.text ?? text, MAX_TITLE_LENGTH);
}

function messagesIn(
  lines: readonly QueryLine[],
  { text, sequence }: Title,
  { isOneLine, isOutput, isPhraseSearch }: Record<"isOneLine" | "isOutput" | "isPhraseSearch", boolean>,
): Pick<Query, "messages" | "titleMayBeMessage"> {
  const ofKind = (wanted: QueryLine["kind"]): string[] =>
    lines.flatMap((line) => (line.kind === wanted ? line.text : []));
  const quoted = [text, ...ofKind("prose")].flatMap((line) => (isPhraseSearch ? [] : captures(line, QUOTATION)));
  const isUnmarked = (line: string): boolean => UNMARKED_MESSAGE.test(line) && !looksLikeCode(line);
  // Beside an error, a whole sentence is as likely the program's advice as the user's remark.
  const advice = ofKind("message").length > 0 ? ofKind("prose") : [];
  const others = [...advice, ...[...quoted, ...ofKind("source"), ...ofKind("prose")].filter(isUnmarked)];
  const unmarked = isOutput ? others.filter((line) => line !== text) : [];
  const messages = [...new Set([...ofKind("message"), ...ofKind("log").reverse(), ...unmarked])];
  if (messages.includes(text) || sequence.length < MIN_MESSAGE_WORDS || !/\s/.test(text) || QUESTION.test(text))
    return { messages, titleMayBeMessage: false };
  if (isOneLine && looksPrinted(text)) return { messages: [text], titleMayBeMessage: false };
  return { messages, titleMayBeMessage: true };
}

export function readQuery(asked: string, given?: NaturalLanguage): Query {
  const { text, traces, isTaken } = withPlaces(cleanText(asked));
  const language = given ?? detectLanguage(text) ?? "en";
  const unquoted = text.length > MAX_TITLE_LENGTH ? text : text.replace(QUOTED, " ").trim();
  const isOneLine = unquoted.length <= MAX_TITLE_LENGTH && !unquoted.includes("\n");
  const startsQuoted = /^["“«]/.test(text);
  const isPasted =
    !isOneLine || (!startsQuoted && /\s/.test(text) && (traces.length > 0 || outputKindOf(text) !== undefined));
  const lines = isPasted ? readLines(text, isTaken) : [];
  const title = readTitle(isPasted ? titleOf(lines, text) : text, language);
  // A statement that quotes a value, as in `format() crashes on "0.00"`, is no search for that value.
  const quotesValue = !startsQuoted && (isStatement(unquoted) || /^why\b/i.test(unquoted));
  const isPhraseSearch =
    !isPasted && title.phrases.length > 0 && !quotesValue && wordsOf(unquoted).length <= MAX_WORDS_BESIDE_PHRASE;
  const remarks = lines.filter(({ isRemark }) => isRemark);
  const isOutput =
    remarks.flatMap(({ text }) => text.split(/\s+/)).length <= MAX_WORDS_BESIDE_OUTPUT ||
    (OPENS_TRANSCRIPT.test(asked) && remarks.length * 2 < lines.length);
  return {
    language,
    title,
    phrases: isPhraseSearch ? title.phrases : [],
    traces,
    ...messagesIn(lines, title, { isOneLine, isOutput, isPhraseSearch }),
    isOutput,
    report: isPasted || (!isPhraseSearch && isStatement(text)) ? readReport(title.text, lines, language) : undefined,
  };
}
