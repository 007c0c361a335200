import { once } from "../../memoise.js";
import { BUILD_SCRIPT, PROGRAM, SCHEMA_OR_STYLE, SHELL_SCRIPT } from "../file-types.js";
import { escapeRegExp, matchAt } from "../regexp.js";
import type { Span } from "../spans.js";

/** A value with no quotes is an expression in `code`, a word in `shell`, a line in `settings`, and any of them in `text`. */
export type Syntax = "code" | "shell" | "settings" | "text";

export interface Source {
  readonly path: string;
  readonly text: string;
  readonly syntax: Syntax;
}

/** One way to recognise secrets. */
export interface Finder {
  /** `pattern` is tried only where the text has one of these, in any letter case. Each has three characters or more. */
  readonly starts: readonly string[];
  /** The paths that it is for, if not all. */
  readonly paths?: RegExp;
  /** The pattern is sticky, and is not tried again inside its own match. */
  readonly pattern: (syntax: Syntax) => RegExp;
  readonly read: (source: Source, match: RegExpExecArray) => Iterable<Span>;
}

/** A finder whose pattern is one of `starts`, and then `rest`. */
export const finderAfter = (starts: readonly string[], rest: string, read: Finder["read"]): Finder => ({
  starts,
  pattern: once(() => new RegExp(`(?:${starts.map(escapeRegExp).join("|")})${rest}`, "diy")),
  read,
});

const CODE = [PROGRAM, SCHEMA_OR_STYLE, BUILD_SCRIPT, /\.(?:erb|ejs|jsp|cshtml|razor)$|jenkinsfile$/i];
const SETTINGS =
  /\.(?:ya?ml|json[c5]?|toml|ini|cfg|co?nf|config|properties|\w*xml|\w+proj|plist|service|vars)(?:\.(?:example|sample|template|dist|j2|tpl|in|erb))?$|(?:^|[/.])(?:\w*env(?:\.[\w.-]+)?|\w+rc)$/i;
const COMMANDS = /\.mk$|(?:^|[/.])(?:docker|container|make|proc)file[^/]*$/i;

export function valueSyntaxOf(path: string, text: string): Syntax {
  if (CODE.some((names) => names.test(path.replace(/(?<=\.ya?ml)\.erb$/, "")))) return "code";
  if (SETTINGS.test(path)) return "settings";
  if (SHELL_SCRIPT.test(path) || COMMANDS.test(path) || /^#!.{0,40}sh\b/.test(text)) return "shell";
  return text.startsWith("#!") ? "code" : "text";
}

export const spanOf = (value: string, start: number): Span => ({ start, end: start + value.length });

/** An escape, an apostrophe, or a string that closes; or else, in the second group, the quotation mark of one that does not. */
const QUOTATION = /\\.|(?<=\w\w)'(?=\w)|(["'`])(?:\\.|(?!\1)[^\\])*\1|(["'`])/g;

/** The quotation mark of the string that is still open at the end of `line`. */
export function openQuoteIn(line: string): string | undefined {
  let match = matchAt(QUOTATION, line, 0);
  while (match && !match[2]) match = QUOTATION.exec(line);
  return match?.[2];
}

export interface Line {
  /** The line without its indentation. */
  readonly text: string;
  readonly start: number;
  readonly indent: number;
}

/** The lines after the one at `offset` that belong to a YAML key in `column`. Blank lines are left out. */
export function* linesBelow(text: string, offset: number, column: number): Generator<Line> {
  const next = /.*\n(?: *\n)*( *)(?=(.+))/y;
  for (let line = matchAt(next, text, offset); line; line = next.exec(text)) {
    const indent = line[1]!.length;
    if (indent < column || (indent === column && !line[2]!.startsWith("- "))) return;
    yield { text: line[2]!, start: next.lastIndex, indent };
  }
}

/** The column of the key on a line of YAML, past any list's dash. */
export const columnOf = (line: string): number => /^[ -]*/.exec(line)![0].length;
