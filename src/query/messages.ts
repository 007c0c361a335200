// Takes from a line of output what the program's own code said.

export interface Message {
  /** The line, without what a logger put around it. */
  readonly text: string;
  /** The same without its paths, addresses and numbers, which no format string holds. */
  readonly wording: string;
}

const MAX_LENGTH = 400;
/** Times, a level, a process, and names in brackets or with dots. */
const LOG_PREFIX =
  /^(?:[^a-zA-Z[]|[TZ](?=[\d\s])|[A-Z][a-z]{2} {1,2}\d\d? \d\d:\d\d:\d\d \S+ \S+:|[IWEF]\d{4}|[A-Z]{3,8}\b(?<=ERR|WRN|INF|DBG|[A-Z]{4})|\[[^\]]{0,99}\]|\w{0,99}(?:Error|Exception):|\w{1,99}\.(?=\w))+/;
const LOGFMT_MESSAGE = /(?:^|\s)(?:msg|message)="((?:[^"\\]|\\.)*)"(?:.*?\serr(?:or)?="((?:[^"\\]|\\.)*)")?/;
const VALUE = /"[^"]*"|(?<![^\s=(:])[^\s=(:]*(?:[/\\@]|\d[\d.-])[^\s,;)]*/g;

/** Whether a line with no time or level has the marks of a message all the same. */
export const looksPrinted = (line: string): boolean =>
  /\w(?::(?!:)| ?=) ?[^\s:]|\] /.test(line) || line.search(VALUE) !== -1;

export function readMessage(line: string): Message {
  const head = line.slice(0, MAX_LENGTH);
  const text = LOGFMT_MESSAGE.exec(head)?.slice(1).filter(Boolean).join(": ").replaceAll('\\"', '"') ?? head;
  return { text, wording: text.replace(LOG_PREFIX, "").replace(VALUE, " ") };
}
