// Whether a text may declare a method, told without a parser and for any language. It errs towards "it may", which
// only costs a parse. The index's line patterns would not do: they know only what starts a line, and err the other way.
import { wordOffsets } from "./scans.js";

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
    /^\?? *(?:<.*>)?\((?:(?:[^()]|\([^()]*\))*\)[\w\s&]*(?:[:{]|->)|[^;\n]*[(,{]\n|\n)/,
  ],
  // A key or a member that is given a function or its type.
  [
    /(?:^|[{,;.]|\b(?:readonly|static|public|private|protected|override))[ \t]*["']?$/,
    /^["']?\??(?: *=(?![=>])|:)(?:[^\n;]*(?:\bfunction\b|=>)|(?:[^\n]*=)? *(?:async *)?(?:<.*>)?(?:\(\{?|<)?\n)/,
  ],
  // A symbol that a macro makes a method of: `attr_reader :name`.
  [
    /\b(?:attr\w*|alias_method|define_method|def_delegators|delegate|Struct\.new|Data\.define|scope|has_\w+|belongs_to)\b.*:$|^\s*(?::\w+[?!]?, *)*:$/,
    /^/,
  ],
];

export const mayDeclareMethod = (text: string, name: string): boolean =>
  wordOffsets(text, name).some((at) => {
    const window = text.slice(Math.max(0, at - WINDOW), at);
    const before = window.slice(window.lastIndexOf("\n") + 1);
    const after = text.slice(at + name.length, at + name.length + WINDOW);
    return !/^\s*(?:\/\/|\* |# )/.test(before) && HEADS.some((head) => head[1].test(after) && head[0].test(before));
  });
