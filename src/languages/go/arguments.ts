// Only a generic function's arguments have a say in the type of what it returns.
import type { GenericTest } from "../../model/call-rules.js";
import { without, type Span } from "../../text/spans.js";
import type { GoOutline } from "./outline.js";
import { partnerOf } from "./statements.js";
import { NAME } from "./tokens.js";

const CALLS = new RegExp(String.raw`(?<![\p{L}\p{N}_])(${NAME})\(`, "gu");
/** Keywords, and the built-in functions whose result takes its type from an argument. */
const PASSING = /^(?:func|var|const|type|chan|range|case|return|if|for|switch|go|defer|append|new|make|min|max)$/;

/** What is left of some code without the arguments of all other functions. */
export function withoutArguments(outline: GoOutline, parts: readonly Span[], isGeneric: GenericTest): Span[] {
  const { text } = outline;
  let from = 0;
  return parts.flatMap(({ start, end }) => {
    const whole = { start: Math.max(start, from), end };
    const holes: Span[] = [];
    for (const { 1: name = "", index } of text.slice(start, end).matchAll(CALLS)) {
      const opening = start + index + name.length;
      if (opening < from || PASSING.test(name) || !outline.isCode(opening) || isGeneric(name)) continue;
      holes.push({ start: opening + 1, end: (from = partnerOf(text, opening)) });
    }
    return without(whole, holes);
  });
}
