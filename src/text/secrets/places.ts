// Secrets that their place gives away, whatever they are called: in a URL, a header, a command or a statement.
import { finderAfter } from "./finder.js";
import type { Secrecy } from "./keys.js";
import { secretIn } from "./values.js";

const raw = String.raw;

const WORD = raw`([^ \t\n"'\x60\\]{1,200})`;
const STRING = raw`["']([^"'\n]{1,200})["']`;
/** What parts two words of a command, which may be written as a list or over several lines. */
const SPACE = raw`(?:["'], ["']|(?:["']|(?<!["']),)? ["']?|\\\n[ \t]*)`;
/** Any words of the same command, and then an option. */
const option = (name: string): string => raw`\w{0,9}(?:(?:[^\n|;&]|\\\n){0,300}?)${SPACE}${name}`;
const ARGUMENT = raw`\s*(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[\w$.]{1,60}),`;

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
  ["?key=,&key=", raw`([\w-]{8,200})`, "likely"],
  ["hooks.slack.com/services/", raw`([\w/]{20,})`],
  ["/api/webhooks/", raw`\d{17,20}\/([\w-]{20,})`],
  ["Cookie: ", raw`[^\n"']{0,200}?(?:sess|sid)\w{0,9}=([\w%.-]{8,400})`, "possible"],
  ["secret_access_key", raw`["']? {0,3}[=: ] {0,3}["']?([\w/+]{40})(?![\w(])`],
  [":thin:", raw`\w+\/${WORD}@`],
  // Go writes a variable's type after it, as in `token oauth2.Token`.
  [
    "Bearer ,Basic ,Token ",
    raw`(?<!@param \w{1,40} )(?![a-z]\w{0,30}\.[A-Z][A-Za-z]{1,60}\n)([\w.~+/-]{10,4000}=*)(?=["'\n\\]|$)`,
    "likely",
  ],
  ["Authorization", raw`["']?[ :=,>]{1,4}["']?(?:Basic|Bearer|Token) ([\w.~+/-]{6,4000}=*)(?=["'\n\\]|$)`],
  ["Authorization: Basic ", raw`[\w@.-]+[ :]${WORD}(?=\n)`],
  // The private parts of a JSON Web Key.
  [
    '"d":,"k":,"p":,"q":,"dp":,"dq":,"qi":',
    raw` ?"([\w-]{32,1400})"(?:(?<="kty"[^{}]{1,4000})|(?=[^{}]{1,4000}"kty"))`,
  ],
  // The lines of `.netrc` and `.pgpass`.
  ["login ", raw`(?<=machine \S{1,99}\s{1,40}login )\S{1,99}\s{1,40}password ${WORD}`],
  [":5432:,*:*:", raw`(?<=(?:^|[\s"'\x60])[\w*.$-]{1,99}:(?:5432|\*):)[\w*.-]{1,60}:[\w*.-]{1,60}:${WORD}`],
  ["identified ", raw`(?:with \w+ )?by (?:${STRING}|(?!password|random|values)(\w{1,99})(?=;|\s+(?:default|account)))`],
  ["sp_addlogin ", raw`\S{1,99}, ?${STRING}`],
  // A row of a table of settings.
  ["password',secret',api_key'", raw`(?<=values ?\((?:\d+, ?)?'\w{1,60}[._]\w{6,8}'), ?${STRING}\)`],
  ["password for ", raw`\S{1,99} ?= ?${STRING}`],
  ["curl", raw`${option("(?:-u|--user)")}${SPACE}?[^ \n:]{1,99}:${WORD}`],
  ["http -a ,https -a ", raw`[^ \n:]{1,99}:${WORD}`],
  ["mysql,mariadb", raw`${option("-p")}["']?(?![\d:]+ )${WORD}`],
  [
    "mongo,sshpass,sqlcmd,useradd,docker login,podman login,az login,-keychain",
    raw`${option("-p")}${SPACE}(?![\d:]+\s)${WORD}`,
  ],
  // Most commands that take a user with `-u` take the password with `-p`. For these, it is a prompt, a priority or a port.
  [
    " -p ",
    raw`(?<= (?:-u|--user(?:name)?)[ =]\S{1,60}(?: -\w \S{1,60}){0,3} -p )(?<!(?:mysql|mariadb|journalctl|psql|pg_| run |\bps )[^\n|;&]{0,200})["']?(?![-\d:]+\s|-)${WORD}`,
  ],
  ["mysqladmin", raw`${option("password")}${SPACE}${WORD}`],
  ["nmcli", raw`${option(raw`(?:password|[\w-]+\.(?:psk|password))`)}${SPACE}(?:(?<=["'])([^"'\n]{1,200})|${WORD})`],
  ["wpa_passphrase ,-setairportnetwork ", raw`(?:en\d )?(?:"[^"\n]*"|\S+) (?:${STRING}|(?![>|<])${WORD})`],
  ["_password password ,root-password password ,user-password password ,_password_again password ", WORD],
  ["7z ,7za ,unrar ", raw`(?:\w+ (?:\S+ ){0,6}?)-p["']?${WORD}`],
  ["mc alias set ,mc config host add ", raw`\S+ \S+ \S+ ["']?${WORD}`],
  ["snmpwalk,snmpget,snmpset,snmpbulk", raw`${option("-c")}${SPACE}(?!public\b)${WORD}`],
  ["rocommunity ,rwcommunity ,snmp-server community ", raw`(?<=(?:^|\n)[ \t]*r?[\w -]{11,22})(?!public\b)${WORD}`],
  // A network device's settings give the kind of encryption as a digit.
  ["password ,secret ", raw`(?<=(?:^|\n) ?(?:enable|username \S+(?: privilege \d+)?) \w+ )(?:\d )?${WORD}(?=\n)`],
  ["security import", raw`${option("-P")}${SPACE}${WORD}`],
  ["signtool", raw`${option("/p")}${SPACE}${WORD}`],
  ["ssh-keygen", raw`${option("-N")}${SPACE}(?!-)${WORD}`],
  ["nuget push", raw`${option("-k")}${SPACE}${WORD}`],
  ["vault login ,cargo login ", raw`["']?(?!-)${WORD}`, "likely"],
  ["composer config ", raw`(?:-\S+ )?http-basic\S+ \S+ ["']?${WORD}`],
  ["-password ", raw`(?<= (?:re)?set-\w{1,20}-password )["']?(?![-<[])${WORD}(?=["']?\n)`],
  ["rootpw --plaintext ,userPassword:: ", WORD],
  ["chpasswd,-stdin,sudo -S", raw`[^\n|;&<]{0,99}<<< ?["']?(?:\w+:)?${WORD}`],
  // What a script of Expect's answers to a prompt.
  ["assword", raw`[:*? ]{0,3}["']\)?[\s{]{1,40}(?:send (?:-- )?|\w{1,40}\.sendline\()["']${WORD}`],
  ["redis-cli", raw`${option("(?:-a|auth)")}${SPACE}${WORD}`],
  ["ldapsearch,ldapadd,ldapmodify", raw`${option("-w")}${SPACE}${WORD}`],
  ["create secret", raw`${option("--from-literal")}[= ]["']?[\w.-]+=["']?${WORD}`],
  [
    "htpasswd -,rabbitmqctl add_user,rabbitmqctl change_password",
    raw`(?:\w*b\w*(?: -\w+)* \S+)? [\w@.-]+ ["']?${WORD}(?=["']?(?:\n|$| [>&|]))`,
  ],
  ["zip -", raw`(?:\w+ -){0,3}P ${WORD}`],
  ["sqlplus ", raw`(?:-\w+ )?\w+\/([^\s@"']{1,99})`],
  ["connect(,connect ", raw`(?:(?<=\()["']|(?<=\nconnect ))\w+\/([^\s@"'/]{1,99})@\w`],
  ["lftp -u ", raw`["']?[\w@.-]+,${WORD}`],
  ["openssl", raw`${option("-k")}${SPACE}${WORD}`],
  ["smbclient", raw`${option("-U")}${SPACE}?[^ \n%]{1,99}%${WORD}`],
  [
    "secret set,put-parameter,create-secret",
    raw`${option("--(?:body|value|secret-string)")}(?:=["']?|${SPACE})${WORD}`,
  ],
  ["configure set ", raw`\S{0,40}(?:secret_access_key|token) ["']?${WORD}`],
  ["user-secrets set ", raw`\S+ ["']?${WORD}`],
  ["auth-pass ", raw`(?<=sentinel auth-pass )\S+ ${WORD}`],
  ["sonar.login", raw` ?= ?${WORD}`, "likely"],
  // A command of Redis's, a router's neighbour, and a line of `ipsec.secrets`.
  ['"AUTH ,> AUTH ', raw`(?:\w+ )?${WORD}(?=["\n])`],
  [" password ", raw`(?<=\bneighbor \S{1,60} password )(?:\d )?${WORD}`],
  [": PSK ,: EAP ", STRING],
  ["bundle config ", raw`(?:set )?(?:--\w+ )?\S+\.\S+ \w+:${WORD}`],
  // Terraform's resources that store a secret give it under any name.
  ["plaintext_value,secret_string,secret_data", raw`\s{0,40}= ${STRING}`],
  // A rule of Redis's access list.
  [" on >", raw`(?<=user \S{1,60} on >)${WORD}`],
  // A PIN has more digits than the number of a chip's pin.
  ['pin:,pin=,pin =,pin":', raw`(?<![a-z]pin.{1,2}) ?["']?(\d{4,8})(?=["']|\n)`],
  ["stats auth ", raw`\w+:${WORD}`],
  // Without a digit, what follows a user's name is more often a group's.
  ["user=,users=,user: ,users: ", raw`["']?[a-z][\w.@-]{0,60}:([^\s:"'/,]{1,200})(?=[\n"',:]|$)`, "likely"],
  ["auth", raw`(?<=basic[_.-]?auth)[_.-]?users?["']?(?:=|: ) ?["']?[\w.@-]{1,60}:([^\s:"',]{1,200})`],
  ["basic_auth_users:,basicauth {,basic_auth {", raw`\n[ \t]+[\w.@-]+:? ["']?${WORD}(?=["']?\n)`, "likely"],
  ["&p=", raw`(?<=[?&]u=[^\s&]{1,99}&p=)([^\s&#"'\x60]{1,200})`],
  // A map from each account to its password.
  [
    "users,credentials,accounts",
    raw`["']? ?[=:](?: ?\{\s{0,20}|\n {1,20})["']?(?:admin|root)["']?: ["']?${WORD}(?=["'\n])`,
    "likely",
  ],
  // A cookie's signing keys.
  ["session(,.keys = ", raw`(?:\{[^{}]{0,200}?\bkeys: )?(?<=keys: |app\.keys = )\[${STRING}`],
  ["insecure-password ", WORD],
  ["net user ,/user:", raw`(?<!\S\/user:)\S+ "?(?!\/)${WORD}`],
  ["chpasswd:", raw`\n(?: +\w+: .*\n){1,3} +\w+:${WORD}`],
  [
    "echo ,printf ",
    raw`(?:-[ne] )?["']?(?:([^\s"']{1,200})["']? ?\| ?(?:sudo )?(?:smb)?passwd|\w+:${WORD}["']? ?\| ?(?:sudo )?chpasswd|${WORD}["']? ?\| ?(?:sudo -S|[^\n|]{0,99}(?:-stdin|secret create))|${WORD}["']? ?> ?\S*(?:secrets\/|passw))`,
  ],
  ["echo -n ", raw`["']?${WORD}["']? ?\| ?base64\b(?! -[dD-])`, "likely"],
  // A connection's host, user and password, with no word of what they are.
  ["localhost,127.0.0.1", raw`["'],(?: \d+,)? ["'](?:root|admin|postgres|sa)["'], ${STRING}`],
  ["ConvertTo-SecureString ", raw`(?:-\w+ ){0,3}${STRING}`],
  [".equals(", raw`(?<=${STRING}\.equals\()[\w.]{0,40}password(?:\(\))?\)`],
  ["SECURITY_CREDENTIALS,CURLOPT_PASSWORD", raw`, ${STRING}\)`],
  // Android's build gives a constant's type, its name, and its value as source.
  [
    "buildConfigField,resValue",
    raw`[ (]["']string["'], ["']\w{0,60}(?:password|secret|api_?key|token)["'], ["'](?:\\?")?${WORD}`,
  ],
  ["setValue(", raw`${STRING}, forHTTPHeaderField: "[\w-]{0,40}(?:api-?key|token)"`],
  ["USERPWD", raw`(?:,| =>) ["'][^\s:"']{1,99}:${WORD}`],
  // The users of a server's basic authentication, and a client's pair before it is encoded.
  ["BasicAuth(", raw`[^\n()"']{0,30}\{\s*["']?\w+["']?: ?${STRING}(?<=(?:users|Accounts)[^()]{1,300})`],
  ["auth", raw`["']?(?::| =) \[${ARGUMENT} ${STRING}(?<=(?:basic|http)_?auth.{9,400})\]`],
  ["auth' => [", raw`${ARGUMENT} ${STRING}\]`, "likely"],
  ["btoa(,b64encode(,base64_encode(", raw`b?["'][\w@.-]{1,60}:([^\s"':/]{1,200})["']`],
  ["Buffer.from(", raw`["'][\w@.-]{1,60}:([^\s"':/]{1,200})["']\)\.toString\(.base64`],
  // What a browser's test types into a password's field.
  [
    "password",
    raw`[\w-]{0,20}["'\]/i]{1,4}(?:(?:, \{ exact: true \})?\){1,2}\s{0,20}\.(?:fill|type|send_?keys)\(|,? with:? )${STRING}`,
  ],
  // A default that stands apart from its key.
  [
    "password",
    raw`(?:\] = useState(?:<string>)?\(|=\(str, |(?<=str[nl]?cpy\(\S{0,40}), |(?:: String)? by lazy \{ |\(\)(?:: \w+| string)?(?: = |\s{0,9}\{\s{1,40}return )|", (?:"\w", |\(\) -> ))${STRING}`,
  ],
  // What a test expects of a password, or puts in its field.
  [
    "password",
    raw`\w{0,9}[()]{0,3}(?:\.value = |\.(?:setText|isEqualTo|toBe|toEqual|To\(Equal)\(|\.to eq[ (]|, \{ target: \{ value: )${STRING}`,
    "likely",
  ],
  ["password", raw`\w{0,10} +\*?string +\x60[^\x60\n]{0,200}?default:"([^"\n]{1,200})"`],
  ["default_value = ", raw`${STRING}[^\n]{0,100}\]\s+(?:pub )?\w*password:`],
  // Prose gives a pair as `admin / secret`.
  [
    "credentials,login,log in,sign in",
    raw`[^\n.]{0,40}?[ :(][*\x60]{0,2}(?:admin|root|demo|guest|user|test)[\w@.]{0,30}[*\x60]{0,2}(?: \/ |\x60\/|(?<=(?:are|is|with|as|:) \w+)\/(?=\w+\.?(?:\s|$))|(?<= \w+):(?=\w))[*\x60]{0,2}(?!password\b)([^\s*\x60|)]{2,99}[^\s*\x60|).,])`,
  ],
  [
    "with password ,and password ,with the password ,and the password ,password is ",
    raw`([^\s"'\x60]{1,99}[^\s"'\x60.,)])`,
    "likely",
  ],
  // In other scripts, a label is followed by the language's own words, and a password by none.
  [
    "密码：,密码:,密碼：,密碼:,パスワード：,パスワード:,비밀번호:,пароль:,Пароль:",
    raw` ?[*\x60]{0,2}(?:(?<=\/.{3,12})\w{1,40} ?\/ ?)?([A-Za-z\d][\w!@#$%^&.+-]{3,99})(?=[*\x60]{0,2}(?:[\n，。）]|$))`,
  ],
  // A row of a table whose heading does not say that it holds values.
  ["password", raw`(?<=\| ?\**password)\** +\| +\x60?([^\s|\x60]{1,200})\x60? +\|\n`, "likely"],
  // Robot Framework parts a variable from its value with spaces.
  ["password}", raw`(?<=(?:^|\n)\$\{[\w ]{8,40}\}) {2,}([^\s]{1,200})(?=\n)`],
  ["authorization:", raw`(?:\n +type: .*)?\n +credentials: ["']?${WORD}`],
  // The second of two values that are assigned at once.
  ["password ,passwd ,pass ", raw`(?<=\w, \w{4,40} ):?= ${ARGUMENT} ${STRING}`],
  [
    "jwt,encryption,signing",
    raw`\w{0,20}"?:(?:\s*\{[^{}]{0,300}?"key": ?${STRING}|(?:\n +\w+: .*){0,5}?\n +key: ["']?${WORD})`,
  ],
];

export const places = PLACES.map(([names, rest, secrecy = "certain"]) =>
  finderAfter(names.split(","), `(?=${rest})`, (source, { indices }) => {
    const [start, end] = indices!.slice(1).find(Boolean)!;
    return secretIn(source, source.text.slice(start, end), start, "password", secrecy);
  }),
);
