// One construct that a grammar does not know can derail its parser for the rest of a file: members are lost, or end up
// in the wrong type. In a language with braces, each piece is tried alone between the headers of the blocks around it,
// and the smallest pieces that derail the parser are blanked out.
import { matchAt } from "../text/regexp.js";
import type { Node } from "./tree.js";
import type { Span } from "../text/spans.js";
import { blank } from "./nodes.js";

const NOT_CODE =
  /\/\/.*|\/\*[^]*?\*\/|"""[^]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.[^'\n]{0,8})'|^[ \t]*#(?:.*\\\n)*.*/gm;
const CONTINUATION = /(?<=[,=][ \t]{0,200})|\s*(?:[{.:=?&|,+)-]|(?:else|catch|finally|while|where|get|set)\b)/y;
const CASE_LABEL = /\s*(?:@unknown |case\b|default\b)/y;
/** The trials may read a file this many times over. */
const MAX_REREADS = 12;

/** The text with its comments, strings and directives blanked out. */
export const withoutProse = (text: string): string => text.replace(NOT_CODE, blank);

/** Whether an error is more than a local one: it takes in a brace or several lines. */
export const isDerailed = (root: Node): boolean =>
  root.treeHasError &&
  root
    .descendantsOfType(["ERROR", "}"])
    // The parser makes up a missing brace, which has no text.
    .some((node) =>
      node.type === "}" ? node.text === "" : node.end.line > node.start.line + 1 || /[{}]/.test(node.text),
    );

interface Piece extends Span {
  /** The insides of its outermost braces. */
  readonly blocks: Span[];
  /** The insides of its outermost round brackets, outside those. */
  readonly lists: Span[];
}

/** The declarations or statements in a span: each ends with a line that closes all that it opened. A switch's are whole cases. */
function piecesIn(code: string, { start, end }: Span, isInFunction: boolean): Piece[] | undefined {
  const isSwitch = isInFunction && matchAt(CASE_LABEL, code, start) !== null;
  const goesOn = (at: number): boolean =>
    isSwitch ? matchAt(CASE_LABEL, code, at) === null : matchAt(CONTINUATION, code, at) !== null;
  const pieces: Piece[] = [];
  let [from, depth, braces, opened, listed] = [start, 0, 0, 0, 0];
  let [blocks, lists]: [Span[], Span[]] = [[], []];
  for (let at = start; at < end; at++) {
    const character = code[at]!;
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character) && --depth < 0) return undefined;
    if (character === "{" && braces++ === 0) opened = at + 1;
    if (character === "}" && --braces === 0) blocks.push({ start: opened, end: at });
    if (character === "(" && depth === 1) listed = at + 1;
    if (character === ")" && depth === 0) lists.push({ start: listed, end: at });
    if (depth > 0 || (at < end - 1 && (character !== "\n" || goesOn(at)))) continue;
    if (/\S/.test(code.slice(from, at + 1))) pieces.push({ start: from, end: at + 1, blocks, lists });
    [from, blocks, lists] = [at + 1, [], []];
  }
  return depth === 0 ? pieces : undefined;
}

/** The spans to blank out, in order. `derails` parses a text. A file whose brackets do not pair up has none. */
export function derailingSpans(source: string, derails: (text: string) => boolean): Span[] {
  const code = withoutProse(source);
  let budget = MAX_REREADS * source.length;
  const fails = (text: string): boolean => (budget -= text.length) > 0 && derails(text);

  function search(span: Span, before: string, after: string, isInFunction: boolean): Span[] {
    return (piecesIn(code, span, isInFunction) ?? []).flatMap((piece) => {
      const { start, end, blocks } = piece;
      if (!fails(before + source.slice(start, end) + after)) return [];
      const between = [...blocks, { start: end }].map((block, at) =>
        source.slice(blocks[at - 1]?.end ?? start, block.start),
      );
      if (blocks.length === 0 || fails(before + between.join("\n") + after)) {
        if (isInFunction) return [piece];
        // A definition whose own head is at fault may do without its parameters. Else the parser may still find its name.
        const without = (spans: Span[]): string => before + blankedAt(source, spans, piece) + after;
        const lists = [...piece.lists.map((list) => [list]), piece.lists].find((spans) => !fails(without(spans)));
        return lists ?? (blocks.length === 0 ? [piece] : []);
      }
      return blocks.flatMap((block, at) => {
        const [head, tail] = [
          before + between.slice(0, at + 1).join("\n"),
          `\n${between.slice(at + 1).join("\n")}${after}`,
        ];
        const isBody =
          isInFunction ||
          !/\b(?:class|struct|enum|interface|object|namespace|extern|extension|protocol|actor|trait)\b(?! (?:func|var))/.test(
            code.slice(start, block.start),
          );
        const found = search(block, `${head}\n`, tail, isBody);
        // Two statements may fail only together, and one that is left out may take with it what the next one needs.
        return isBody && fails(head + blankedAt(source, found, block) + tail) ? [block] : found;
      });
    });
  }
  return search({ start: 0, end: source.length }, "", "", false).map(({ start, end }) => ({ start, end }));
}

/** The `part` of the source, with `spans` blanked out. */
export function blankedAt(
  source: string,
  spans: readonly Span[],
  part: Span = { start: 0, end: source.length },
): string {
  let [result, copied] = ["", part.start];
  for (const { start, end } of spans) {
    result += source.slice(copied, start) + blank(source.slice(start, end));
    copied = end;
  }
  return result + source.slice(copied, part.end);
}
