import type { Lowering } from "../../model/lowering.js";
import type { Span } from "../../text/spans.js";
import { bracketed, declareComponent, groupSpan, markupIn, naming, readPieces, render, type Piece } from "../markup.js";
import { lowering as typescript } from "../typescript/lowering.js";

const KEYWORD = /^\s*(?:(:else if|[#:@/]\w+)\s*|\.\.\.)/;
const DIRECTIVE = /(?<=\s(?:use|transition|in|out|animate):)[\w$]+/g;
/** `class:active` is short for `class:active={active}`. */
const SHORTHAND = /(?<=\s(?:class|style|bind):)[\w$]+(?=[\s/>])/dg;
const SLOT_VARIABLE = /(?<=\slet:)[\w$]+(?=[\s/>])/dg;
/** What parts a block's expression from the variables that it names. */
const SEPARATORS: Readonly<Record<string, RegExp>> = { "#each": /\sas\s(?!const\b)/, "#await": /\s(?:then|catch)\b/ };

function piecesOf(markup: string, { start: from, end }: Span): Piece[] {
  const [head = "", keyword = ""] = KEYWORD.exec(markup.slice(from, end)) ?? [];
  const start = from + head.length;
  const code = markup.slice(start, end);
  if (/^(:then|:catch|#snippet)$/.test(keyword))
    return [
      naming(
        keyword === "#snippet"
          ? { start: start + code.indexOf("(") + 1, end: start + code.lastIndexOf(")") }
          : { start, end },
      ),
    ];
  const equals = keyword === "@const" ? code.search(/=(?![^{[]*[}\]]\s*=[^=>])/) : -1;
  if (equals !== -1)
    return [{ start: start + equals + 1, end, variables: { start, end: start + equals }, isDeclaration: true }];
  const separator = SEPARATORS[keyword]?.exec(code);
  if (!separator) return [{ start, end }];
  const after = start + separator.index + separator[0].length;
  const key = markup.slice(after, end).search(/\(|$/) + after;
  const block = {
    start,
    end: start + separator.index,
    variables: { start: after, end: key },
    isLoop: keyword === "#each",
  };
  return key < end ? [block, { start: key, end }] : [block];
}

export const lowering: Lowering = {
  ...typescript,
  readFile(root, model) {
    typescript.readFile(root, model);
    declareComponent(model);
    model.enter({ startIndex: 0, endIndex: model.text.length });
    const markup = markupIn(model.text);
    const spansOf = (pattern: RegExp): Span[] =>
      [...markup.matchAll(pattern)].flatMap((match) => groupSpan(match, 0) ?? []);
    const pieces = [
      ...bracketed(markup, /\{/g).flatMap((span) => piecesOf(markup, span)),
      ...spansOf(SHORTHAND),
      ...spansOf(SLOT_VARIABLE).map(naming),
    ];
    for (const tag of readPieces(markup, pieces, model)) if (/^[A-Z]/.test(tag.text)) render(tag, model);
    for (const { 0: text, index } of markup.matchAll(DIRECTIVE))
      model.use({ text, startIndex: index }).relation = "calls";
  },
};
