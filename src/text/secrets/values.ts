// Tells a secret from the other things that stand where one could: references, placeholders, types and labels.
import { TRANSLATIONS } from "../file-types.js";
import { lineBefore } from "../lines.js";
import type { Span } from "../spans.js";
import { openQuoteIn, spanOf, type Source } from "./finder.js";
import { anyOf, isSecretWord, namesService, wordsOfKey, type Secrecy } from "./keys.js";

/** One character is a flag or a placeholder, and so are two that are not a word, and a few signs. */
const LONG_ENOUGH = /^[a-z]\w$|^(?![!-/:-@[-`{-~]{3,5}$)[^]{3}/i;

/** A template's hole, a variable between two strings, a format's verb, or a value that its owner has already hidden. */
const REFERENCE =
  /^\$(?:\(|env[:.]|\d$)|^["'`] ?\+ ?[\w.()]+ ?\+ ?["'`]$|\$\{(?!\w+$)|\{\{|\{%|[#%]\{|<%|<\?|\\\(|^%(?:\(\w+\))?[+#]?[a-z](?![A-Za-z\d])|^%\w+\(.*\)%$|^(?:<|\\u003c).*(?:>|\\u003e)$|^\{.*[:"].*\}$|^\s*\{\s*"|^(?:ENC|env|vault|op|arn|ref\+\w+|file|classpath)[[(:]|^[*xX.•…_-]+$|^[a-z][a-z-]{1,9}[_-](?:\.{3}|…)?$|[.*]{4}|\.{3}$|^<\w+> |^[a-z-]+:$|^[A-Z_]+\(\w+\)$|^[A-Z]\w+<[\w<>, ]+>[,;]?$|^\[REDACTED|^[a-z-]+-your-[a-z-]+$/;
/** The literal in a shell's default, and one that a template falls back on or passes to a filter. */
const FALLBACK = /^\$\{[\w.-]+:(?![?+])[-=]?([^{}]+)\}$|^\{\{(?: ?'([^']+)' ?\||.{1,200}?\bdefault\('([^']+)')/d;
/** What is a hole to some programs, and text to others. */
const HOLE = /^\$[A-Za-z_][\w-]*(?:\$?$|->|[[.:/])|\{[\w.[\]()!:-]*\}|^%\S+%$|^@[\w.]+@$|^__\w+__$|^\[.*\]$/;
const EXPANDS_IN_QUOTES = /\.(?:php|kts?|groovy|gradle|p[lm]|ps1|scala|jl|rs)$/;
const PLACE =
  /^(?:[a-z][\w+]*:\/\/|(?:~|\.{0,2})\/[a-z_.{:-]+\/|(?:~|\.{1,2})\/[a-z_.-]+$|\/[a-z]{3,4}$|\/[a-z_.{:-]*(?:pass|auth|token|secret|login)[a-z-]*$|[A-Z]:\\|--[a-z][a-z-]*$)|^#[a-z_-]+pass\w*$|^[a-z-]+-(?:credentials|keystore|tls)$|^[\w./-]+\.(?:pem|key|txt|json|ya?ml|p12|jks|crt|html?)$/;
const CLASS_PATH = /^(?:(?:[a-z]\w*[./]){2,}|(?:[A-Z]\w*\\{1,2}){2,})[A-Z][a-z]\w+$/;
/** Types, switches, methods of HTTP, validation rules and versions. */
const KEYWORD =
  /^(?:true|false|get|post|put|patch|delete|yes|no|on|off|id|null|nil|none|undefined|empty|(?:required|nullable|sometimes|optional|confirmed)(?:\|.*)?|(?:min|max):\d.*|hashed|encrypted|hidden|redacted|filtered|string|str|text|bytes|number|int|integer|bool|boolean|object|function|any|varchar.*|read|write|inherit|include|omit|auto|enabled|disabled|[\^~]?\d+\.\d+(?:\.\d+(?:-[\w.]+)?)?|npm:.*|utf-?8|sha-?\d{1,3}|md5|bearer |basic |_?\(none\)_?|\d{1,4}[smhd]|latin-?1|ascii|\^.*\$)[!?]?$/i;
const LONG_WITH_DIGIT = /^(?![A-Z][A-Z\d]*(?:_[A-Z\d]+){2,}$)(?=.*\d)(?=.*[A-Za-z])\S{8,}$/;
/** Five letters or more, with no four consonants in a row. */
const WORD = /(?:[A-Z]|(?<![A-Za-z]))(?![a-z]{0,20}[^aeiouy\dA-Z]{4})[a-z]{4,20}(?![a-z])/g;
const USER_AND_PASSWORD = /^\w+[:/][^\s:/]{4,}$/;
const MESSAGE_WORD = anyOf(`required must should cannot can invalid incorrect wrong missing enter please least too match
  characters your optional show hide`);
const PASSWORD_IN_OTHER_LANGUAGES =
  /mot de passe|wachtwoord|hasło|heslo|lösenord|şifre|пароль|密[码碼]|パスワード|비밀번호/i;

/** A field that gives an account's name, and not a label or a field's name. */
const ACCOUNT =
  /\b(?:[Uu]ser(?:_?[Nn]ame| ?I[Dd])?|USER(?:NAME)?)(?:["']? *(?:[:=]>?|,) *["']|=(?=\w+;)|(?: *=|:) *(?=\w+$)| (?=\w+ (?:WITH )?PASSWORD))(?!user|pass|name|e?mail|login|string|str\b|nil|null)[a-z][\w@.-]*["';\s]/m;
const ACCOUNT_REACH = 80;

/** Whether letters and digits, or many signs, alternate as they do in generated text, and seldom in a name. */
export function looksRandom(value: string): boolean {
  if (
    value.length >= 48 &&
    !/[a-z]{6}|\\[dwsx]|\(\?:/.test(value) &&
    new Set(value.match(/[!-/:-@[-`{-~]/g)).size >= 12
  )
    return true;
  const alternates = (run: string): boolean => {
    const { length } = run.split(/(?<=\d)(?=\D)|(?<=\D)(?=\d)/, 6);
    // A name such as `v1alpha1` has a number or two, and is otherwise words.
    return length === 6 || (length >= 4 && run.replace(WORD, "").length > run.length * 0.4);
  };
  return value.split(/[ \t]/).every((word) => word.match(/[A-Za-z\d]{8,}/g)?.some(alternates)) && !PLACE.test(value);
}

/** Whether the program that reads the literal at `start` may fill holes in it. */
function isTemplate({ text, path, syntax }: Source, start: number): boolean {
  const before = lineBefore(text, start);
  if (syntax === "settings") return !/[:=>,[-]\s*["']?$/.test(before);
  if (!/["']$/.test(before) || /(?:\br?f|\$@?).$/.test(before) || openQuoteIn(before.slice(0, -1))) return true;
  return path.endsWith(".dart") || (before.endsWith('"') && (syntax !== "code" || EXPANDS_IN_QUOTES.test(path)));
}

/** A route gives its handler in a string, beside a path that may well end in "password". */
const namesHandler = ({ text, syntax }: Source, value: string, start: number): boolean =>
  syntax === "code" &&
  (/^[\w\\]+Controller@\w+$/.test(value) ||
    (/^[a-z_/]+#[a-z_]+$/.test(value) &&
      /^\s*(?:match|get|post|put|patch|delete)[ (]["']/.test(lineBefore(text, start))));

function isReference(source: Source, value: string, start: number): boolean {
  if (namesHandler(source, value, start)) return true;
  if (REFERENCE.test(value)) return !(value.includes(" ") && looksRandom(value));
  const hole = HOLE.exec(value)?.[0];
  if (hole === undefined) return false;
  return (
    !/[a-z]/.test(hole) || /\w[._]\w/.test(hole) || wordsOfKey(hole).some(isSecretWord) || isTemplate(source, start)
  );
}

/** Words for people, or the name of the field, variable or setting that holds the secret. */
function isLabel(value: string, key: string, { syntax }: Source): boolean {
  const [words, keyWords] = [wordsOfKey(value), wordsOfKey(key)];
  const namesSecret = words.some(isSecretWord) || PASSWORD_IN_OTHER_LANGUAGES.test(value);
  const repeatsKey = words.every((word) => keyWords.join("").includes(word));
  if (!/[!-~]/.test(value)) return namesSecret || syntax !== "settings";
  if (/\s/.test(value)) {
    if (repeatsKey || words.some((word) => MESSAGE_WORD.test(word)) || /[^\0-~]|[:?]\s*$/.test(value)) return true;
    // People do sign with a sentence, but seldom log in with one.
    const isSentence = /^\p{Lu}\P{N}*$/u.test(value) && (namesSecret || / \p{Ll}/u.test(value));
    return isSentence && !keyWords.some((word) => /secret|key/.test(word));
  }
  if (!/^(?:[\p{L}_.:-]|(?<=\p{L})\d(?=[_.-]))+$/u.test(value)) return false;
  // What an environment variable is given is its value, however much it reads like a name.
  if (syntax !== "code" && /^[A-Z]+(?:_[A-Z]+)+$/.test(key) && value !== key && !/^(?:your|x)[_-]/i.test(value))
    return false;
  if (namesSecret && /^(?:your|YOUR|x)[_-]|^\p{Lu}\p{Ll}+:?$/u.test(value)) return true;
  if (namesSecret && /^[A-Z]+(?:_[A-Z]+)+$|\w[.:]+\w/.test(value)) return syntax !== "settings" || repeatsKey;
  // A service that is set up with the password "password" does accept it.
  return syntax === "code" && repeatsKey && (words.length > 1 || keyWords.length === 1);
}

/** Whether the literal opens an account, however much it reads like a label: the key names a service, or a user is beside it. */
function opensAccount({ text, path, syntax }: Source, value: string, start: number, key: string): boolean {
  const words = wordsOfKey(value);
  if (words.some((word) => MESSAGE_WORD.test(word)) || (/\s/.test(value) && words.some(isSecretWord))) return false;
  if (TRANSLATIONS.test(path)) return namesService(key) && /^[a-z]+$/.test(value);
  if (syntax === "settings" && namesService(key) && value !== key) return true;
  return ACCOUNT.test(text.slice(Math.max(0, start - ACCOUNT_REACH), start + value.length + ACCOUNT_REACH));
}

/** Docker and HTTP's basic scheme keep the pair in base64. */
const isLogin = (value: string): boolean =>
  USER_AND_PASSWORD.test(value) || /^\w+:[!-~]{4,}$/.test(Buffer.from(value, "base64").toString("latin1"));

/** The part of the literal at `start` that is secret, if any is. */
export function secretIn(source: Source, value: string, start: number, key: string, secrecy: Secrecy): Span[] {
  const [from, to] = FALLBACK.exec(value)?.indices!.slice(1).find(Boolean) ?? [];
  if (from) return secretIn(source, value.slice(from, to), start + from, key, secrecy);
  if (!LONG_ENOUGH.test(value)) return [];
  const isTold =
    secrecy === "certain" ||
    (secrecy === "likely" && (LONG_WITH_DIGIT.test(value) || (/(?:auth|credentials?)$/i.test(key) && isLogin(value))));
  const isWording = (): boolean =>
    (isLabel(value, key, source) || (TRANSLATIONS.test(source.path) && !LONG_WITH_DIGIT.test(value))) &&
    !opensAccount(source, value, start, key);
  const isSecret =
    looksRandom(value) ||
    (isTold && !PLACE.test(value) && !CLASS_PATH.test(value) && !KEYWORD.test(value) && !isWording());
  return isSecret && !isReference(source, value, start) ? [spanOf(value, start)] : [];
}
