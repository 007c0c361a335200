// The code in a component's markup. A template language finds the pieces, and each is parsed alone as TypeScript, so
// that one which does not parse costs no other. Offsets are those of the file.
import type { Node } from "../syntax/tree.js";
import { present } from "../collections.js";
import type { ModelBuilder, Name } from "../model/builder.js";
import { elementOf, withFallback, UNKNOWN } from "../model/expressions.js";
import type { Expression, Reference, Scope } from "../model/model.js";
import type { ParserInput } from "../syntax/grammar.js";
import { blank, codeIn, field, words } from "../syntax/nodes.js";
import { readTree } from "../syntax/parser.js";
import { blankedAt } from "../syntax/recovery.js";
import { covers, type Span } from "../text/spans.js";
import { DEFAULT_EXPORT } from "./typescript/import-syntax.js";
import { bindPattern } from "./typescript/types.js";
import { retryWith } from "./javascript/respellings.js";

export interface Piece extends Span {
  /** It is a handler's statements, and no expression. */
  readonly isHandler?: boolean;
  /** Where it names variables, as a list of parameters, for the element or block that it opens. */
  readonly variables?: Span;
  /** The first of those is an item of the piece's value, and not that value itself. */
  readonly isLoop?: boolean;
  /** It opens nothing, so its variables last as long as those around it. */
  readonly isDeclaration?: boolean;
}

const ATTRIBUTES = String.raw`(?:"[^"]{0,999}"|'[^']{0,999}'|[^"'>]){0,999}`;
const SCRIPT_START = new RegExp(String.raw`(?<=^[ \t]*|</(?:template|script|style)>)<script\b(${ATTRIBUTES})>`, "gm");
const NOT_MARKUP = new RegExp(
  String.raw`(<(script|style)\b${ATTRIBUTES}(?<!/)>)[^]*?(?:</\2|$)|<!--[^]*?(?:-->|$)`,
  "g",
);
/** A bracket, or what may hold one that does not count: a string, a comment or a regular expression. */
const TOKEN =
  /[{}()]|"[^"\n]*"|(?<!\w)'[^'\n]*'|`[^`]*`|(?<=\s)\/\/ .*|\/\*[^]{0,999}?\*\/|(?<=[(,=] ?)\/(?:\\.|\[[^\]\n]*\]|[^\\[/\n])+\//g;
const TAG = /<([A-Z][\w$]*(?:\.[\w$]+)*|[a-z][\w-]*)(?=[\s/>])/g;
/** The elements of HTML and SVG, and those that a framework has built in. */
const ELEMENTS = words(
  `a abbr address animate area article aside audio b base bdi bdo blockquote body br button canvas caption center circle cite
  clipPath code col colgroup component data datalist dd defs del details dfn dialog div dl dt ellipse em embed fieldset figcaption
  figure filter font footer form g h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe image img input ins kbd label legend li line
  linearGradient link main map mark marker mask menu meta meter nav noscript object ol optgroup option output p path pattern picture
  polygon polyline pre progress q radialGradient rect s samp script section select slot small source span stop strong style sub
  summary sup svg symbol table tbody td template text textarea tfoot th thead time title tr track transition tspan u ul use var video wbr`,
);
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

/** The opening tag of a script or a style is markup too, since its attributes may hold code. */
export const markupIn = (text: string): string =>
  text.replace(NOT_MARKUP, (all, opening: string = "") => opening + blank(all.slice(opening.length)));

/** Blanks out each element that has `attribute`, by which a framework is told to compile nothing in it. */
export function withoutVerbatim(markup: string, attribute: string): string {
  const spans: Span[] = [];
  const openings = new RegExp(String.raw`<([\w-]+)(?=\s)[^<>]*\s${attribute}\b[^<>]*>`, "g");
  for (const { 0: opening, 1: name, index: start } of markup.matchAll(openings)) {
    if (start < (spans.at(-1)?.end ?? 0)) continue;
    const tag = new RegExp(String.raw`<(/?)${name}(?![\w-])(?![^<>]*/>)`, "g");
    tag.lastIndex = start + opening.length;
    let [depth, end] = [Number(!opening.endsWith("/>")), tag.lastIndex];
    for (let found; depth > 0 && (found = tag.exec(markup)); end = tag.lastIndex) depth += found[1] ? -1 : 1;
    spans.push({ start, end });
  }
  return blankedAt(markup, spans);
}

/** The piece that only names variables. */
export const naming = (variables: Span): Piece => ({ start: variables.end, end: variables.end, variables });

/** The span of a match's group, where the matched text starts at `offset`. The pattern needs the `d` flag. */
export function groupSpan({ indices }: RegExpMatchArray, group: number | string, offset = 0): Span | undefined {
  const [start, end] = (typeof group === "number" ? indices?.[group] : indices?.groups?.[group]) ?? [];
  return start === undefined || end === undefined ? undefined : { start: offset + start, end: offset + end };
}

/** The inside of each outermost pair of `open` and its closing bracket that starts where `start` matches. */
export function bracketed(markup: string, start: RegExp): Span[] {
  const spans: Span[] = [];
  const token = new RegExp(TOKEN);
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

/** Lays each span out between its brackets, at the offset that it has. The result reads one, if it could be laid out. */
function layOut<Part extends Span>(
  markup: string,
  parts: readonly Part[],
  wasm: string,
  bracketsOf: (part: Part) => readonly [open: string, close: string],
): (part: Part, read: (root: Node) => Expression | void) => Expression {
  const ends = new Map<Part, number>();
  let source = "";
  for (const part of parts) {
    if (part.start <= source.length || part.end <= part.start) continue;
    const [open, close] = bracketsOf(part);
    source += open.padStart(part.start - source.length) + markup.slice(part.start, part.end) + close;
    ends.set(part, source.length);
  }
  return (part, read) => {
    const endIndex = ends.get(part);
    if (endIndex === undefined) return UNKNOWN;
    const ranges = [{ startIndex: part.start - 1, endIndex, startPosition: ORIGIN, endPosition: ORIGIN }];
    return readTree({ wasm, source, ranges }, read).value ?? UNKNOWN;
  };
}

/** Reads the pieces of `markup`, and gives the tags outside them that may be components. */
export function readPieces(
  markup: string,
  pieces: readonly Piece[],
  model: ModelBuilder,
  wasm = "typescript",
): NonNullable<Name>[] {
  const sorted = pieces.toSorted((a, b) => a.start - b.start);
  // In parentheses a record is no block.
  const inCode = layOut(markup, sorted, wasm, ({ isHandler }) => (isHandler ? ["{", "}"] : ["(", ")"]));
  const inVariables = layOut(markup, present(sorted.map(({ variables }) => variables)), wasm, () => ["(", ")=>0"]);
  const [outer, known, defined] = [model.scope, model.references.length, model.definitions.length];
  for (const piece of sorted) {
    const { start, end, variables, isLoop, isDeclaration } = piece;
    while (model.scope !== outer && model.scope.end < start) model.scope = model.scope.parent ?? outer;
    const value = inCode(piece, (root) => model.readAll(codeIn(root).flatMap(codeIn))[0]);
    if (!variables) continue;
    model.enter({ startIndex: end, endIndex: isDeclaration ? model.scope.end : endOfBlock(markup, variables.start) });
    inVariables(variables, (root) =>
      codeIn(root.descendantsOfType("formal_parameters")[0]).forEach((parameter, at) => {
        const given = at > 0 ? UNKNOWN : isLoop ? elementOf(value) : value;
        const fallback = model.read(field(parameter, "value"));
        bindPattern(
          field(parameter, "pattern"),
          model.readType(field(parameter, "type")) ?? withFallback(given, fallback),
          model,
        );
      }),
    );
  }
  model.scope = outer;
  // No other code knows a function by its key in a template's record, as in `v-on="{ click: save }"`.
  for (const each of model.definitions.slice(defined))
    if (each.scope.owner?.kind === "type") Object.assign(each, { isImplicit: true });
  // An object that the scripts do not declare is a prop, or comes from a mixin or a plugin.
  for (const { of } of model.references.slice(known))
    if (of?.op === "reference" && /^\p{Ll}/u.test(of.name)) Object.assign(of, { isVariable: !of.of });
  let next = 0;
  return [...markup.matchAll(TAG)].flatMap(({ 1: text = "", index }) => {
    while ((sorted[next]?.end ?? Infinity) <= index) next++;
    return ELEMENTS.has(text) || (sorted[next] && covers(sorted[next]!, index))
      ? []
      : [{ text, startIndex: index + 1 }];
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
