// Secrets that their place gives away, whatever they are called: in a URL, a header, a command, a call or a statement.
import { once } from "../../memoise.js";
import { escapeRegExp } from "../regexp.js";
import type { Finder } from "./finder.js";
import type { Secrecy } from "./keys.js";
import { secretIn } from "./values.js";

const raw = String.raw;

const WORD = raw`([^ \t\n"'\x60\\]{1,200})`;
const STRING = raw`["']([^"'\n]{1,200})["']`;
/** What parts two words of a command, which may be written as a list or over several lines. */
const SPACE = raw`(?:["']?,? ["']?|\\\n[ \t]*)`;
/** Any words of the same command, and then an option. */
const option = (name: string): string => raw`\w{0,9}(?:(?:[^\n|;&]|\\\n){0,300}?)${SPACE}${name}`;
const ARGUMENT = raw`\s*(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[\w$.]{1,60}),`;
const argument = (position: number): string => raw`\((?:${ARGUMENT}){${position - 1}}\s*${STRING}`;

/** After one of `starts`, the first group of `rest` that takes part in the match is the secret. */
const PLACES: readonly (readonly [starts: string, rest: string, secrecy?: Secrecy])[] = [
  // A port, and then a path that holds an `@`, is no password.
  [
    "://",
    raw`[^ \t\n"'/:]{0,99}:(?!\d+[/,?]|\/)((?:[^ \t\n"'\x60\\/]{1,200}(?=@)|[^ \t\n"'\x60\\@]{1,200})(?:@[\w/]{0,40}\w){0,3})@(?=[\w[$%{/(<#-])`,
  ],
  // JSON may escape each slash.
  [raw`:\/\/`, raw`[^ \t\n"'/:\\]{0,99}:${WORD}@(?=\w)`],
  ["://", raw`(\w{16,200})(?::[\w-]{0,20})?@`, "possible"],
  ["@tcp(,@unix(", raw`(?<=\w:([^ \t\n"':]{1,200})@\w{3,4}\()`],
  // Go's MySQL driver needs no host before the database's name.
  ["dsn,mysql", raw`[^\n]{0,30}?["'\x60 =]\w{1,40}:([^ \t\n"':/]{1,200})@\/\w`],
  ["hooks.slack.com/services/", raw`([\w/]{20,})`],
  ["secret_access_key", raw`["']? {0,3}[=: ] {0,3}["']?([\w/+]{40})(?![\w(])`],
  [":thin:", raw`\w+\/${WORD}@`],
  ["Bearer ,Basic ,Token ", raw`([\w.~+/-]{10,4000}=*)(?=["'\n\\]|$)`, "likely"],
  ["Authorization", raw`["']?[ :=,>]{1,4}["']?(?:Basic|Bearer|Token) ([\w.~+/-]{6,4000}=*)(?=["'\n\\]|$)`],
  ["Authorization: Basic ", raw`[\w@.-]+[ :]${WORD}(?=\n)`],
  // The lines of `.netrc` and `.pgpass`.
  ["login ", raw`(?<=machine \S{1,99}\s{1,40}login )\S{1,99}\s{1,40}password ${WORD}`],
  [":5432:,*:*:", raw`[\w*.-]{1,60}:[\w*.-]{1,60}:${WORD}`],
  ["identified ", raw`(?:with \w+ )?by (?:${STRING}|(?!password|random|values)(\w{1,99})(?=;| default| account))`],
  ["password for ", raw`\S{1,99} ?= ?${STRING}`],
  ["curl", raw`${option("(?:-u|--user)")}${SPACE}?[^ \n:]{1,99}:${WORD}`],
  ["mysql,mariadb", raw`${option("-p")}["']?(?![\d:]+ )${WORD}`],
  ["mongo,sshpass,sqlcmd,useradd,docker login,podman login,az login", raw`${option("-p")}${SPACE}(?![\d:]+\s)${WORD}`],
  ["redis-cli", raw`${option("-a")}${SPACE}${WORD}`],
  ["ldapsearch,ldapadd,ldapmodify", raw`${option("-w")}${SPACE}${WORD}`],
  ["create secret", raw`${option("--from-literal")}[= ]["']?[\w.-]+=["']?${WORD}`],
  ["htpasswd -,rabbitmqctl add_user", raw`(?:\w*b\w*(?: -\w+)* \S+)? [\w@.-]+ ["']?${WORD}(?=["']?(?:\n|$| [>&|]))`],
  ["zip -", raw`(?:\w+ -){0,3}P ${WORD}`],
  ["sqlplus ", raw`(?:-\w+ )?\w+\/([^\s@"']{1,99})`],
  ["lftp -u ", raw`["']?[\w@.-]+,${WORD}`],
  ["openssl", raw`${option("-k")}${SPACE}${WORD}`],
  ["smbclient", raw`${option("-U")}${SPACE}?[^ \n%]{1,99}%${WORD}`],
  ["configure set ", raw`\S{0,40}(?:secret_access_key|token) ["']?${WORD}`],
  ["sonar.login", raw` ?= ?${WORD}`, "likely"],
  // A rule of Redis's access list.
  [" on >", raw`(?<=user \S{1,60} on >)${WORD}`],
  // A PIN has more digits than the number of a chip's pin.
  ['pin:,pin=,pin =,pin":', raw`(?<![a-z]pin.{1,2}) ?["']?(\d{4,8})(?=["']|\n)`],
  ["stats auth ", raw`\w+:${WORD}`],
  ["insecure-password ", WORD],
  ["net user ,/user:", raw`\S+ "?(?!\/)${WORD}`],
  ["chpasswd:", raw`\n(?: +\w+: .*\n){1,3} +\w+:${WORD}`],
  ["echo ", raw`["']?(?:\w+:${WORD}["']? ?\| ?(?:sudo )?chpasswd|${WORD}["']? ?\| ?(?:sudo -S|[^\n|]{0,99}-stdin))`],
  ["ConvertTo-SecureString ", raw`(?:-\w+ ){0,3}${STRING}`],
  [
    "auth,login,signIn,Credential,jwt.",
    raw`(?:enticate|entication(?:Token)?|s|sign|verify|encode|decode)?(?: ?= ?)?${argument(2)}(?=[).]|(?<=jwt.{9,300}))`,
  ],
  ["getConnection,new PDO,new Sequelize,mysqli,create_user,create_superuser", raw`(?:_connect)?${argument(3)}`],
  [".load", raw`${argument(2)}\.toCharArray`],
  [".equals(", raw`(?<=${STRING}\.equals\()[\w.]{0,40}password(?:\(\))?\)`],
  ["PlainAuth,FTP", argument(3)],
  ["UserPassword,WiFi.begin,simple_bind_s", argument(2)],
  ["connect(", raw`${ARGUMENT}\s*["'](?:root|admin|postgres|sa|user\w*)["'],\s*${STRING}`],
  // The second of two values that are assigned at once.
  ["password ,passwd ,pass ", raw`(?<=\w, \w{4,40} ):?= ${ARGUMENT} ${STRING}`],
  ["bcrypt.hash,password_hash,SecretKeySpec,cookieParser", raw`\w{0,4}\(b?${STRING}`],
  ["jwt", raw`\w{0,20}"?:(?:\s*\{[^{}]{0,300}?"key": ?${STRING}|(?:\n +\w+: .*){0,5}?\n +key: ["']?${WORD})`],
];

export const places = PLACES.map(([names, rest, secrecy = "certain"]): Finder => {
  const starts = names.split(",");
  return {
    starts,
    pattern: once(() => new RegExp(`(?:${starts.map(escapeRegExp).join("|")})(?=${rest})`, "diy")),
    read(source, { indices }) {
      const [start, end] = indices!.slice(1).find(Boolean)!;
      return secretIn(source, source.text.slice(start, end), start, "password", secrecy);
    },
  };
});
