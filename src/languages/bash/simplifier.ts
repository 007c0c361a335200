// Much of real shell derails the grammar: Zsh's flags and loops, extended patterns, quotes inside expansions. Functions and
// their calls need little of it. So a script that fails is shown again as blocks and simple commands, with all else in quotes.

const MAX_DEPTH = 200;

const ESCAPED = /\\[^]/y;
const LITERAL = /\\[^]|\$'(?:\\.|[^\\'])*'|'[^']*'/y;
const FUNCTION_HEAD = /(?:function[ \t]+[^\s(){}]+(?:[ \t]*\(\))?|[^\s(){}=$"'`;&|]+[ \t]*\([ \t]*\))(?=\s*[{(])/y;
const KEYWORD =
  /(?:if|then|elif|else|fi|while|until|do|done|esac|always|time|coproc|!|function(?= *[({])|\(\))(?![^\s;&|(){`<>])/y;
const HERE_DOCUMENT = /<<-?[ \t]*(["'\\]?)([\w.-]+)["']?/y;

/** A part of a word in which only a substitution is code. */
interface Enclosure {
  readonly open: RegExp;
  readonly close: RegExp;
  /** What closes nothing there, whatever it holds. */
  readonly literal: RegExp;
  readonly inner: () => readonly Enclosure[];
}

const STRING: Enclosure = { open: /"/y, close: /"/y, literal: ESCAPED, inner: () => [EXPANSION] };
const EXPANSION: Enclosure = {
  open: /\$\{/y,
  close: /\}/y,
  literal: /\\[^]|'[^'\n]*'/y,
  inner: () => [STRING, EXPANSION],
};
/** An array, arithmetic, or a group in a pattern. */
const GROUP: Enclosure = {
  open: /\$?\(/y,
  close: /\)/y,
  literal: new RegExp(String.raw`${LITERAL.source}|(?<=\s)#(?= ).*|(?<=\n[ \t]*)#.*`, "y"),
  inner: () => [STRING, EXPANSION, GROUP],
};
const TEST: Enclosure = { ...GROUP, open: /\[\[(?=\s)/y, close: /(?<=[\s)])\]\]/y, inner: EXPANSION.inner };
const SUBSCRIPT: Enclosure = { ...EXPANSION, open: /(?<=^|\s)\w+\[(?=.{0,200}\]\+?=)/y, close: /\](?=\+?=)/y };
const CASE_PATTERN: Enclosure = { ...GROUP, open: /(?!esac\b)\(?/y };

class Simplifier {
  /** One item for each UTF-16 unit that has been read. */
  readonly shown: string[] = [];
  /** The blocks, quotes and substitutions that are open. */
  depth = 0;
  private readonly documents: Enclosure[] = [];

  constructor(private readonly text: string) {}

  /** Reads up to and with `close`, or else to the end. */
  readCommands(close?: RegExp): void {
    let place: "start" | "arguments" | "subject" | "pattern" = "start";
    while (this.goesOn) {
      const from = this.shown.length;
      if (this.take(/[ \t\r]+|\\\r?\n/y, " ") ?? this.take(/#.*/y, "#")) continue;
      if (this.take(/\n/y)) {
        for (const document of this.documents.splice(0)) this.inQuotes(() => this.readEnclosure([document]));
        if (place === "arguments") place = "start";
      } else if (place === "pattern") {
        this.readEnclosure([CASE_PATTERN]);
        this.shown.fill("\n", from);
        place = "start";
      } else if (close && this.take(close)) return void this.depth--;
      else if ((place === "subject" && this.take(/in(?=\s)/y, "\n")) || this.take(/;[;&|]&?/y, "\n")) place = "pattern";
      else if (this.readRedirection()) continue;
      else if (this.take(/[;&|]+/y, "\n") || this.readBrace() || (place === "start" && this.readOpening()))
        place = "start";
      else if (place === "start" && this.take(/case(?=\s)/y, '""')) place = "subject";
      else {
        if (!this.take(/(?:for|select)(?=[\s(])/y, '""')) this.readWord(close);
        if (place === "start") place = "arguments";
      }
    }
  }

  private get goesOn(): boolean {
    return this.shown.length < this.text.length && this.depth < MAX_DEPTH;
  }

  private peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.shown.length;
    return pattern.exec(this.text);
  }

  /** Moves past a match, and shows it as it is, or else as `shown` and spaces. */
  private take(pattern: RegExp, shown?: string): RegExpExecArray | null {
    const match = this.peek(pattern);
    const written = match?.[0] ?? "";
    for (let at = 0; at < written.length; at++) this.shown.push((shown ?? written)[at] ?? " ");
    return match;
  }

  private readBrace(): boolean {
    const brace = this.take(/\{(?=\s)|\}(?![^\s;&|)<>`])/y)?.[0];
    if (brace) this.depth += brace === "{" ? 1 : -1;
    return brace !== undefined;
  }

  private readOpening(): boolean {
    return !!(this.take(KEYWORD, "\n") ?? this.take(FUNCTION_HEAD)) || this.readNested(/\((?!\()/y, "(", /\)/y);
  }

  private readNested(open: RegExp, shown: string, close: RegExp): boolean {
    if (!this.take(open, shown)) return false;
    this.depth++;
    this.readCommands(close);
    return true;
  }

  private readSubstitution(): boolean {
    return this.readNested(/\$\((?!\()/y, "$(", /\)/y) || this.readNested(/`/y, "`", /`/y);
  }

  private readRedirection(): boolean {
    const [, quote, word] = this.take(HERE_DOCUMENT, ">_") ?? [];
    if (!word) return !!this.take(/(?:&|\d*)[<>]+[&|]?(?!\()/y, ">");
    const close = new RegExp(String.raw`(?<=\n)\t*${word}(?![^\r\n])`, "y");
    this.documents.push({ open: /(?:)/y, close, literal: quote ? /.+/y : ESCAPED, inner: () => [] });
    return true;
  }

  private readWord(close?: RegExp): void {
    const readQuoted = (): unknown =>
      this.take(LITERAL, "") ?? this.readEnclosure([STRING, EXPANSION, TEST, SUBSCRIPT, GROUP]);
    do {
      const isRead = this.readNested(/[<>]\(/y, "$(", /\)/y) || this.readSubstitution() || this.inQuotes(readQuoted);
      if (!isRead && !this.take(/[\w:+=./-]+/y)) this.take(/[^]/y, "_");
    } while (this.goesOn && !this.peek(/[\s;&|)]|[<>](?!\()/y) && !(close && this.peek(close)));
  }

  private readEnclosure(enclosures: readonly Enclosure[]): boolean {
    const found = enclosures.find(({ open }) => this.take(open, ""));
    if (!found) return false;
    const inner = found.inner();
    this.depth++;
    while (this.goesOn) {
      if (this.take(found.close, "")) {
        this.depth--;
        break;
      }
      if (!this.take(found.literal, "") && !this.readSubstitution() && !this.readEnclosure(inner)) this.shown.push(" ");
    }
    return true;
  }

  /** What `read` shows gets quotes in place of its first and last character. */
  private inQuotes(read: () => unknown): boolean {
    const from = this.shown.length;
    if (!read()) return false;
    this.shown[from] = this.shown[this.shown.length - 1] = '"';
    return true;
  }
}

/** A script whose brackets and quotes do not pair up stays as it is. */
export function simplified(text: string): string {
  const simplifier = new Simplifier(text);
  simplifier.readCommands();
  return simplifier.depth === 0 ? simplifier.shown.join("").replace(/ (?=[{}])/g, "\n") : text;
}
