import { BUILD_SCRIPT, PROGRAM, SCHEMA_OR_STYLE, SHELL_SCRIPT } from "../file-types.js";
import type { Span } from "../spans.js";

/** A value with no quotes is an expression in `code`, a literal in `settings`, and either in `text`. */
export type Syntax = "code" | "settings" | "text";

export interface Source {
  readonly path: string;
  readonly text: string;
  readonly syntax: Syntax;
}

/** One way to recognise secrets. */
export interface Finder {
  /** `pattern` is tried only where the text has one of these, in any letter case. Each has three characters or more. */
  readonly starts: readonly string[];
  /** Sticky. */
  pattern(syntax: Syntax): RegExp;
  read(source: Source, match: RegExpExecArray): Iterable<Span>;
  /** `read` covers the whole text, so its first match is enough. */
  readonly readsAll?: boolean;
}

const CODE = [PROGRAM, SCHEMA_OR_STYLE, BUILD_SCRIPT, /\.(?:erb|ejs|jsp|cshtml|razor)$/i];
const SETTINGS =
  /\.(?:ya?ml|json[c5]?|toml|ini|cfg|co?nf|config|properties|xml|plist|service|mk)(?:\.(?:example|sample|template|dist|j2|tpl|in))?$|(?:^|[/.])(?:\w*env(?:\.[\w.-]+)?|\w+rc|(?:docker|container|make|proc)file[^/]*)$/i;

export const syntaxOf = (path: string): Syntax =>
  CODE.some((names) => names.test(path))
    ? "code"
    : SETTINGS.test(path) || SHELL_SCRIPT.test(path)
      ? "settings"
      : "text";

export const spanOf = (value: string, start: number): Span => ({ start, end: start + value.length });

const MAX_LINE_HEAD = 300;

/** The part of a line that comes before `offset`. Only the end of a long one is given, so that the cost stays linear. */
export function lineBefore(text: string, offset: number): string {
  const head = text.slice(Math.max(0, offset - MAX_LINE_HEAD), offset);
  return head.slice(head.lastIndexOf("\n") + 1);
}

/** The quotation mark of the string that is still open at the end of `line`. */
export const openQuoteIn = (line: string): string | undefined =>
  /["'`]/.exec(line.replace(/\\.|(?<=\w\w)'(?=\w)|(["'`])(?:\\.|(?!\1)[^\\])*(?:\1|$)/g, closedToNothing))?.[0];

const closedToNothing = (part: string, quote?: string): string =>
  quote && (part.length === 1 || !part.endsWith(quote) || part.endsWith(`\\${quote}`)) ? quote : "";
