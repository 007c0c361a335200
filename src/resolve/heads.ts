// Whether a text may declare a method or a subtype, told without a parser and for any language. The tests err towards
// "it may", which only costs a parse. The index's line patterns know only what starts a line, and err the other way.
import { wholeWordOffsets } from "../syntax/positions.js";
import { escapeRegExp } from "../text/regexp.js";

/** Bounds what the patterns can spend on one long line. */
const WINDOW = 300;

/** Each shape of a head: what stands before the name on its line, and what follows the name. */
const HEADS: readonly (readonly [before: RegExp, after: RegExp])[] = [
  // A keyword, and perhaps the receiver's type: `def self.name`, `fun <T> List<T>.name`.
  [/\b(?:def|fn|func?|function|alias)\b[ *&:`]*(?:<.*> *)?(?:[^ (=][^=]*\.)?`?$/, /^/],
  // A property, which may have a getter, or the case of an enum.
  [/\b(?:val|var|static let) (?:[^(=]*\.)?`?$/, /^`? *(?:[:{]|by\b|get\b)/],
  [/(?:\bval|\w var|static let) `?$|^(?: {0,4}|\t)var $/, /^`? *=/],
  [/\bcase (?:.*, *)?`?$/, /^`?\((?![^\n]*\b(?:let|var)\b)/],
  // A type or a modifier, and then parameters: `int name(`, `void Owner::name(`.
  [
    /(?:[\w\]?*&]|[^=-]>|\w\))(?<!\b(?:return|new|else|await|throw|yield|try\??|in|if|not|and|or|assert)|&&|[ )]\?) +[*&]*(?:(?:[\w<>]+::)*|[\w.]*\bI[A-Z][^(]*\.)$/,
    /^\?? *[(<]/,
  ],
  // Parameters and then a body or a type, or more parameters on the next line.
  [
    /(?:^|[{},;])[ \t*]*(?:[\w<>]+::)*$/,
    /^\?? *(?:<.*>)?\((?:(?:[^()]|\([^()]*\))*\)(?: *\/\/.*\n)?[\w\s&]*(?:[:{]|->)|[^;\n]*[(,{]\n|\n)/,
  ],
  // A key or a member that is given a function or its type.
  [
    /(?:^|[{,;.]|\b(?:readonly|static|public|private|protected|override))[ \t]*["']?$/,
    /^["']?\??(?: *=(?![=>])|:)(?:(?:[^\n;]|;(?=[^\n{]*\}))*(?:\bfunction\b|=>)|(?:[^\n]*=)? *(?:async *)?(?:<.*>)?(?:\(\{?|<)?\n)/,
  ],
  // A symbol that a macro makes a method of: `attr_reader :name`.
  [
    /\b(?:attr\w*|alias_method|define_\w*method|def_delegators|delegate|Struct\.new|Data\.define|scope|has_\w+|belongs_to)\b.*:$|^\s*(?::\w+[?!]?, *)*:$/,
    /^(?! *=>)/,
  ],
];

export const mayDeclareMethod = (text: string, name: string): boolean =>
  wholeWordOffsets(text, name).some((at) => {
    const window = text.slice(Math.max(0, at - WINDOW), at);
    const before = window.slice(window.lastIndexOf("\n") + 1);
    const after = text.slice(at + name.length, at + name.length + WINDOW);
    return !/^\s*(?:\/\/|\* |# )/.test(before) && HEADS.some(([lead, rest]) => rest.test(after) && lead.test(before));
  });

/** What stands shortly before a name that is derived from or renamed, and what stands after one that is renamed. */
const BEFORE_A_BASE =
  /\b(?:class|interface|struct|record|enum|trait|impl|object|protocol|extension|actor|extends|implements|inherits|default|type|using|as)\b|(?:\b(?:new|use|include|extend|prepend)|=) +(?:[\w:\\]+,\s*)*[\w.:\\]*$|\(\s*$/;
/** A primary constructor may be longer than the text that is looked at. The bases follow the line that closes it. */
const AFTER_PARAMETERS = /\n[ \t]*\) :[^{}]*$/;
const AFTER_A_RENAMED = /^(?: +as\b|\s*:|\.prototype\b)/;
/** The type of a variable, or what only qualifies another name. */
const AFTER_NO_BASE = /^(?: &?\$\w|::)/;
/** A trait's `use` is indented. */
const IN_PLAIN_IMPORT = /\nuse [\w:\\]*$/;
/** A doc comment's tag may give a base. */
const IN_COMMENT = /^[ \t]*(?:\/[/*]|\* |# )(?!.*(?:\*\/|@(?:extends|augments|implements|typedef)))/;
const COMMENT_LINES = /^[ \t]*(?:\/\/|\/?\*+ |# ).*\n/gm;
const HEADER_LENGTH = 400;

/** Whether it may derive from `name`, or rename it. */
export const mayDeriveFrom = (text: string, name: string): boolean =>
  wholeWordOffsets(text, name).some((at) => {
    const before = text.slice(Math.max(0, at - HEADER_LENGTH), at);
    if (IN_COMMENT.test(before.slice(before.lastIndexOf("\n") + 1))) return false;
    const statement = before.slice(before.lastIndexOf(";") + 1).replace(COMMENT_LINES, "");
    const after = text.slice(at + name.length, at + name.length + 12);
    if (AFTER_NO_BASE.test(after) || (after.startsWith(";") && IN_PLAIN_IMPORT.test(statement))) return false;
    return BEFORE_A_BASE.test(statement) || AFTER_PARAMETERS.test(statement) || AFTER_A_RENAMED.test(after);
  });

/** Stricter, for a name that every file may hold: it stands in a header, a mixin, a class with no name or an embedding. */
export function basePattern(name: string): RegExp {
  const word = String.raw`\b${escapeRegExp(name)}\b`;
  const places = [
    String.raw`(?<=^(?![ \t]*[/*#]).*\b(?:class|interface|struct|record|enum|trait|impl|object|protocol|extension|actor)\b[^;{}=]{0,300}?${word})(?! \w+[,)])`,
    String.raw`(?<=^[ \t]+(?:use|include|extend|prepend)[ (](?:[\w:\\]+, )*[\w:\\]*)(?<!use .*::\w+)`,
    String.raw`(?<=\bnew [\w.\\]*)[^;{}=]{0,200}\) *\{`,
    String.raw`(?<=^\t\*?\w+\.${word})$`,
  ];
  // With the name first, the rest is tried only where it stands.
  return new RegExp(String.raw`${word}(?<!\b(?:class|interface) \w+)(?:${places.join("|")})`, "m");
}
