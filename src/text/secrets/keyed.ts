// Secrets that their key gives away. Each `Form` reads one way to write the value.
import { memoised } from "../../memoise.js";
import { lineBefore } from "../lines.js";
import { matchAt } from "../regexp.js";
import type { Span } from "../spans.js";
import { bare } from "./bare.js";
import { columnOf, linesBelow, type Finder, type Source, type Syntax } from "./finder.js";
import { BREAK, GAP, type Form, type Key } from "./form.js";
import { KEY_PARTS, KEY_STARTS, secrecyOf } from "./keys.js";
import { quoted } from "./quoted.js";
import { secretIn } from "./values.js";

const raw = String.raw;

/** The text of an XML element that the key names: `<password>`, `<entry key="password">`, or a property list's next string. */
const element: Form = {
  link: () =>
    raw`(?:<\/key>${BREAK}<string|(?:(?<=<[\w:.-]{1,80})|"(?<= (?:name|key)="[\w./-]{1,80}"))(?: [^<>\n]{1,200})?)>${BREAK}(?:<!\[CDATA\[)?(?=[^<>\n]{3,400}(?:\]\]>)?${BREAK}<\/)`,
  read(source, { name, secrecy, before, at }) {
    const value = matchAt(/[^<\n]*?(?=\]\]>|\s*<)/y, source.text, at)?.[0] ?? "";
    // Outside settings, `<label name="password">` holds words for people.
    const isMarkup = source.syntax !== "settings" && /<[a-z]+ \w+="$/.test(before);
    return isMarkup ? [] : secretIn(source, value, at, name, secrecy);
  },
};

/** A string in brackets: Ruby's `%q(…)`, Perl's `q{…}`, Elixir's `~s(…)`, Lua's `[[…]]`. */
const bracketed: Form = {
  link: () => raw` ?(?:=>?|:) ?(?:(?:%q?|qq?|~s)[({[]|\[\[(?!["'[]))`,
  read(source, { name, secrecy, at }) {
    const value = matchAt(/[^\n]{1,200}?(?=[)}\]]+[,;]?$)/my, source.text, at)?.[0] ?? "";
    return /\.(?:rb|p[lm]|exs?|lua)$/.test(source.path) ? secretIn(source, value, at, name, secrecy) : [];
  },
};

/** A YAML scalar that starts below its key, or a here-document. */
const block: Form = {
  link: (syntax) =>
    syntax === "code"
      ? raw`${GAP}= <<[-~<]?["']?[A-Z]+["']?(?=\n)`
      : raw`["']?:(?: [|>][+\d-]{0,2}(?: #.*)?(?=\n)|(?: #.{0,200})?(?=\n +[^ \n:#{-][^\n:]{2,400}$))`,
  read(source, { name, secrecy, before, link, at }) {
    const lines = link.includes("<<")
      ? [matchAt(/\s*(.*)/dy, source.text, at)!].map((line) => ({ text: line[1]!, start: line.indices![1]![0] }))
      : [...linesBelow(source.text, at, columnOf(before))];
    if (source.syntax === "text" && !/[|>]/.test(link) && lines.some(({ text }) => text.includes(" "))) return [];
    return lines.flatMap(({ text, start }) => (/^["']/.test(text) ? [] : secretIn(source, text, start, name, secrecy)));
  },
};

const VALUE_FORMS = [quoted, element, bracketed, block, bare];

const NAME_FIELD = raw`(?:name|key|variable|env)\\?["']?${GAP}(?:[:=]>?|>)${GAP}\\?["']?[\w./:-]{0,60}`;
const VALUE_FIELD = raw`(?<![\w/.-])(?:(?:default|parameter|param|plaintext)?[_-]?value|default)(?=\\?["']?${GAP}[:=>])`;
/** A record ends at a bracket, a list's next item, a blank line or another record's name. */
const UP_TO_VALUE_FIELD = new RegExp(
  raw`(?:(?![{}]|\/>|\n *(?:- |---|\n)|\b(?:name|key)["']? *[:=]|<(?:name|key|property|input)\b|valueFrom)(?:validation \{[^{}]{0,400}\}|[^])){0,300}?${VALUE_FIELD}`,
  "iy",
);
const VALUE_FIELD_BEFORE = new RegExp(
  raw`(?<=(${VALUE_FIELD})["']? ?[:=] ?(?:"[^"\n]{1,200}"|[^\s"]{1,200}),?${BREAK}["']?${NAME_FIELD})`,
  "diy",
);

/**
 * A record whose `value` or `default` field is the secret. The key names the record, as in `name: PASSWORD`, or opens it, as
 * in `variable "password" {`.
 */
const record: Form = {
  link: (syntax) =>
    raw`(?<=${NAME_FIELD}|type(?:=|": ?)"password)(?=[\\"'<,\n])|["']?${GAP}(?:[:=]>? ?)?\{(?![{\w])| (?=value=)${syntax === "code" ? "" : raw`|:(?=\n)`}`,
  read(source, key) {
    const { text } = source;
    const match = matchAt(UP_TO_VALUE_FIELD, text, key.at);
    const end = match ? key.at + match[0].length : matchAt(VALUE_FIELD_BEFORE, text, key.at)?.indices![1]![1];
    if (end === undefined) return [];
    // In YAML, a line that is indented less has left the record.
    const column = columnOf(key.before) - (key.link === ":" ? 0 : 1);
    const lines = /\.ya?ml/.test(source.path) || key.link === ":" ? (match?.[0].split("\n").slice(1) ?? []) : [];
    if (lines.some((line) => columnOf(line) <= column)) return [];
    return secretsAfter(source, VALUE_FORMS, end, { ...key, before: keyEndingAt(text, end).before });
  },
};

const FORMS = [...VALUE_FORMS, record];

const linksFor = memoised(
  (syntax) => new Map(FORMS.map((form) => [form, new RegExp(form.link(syntax as Syntax), "imy")])),
);

/** The secrets in the value of a key that ends at `end`, by the first of `forms` that finds any. */
function secretsAfter(source: Source, forms: readonly Form[], end: number, key: Omit<Key, "link" | "at">): Span[] {
  for (const form of forms) {
    const link = matchAt(linksFor(source.syntax).get(form)!, source.text, end)?.[0];
    const spans = link === undefined ? [] : form.read(source, { ...key, link, at: end + link.length });
    if (spans.length > 0) return spans;
  }
  return [];
}

export function keyEndingAt(text: string, end: number): Pick<Key, "name" | "before"> {
  const name = matchAt(/(?<=([\wñÑ.-]{0,120}))/y, text, end)![1]!;
  return { name, before: lineBefore(text, end - name.length) };
}

/** In code, a dot after a name reaches a member, unless the name is in a string. */
const restOfKey = (syntax: Syntax): string =>
  syntax === "code" ? raw`(?:[\wñ-]{0,40}(?![\wñ-])|[\w.-]{1,40}(?=["'=]))` : raw`[\wñ.-]{0,60}(?![\wñ.-])`;

/** Common words that only start as a key does. */
const OTHER_WORD = "(?<=auth)or(?!iz)|(?<=key)(?:word|board|frame)|ed|ing|iz";

const patternFor = memoised((syntax) => {
  const links = FORMS.map((form) => form.link(syntax as Syntax)).join("|");
  return new RegExp(`(?:${KEY_PARTS.join("|")})(?!${OTHER_WORD})${restOfKey(syntax as Syntax)}(?=${links})`, "imy");
});

/** The fields of `secretKeyRef` and its like say where a secret is kept. */
const NAMES_STORED_SECRET = /secret\w{0,3}(?:ref|selector)\W{1,8}$/i;

export const keyed: Finder = {
  starts: KEY_STARTS,
  pattern: patternFor,
  read(source, match) {
    const end = match.index + match[0].length;
    const { name, before } = keyEndingAt(source.text, end);
    if (NAMES_STORED_SECRET.test(before)) return [];
    // In code, `errors.password` is told by its last name alone.
    const isMember = source.syntax === "code" && !/["']$/.test(before);
    const secrecy = secrecyOf(isMember ? name.slice(name.lastIndexOf(".") + 1) : name, source.syntax);
    return secrecy ? secretsAfter(source, FORMS, end, { name, secrecy, before }) : [];
  },
};
