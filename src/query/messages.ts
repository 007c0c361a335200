// Tells a line of output from what a person wrote, and takes from it what the program's own code said.

export interface Message {
  /** The line, without what a logger put around it. */
  readonly text: string;
  /** The same without its paths, addresses and numbers, which no format string holds. */
  readonly wording: string;
}

const MAX_LENGTH = 400;
const FAILURE_LEVELS = "WARN(?:ING)?|ERROR|FATAL|SEVERE|CRITICAL";
/** A time or a level, with which only a logger starts a line. */
const STARTS_LOG = new RegExp(
  String.raw`^[[(]?(?:\d{2,4}[-/:]\d\d[-/:]\d\d|[A-Z][a-z]{2} {1,2}\d\d? \d\d:|[IWEF]\d{4} \d|(?:TRACE|DEBUG|INFO|NOTICE|${FAILURE_LEVELS})\b|(?:time|ts|level)=)`,
);
const LOGS_FAILURE = new RegExp(
  String.raw`\b(?:${FAILURE_LEVELS}|WRN|ERR|FTL|level=(?:warn|error|fatal))|^[WEF]\d{4} `,
);
/** An exception, or a compiler's error. */
const ERROR_MESSAGE =
  /^(?:E {2,40}\S|(?:Uncaught |Caused by: |PHP |Exception in thread "[^"]{0,99}" )?[\w.\\$]{0,200}(?:Error|Exception|Warning)\b[^:(]{0,20}: \S)|(?:^|: |^PHP )(?:fatal |runtime |parse )?(?:error|warning|panic|fatal)(?:\[\w{1,9}\]| \w{1,9}\d)?: {1,2}\S/i;
/** All that may come before a message: times, a level, a process, and names in brackets or with dots. */
const LOG_PREFIX =
  /^(?:[^a-zA-Z[]|[TZ](?=[\d\s])|[A-Z][a-z]{2} {1,2}\d\d? \d\d:\d\d:\d\d \S+ \S+:|[IWEF]\d{4}|[A-Z]{3,8}\b(?<=ERR|WRN|INF|DBG|[A-Z]{4})|\[[^\]]{0,99}\]|\w{0,99}(?:Error|Exception):|\w{1,99}\.(?=\w))+/;
const LOGFMT_MESSAGE = /(?:^|\s)(?:msg|message)="((?:[^"\\]|\\.)*)"(?:.*?\serr(?:or)?="((?:[^"\\]|\\.)*)")?/;
const VALUE = /"[^"]*"|(?<![^\s=(:])[^\s=(:]*(?:[/\\@]|\d[\d.-])[^\s,;)]*/g;

/** A `message` tells of a failure. Undefined for a line with no sure mark of output. */
export function outputKindOf(text: string): "message" | "log" | undefined {
  if (STARTS_LOG.test(text)) return LOGS_FAILURE.test(text) || ERROR_MESSAGE.test(text) ? "message" : "log";
  return ERROR_MESSAGE.test(text) ? "message" : undefined;
}

/** Whether a line with no time or level has the marks of a message all the same. */
export const looksPrinted = (line: string): boolean =>
  /\w(?::(?!:)| ?=) ?[^\s:]|\] /.test(line) || line.search(VALUE) !== -1;

export function readMessage(line: string): Message {
  const head = line.slice(0, MAX_LENGTH);
  const text = LOGFMT_MESSAGE.exec(head)?.slice(1).filter(Boolean).join(": ").replaceAll('\\"', '"') ?? head;
  return { text, wording: text.replace(LOG_PREFIX, "").replace(VALUE, " ") };
}
