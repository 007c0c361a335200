// The items of a list or a map whose key is a plural: `passwords: [a, b]`, `API_KEYS = {"alice": "…"}`.
import { matchAt } from "../regexp.js";
import type { Span } from "../spans.js";
import { columnOf, linesBelow, type Finder, type Source } from "./finder.js";
import { keyEndingAt } from "./keyed.js";
import { isAspect, secrecyOf, wordsOfKey } from "./keys.js";
import { secretIn } from "./values.js";

const raw = String.raw;

const PLURALS = ["passwords", "secrets", "tokens", "keys"];
const STRING = raw`"((?:\\.|[^"\\\n])*)"|'([^'\n]*)'`;
/** Its groups are an entry's field, and then its value in each kind of quotes and in none. */
const itemOf = (bare: string): string => raw`(?:["']?([\w.@-]+)["']? ?(?:=>|[:=](?=[ "'])) *)?(?:${STRING}|(${bare}))`;
const IN_BRACKETS = new RegExp(raw`(?:[\s,]|(?:#|\/\/) .*)*${itemOf(raw`[^\s,"'()[\]{}]+`)}(?=\s*[,)\]}#/])`, "dy");
const ON_A_LINE = new RegExp(
  raw`(?:- +)?${itemOf(raw`[^\s"'#[{|>&*!](?:(?! #|: ).)*(?<![: ])(?=[ \t]*(?:#|$))`)}`,
  "dmy",
);

const ASSIGNS = raw`["']?(?:: ?[\w<>[\]]{1,30}|\[\])? ?(?::?=>?|:) ?`;
const BRACKET = raw`[[({]|(?:new \w+\[\] ?|\[\]\w+)\{|(?:\w{1,12}Of|\w{1,12}\.(?:of|asList)|array)\(`;
/** Its groups are a bracket, and the end of a section's name. With neither, the items are indented below. */
const OPENS = new RegExp(
  raw`(?:${PLURALS.join("|")})(?:${ASSIGNS}(${BRACKET})|(\])(?=\n)|["']?:(?: #.*)?(?=\n))`,
  "iy",
);

function* itemsOf({ text }: Source, opener: RegExpExecArray, before: string): Generator<RegExpExecArray> {
  let at = opener.index + opener[0].length;
  if (opener[1]) {
    for (let item; (item = matchAt(IN_BRACKETS, text, at)); at += item[0].length) yield item;
  } else if (opener[2]) {
    // A section of an INI or TOML file.
    for (let item; before === "[" && (item = matchAt(ON_A_LINE, text, at + 1)); at += item[0].length + 1) yield item;
  } else {
    const lines = [...linesBelow(text, at, columnOf(before))];
    for (const { start, indent } of lines) {
      const item = indent === lines[0]!.indent && matchAt(ON_A_LINE, text, start);
      if (item) yield item;
    }
  }
}

export const lists: Finder = {
  starts: PLURALS,
  pattern: () => OPENS,
  *read(source, opener): Generator<Span> {
    const { name, before } = keyEndingAt(source.text, opener.index + /^\w+/.exec(opener[0])![0].length);
    const singular = name.slice(0, -1);
    // Plain `secrets` lists the names of a store's entries, and a list of tokens may be a lexer's even among settings.
    const syntax = /tokens$/i.test(name) ? "code" : source.syntax;
    const secrecy = /^secrets$/i.test(name) ? "likely" : secrecyOf(wordsOfKey(singular).join("_"), syntax);
    if (secrecy !== "certain" && secrecy !== "likely") return;
    for (const item of itemsOf(source, opener, before)) {
      const group = [2, 3, 4].find((number) => item[number] !== undefined)!;
      if ((group === 4 && source.syntax === "code") || wordsOfKey(item[1] ?? "").some(isAspect)) continue;
      yield* secretIn(source, item[group]!, item.indices![group]![0], singular, secrecy);
    }
  },
};
