// Secrets that a call gives away: the argument after an account's name in a login, and the key of a cipher or a signature.
import { matchAt } from "../regexp.js";
import { finderAfter } from "./finder.js";
import { anyOf, type Secrecy } from "./keys.js";
import { secretIn } from "./values.js";

const raw = String.raw;

interface Argument {
  readonly code: string;
  /** Its text, if it is one string, perhaps converted or joined to more. */
  readonly literal?: { readonly value: string; readonly start: number };
}

const STRING = raw`"(?:\\.|[^"\\\n]){0,200}"|'[^'\n]{0,200}'`;
const PLAIN = raw`${STRING}|[^"'()[\]{}]`;
const NESTED = raw`[([{](?:${PLAIN}|[([{](?:${PLAIN}){0,200}[)\]}]){0,300}[)\]}]`;
const ARGUMENT = new RegExp(raw`\s*((?:${STRING}|${NESTED}|[^"'()[\]{},\n]){1,200})\s*([,)\]\n]|$)`, "dy");
const CONVERTS = raw`(?:Some|\[\]byte|[\w.]*GetBytes|String::from|Buffer\.from)\(`;
const LITERAL = new RegExp(raw`^(?:${CONVERTS})?b?["']([^"'\n]+)["'](?:\.\w+\(.*\)| \+ .*)?\)?\s*$`, "d");
const MAX_ARGUMENTS = 5;

function argumentsAt(text: string, at: number): Argument[] {
  const all: Argument[] = [];
  for (let match; all.length < MAX_ARGUMENTS && (match = matchAt(ARGUMENT, text, at)); at += match[0].length) {
    const string = LITERAL.exec(match[1]!);
    const literal = string && { value: string[1]!, start: match.indices![1]![0] + string.indices![1]![0] };
    all.push({ code: match[1]!, ...(literal && { literal }) });
    if (match[2] !== ",") break;
  }
  return all;
}

const HOST = /^localhost$|^[\w-]+(?:\.[\w-]+)+$|:\d|:\/\/|^\w+:\w+[:=]/;
const ACCOUNT = /^[\w.+-]+(?:@[\w.-]+)?$|^(?:cn|uid)=/;
const EMAIL = /^[\w.+-]+@[\w-]+\.[a-z.]+$/;
const NAMES_ACCOUNT = /^[\w$.>-]*(?:user(?:_?name)?|e?mail|login)$/i;
const USUAL_ACCOUNT = anyOf(raw`root admin postgres sa user\w*`);

const isHost = ({ code, literal }: Argument): boolean =>
  literal ? HOST.test(literal.value) : /host|url|uri|dsn|server|^\d+$/i.test(code);

const isAccount = (argument: Argument): boolean =>
  argument.literal ? ACCOUNT.test(argument.literal.value) && !isHost(argument) : NAMES_ACCOUNT.test(argument.code);

/** Java keeps a password in an array of characters, wherever it stands. */
const asCharacters = (all: readonly Argument[]): Argument | undefined =>
  all.find(({ code }) => code.endsWith(".toCharArray()"));

/** A login of two arguments can end only in a password. */
const afterAccount = (all: readonly Argument[]): Argument | undefined =>
  asCharacters(all) ??
  all.find((_, at) => at > 0 && (isAccount(all[at - 1]!) || (all.length === 2 && !all[0]!.code.includes("("))));

/** Signals and sockets connect too, so there must be a host or a usual account. */
function ofConnection(all: readonly Argument[]): Argument | undefined {
  // A host may have an account's name, as `postgres` does.
  const usual = [1, 0, 2, 3].find((at) => USUAL_ACCOUNT.test(all[at]?.literal?.value ?? ""));
  if (usual !== undefined) return all[usual + 1];
  if (/^(?:22|5672|6379)$/.test(all[1]?.code ?? "")) return all[3];
  // A database's name may come first, and its host after the password.
  if (all.length > 3 && all.slice(0, 3).every(isAccount)) return all[2];
  return all.length > 2 && all.some(isHost) ? afterAccount(all) : undefined;
}

const ALGORITHM = /^(?:hmac)?(?:sha|md|aes|des|rsa|[hre]s|base|utf)[_-]?\d[\w/-]{0,24}$|^(?:hex|aes|des|rsa)(?:$|\/)/i;
const firstString = (all: readonly Argument[]): Argument | undefined =>
  all.slice(0, 2).find(({ literal }) => literal && !ALGORITHM.test(literal.value));
/** Eight characters with a letter and a digit, and neither an address, a path nor a UUID. */
const PASSWORD_LIKE = /^(?=.*[A-Za-z])(?=.*\d)(?!.*(?:@\w+\.|[ /]|-.*-)).{8,}$/;
/** The arguments that make an account come in any order. */
const withDigit = (all: readonly Argument[]): Argument | undefined =>
  all.some(isAccount) ? all.slice(1).find(({ literal }) => PASSWORD_LIKE.test(literal?.value ?? "")) : undefined;

const nth = (position: number) => (all: readonly Argument[]) => all[position - 1];
const last = (all: readonly Argument[]): Argument | undefined => all.at(-1);
/** The last argument, where the first says what it is. */
const lastAfter = (first: RegExp) => (all: readonly Argument[]) =>
  all.length > 1 && first.test(all[0]!.code) ? all.at(-1) : undefined;
/** Of three arguments or more, the last that follows an account's name. */
const lastAfterAccount = (all: readonly Argument[]): Argument | undefined =>
  all.findLast(({ literal }, at) => literal && at > 1 && isAccount(all[at - 1]!));

/** The callee holds one of `starts`, and ends in `rest`. */
const CALLS: readonly (readonly [
  starts: string,
  rest: string,
  pick: (all: readonly Argument[]) => Argument | undefined,
  secrecy?: Secrecy,
])[] = [
  [
    "auth,login,signIn,sign_in,Credential,httpBasic,ldap_bind,pw_set",
    raw`(?<!(?:check|has|require)_?auth)(?:enticate|entication(?:Token)?|s|With\w+Password)?(?:(?:\(\)|\.preemptive\(\)){0,2}\.basic|::new|\.create)?(?: ?= ?)?`,
    (all) => (all.length === 4 && isHost(all[1]!) ? all[3] : afterAccount(all)),
  ],
  ["login,signIn", raw`(?!g)\w{2,20}`, withDigit],
  // Redis needs no account's name. On other receivers, a lone argument is as often the name of a scheme or a guard.
  ["auth", raw`(?<=(?:\b(?:r|red|rds|cli|db)|[rj]edis\w{0,9}|client|conn\w{0,6}|cache)(?:[.:]|->)auth)`, last],
  [".auth,:auth,>auth", "", last, "likely"],
  [".login", "", (all) => (all.length === 1 ? all[0] : undefined), "possible"],
  [".Do,command,.call", "", lastAfter(/^["']AUTH["']$/)],
  [
    "password",
    raw`\w{0,12}`,
    (all) => all.slice(1).findLast(({ literal }) => PASSWORD_LIKE.test(literal?.value ?? "")),
  ],
  ["add_password,set_password,auth_password", "", lastAfterAccount],
  // What a browser's test types into a password's field.
  [".type,.fill,.setValue", "", lastAfter(/passw/i)],
  [".Bind", "", lastAfter(/^["'](?:cn|uid)=/)],
  ["AuthenticationHeaderValue", "", lastAfter(/^"(?:Bearer|Basic)"$/)],
  ["connect,DataSource,Dialer,Redis", "(?:ion)?", ofConnection],
  ["getConnection,new PDO,new Sequelize,mysqli,PlainAuth,FTP,imap_open", "(?:_connect)?", nth(3)],
  ["_real_connect", "", nth(4)],
  ["SMTP.start,xhr.open", "", nth(5)],
  [
    "create_user,create_superuser",
    "",
    (all) => (all[2]?.literal && !EMAIL.test(all[2].literal.value) ? all[2] : withDigit(all)),
  ],
  ["createUser,registerUser,register_user,registerAsync,signUp,sign_up", "", withDigit],
  ["Manager.CreateAsync,Manager.AddPasswordAsync,X509Certificate2,AES.encrypt,AES.decrypt", "", nth(2)],
  [
    "UserPassword,WiFi.begin,wlan.connect,simple_bind_s,NewStaticV4,pgp_sym_encrypt,pgp_sym_decrypt,cipheriv",
    "",
    nth(2),
  ],
  ["jwt.,signWith", "(?:sign|verify|encode|decode)?", nth(2)],
  [".load,.init,PasswordProtection", "", asCharacters],
  [
    "bcrypt.hash,password_hash,FromPassword,Hash::make,passwordEncoder,SecretKeySpec,cookieParser,CookieStore,Fernet",
    raw`(?:\(\))?\.encode|\w{0,4}`,
    nth(1),
  ],
  ["bcrypt.compare,argon2.hash,pbkdf2,scrypt,Password.create,SignedString", "(?:Sync)?", nth(1)],
  ["hmac,SymmetricSecurityKey,from_secret", raw`\d*|\.new|ShaKeyFor`, firstString],
  // Text is encoded as often as a password is.
  ["encoder.encode,context.hash,hasher.hash", "", nth(1), "likely"],
];

export const calls = CALLS.map(([names, rest, pick, secrecy = "certain"]) =>
  finderAfter(
    names.split(","),
    raw`(?:${rest})(?:\((?:\[(?=["']))?| (?=["'][^\n]{0,99}["'], ))(?=[^;"']{0,200}["'])`,
    (source, { index, 0: callee }) => {
      const literal = pick(argumentsAt(source.text, index + callee.length))?.literal;
      return literal && !ALGORITHM.test(literal.value)
        ? secretIn(source, literal.value, literal.start, "password", secrecy)
        : [];
    },
  ),
);
