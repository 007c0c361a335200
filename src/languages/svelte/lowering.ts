import type { Lowering } from "../../model/lowering.js";
import type { Span } from "../../text/spans.js";
import { bracketed, declareComponent, markupIn, readPieces, render, type Piece } from "../markup.js";
import { lowering as typescript } from "../typescript/lowering.js";

const KEYWORD = /^\s*(?:(:else if|[#:@/]\w+)\s*|\.\.\.)/;
const DIRECTIVE = /(?<=\s(?:use|transition|in|out|animate):)[\w$]+/g;
/** What parts a block's expression from the variables that it names. */
const SEPARATORS: Readonly<Record<string, RegExp>> = { "#each": /\sas\s(?!const\b)/, "#await": /\s(?:then|catch)\b/ };

function piecesOf(markup: string, { start: from, end }: Span): Piece[] {
  const [head = "", keyword = ""] = KEYWORD.exec(markup.slice(from, end)) ?? [];
  const start = from + head.length;
  const code = markup.slice(start, end);
  if (/^(:then|:catch|#snippet)$/.test(keyword))
    return [{ start: end, end, variables: { start: start + code.indexOf("(") + 1, end } }];
  const equals = keyword === "@const" ? code.indexOf("=") : -1;
  if (equals !== -1) return [{ start: start + equals + 1, end, variables: { start, end: start + equals } }];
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
    const pieces = bracketed(markup, /\{/g).flatMap((span) => piecesOf(markup, span));
    for (const tag of readPieces(markup, pieces, model)) if (!tag.text.includes("-")) render(tag, model);
    for (const { 0: text, index } of markup.matchAll(DIRECTIVE))
      model.use({ text, startIndex: index }).relation = "calls";
  },
};
