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
  // Most commands that take a user with `-u` take the password with `-p`. For these, it is a prompt, a priority or a port.
  [
    " -p ",
    raw`(?<= (?:-u|--user(?:name)?)[ =]\S{1,60}(?: -\w \S{1,60}){0,3} -p )(?<!(?:mysql|mariadb|journalctl|psql|pg_| run |\bps )[^\n|;&]{0,200})["']?(?![-\d:]+\s|-)${WORD}`,
  ],
  ["mysqladmin", raw`${option("password")}${SPACE}${WORD}`],
  ["_password password ,_password_again password ", WORD],
  ["7z ,7za ,unrar ", raw`(?:\w+ (?:\S+ ){0,6}?)-p["']?${WORD}`],
  ["mc alias set ,mc config host add ", raw`\S+ \S+ \S+ ["']?${WORD}`],
  ["snmpwalk,snmpget,snmpset,snmpbulk", raw`${option("-c")}${SPACE}(?!public\b)${WORD}`],
  ["rocommunity ,rwcommunity ,snmp-server community ", raw`(?<=(?:^|\n)[ \t]*r?[\w -]{11,22})(?!public\b)${WORD}`],
  // A network device's settings give the kind of encryption as a digit.
  ["password ,secret ", raw`(?<=(?:^|\n) ?(?:enable|username \S+(?: privilege \d+)?) \w+ )(?:\d )?${WORD}(?=\n)`],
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
    raw`(?:enticate|entication(?:Token)?|s|\.basic|sign|verify|encode|decode)?(?: ?= ?)?${argument(2)}(?=[).]|(?<=jwt.{9,300}))`,
  ],
  ["getConnection,new PDO,new Sequelize,mysqli,create_user,create_superuser", raw`(?:_connect)?${argument(3)}`],
  [".load", raw`${argument(2)}\.toCharArray`],
  [".equals(", raw`(?<=${STRING}\.equals\()[\w.]{0,40}password(?:\(\))?\)`],
  ["PlainAuth,FTP", argument(3)],
  ["UserPassword,WiFi.begin,simple_bind_s", argument(2)],
  ["connect(", raw`${ARGUMENT}\s*["'](?:root|admin|postgres|sa|user\w*)["'],\s*${STRING}`],
  ["connect(,Redis(", raw`${ARGUMENT}\s*(?:22|6379),${ARGUMENT}\s*${STRING}`],
  ["Manager.CreateAsync,Manager.AddPasswordAsync,SECURITY_CREDENTIALS", raw`(?:\(\w+)?, ${STRING}\)`],
  // The users of a server's basic authentication, and a client's pair before it is encoded.
  ["BasicAuth(", raw`[^\n()"']{0,30}\{\s*["']?\w+["']?: ?${STRING}(?<=(?:users|Accounts)[^()]{1,300})`],
  ["btoa(,b64encode(,base64_encode(", raw`b?["'][\w@.-]{1,60}:([^\s"':/]{1,200})["']`],
  ["Buffer.from(", raw`["'][\w@.-]{1,60}:([^\s"':/]{1,200})["']\)\.toString\(.base64`],
  // What a browser's test types into a password's field.
  ["password", raw`[\w-]{0,20}["'\]/i]{1,4}(?:\){1,2}\s{0,20}\.(?:fill|type|send_?keys)\(|, with: )${STRING}`],
  // A default that stands apart from its key.
  [
    "password",
    raw`(?:\] = useState(?:<string>)?\(|=\(str, |(?<=str[nl]?cpy\(\S{0,40}), |(?:: String)? by lazy \{ )${STRING}`,
  ],
  ["password", raw`\w{0,10} +\*?string +\x60[^\x60\n]{0,200}?default:"([^"\n]{1,200})"`],
  ["default_value = ", raw`${STRING}[^\n]{0,100}\]\s+(?:pub )?\w*password:`],
  // Prose gives a pair as `admin / secret`, and Robot Framework parts a variable from its value with spaces.
  [
    "credentials,login,log in,sign in",
    raw`[^\n.]{0,40}?[ :(][*\x60]{0,2}(?:admin|root|demo|guest|user|test)[\w@.]{0,30}[*\x60]{0,2}(?: \/ |\x60\/)[*\x60]{0,2}(?!password\b)([^\s*\x60|)]{2,99}[^\s*\x60|).,])`,
  ],
  [
    "with password ,and password ,with the password ,and the password ",
    raw`([^\s"'\x60]{1,99}[^\s"'\x60.,)])`,
    "likely",
  ],
  ["password}", raw`(?<=(?:^|\n)\$\{[\w ]{8,40}\}) {2,}([^\s]{1,200})(?=\n)`],
  // The second of two values that are assigned at once.
  ["password ,passwd ,pass ", raw`(?<=\w, \w{4,40} ):?= ${ARGUMENT} ${STRING}`],
  [
    "bcrypt.hash,password_hash,FromPassword,passwordEncoder,SecretKeySpec,cookieParser",
    raw`(?:(?:\(\))?\.encode|\w{0,4})\((?:b|\[\]byte\()?${STRING}`,
  ],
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
