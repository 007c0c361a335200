// What the name of a setting or a variable says of its value.
import type { Syntax } from "./finder.js";

/** Each key that may name a secret holds one of these, in some letter case. */
export const KEY_PARTS =
  "pass pw secret token key auth credential pepper salt psk kennwort contrase clave senha wachtwoord erlang_cookie".split(
    " ",
  );

/** `KEY_PARTS` as a finder's starts, which need three characters. */
export const KEY_STARTS = KEY_PARTS.flatMap((part) =>
  part.length > 2 ? [part] : [..."d_=:>\"' \t"].map((next) => part + next),
);

/**
 * The value of a `certain` key is a secret whatever it looks like. That of a `likely` key is one if it is long and has a
 * digit, and that of a `possible` key if it looks random.
 */
export type Secrecy = "certain" | "likely" | "possible";

export const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().replace(/\s+/g, "|")})$`);

const SERVICES = "db database datasource smtp redis mysql pg postgres mongo ftp ssh ldap keystore rabbitmq mq api";
const ACCOUNTS =
  `${SERVICES} user admin root mail email default auth basic login store key cert sudo become bind require
  control`.replace(/\s+/g, "|");
const PASSWORD = anyOf(`.*(?:passwor[dt]|passwd|passphrase|passcode) kennwort contrase[nñ]a senha wachtwoord
  pwd? masterauth
  (?:${ACCOUNTS})(?:pass|pwd?)`);
const SECRET = anyOf(".*(?:secret[ao]?|apikey|secretkey|accesskey|authtoken|accesstoken|apitoken) pepper psk");
const WEAK = anyOf("pass passwords secrets [a-z]*tokens? [a-z]*keys? auth authorization credentials? salt clave");
const SERVICE = anyOf(SERVICES);
const HAS_PASS = anyOf(`${ACCOUNTS} new old`);
/** What makes a key or a token a credential, and not a map's key or a lexer's token. */
const GRANTS_ACCESS = anyOf(`api access secret private signing encryption master app auth license client account admin
  shared cipher hmac jwt bearer refresh bot oauth personal webhook service deploy github gitlab slack npm vault`);
/** What makes it none. */
const GRANTS_NOTHING =
  anyOf(`public pub cache task job files? object sort partition row primary foreign idempotency dynamic
  eof eos bos pad unk sep cls mask start end stop next page continuation injection proxy [a-z]*[cs]gi grpc memcached render first second unique`);
/** These may follow the word that counts: `DB_PASSWORD_PROD`, `secret_key_base`. */
const QUALIFIER = anyOf(String.raw`\d+ prod production dev development test staging local default value plain text str
  string base b hex raw old new confirm confirmation`);
/** After one of these, the key names a message, a field or an action: `forgotPassword`, `PARAM_PASSWORD`. */
const OTHER_THING =
  anyOf(`err errors? msg messages? labels? field param header prop property attr column route icon hint
  title placeholder prompt validation type kind event action forgot forgotten change reset show hide toggle enter invalid
  missing requires? required use has is get find load from existing pull`);
/** Before one of these, it names something about a secret: `password_policy`, `PASSWORD_MIN_LENGTH`. */
const ASPECT =
  anyOf(`(?!production)[a-z]{3,}(?:ed|[st]ions?|ity|ments?) encoder hashers? validators? provider manager helper
  min max len policy regexp? pattern rules? strength age
  algo(?:rithm)? method mode format scheme timeout ttl expir[a-z]+ lifetime rounds cost count limit chars? history
  template subject link page view form input text class style help description prefix suffix env var cmd command ref
  conn source grant flow enable check login auth hash strategy key secret token option flag arg attribute`);
const NO_SECRET = anyOf("ids? names? file path dir url uri type length size sha digest fingerprint public pub stdin");

export const wordsOfKey = (key: string): string[] =>
  key.match(/[A-ZÑ]{2,}(?![a-z])|[A-Za-z][a-zñ]*|\d+/g)?.map((word) => word.toLowerCase()) ?? [];

export const isPasswordWord = (word: string): boolean => PASSWORD.test(word);

export const isSecretWord = (word: string): boolean => PASSWORD.test(word) || SECRET.test(word) || WEAK.test(word);

export const namesService = (key: string): boolean => wordsOfKey(key).some((word) => SERVICE.test(word));

/** Whether a field of this name says something about a secret, and does not hold one. */
export const isAspect = (word: string): boolean => [ASPECT, OTHER_THING, NO_SECRET].some((words) => words.test(word));

export function secrecyOf(key: string, syntax: Syntax): Secrecy | undefined {
  if (/erlang_cookie$/i.test(key)) return "certain";
  const words = wordsOfKey(key.replace(/mot.?de.?passe/i, "Password"));
  if (/nopasswd$/i.test(key)) return undefined;
  if (/password_?(?:digest|sha)$/i.test(key)) return "possible";
  if (!words.some(isSecretWord) || NO_SECRET.test(words.at(-1) ?? "")) return undefined;
  const at = words.findLastIndex((word) => !QUALIFIER.test(word));
  const [last = "", previous = ""] = [words[at], words[at - 1]];
  if (/^(?:key|token|pass)$/.test(last) && (GRANTS_NOTHING.test(previous) || words.at(-3) === "public"))
    return undefined;
  // In `keyPrefix`, the first word only says what the second belongs to.
  if (
    words[0] === "key" &&
    at > 0 &&
    !words.slice(1).some((word) => isSecretWord(word) || /^(?:data|bytes|material)$/.test(word))
  )
    return undefined;
  // A test's invalid password is a password, and a message of that name has no digit.
  if (previous === "invalid" && PASSWORD.test(last)) return "likely";
  // `tlsSecret` and `passwordSecret` name an object of a secret store.
  if (OTHER_THING.test(previous) || (last === "secret" && /^(?:tls|password|username)$/.test(previous)))
    return "possible";
  // `authMethodPassword` is one of several methods.
  if (syntax === "code" && words.slice(0, at).some((word) => /^(?:method|type|kind)$/.test(word))) return "possible";
  const isCredential =
    PASSWORD.test(last) ||
    SECRET.test(last) ||
    (/^(?:key|token)$/.test(last) && GRANTS_ACCESS.test(previous)) ||
    (last === "pass" && (HAS_PASS.test(previous) || /(?:^|\.)pass$/.test(key)));
  if (isCredential) return "certain";
  const password = words.findLastIndex(isPasswordWord);
  // Settings and constants seldom hold a lexer's token or a test's pass. In `PASSWORD_ALICE`, the rest says whose it is.
  const isSetting = syntax === "settings" || syntax === "shell" || !/[a-z]/.test(key);
  const isOwned = password !== -1 && !words.slice(password + 1).some(isAspect);
  if (key === "PASS" && syntax === "text") return "likely";
  if (isSetting && (isOwned || /^(?:token|pass|passwords)$/.test(last) || /(?:\.c|bindC|bind_c)redentials?$/.test(key)))
    return "certain";
  const isOwnedSecret = isSetting && previous === "secret" && !isAspect(last);
  return isOwned || isOwnedSecret || /^(?:token|pass|auth|authorization|credentials?|clave)$/.test(last)
    ? "likely"
    : "possible";
}
