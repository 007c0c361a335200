// Tells a secret from the other things that stand where one could: references, placeholders, types and labels.
import type { Span } from "../spans.js";
import { spanOf, type Source } from "./finder.js";
import { isSecretWord, wordsOfKey, type Secrecy } from "./keys.js";

const MIN_LENGTH = 3;

/** A variable, a template's hole, a format's verb, or a value that its owner has already hidden. */
const REFERENCE =
  /^\$(?:[A-Za-z_]+|[A-Z_][A-Z\d_]*|[a-z_]+\d?|env:\w+|\d)(?:$|->|[[.:/])|^\$\(|\$\{|\{\{|\{%|[#%]\{|<%|<\?|\\\(|\{[\w.[\]()!:]*\}|^%(?:\(\w+\))?[+#]?[a-z](?![A-Za-z\d])|^%\S+%$|^\$[\w-]+\$$|^@[\w.]+@$|^__\w+__$|^<.*>$|^\[.*\]$|^\{.*\}$|^(?:ENC|env|vault|op|arn|ref\+\w+|file|classpath)[[(:]|^[*x.•…_-]+$/;
const PLACE =
  /^(?:[a-z][\w+]*:\/\/|(?:~|\.{0,2})\/[a-z_.{:-]+(?:\/|$)|[A-Z]:\\|--?[a-z][a-z-]*$)|^[\w./-]+\.(?:pem|key|txt|json|ya?ml|p12|jks|crt|html?)$/;
/** Types, switches and validation rules. */
const KEYWORD =
  /^(?:true|false|yes|off|null|nil|none|undefined|empty|(?:required|nullable|sometimes|optional|confirmed)(?:\|.*)?|(?:min|max):\d.*|hashed|encrypted|hidden|redacted|filtered|string|str|text|bytes|number|int|integer|bool|boolean|object|function|any|varchar.*|read|write|inherit|include|omit|auto|enabled|disabled|\d{1,3}|[\^~]?\d+\.\d+\.\d+(?:-[\w.]+)?|npm:.*)[!?]?$/i;
const LONG_WITH_DIGIT = /^(?=.*\d)(?=.*[A-Za-z])\S{8,}$/;
const SENTENCE_WORD = /^(?:a|an|the|is|are|be|was|not|no|to|of|for|your|must|can|and|or|in|with|too)$/;
const TRANSLATIONS =
  /(?:^|[/._-])(?:locales?|i18n|l10n|lang|langs|languages|translations?|intl)[/.]|(?:^|\/)(?:(?:validation)?messages|strings|labels)[\w-]*\.(?:properties|xml|json|ya?ml)$|(?:^|\/)(?!db|ci|qa|mq)[a-z]{2}(?:[-_][a-z]{2,4})?\.(?:json|ya?ml)$|\.(?:pot?|arb|strings|resx|xlf|xliff|ftl)$/i;

export const isTranslation = (path: string): boolean => TRANSLATIONS.test(path);

/** Whether letters and digits alternate as they do in generated text, and seldom in a name. */
export const looksRandom = (value: string): boolean =>
  !/[ \t]/.test(value) &&
  !PLACE.test(value) &&
  (value.match(/[A-Za-z\d]{8,}/g) ?? []).some((run) => run.split(/(?<=\d)(?=\D)|(?<=\D)(?=\d)/, 4).length === 4);

/** Words for people, or the name of the field, variable or setting that holds the secret. */
function isLabel(value: string, key: string, { syntax }: Source): boolean {
  const words = wordsOfKey(value);
  const namesSecret = words.some(isSecretWord);
  if (!/[!-~]/.test(value)) return true;
  if (/\s/.test(value))
    return namesSecret || /^\p{Lu}\P{N}*$/u.test(value) || words.some((word) => SENTENCE_WORD.test(word));
  if (!namesSecret || !/^[A-Za-z_.:-]+$/.test(value)) return false;
  if (/^[A-Z]+(?:_[A-Z]+)+$|\w[.:]+\w|^(?:your|x)[_-]|^Password:?$/.test(value)) return true;
  // A service that is set up with the password "password" does accept it.
  if (syntax === "settings" && words.length === 1) return false;
  const letters = wordsOfKey(key).join("");
  return words.every((word) => letters.includes(word));
}

/** The part of the literal at `start` that is secret, if any is. */
export function secretIn(source: Source, value: string, start: number, key: string, secrecy: Secrecy): Span[] {
  const [, head = "", fallback] = /^(\$\{[\w.-]+:(?![?+])[-=]?)([^{}]+)\}$/.exec(value) ?? [];
  if (fallback) return secretIn(source, fallback, start + head.length, key, secrecy);
  if (value.length < MIN_LENGTH || REFERENCE.test(value)) return [];
  const isSecret =
    looksRandom(value) ||
    ((secrecy === "certain" || (secrecy === "likely" && LONG_WITH_DIGIT.test(value))) &&
      !PLACE.test(value) &&
      !KEYWORD.test(value) &&
      !isLabel(value, key, source) &&
      !isTranslation(source.path));
  return isSecret ? [spanOf(value, start)] : [];
}
