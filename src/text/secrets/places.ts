// Secrets that their place gives away, whatever they are called: in a URL, a header, a command or a statement.
import { escapeRegExp } from "../regexp.js";
import type { Finder } from "./finder.js";
import type { Secrecy } from "./keys.js";
import { secretIn } from "./values.js";

const raw = String.raw;

/** A character that cannot end a word of a command, or the string around it. */
const IN_WORD = raw`[^ \t\n"'\x60\\]`;

/** The first group of `rest` is the secret. */
const PLACES: readonly (readonly [starts: readonly string[], rest: string, secrecy: Secrecy])[] = [
  // A port, and then a path that holds an `@`, is no password.
  [
    ["://"],
    raw`[^ \t\n"'/:]{0,99}:(?!\d+[/,?]|\/)((?:[^ \t\n"'\x60\\/]{1,200}(?=@)|[^ \t\n"'\x60\\@]{1,200}))@(?=[\w[$%{/(<#-])`,
    "certain",
  ],
  [["://"], raw`(\w{16,200})(?::[\w-]{0,20})?@`, "possible"],
  [["@tcp(", "@unix("], raw`(?<=\w:([^ \t\n"':]{1,200})@\w{3,4}\()`, "certain"],
  [["hooks.slack.com/services/"], raw`([\w/]{20,})`, "certain"],
  [["secret_access_key"], raw`["']? {0,3}[=:] {0,3}["']?([\w/+]{40})(?![\w(])`, "certain"],
  [[":thin:"], raw`\w+\/(${IN_WORD}{1,200})@`, "certain"],
  [["Bearer ", "Basic ", "Token "], raw`([\w.~+/-]{10,4000}=*)(?=["'\n\\]|$)`, "likely"],
  [["Basic "], raw`(?<=Authorization["']?[ :=,>]{1,4}["']?Basic )([a-z\d+/]{8,4000}=*)(?=["'\n\\]|$)`, "certain"],
  [["getConnection("], raw`[^,\n]{1,200}, ?[^,\n]{1,99}, ?"([^"\n]{1,200})"\)`, "certain"],
  [["identified "], raw`(?:with \w+ )?by ['"]([^'"\n]{1,200})['"]`, "certain"],
  [["curl "], raw`(?:.{0,200}?(?: |\\\n[ \t]*))?(?:-u|--user) ?["']?[^ \n:]{1,99}:(${IN_WORD}{1,200})`, "certain"],
  [["mysql", "mariadb"], raw`\w{0,9} (?:.{0,200}? )?-p["']?(?![\d:]+ )(${IN_WORD}{1,200})`, "certain"],
  [["sshpass -p", "redis-cli -a"], raw` ?["']?(${IN_WORD}{1,200})`, "certain"],
  [["docker login"], raw`.{0,200}? -p ["']?(${IN_WORD}{1,200})`, "certain"],
  [
    ["auth", "login(", "Credential"],
    raw`(?:s|Token)? ?=? ?\(?(?<=\()["'][^"'\n]{1,99}["'], ?["']([^"'\n]{1,200})["']\)`,
    "certain",
  ],
];

export const places = PLACES.map(([starts, rest, secrecy]): Finder => {
  const pattern = new RegExp(`(?:${starts.map(escapeRegExp).join("|")})${rest}`, "diy");
  return {
    starts,
    pattern: () => pattern,
    read: (source, match) => secretIn(source, match[1]!, match.indices![1]![0], "password", secrecy),
  };
});
