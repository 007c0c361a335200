// Undoes what happens to text on its way through terminals, log collectors and issue trackers.
import { stripVTControlCharacters } from "node:util";
import { unescapeLines } from "./escapes.js";

/** Syslog writes a line break and a tab in octal. */
const SYSLOG_ESCAPE = /#012(?= {2}|#011|[A-Z][a-z])|(?<=#012)#011/g;
/** What a container runtime puts before each line. */
const SERVICE_PREFIX = /^[\w.-]{1,60}[-_]\d{1,3} {1,20}\| /;
/** That, or what a CI runner or a quoting reply does. */
const LINE_PREFIX = new RegExp(
  String.raw`${SERVICE_PREFIX.source}|^\d{4}-\d\d-\d\dT[\d:.]{8,18}Z |^> (?= {2}|\t|Traceback)`,
  "gm",
);

/** Issue templates give their instructions in these. */
function withoutComments(text: string): string {
  const [first = "", ...others] = text.split("<!--");
  return first + others.map((part) => (part.includes("-->") ? part.slice(part.indexOf("-->") + 3) : part)).join("");
}

export function cleanText(asked: string): string {
  const plain = asked.includes("\u001b") ? stripVTControlCharacters(asked) : asked;
  const text = plain.normalize().replace(/\r\n?/g, "\n").replaceAll("\u200b", "").replaceAll("\u00a0", " ");
  const kept = text.includes("\n") ? withoutComments(text).replace(LINE_PREFIX, "") : text.replace(SERVICE_PREFIX, "");
  return unescapeLines(kept.trim() || text)
    .replace(SYSLOG_ESCAPE, (code) => (code === "#012" ? "\n" : "\t"))
    .trim();
}
