// What the name of a setting or a variable says of its value.
import type { Syntax } from "./finder.js";

/** Each key that may name a secret holds one of these, in some letter case. */
export const KEY_PARTS = [
  "pass",
  "pwd",
  "_pw",
  "secret",
  "token",
  "key",
  "auth",
  "credential",
  "pepper",
  "salt",
  "psk",
];

/**
 * The value of a `certain` key is a secret whatever it looks like. That of a `likely` key is one if it is long and has a
 * digit, and that of a `possible` key if it looks random.
 */
export type Secrecy = "certain" | "likely" | "possible";

const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().replace(/\s+/g, "|")})$`);

const PASSWORD =
  /(?:password|passwd|passphrase|passcode|^pwd|^pw|(?:store|key|require|db|ssh|bind)pass|^rootpw|^masterauth)$/;
const SECRET = /(?:secret|apikey|secretkey|accesskey|authtoken|accesstoken|apitoken|^pepper|^psk)$/;
const WEAK = anyOf("pass passwords secrets [a-z]*tokens? [a-z]*keys? auth authorization credentials? salt");
/** What makes a key or a token a credential, and not a map's key or a lexer's token. */
const GRANTS_ACCESS = anyOf(`api access secret private signing encryption master app auth license client account admin
  shared hmac jwt bearer refresh bot oauth personal webhook service deploy github gitlab slack npm vault`);
const FINDS_RECORD = anyOf("cache task job files? object sort partition row primary foreign idempotency dynamic");
const HAS_PASS = anyOf(`db database user admin root smtp mail email redis mysql pg postgres mongo ftp ssh ldap default
  auth basic login store key keystore cert sudo become rabbitmq mq`);
const ACCOUNT = anyOf("admin root user guest db database smtp mail redis mysql postgres mongo ftp ssh ldap master");
/** These may follow the word that counts: `DB_PASSWORD_PROD`, `secret_key_base`. */
const QUALIFIER = anyOf(String.raw`\d+ prod production dev development test staging local default value plain text str
  string base b hex raw old new confirm confirmation`);
/** The key names a message, a field, an action or another object: `forgotPassword`, `ERR_BAD_TOKEN`, `existingSecret`. */
const OTHER_THING = anyOf(`err error errors msg message messages label labels field param header prop property attr
  column route url icon hint title placeholder prompt validation type kind event action forgot forgotten change reset show
  hide toggle enter invalid missing require requires required use has is get read find load from existing pull tls`);
const NO_SECRET = anyOf(
  "id ids name names file path dir url uri type length size sha digest fingerprint public pub stdin",
);

export const wordsOfKey = (key: string): string[] =>
  key.match(/[A-Z]{2,}(?![a-z])|[A-Za-z][a-z]*|\d+/g)?.map((word) => word.toLowerCase()) ?? [];

export const isPasswordWord = (word: string): boolean => PASSWORD.test(word);

export const isSecretWord = (word: string): boolean => PASSWORD.test(word) || SECRET.test(word) || WEAK.test(word);

export function secrecyOf(key: string, syntax: Syntax): Secrecy | undefined {
  const words = wordsOfKey(key);
  if (!words.some(isSecretWord) || NO_SECRET.test(words.at(-1) ?? "") || words.includes("public")) return undefined;
  // In `PASSWORD_ADMIN`, the last word only says whose it is.
  const namesAccount = (word: string, at: number): boolean => ACCOUNT.test(word) && PASSWORD.test(words[at - 1] ?? "");
  const at = words.findLastIndex((word, at) => !QUALIFIER.test(word) && !namesAccount(word, at));
  const [last = "", previous = ""] = [words[at], words[at - 1]];
  if (last === "key" && FINDS_RECORD.test(previous)) return undefined;
  const isCredential =
    PASSWORD.test(last) ||
    SECRET.test(last) ||
    ((last === "key" || last === "token") && GRANTS_ACCESS.test(previous)) ||
    (last === "pass" && (HAS_PASS.test(previous) || /(?:^|\.)pass$/.test(key)));
  if (words.some((word) => OTHER_THING.test(word))) return "possible";
  // Only code has a lexer's tokens, and only a server's settings have a `proxy_pass`.
  if (isCredential || (syntax === "settings" && (last === "token" || last === "passwords" || key.endsWith("_PASS"))))
    return "certain";
  return /^(?:token|pass|auth|authorization)$/.test(last) || words.some(isPasswordWord) ? "likely" : "possible";
}
