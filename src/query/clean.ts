// Undoes what happens to text on its way through terminals, log collectors and issue trackers.
import { stripVTControlCharacters } from "node:util";
import { asText, tryParseJson } from "../text/values.js";

const JSON_LOG =
  /"(?:@?m(?:sg|essage)?|log|err(?:or)?|exc\w{0,9}|stack\w{0,6}|trace\w{0,4}|level|severity)" ?: ?["{[\d]/i;
/** The closing quote is optional, so that a line that was cut short is still read in one pass. */
const JSON_STRING = /"((?:[^"\\]|\\.)*)"?( ?:(?: ?(\d{1,7})\b)?)?/g;
const FILE_KEY = /(?:^|\.)(?:file(?:_?name|path)?|pathname)$/i;
const LINE_KEY = /(?:^|\.)line(?:no|_?number)?$/i;
/** What a collector adds to each line would come between the lines of a trace. */
const RECORD_KEY = /^(?:stream|@?time(?:stamp)?)$/i;
const MESSAGE_KEY = /^(?:@?m(?:sg|essage)?|log|err(?:or)?|event)$/i;
/** A file and its line, however they were escaped. */
const PLACE = /\.[a-z]{1,6}(?:\\{0,3}"{1,2}|”|&quot;|<\/b>)?(?::\d|\(\d{1,7}\)|[,:] ?line \d| on line )/;
const ESCAPED = /\\n(?:\\t| {1,9})(?:at |File |from |\/)|\\n#\d|\\n.{0,500}\\n/;
/** A list of a trace's lines may be printed as JSON, with one item on each line. */
const JSON_ITEM = /^( {2,40})"((?:[^"\\]|\\.){0,999})",?$/;
/** What a web page, an XML report, a spreadsheet or a word processor makes of a trace's signs. */
const RESPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/<br ?\/?>/g, "\n"],
  [/<\/?b>/g, ""],
  [/[“”]|""|&quot;/g, '"'],
  [/[‘’]|&#0?39;/g, "'"],
  [/&lt;/g, "<"],
  [/&gt;/g, ">"],
];
/** Syslog writes a line break and a tab in octal. */
const SYSLOG_ESCAPE = /#012(?= {2}|#011|[A-Z][a-z])|(?<=#012)#011/g;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "", t: "\t" };
/** What a container runtime puts before each line. */
const SERVICE_PREFIX = /^[\w.-]{1,60}[-_]\d{1,3} {1,20}\| /;
/** That, or what a CI runner or a quoting reply does. */
const LINE_PREFIX = new RegExp(
  String.raw`${SERVICE_PREFIX.source}|^\d{4}-\d\d-\d\dT[\d:.]{8,18}Z |^> (?= {2}|\t|Traceback)`,
  "gm",
);

const unescaped = (text: string): string =>
  asText(tryParseJson(`"${text}"`)) ??
  text.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code: string | undefined, sign: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : (ESCAPES[sign] ?? sign),
  );

/** For a line that is no record. Only a trace is unescaped, since pasted source has escapes of its own. */
function restored(line: string): string {
  const item = JSON_ITEM.exec(line);
  if (item) return item[1] + unescaped(item[2]!);
  if (!PLACE.test(line) && !/\\n(?:\\t| {1,9})at /.test(line)) return line;
  const text = ESCAPED.test(line) ? unescaped(line) : line;
  return RESPELLINGS.reduce((rest, [written, sign]) => rest.replace(written, sign), text);
}

/** A JSON record becomes the lines of its values. A message gets a level, and a line number its file. */
function unfoldJson(line: string): string {
  if (!JSON_LOG.test(line) || !/^[^{]{0,100}\{"/.test(line)) return restored(line);
  const level = /"(?:level|severity)" ?: ?"(?:err|fatal|crit|panic|warn)/i.test(line) ? "ERROR" : "INFO";
  const values: string[] = [];
  let [key, file] = ["", ""];
  for (const [, written = "", colon, number] of line.matchAll(JSON_STRING)) {
    if (!colon && FILE_KEY.test(key)) file = unescaped(written);
    if (number && file && LINE_KEY.test(written)) values.push(`${file}:${number}`);
    else if (colon) key = written;
    else if (RECORD_KEY.test(key)) continue;
    else if (written.startsWith('{\\"')) values.push(unfoldJson(unescaped(written).trim()));
    else values.push(`${MESSAGE_KEY.test(key) && !/^\s/.test(written) ? `${level} ` : ""}${unescaped(written)}`);
  }
  return values.join("\n");
}

/** Issue templates give their instructions in these. */
function withoutComments(text: string): string {
  const [first = "", ...others] = text.split("<!--");
  return first + others.map((part) => (part.includes("-->") ? part.slice(part.indexOf("-->") + 3) : part)).join("");
}

export function cleanText(asked: string): string {
  const plain = asked.includes("\u001b") ? stripVTControlCharacters(asked) : asked;
  const text = plain.normalize().replace(/\r\n?/g, "\n").replaceAll("\u200b", "").replaceAll("\u00a0", " ");
  const kept = text.includes("\n") ? withoutComments(text).replace(LINE_PREFIX, "") : text.replace(SERVICE_PREFIX, "");
  const unfolded = (kept.trim() || text).split("\n").map(unfoldJson).join("\n");
  return unfolded
    .replaceAll("\r", "")
    .replace(SYSLOG_ESCAPE, (code) => (code === "#012" ? "\n" : "\t"))
    .trim();
}
