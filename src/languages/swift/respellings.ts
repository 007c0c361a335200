// Valid Swift that the grammar does not know.
import { blank } from "../../syntax/nodes.js";
import { asName, padded, respeltOnError, type Respelling } from "../../syntax/respelling.js";

/** A comment matches too, so that no string is found inside one. */
const STRING = /\/\/.*|\/\*[^]*?\*\/|"""[^]*?"""|"(?:[^"\\\n]|\\.)*"/g;

/** The grammar finds block comments inside strings, and takes the parameters of a function type for its attribute's arguments. */
export const MISREAD: readonly Respelling[] = [
  [STRING, (found) => (found.startsWith('"') ? found.replaceAll("/*", "/_") : found)],
  [/@\w+(?= \()/g, blank],
  // `Box<Int>.empty` and `Shop.Box<Int>(item: 1)` would be read as two comparisons.
  [/(?<=\b[A-Z]\w*)<[\w.,:?<>[\] ]+>(?=\.[a-z])|(?<=\w\.[A-Z]\w*)<[\w.,:?<>[\] ]+>(?=\()/g, blank],
  // So would `Box<Int> { 1 }`, where it starts an expression.
  [/<(?<=(?:^[ \t]*|[^=]= |\breturn |\()[A-Z][\w.]*<)[\w.,:?<>[\]() ]+>(?= \{)/gm, blank],
  // These are keywords only before a type, a pack or a declaration.
  [/\b(?:each|any|some|final)(?=[.?!,):[]| (?:in|as|is)\b| [=!?])/g, asName],
];

const UNKNOWN: readonly Respelling[] = [
  [/\$(?=[a-zA-Z_])|#(?=_|error|warning|isolation)|(?<=\w)\p{Cf}(?=\w)/gu, asName],
  // Keywords that are a label or a variable here.
  [/(?<=[(,] ?)(?:true|false)(?=: )|\b(?:prefix|postfix|infix)(?= [-+=]=? )/g, asName],
  // Only a case's first pattern may have a guard, so a later one is shown as a statement or as another pattern.
  [/\bwhere(?<=^[ \t]*(?:case .*,|[._]).*) .*?:(?= *(?:\/\/.*)?$)/gm, (guard) => `:    ${guard.slice(5, -1)};`],
  [/\bwhere(?<=^[ \t]*[._].*)(?= .*,$)/gm, padded(",")],
  // A line's end may close a `where` clause, so the later lines are left out.
  [/,(?=\r?\n)(?<=\bwhere [^{}\n]{1,300})(?:\s+[A-Z][\w.]*(?::| ==) [^{}\n]+)+/g, blank],
  // Hints to the compiler, which the grammar does not allow on a function inside a `case`.
  [/@(?:inline\(\w+\)|discardableResult|Sendable)(?=\s+(?:@|func))/g, blank],
  // Words that say nothing of a name.
  [
    /\b(?:sending|isolated|borrowing|consum(?:e|ing)|unsafe|discard|await)(?= +(?!in\b)[@\w([])|\btry[?!]?(?= )/g,
    blank,
  ],
  [/\bnonisolated\(\w+\)|(?<=\bdo )throws(?:\([\w .]+\))?|(?<=\bthrows)\([\w .]+\)|(?<=[:,&] )~(?=[A-Z])/g, blank],
  [/(?<=\[)\w+ of(?= )|(?<=\byield )&/g, blank],
  [/\b_(?:read|modify)(?= \{)/g, padded("get")],
  [/\byield(?= +\w)/g, padded("_ =")],
  // An attribute with empty brackets, which may be those of a function's type.
  [/(?<=@\w+)\w\(\)(?= (?:->|throws|async))/g, padded(" ()")],
  [/(?<=@\w+)\(\)/g, blank],
  [/(?<=\w\(|[,=] |\w: |\breturn )\(\)(?= *[,);}\n])/g, padded("__")],
  [/(?<=\bfunc )<(?=<[A-Z])/g, padded("+")],
  // A requirement with no body needs a line break or a semicolon after it.
  [/ (?=\})(?<=\bprotocol [^\n]{1,400}[^\s;{}] )(?<![gs]et )/g, padded(";")],
  [/`[^`\n]+`(?=[(<])/g, (name) => name.replace(/[^`]/g, "_")],
];

export const retry = respeltOnError(UNKNOWN);
