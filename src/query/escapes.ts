// Unfolds what a log collector or a web page has escaped: a JSON record, or a trace inside one line.
import { asText, tryParseJson } from "../text/values.js";

const JSON_LOG =
  /"(?:@?m(?:sg|essage)?|log|output|err(?:or)?|exc\w{0,9}|stack\w{0,6}|trace\w{0,4}|frames|level|severity)" ?: ?["{[\d]/i;
/** The closing quote is optional, so that a line that was cut short is still read in one pass. */
const JSON_STRING = /"((?:[^"\\]|\\.)*)"?( ?:(?: ?(\d{1,7})\b)?)?/g;
const FILE_KEY = /(?:^|\.)(?:file(?:_?name|path)?|pathname|resource)$/i;
const FUNCTION_KEY = /^(?:function|name)$/;
const SOURCE_KEY = /^(?:context_?)?line$/i;
const LINE_KEY = /(?:^|\.)(?:start_?)?line(?:no|_?number|_start)?$/i;
/** What a collector adds to each line would come between the lines of a trace. */
const RECORD_KEY = /^(?:stream|action|package|test|@?time(?:stamp)?)$/i;
const MESSAGE_KEY = /^(?:@?m(?:sg|essage)?|log|err(?:or)?|event)$/i;
/** A file and its line, however they were escaped. */
const PLACE = /\.[a-z]{1,6}(?:\\{0,3}"{1,2}|”|&quot;|<\/b>)?(?::\d|\(\d{1,7}\)|[,:] ?line \d| on line )/;
const ESCAPED = /\\n(?:\\t| {1,9})(?:at |File |from |\/)|\\n#\d|\\n.{0,500}\\n/;
/** A list of a trace's lines may be printed as JSON, with one item on each line. */
const JSON_ITEM = /^( {2,40})"((?:[^"\\]|\\.){0,999})",?$/;
/** What a web page, an XML report, a spreadsheet or a word processor makes of a trace's signs. */
const RESPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/<br ?\/?>|&#(?:10|x0?[aA]);/g, "\n"],
  [/<\/?b>/g, ""],
  [/[“”]|""|&quot;/g, '"'],
  [/[‘’]|&#0?39;/g, "'"],
  [/&lt;/g, "<"],
  [/&gt;/g, ">"],
];
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "", t: "\t" };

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

/** Sentry and structlog list their frames as Python does, with the innermost last, so each becomes a frame of Python's. */
function withFramesAsText(line: string): string {
  if (!line.includes('"frames"')) return line;
  const asFrame = (_: string, value: unknown): unknown => {
    const fields = Object.entries(typeof value === "object" ? (value ?? {}) : {});
    const field = (key: RegExp, type: string): unknown =>
      fields.find(([name, each]) => key.test(name) && typeof each === type)?.[1];
    const [file, name, source] = [FILE_KEY, FUNCTION_KEY, SOURCE_KEY].map((key) => asText(field(key, "string")));
    const number = field(LINE_KEY, "number");
    if (!file || typeof number !== "number") return value;
    return `  File "${file}", line ${number}${name ? `, in ${name}` : ""}${source ? `\n    ${source}` : ""}`;
  };
  try {
    return JSON.stringify(JSON.parse(line.slice(line.indexOf("{"))), asFrame);
  } catch {
    // The record was cut short, or is nested too deeply.
    return line;
  }
}

/** A JSON record becomes the lines of its values. A message gets a level, and a line number its file. */
function unfoldJson(line: string): string {
  if (!JSON_LOG.test(line) || !/^[^{]{0,100}\{"/.test(line)) return restored(line);
  const level = /"(?:level|severity)" ?: ?"(?:err|fatal|crit|panic|warn)/i.test(line) ? "ERROR" : "INFO";
  const values: string[] = [];
  let [key, file] = ["", ""];
  for (const [, written = "", colon, number] of withFramesAsText(line).matchAll(JSON_STRING)) {
    if (!colon && FILE_KEY.test(key)) file = unescaped(written);
    if (number && file && LINE_KEY.test(written)) values.push(`${file}:${number}`);
    else if (colon && /^(?:previous|cause)$/.test(written)) values.push("Caused by:");
    else if (colon) key = written;
    else if (RECORD_KEY.test(key)) continue;
    else if (written.startsWith('{\\"')) values.push(unfoldJson(unescaped(written).trim()));
    else values.push(`${MESSAGE_KEY.test(key) && !/^\s/.test(written) ? `${level} ` : ""}${unescaped(written)}`);
  }
  return values.join("\n");
}

/** A record that was printed over several lines is read as one. */
export function unescapeLines(text: string): string {
  const isRecord = /^(?:\[\s{0,9})?\{\n/.test(text) && /[\]}]$/.test(text) && JSON_LOG.test(text);
  const lines = isRecord ? [text.replace(/\n\s*/g, "")] : text.split("\n");
  return lines.map(unfoldJson).join("\n").replaceAll("\r", "");
}
