// A key's value in quotes: `"apiKey": "…"`, `setPassword("…")`, `secret = env.SECRET || "…"`.
import { matchAt } from "../regexp.js";
import type { Span } from "../spans.js";
import { openQuoteIn, type Source } from "./finder.js";
import { BREAK, GAP, type Form, type Key } from "./form.js";
import { isPasswordWord, wordsOfKey } from "./keys.js";
import { secretIn } from "./values.js";

const raw = String.raw;

const QUOTE = raw`\\?["'\x60]`;
/** What may stand before a string's quotation mark, as in `b"…"`, `N'…'` and `r#"…"#`. */
const PREFIX = raw`(?:[bruf@$nl]{1,2}#?|#|u8|~s|<<)?`;
const TYPE = raw`(?:\??: ?[&\w.'<>[\]|? ]{1,30}?|: &?\[u8; \d{1,3}\]| n?varchar\(\w{1,4}\)|(?: get)?\(\)(?:: String)?|: Annotated\[[^\n]{1,99}\]| (?:as )?string|\[\d*\]| \{ get;[\w; ]{0,20}\})`;
/** What brings in the value that is used when a lookup finds none. */
const FALLBACK = raw`(?:\|\|=?|\?\?=?|\?:|(?<!\w["'\x60] )\bor |\.(?:unwrap_or\w*|orElse|getOrElse)\((?:\|_?\|)?|(?<!getOr)default(?:_?value)? ?[=:( ]|(?<=["']\) ?)\{)`;
const OPERATOR = raw`(?:[=!]==?|[:?]?=>?|<-|\??:|(?:\.equals)?\(|(?<=string \w{1,40})\{|${FALLBACK})`;
/** A key that is a string or a symbol may be one argument, and its value a later one. */
const NEXT_ARGUMENT = raw`(?:["']?,|(?<=\w)" to )${BREAK}(?=${PREFIX}${QUOTE})|["'][, ][^\n()]{0,80}?(?:default(?:_?value)?|fallback) ?[=:] ?`;

const STRING = /("""|''')([^]{1,4000}?)\1|(\\["'])(.{0,4000}?)\3|(["'`])((?:\\.|''(?=\w)|(?!\5)[^\\\n]){0,4000})\5/y;
/** The code up to an expression's next string. A line goes on after a bracket or an operator. */
const UP_TO_STRING = new RegExp(raw`(?:[^"'\x60\\;\n]|(?<=[(|?+,])\n|\n(?=${GAP}[|?+"'])){0,120}(?=${QUOTE})`, "y");
/** A call that only converts its argument. */
const WRAPPER = raw`(?:\b(?:Secret(?:Str\w*|Bytes)?|Secret\w*::new|sensitive|ref|To|Ptr|_T|QStringLiteral|b64decode|byte|String|from|Some|Field|\w*hash\w*|make|encode|md5|sha\d*|b?crypt|password)\(|SecureString |String\.raw|<string>)`;
/** Either branch of a condition may be the value. */
const BRANCH = raw` \?(?: [^?]* :)? | else |coalesce\([\w.]+,`;
const LEADS_TO_VALUE = new RegExp(
  raw`(?:^[\s({]*(?:\/\*.*\*\/\s*)?|(?:${FALLBACK}|${WRAPPER}|${BRANCH})\s*)${PREFIX}$`,
  "i",
);
const LOOKUP = raw`(?:env(?:\.str)?|get|fetch|config|propert)\w*!?\( ?`;
const ENDS_IN_LOOKUP = new RegExp(raw`${LOOKUP}"",\s*${PREFIX}$`, "i");
const TAKES_VALUE = new RegExp(
  raw`(?:(?:${LOOKUP}|(?:(?:(?<!re)set|put|add|append|define|flag\.|mapOf|StringVar)\w*|param(?:eter\w*|s)?|\.option)\( ?(?:&\w+, )?|Map\.of\((?:[^,()]+, [^,()]+, )*)["':]#?|\bset :)$`,
  "i",
);
const OWNER_FIRST = /(?:^|\.)(?:create|auth|add|get|find|user)\w*$/i;
const MAX_STRINGS = 6;

/** A call or a list may pair a key with something other than its value, as in `getSecret("name")`. */
function isFirmLink({ name, before, link }: Key, path: string): boolean {
  // Erlang's settings are pairs.
  if (link.startsWith(",") && before.endsWith("{") && /^[a-z_]+$/.test(name) && /^\W*\{$/.test(before)) return true;
  // So are the entries of a dictionary in C# and C++.
  if (/^",\s*$/.test(link) && /\.(?:cs|c?pp|cc)$/.test(path) && /(?:^|[{,])\s*\{ ?"$/.test(before)) return true;
  if (/^["']?,\s*$/.test(link)) return name.startsWith("-") ? /[[,] ?["']$/.test(before) : TAKES_VALUE.test(before);
  if (/^["'] ?:/.test(link)) return !/(?:\? ?|case )["']$/.test(before);
  if (!/^(?: ?\(\s*|[ \t]+(?:is |\{ )?)$/.test(link)) return true;
  const words = wordsOfKey(name.slice(name.lastIndexOf(".") + 1));
  return (
    isPasswordWord(words.at(-1) ?? "") ||
    /^(?:set|with|provide)$/.test(words[0] ?? "") ||
    /^-|^[A-Z]+_[A-Z_]+$/.test(name)
  );
}

/** Whether `code` runs past the end of the expression that it starts with. */
function leavesExpression(code: string): boolean {
  let depth = 0;
  for (const sign of code.match(/[()[\]{},]/g) ?? []) {
    depth += "([{".includes(sign) ? 1 : sign === "," ? 0 : -1;
    if (depth < 0 || (depth === 0 && sign === ",")) return true;
  }
  return false;
}

/** The strings that an expression may evaluate to: itself, a fallback, what a wrapper holds, and the parts of a sum. */
function secretsOfExpression(source: Source, key: Key): Span[] {
  const { text } = source;
  const spans: Span[] = [];
  const open = openQuoteIn(key.before + key.name + key.link);
  const isFirm = isFirmLink(key, source.path);
  // A table's or an index's name may hold any of the weaker words.
  if (!isFirm && key.link.includes(",") && /(?:tokens|keys|codes)$/i.test(key.name)) return [];
  const secrecy = isFirm ? key.secrecy : "possible";
  // This is the expression so far, with its strings emptied.
  let code = "";
  for (let at = key.at, count = 0; count < MAX_STRINGS; count++) {
    const lead = matchAt(UP_TO_STRING, text, at)?.[0];
    const string = lead !== undefined && matchAt(STRING, text, at + lead.length);
    if (!string || leavesExpression((code += lead))) break;
    const [quote = "", value = ""] = string.slice(1).filter(Boolean);
    const continuesSecret = spans.at(-1)?.end === at - quote.length && /^\s*[+.]?\s*$/.test(lead);
    at = string.index + string[0].length;
    // In `"password=" + typed + "&"`, the quotes enclose code. A union of types, or another key, is no value either.
    if ((open && (quote === open || value.includes(open))) || /^ ?[+,.)] /.test(value)) break;
    if (/\{\s*$/.test(code) && /^ ?:/.test(text.slice(at, at + 2))) break;
    // A shell's assignment ends at a space, and a command follows it.
    if (count > 0 && key.link === "=" && source.syntax !== "code" && /^ [a-z]/.test(lead)) break;
    // A call that makes or looks up a password takes its owner first.
    if (key.link.includes("(") && text[at] === "," && OWNER_FIRST.test(key.name) && !/\d/.test(value)) break;
    // A docstring follows a colon, and a shell runs what is in backticks.
    if ((quote.length === 3 && /:\s*$/.test(key.link)) || (quote === "`" && source.syntax === "shell")) break;
    // Go imports a package under a name so.
    if (key.link === " " && source.path.endsWith(".go")) break;
    if (!/[=!]=/.test(key.link) && /^(?: \| (?!\w)|:[ \n]|\w)/.test(text.slice(at, at + 4))) break;
    if (continuesSecret || LEADS_TO_VALUE.test(code) || ENDS_IN_LOOKUP.test(code))
      spans.push(...secretIn(source, value, string.index + quote.length, key.name, secrecy));
    code += '""';
  }
  return spans;
}

export const quoted: Form = {
  link: (syntax) =>
    [
      raw`(?:${QUOTE}[\])]?|\*\*|\](?= ==)|\?(?=\())?(?:${TYPE} ?=|${GAP}${OPERATOR}(?:\*\*)?)${BREAK}(?=[^\n"'\x60;]{0,100}(?:\n${GAP})?["'\x60])`,
      NEXT_ARGUMENT,
      raw`(?<=\blet!?\(:\w{1,40})\) \{ `,
      raw`[ \t]{1,40}(?:${syntax === "text" ? "is " : raw`\{ `})?(?=(?:_T\()?${QUOTE}[^\n"' ]{2})`,
    ].join("|"),
  read: secretsOfExpression,
};
