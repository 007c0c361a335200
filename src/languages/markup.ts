// The code in a component's markup. A template language finds the pieces, and each is parsed alone as TypeScript, so
// that one which does not parse costs no other. Offsets are those of the file.
import type { Node } from "../syntax/tree.js";
import type { ModelBuilder, Name } from "../model/builder.js";
import { elementOf, UNKNOWN } from "../model/expressions.js";
import type { Expression, Reference, Scope } from "../model/model.js";
import type { ParserInput } from "../syntax/grammar.js";
import { blank, codeIn } from "../syntax/nodes.js";
import { readTree } from "../syntax/parser.js";
import { covers, type Span } from "../text/spans.js";
import { DEFAULT_EXPORT } from "./typescript/import-syntax.js";
import { retryWith } from "./javascript/respellings.js";

export interface Piece extends Span {
  /** Where it names variables for the markup after it. */
  readonly variables?: Span;
  /** Those variables are items of the piece's value. */
  readonly isLoop?: boolean;
}

const SCRIPT_START = /^[ \t]*<script\b((?:"[^"]{0,999}"|'[^']{0,999}'|[^"'>]){0,999})>/gm;
const NOT_MARKUP = /<(script|style)\b[^]*?(?:<\/\1|$)|<!--[^]*?(?:-->|$)/g;
const TAG = /<([A-Z][\w$]*(?:\.[\w$]+)*|[a-z]\w*(?:-\w+)+)(?=[\s/>])/g;
const ORIGIN = { row: 0, column: 0 };

/** The script blocks where they stand after `source`, with all else blanked out. */
export function scriptsOf(text: string, source = ""): ParserInput {
  let hasJsx = false;
  for (const tag of text.matchAll(SCRIPT_START)) {
    if (tag.index < source.length || tag[0].endsWith("/>") || /\btype=["']?[\w/+]*json/.test(tag[0])) continue;
    const start = tag.index + tag[0].length;
    const end = text.indexOf("</script", start);
    source += blank(text.slice(source.length, start)) + text.slice(start, end === -1 ? undefined : end);
    hasJsx ||= /lang=["']?[jt]sx/.test(tag[1] ?? "");
  }
  return { wasm: hasJsx ? "tsx" : "typescript", source, retry: retryWith() };
}

export const markupIn = (text: string): string => text.replace(NOT_MARKUP, blank);

/** The span of a match's group. The pattern needs the `d` flag. */
export function groupSpan(match: RegExpMatchArray, group: number): Span | undefined {
  const [start, end] = match.indices?.[group] ?? [];
  return start === undefined || end === undefined ? undefined : { start, end };
}

/** The inside of each outermost pair of `open` and its closing bracket that starts where `start` matches. */
export function bracketed(markup: string, start: RegExp): Span[] {
  const spans: Span[] = [];
  const token = /[{}()]|"[^"\n]*"|'[^'\n]*'|`[^`]*`/g;
  for (const { index, 0: opening } of markup.matchAll(start)) {
    const from = index + opening.length;
    if (from <= (spans.at(-1)?.end ?? 0)) continue;
    const pair = opening.endsWith("(") ? "()" : "{}";
    let depth = 1;
    token.lastIndex = from;
    for (let found = token.exec(markup); found; found = depth > 0 ? token.exec(markup) : null)
      depth += Number(found[0] === pair[0]) - Number(found[0] === pair[1]);
    if (depth > 0) break;
    spans.push({ start: from, end: token.lastIndex - 1 });
  }
  return spans;
}

/** Where the element or block that opens at `offset` ends, told by indentation. */
function endOfBlock(markup: string, offset: number): number {
  const opening = /^(\{[#:]|@)/.test(markup.slice(markup.lastIndexOf("\n", offset) + 1, offset).trimStart())
    ? offset
    : markup.lastIndexOf("<", offset);
  const line = markup.slice(markup.lastIndexOf("\n", opening) + 1, offset);
  const closing = new RegExp(String.raw`\n[ \t]{0,${line.length - line.trimStart().length}}[<{}@]`, "g");
  closing.lastIndex = offset;
  return closing.exec(markup)?.index ?? markup.length;
}

/** Reads the pieces of `markup`, and gives the tags outside them that may be components. */
export function readPieces(
  markup: string,
  pieces: readonly Piece[],
  model: ModelBuilder,
  wasm = "typescript",
): NonNullable<Name>[] {
  const sorted = pieces.toSorted((a, b) => a.start - b.start);
  let source = "";
  // In parentheses a record is no block, and with commas several statements are one expression.
  for (const { start, end } of sorted) {
    if (start <= source.length) continue;
    const code = markup.slice(start, end);
    source += `${markup.slice(source.length, start - 1)}(${code.includes("{") ? code : code.replace(/;(?=\s*\S)/g, ",").replace(";", " ")})`;
  }
  const [outer, known] = [model.scope, model.references.length];
  for (const { start, end, variables, isLoop } of sorted) {
    while (model.scope !== outer && model.scope.end < start) model.scope = model.scope.parent ?? outer;
    const ranges = [{ startIndex: start - 1, endIndex: end + 1, startPosition: ORIGIN, endPosition: ORIGIN }];
    const read = (root: Node): Expression | undefined => model.readAll(codeIn(root).flatMap(codeIn))[0];
    const value =
      (start < end && source[start - 1] === "(" ? readTree({ wasm, source, ranges }, read).value : undefined) ??
      UNKNOWN;
    if (variables && (isLoop || start === end))
      model.enter({ startIndex: end, endIndex: endOfBlock(markup, variables.start) });
    const written = variables ? markup.slice(variables.start, variables.end) : "";
    [...written.matchAll(/[\p{L}_$][\w$]*/gu)].forEach(({ 0: text, index }, position) => {
      const held = position > 0 || written.includes("{") ? undefined : isLoop ? elementOf(value) : value;
      model.declareLocal({ text, startIndex: (variables?.start ?? 0) + index }, held, { endIndex: end });
    });
  }
  model.scope = outer;
  // An object that the scripts do not declare is a prop, or comes from a mixin or a plugin.
  for (const { of } of model.references.slice(known))
    if (of?.op === "reference" && /^\p{Ll}/u.test(of.name)) Object.assign(of, { isVariable: !of.of });
  let next = 0;
  return [...markup.matchAll(TAG)].flatMap(({ 1: text = "", index }) => {
    while ((sorted[next]?.end ?? Infinity) <= index) next++;
    return sorted[next] && covers(sorted[next]!, index) ? [] : [{ text, startIndex: index + 1 }];
  });
}

/** Whether a scope has the name, from `scope` out to `outermost`. */
export function isDeclared(name: string, scope: Scope | undefined, outermost?: Scope): boolean {
  if (!scope || scope.bindings?.has(name)) return scope !== undefined;
  return scope !== outermost && isDeclared(name, scope.parent, outermost);
}

/** `<Card>` and `<Card.Title>` render what the scripts call by that name. */
export function render({ text, startIndex }: NonNullable<Name>, model: ModelBuilder): void {
  let [component, at]: [Reference | undefined, number] = [undefined, startIndex];
  for (const part of text.split(".")) {
    component = model.use({ text: part, startIndex: at }, component);
    at += part.length + 1;
  }
  if (component) component.relation = "renders";
}

/** Declares the component that the whole file is. */
export function declareComponent(model: ModelBuilder): void {
  const scope = model.exports[0]?.scope ?? model.scope;
  model.declare("function", { text: DEFAULT_EXPORT, startIndex: 0 }, { scope, isImplicit: true });
}
