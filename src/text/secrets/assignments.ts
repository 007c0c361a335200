// Secrets that their key gives away: `DB_PASSWORD=…`, `"apiKey": "…"`, `setPassword("…")`, `<password>…</password>`.
import { memoised } from "../../memoise.js";
import type { Span } from "../spans.js";
import { lineBefore, openQuoteIn, type Finder, type Source, type Syntax } from "./finder.js";
import { isPasswordWord, KEY_PARTS, secrecyOf, wordsOfKey, type Secrecy } from "./keys.js";
import { looksRandom, secretIn } from "./values.js";

const raw = String.raw;

/** A key where it stands in a text. */
interface Key {
  readonly name: string;
  readonly secrecy: Secrecy;
  /** Its line, up to it. */
  readonly before: string;
  /** What joins it to the value. */
  readonly link: string;
  /** Where the value starts. */
  readonly at: number;
}

/** One way to write a key's value. `link` is the pattern of what stands between the two, and ends where the value starts. */
interface Form {
  link(syntax: Syntax): string;
  read(source: Source, key: Key): Span[];
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const GAP = raw`[ \t]{0,40}`;
const BREAK = raw`${GAP}(?:\n${GAP})?`;
const QUOTE = raw`\\?["'\x60]`;
const TYPED = raw`(?:\??: ?[&\w.'<>[\]|? ]{1,30}?| (?:as )?string|\[\d*\]| \{ get;[\w; ]{0,20}\})`;
const OPERATOR = raw`(?:(?:[=!]==?|[:?]?=>?|<-|\|\|=?|\?\?=?|\??:|\(|(?<!\w["'] )or )${BREAK}|(?<=["'])(?:,${BREAK}(?:default(?:_?value)? ?[=:] ?)?|\) ?\{ ?))`;
const WRAPPER = raw`(?:(?:new )?(?:Secret\w{0,6}|\[\]byte|String(?:::from)?|Some|Buffer\.from|Field)?\(${BREAK}(?:default=)?|ConvertTo-SecureString )?[bruf@]{0,2}`;
/** `name="password" value=`, the same on two lines of YAML or JSON, and a Terraform variable's default. */
const NAMED_VALUE = raw`(?:["']?,?${BREAK}["']?(?:default_?)?value["']? ?[:=]${GAP}|" \{[^{}]{0,300}?\bdefault${GAP}=${GAP})`;
const STRING = /("""|''')([^]{1,4000}?)\1|(\\["'])(.{1,4000}?)\3|(["'`])((?:\\.|''(?=\w)|(?!\5)[^\\\n]){1,4000})\5/y;
const TAKES_DEFAULT = /(?:env|get|set|put|add|define|fetch|config|propert)\w*!?\( ?["':]$/i;

/** A call or a list may pair a key with something other than its value, as in `getSecret("name")`. */
function isFirmLink({ name, before, link }: Key): boolean {
  if (/^["'],(?!\s*["']?value)/.test(link))
    return name.startsWith("-") ? /[[,] ?["']$/.test(before) : TAKES_DEFAULT.test(before);
  if (/^["'] ?:/.test(link)) return !/(?:\? ?|case )["']$/.test(before);
  if (!/^(?: ?\(|[ \t]+$)/.test(link)) return true;
  const words = wordsOfKey(name.slice(name.lastIndexOf(".") + 1));
  return (
    isPasswordWord(words.at(-1) ?? "") || /^(?:set|with)$/.test(words[0] ?? "") || /^-|^[A-Z]+_[A-Z_]+$/.test(name)
  );
}

const quoted: Form = {
  link: () =>
    raw`(?:${NAMED_VALUE}|(?:${QUOTE}[\])]?)?(?:${TYPED} ?=${BREAK}|${GAP}${OPERATOR})${WRAPPER}|[ \t]{1,40})(?=${QUOTE}[^\n"' ]{2})|(?:${TYPED})? ?=${BREAK}(?="""|''')`,
  read(source, key) {
    const match = matchAt(STRING, source.text, key.at);
    if (!match) return [];
    const [quote = "", value = ""] = match.slice(1).filter(Boolean);
    const after = source.text.slice(STRING.lastIndex, STRING.lastIndex + 3);
    // In `"password=" + typed + "&"`, the quotes enclose code. A union of types, or another key, is no value either.
    const open = openQuoteIn(key.before + key.name + key.link);
    if ((open && (quote === open || value.includes(open))) || /^[+,.)] /.test(value)) return [];
    if (/^(?: \| |:[ \n]|\w)/.test(after)) return [];
    return secretIn(source, value, key.at + quote.length, key.name, isFirmLink(key) ? key.secrecy : "possible");
  },
};

const element: Form = {
  link: () =>
    raw`(?:<\/(?:key|[\w-]{0,20}name)>${BREAK}<(?:string|[\w-]{0,20}value)|"(?=>)|)>${BREAK}(?:<value>)?(?:<!\[CDATA\[)?(?=[^<>\n]{3,400}(?:\]\]>)?${BREAK}<\/)`,
  read(source, { name, secrecy, before, at }) {
    const value = matchAt(/[^<\n]*?(?=\]\]>|\s*<)/y, source.text, at)?.[0] ?? "";
    const isSetting =
      /<(?:\w+:)?$/.test(before) || (source.syntax === "settings" && /(?:(?:key|name)>|(?:name|key)=")$/.test(before));
    return isSetting ? secretIn(source, value, at, name, secrecy) : [];
  },
};

/** The lines of a YAML scalar or list that starts below its key. */
const block: Form = {
  link: () => raw`:(?: [|>][+-]?\n(?= )|\n(?= +(?:- )?[^ \n:#]{3,400}$))`,
  read(source, { name, secrecy, before, at }) {
    if (source.syntax !== "settings" && !/\.mdx?$/.test(source.path)) return [];
    const indent = /^[ -]*/.exec(before)?.[0].length ?? 0;
    const lines = matchAt(new RegExp(raw`(?: {${indent + 1}}.*\n?){1,200}`, "y"), source.text, at)?.[0] ?? "";
    return [...lines.matchAll(/(?!- )\S.*/g)].flatMap((line) =>
      secretIn(source, line[0], at + line.index, name, secrecy),
    );
  },
};

const STARTS_LINE = /^[\s#;/*>-]*(?:(?:export|set|ENV|ARG) +)?["']?$/;
const EXPRESSION = /^[\w.:]+[([]|^[A-Za-z_]+(?:\.[A-Za-z_]+)+[,;)]*$/;
/** YAML's anchors, aliases, tags and collections. */
const YAML_NODE = /^(?:[&*][A-Za-z_-]+$|[&!][\w!-]+ |[[{|>#])/;

/** A longer value is judged by its start, so that one long line of keys costs no more than its length. */
const MAX_JUDGED = 200;

/** Where a value with no quotes ends. */
function bareValueAt({ text, path, syntax }: Source, { before, link, at }: Key): string {
  const open = openQuoteIn(before + link);
  const isWholeLine = STARTS_LINE.test(before) && !open && syntax === "settings" && !/sh$|file\b|\.json/i.test(path);
  const pattern = isWholeLine
    ? /.*?(?=[ \t]+#|[ \t]*$)/my
    : /; ?$/.test(before) && open
      ? /[^;"'\n]*/y
      : /[?&]$/.test(before)
        ? /[^\s&#"'`<\\)]*/y
        : /(?:\$\{[^}\n]*\}|[^\s;"'`\\])*?(?=[,)}\].]*(?:[\s;"'`\\]|<\/|&amp;|$))/y;
  return matchAt(pattern, text.slice(at, at + MAX_JUDGED), 0)?.[0] ?? "";
}

/** How far a value with no quotes can be trusted to be a literal. */
function bareSecrecy(
  { syntax, text }: Source,
  { name, secrecy, before, link, at }: Key,
  value: string,
): Secrecy | undefined {
  if (EXPRESSION.test(value) && (syntax !== "settings" || /[)\]]$/.test(value))) return undefined;
  if (before.endsWith("${")) return syntax === "code" && !openQuoteIn(before)?.match(/["']/) ? undefined : secrecy;
  const isFlag = name.startsWith("-");
  const startsLine = STARTS_LINE.test(before);
  if (
    link.trim() === "" &&
    !isFlag &&
    !(startsLine && syntax === "settings" && !/\s/.test(value) && !/[#;]/.test(before))
  )
    return undefined;
  if (syntax === "settings")
    return startsLine || link !== ": " || /[{,] ?["']?$|["']$/.test(before) ? secrecy : "possible";
  const isVariable = /^[A-Z][A-Z\d_]+$/.test(name);
  const isLoneWord = link !== " = " && /^[a-z]+$/.test(value) && (text[at + value.length] ?? "\n") === "\n";
  const isTight = link === "=" && (isFlag || isVariable || /[;?&]$/.test(before));
  if (syntax === "text")
    return isTight || /\d/.test(value) || (startsLine && ((link === ": " && isVariable) || isLoneWord))
      ? secrecy
      : "possible";
  if (openQuoteIn(before)) return link === "=" || (isFlag && /\d/.test(value)) ? secrecy : "possible";
  // A comment or a string of several lines may hold settings. Anything else is an expression.
  return startsLine && (isTight || link === ": ") && looksRandom(value) && /^[^a-z]|[^\w.]/.test(value)
    ? secrecy
    : undefined;
}

const bare: Form = {
  link: (syntax) =>
    syntax === "code"
      ? raw`(?:=(?=[^ =>\n"'$%{]{3})|:-?(?=[^ \n"'{}]{3,99}\})|: (?=[^ \n"'(]{0,99}\d[^ \n"'(,;]{0,99}\n)|(?<=--[\w-]{1,40}) (?=\w))`
      : raw`(?:${NAMED_VALUE}|["']?${GAP}(?:[:?]?=|:-?)${GAP}(?:(?<=: )(?:&[\w-]+|!!str) )?|(?<=(?:--|^[ \t]{0,40}|ENV )[\w.-]{1,60})[ \t]{1,40})(?=[^ \t\n"'=>]{2})`,
  read(source, key) {
    const isDefault = key.before.endsWith("${");
    const value = isDefault
      ? (matchAt(/(?![?+])[^{}\n]*(?=\})/y, source.text, key.at)?.[0] ?? "")
      : bareValueAt(source, key);
    const secrecy = bareSecrecy(source, key, value);
    if (!secrecy || value.startsWith(":") || (key.link.includes(":") && YAML_NODE.test(value))) return [];
    const spans = secretIn(source, value, key.at, key.name, secrecy);
    const rest =
      spans.length > 0 && value.length === MAX_JUDGED && matchAt(/[^\s"']*/y, source.text, key.at + MAX_JUDGED);
    return rest ? [{ start: key.at, end: key.at + MAX_JUDGED + rest[0].length }] : spans;
  },
};

const FORMS = [quoted, element, block, bare];

/** In code, a dot after a name reaches a member, unless the name is in a string. */
const restOfKey = (syntax: Syntax): string =>
  syntax === "code" ? raw`(?:[\w-]{0,40}(?![\w-])|[\w.-]{1,40}(?=["'=]))` : raw`[\w.-]{0,60}(?![\w.-])`;

/** Common words that only start as a key does. */
const OTHER_WORD = "(?<=auth)or(?!iz)|(?<=key)(?:word|board|frame)|ed|ing|iz";

/** It has a group for each of `FORMS`. */
const patternFor = memoised((syntax) => {
  const links = FORMS.map((form) => `(${form.link(syntax as Syntax)})`).join("|");
  return new RegExp(`(?:${KEY_PARTS.join("|")})(?!${OTHER_WORD})${restOfKey(syntax as Syntax)}(?:${links})`, "imy");
});

export const assignments: Finder = {
  starts: KEY_PARTS,
  pattern: patternFor,
  read(source, match) {
    const number = FORMS.findIndex((_, at) => match[at + 1] !== undefined);
    const link = match[number + 1]!;
    const at = match.index + match[0].length;
    const line = lineBefore(source.text, at - link.length);
    const name = matchAt(/(?<=([\w.-]*))/y, line, line.length)![1]!;
    const before = line.slice(0, -name.length);
    // In code, `errors.password` is told by its last name alone.
    const secrecy = secrecyOf(
      source.syntax === "code" && !/["']$/.test(before) ? name.replace(/.*\./, "") : name,
      source.syntax,
    );
    return secrecy ? FORMS[number]!.read(source, { name, secrecy, before, link, at }) : [];
  },
};
