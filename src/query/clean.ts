// Undoes what happens to text on its way through terminals, log collectors and issue trackers.
import { stripVTControlCharacters } from "node:util";
import { unescapeLines } from "./escapes.js";

/** Syslog writes a line break and a tab in octal. */
const SYSLOG_ESCAPE = /#012(?= {2}|#011|[A-Z][a-z])|(?<=#012)#011/g;
/** A colour code whose escape character was replaced when it was copied. */
const SPELT_COLOUR = /(?:\^\[|[␛←\ufffd])\[[\d;]{0,20}[mK]/g;
/** What a container runtime puts before each line. */
const SERVICE_PREFIX = /^[\w.-]{1,60}[-_]\d{1,3} {1,20}\| /;
/** That, or what a CI runner does. */
const LINE_PREFIX = new RegExp(
  String.raw`${SERVICE_PREFIX.source}|^(?:[^\t\n]{1,99}\t[^\t\n]{1,99}\t)?\d{4}-\d\d-\d\dT[\d:.]{8,18}Z (?:##\[\w{1,9}\])?`,
  "gm",
);
const QUOTED_LINES = /^>(?: .*)?(?:\n>(?: .*)?)+$/gm;
/** Rust puts no mark on the line that has a panic's message. */
const PANIC_MESSAGE = /(?<=panicked at \S{1,300}:)\n/g;

/** Issue templates give their instructions in these. */
function withoutComments(text: string): string {
  const [first = "", ...others] = text.split("<!--");
  return first + others.map((part) => (part.includes("-->") ? part.slice(part.indexOf("-->") + 3) : part)).join("");
}

/** A log viewer may list the newest line first, which turns a trace upside down. */
function oldestFirst(text: string): string {
  const lines = text.trim().split("\n");
  const times = lines.map((line) => /^\d{4}-\d\d-\d\d[T ]\d\d:[\d:.,]{5,20}/.exec(line)?.[0] ?? "");
  const isReversed = times[0]! > times.at(-1)! && times.every((time, at) => time && time >= (times[at + 1] ?? ""));
  return isReversed ? lines.reverse().join("\n") : text;
}

const withoutColours = (text: string): string =>
  (text.includes("\u001b") ? stripVTControlCharacters(text) : text).replace(SPELT_COLOUR, "");

export function cleanText(asked: string): string {
  const plain = withoutColours(asked);
  const text = plain.normalize().replace(/\r\n?/g, "\n").replaceAll("\u200b", "").replaceAll("\u00a0", " ");
  const unquoted = withoutComments(text).replace(QUOTED_LINES, (lines) => lines.replace(/^(?:> |>$)+/gm, ""));
  const kept = text.includes("\n") ? oldestFirst(unquoted).replace(LINE_PREFIX, "") : text.replace(SERVICE_PREFIX, "");
  // A record may hold colour codes of its own.
  return withoutColours(unescapeLines(kept.trim() || text))
    .replace(SYSLOG_ESCAPE, (code) => (code === "#012" ? "\n" : "\t"))
    .replace(PANIC_MESSAGE, "\npanic: ")
    .trim();
}
