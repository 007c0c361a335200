// A key's value with no quotes: `DB_PASSWORD=…`, `--password …`, `Server=a;Password=…;`, `${PASSWORD:-…}`.
import { matchAt } from "../regexp.js";
import { openQuoteIn, type Source } from "./finder.js";
import { GAP, type Form, type Key } from "./form.js";
import type { Secrecy } from "./keys.js";
import { looksRandom, secretIn } from "./values.js";

const raw = String.raw;

const STARTS_LINE = /^[\s#;/*>@-]*(?:(?:export|setx?|ENV|ARG) +)?["']?$/;
/** What takes a key and then its value as two words: `ENV`, `SetEnv`, `fastcgi_param`, `set -x`, `git config --global`. */
const SETTER = raw`(?:ENV|setx|[Ss]et[Ee]nv|gi_param|set_header|set -\w{1,3}|(?:config|configure|secrets) (?:set|--\w{1,9})) +["']?(?:\S{0,60}[:/])?`;
const AFTER_SETTER = new RegExp(`${SETTER}$`);
const EXPRESSION = /^[\w.:]+[([]|^[A-Za-z_]+(?:\.[A-Za-z_]\w*)+[,;)]*$|^!(?:[01]\b|[a-z]+[A-Z][A-Za-z]*$)/;
/** YAML's anchors, aliases, tags and collections. */
const YAML_NODE = /^(?:[&*][A-Za-z_-]+$|[&!][\w!-]+ |[[{|>#])/;

const PROPERTY = /(?:(?:\\\n|.)*\S)?/y;
const REST_OF_LINE = /.*?(?=(?<![ \t])[ \t]+(?:[#;\n]|$)|\n|$)/y;
const REST_OF_STRING = /[^"'\n]*/y;
const SHELL_DEFAULT = /(?![?+])[^{}\n]*(?=\})/y;
const QUERY_VALUE = /[^\s&#"'`<\\)]*/y;
const CONNECTION_VALUE = /\{[^}\n]*\}|[^;"'\n]*?(?=&quot;|[;"'\n<]|\\n|$)/y;
const WORD =
  /(?:\$\{[^}\n]*\}|\\[^\sn"']|[^\s;"'`\\])*?(?=[,)}\].]{0,9}(?:[\s;"'`]|\\[\sn"']|<\/|&(?:amp|quot);|$)|,[\w.-]+=)/y;

/** A longer value is judged by its start, so that one long line of keys costs no more than its length. */
const MAX_JUDGED = 120;

/** The pattern of the value, which depends on what the key stands in. */
function extentOf({ path, syntax }: Source, { before, link }: Key, open: string | undefined): RegExp {
  if (before.endsWith("${")) return SHELL_DEFAULT;
  if (syntax === "settings" && STARTS_LINE.test(before) && !open && !/\.json/.test(path))
    return path.includes(".properties") && !/^["']/.test(link) ? PROPERTY : REST_OF_LINE;
  if (/(?:\bset |Environment=|-e |^\s*- )["']$/.test(before) && link === "=") return REST_OF_STRING;
  if (/[?&]$|&amp;$/.test(before)) return QUERY_VALUE;
  return /=[^;]*; ?$/.test(before) && (open || syntax !== "shell") ? CONNECTION_VALUE : WORD;
}

/** How far the value can be trusted to be a literal. */
function trustIn(
  { path, syntax, text }: Source,
  key: Key,
  value: string,
  open: string | undefined,
): Secrecy | undefined {
  const { name, secrecy, before, link, at } = key;
  if (before.endsWith("${")) return syntax === "code" && !open?.match(/["']/) ? undefined : secrecy;
  const isFlag = name.startsWith("-");
  const startsLine = STARTS_LINE.test(before);
  const endsLine = /^(?:\n|\\n|$)/.test(text.slice(at + value.length, at + value.length + 2));
  if (EXPRESSION.test(value) && (syntax !== "settings" || (link !== "=" && /[)\]]$/.test(value)))) return undefined;
  // A keyword argument, as in `login(password=typed)`.
  if (
    (/(?:\w\(|, )$/.test(before) || text.startsWith(",\n", at + value.length)) &&
    /^[a-z_]\w*$/.test(value) &&
    link === "=" &&
    !looksRandom(value)
  )
    return undefined;
  if (link.trim() === "" && !isFlag) {
    const isDirective = AFTER_SETTER.test(before) || (syntax === "settings" && startsLine && !/[#;]/.test(before));
    return isDirective && !/\s/.test(value) ? secrecy : undefined;
  }
  if (syntax === "settings" || syntax === "shell" || (isFlag && path.endsWith(".ps1")))
    return startsLine || link !== ": " || /[{,] ?["']?$|["']$/.test(before) ? secrecy : "possible";
  const isTight = link === "=" && (isFlag || !/[a-z]/.test(name) || /[;?&,]$/.test(before));
  if (syntax === "text") return isTight || /\d/.test(value) || (endsLine && link !== ":") ? secrecy : "possible";
  if (open)
    return link === "=" || (isFlag && /\d/.test(value)) ? secrecy : secrecy === "certain" ? "likely" : "possible";
  // A comment or a string of several lines may hold settings. Anything else is an expression.
  if (startsLine && endsLine && /#|\/\//.test(before)) return secrecy;
  return startsLine && (isTight || link === ": ") && looksRandom(value) && /^[^a-z]|[^\w.]/.test(value)
    ? secrecy
    : undefined;
}

export const bare: Form = {
  link: (syntax) =>
    syntax === "code"
      ? raw`=(?=[^ =>\n"'$%{]{3})|:-?(?=[^ \n"'{}]{3,99}\})|: (?=[^ \n"'(,;]{3,99}\n)|(?<=(?:--| -(?=[A-Z]))[\w-]{1,40}) (?=\w)`
      : raw`(?:(?:["']|\*\*|\[\d+\])?${GAP}(?:[:?]?=|:(?:-|\*\*)?)${GAP}(?:(?<=: )(?:&[\w-]+|!!\w+|!unsafe) )?|(?<=(?:[ "'=]--?|^${GAP}|${SETTER})[\w.-]{1,60})(?:[ \t]{1,40}|(?<=--[\w-]{1,60})\n${GAP}- ))(?=[^ \t\n"'=>][^\n]${syntax === "settings" ? raw`|(?<==)[="'][^\s"'=]+$` : ""})`,
  read(source, key) {
    const { text } = source;
    const open = openQuoteIn(key.before + key.name + key.link);
    const value = matchAt(extentOf(source, key, open), text.slice(key.at, key.at + MAX_JUDGED), 0)?.[0] ?? "";
    const secrecy = trustIn(source, key, value, open);
    if (!secrecy || value.startsWith(":") || (key.link.includes(":") && YAML_NODE.test(value))) return [];
    const spans = secretIn(source, value, key.at, key.name, secrecy);
    const rest = spans.length > 0 && value.length === MAX_JUDGED && matchAt(/[^\s"']*/y, text, key.at + MAX_JUDGED);
    return rest ? [{ start: key.at, end: key.at + MAX_JUDGED + rest[0].length }] : spans;
  },
};
