// An Angular template, in a file of its own or inside its component's decorator.
import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder, type Name } from "../../model/builder.js";
import { instanceOf, valueOf } from "../../model/expressions.js";
import type { Definition, Expression, Relation } from "../../model/model.js";
import { childrenOfType, field, textOf } from "../../syntax/nodes.js";
import { covers, type Span } from "../../text/spans.js";
import { bracketed, groupSpan, isDeclared, markupIn, readPieces, type Piece } from "../markup.js";

/** Specifiers: the file whose component has this template, and all files that declare a selector. */
export const COMPONENT = "<component>";
export const SELECTORS = "<selectors>";

const CODE =
  /\{\{((?:(?!\{\{)[^])*?)\}\}|(?<=\s)(?:\[[^\s=<>]+\]|\([^\s=<>]+\)|\*\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')|@let +(\w+) *=([^;]*);/dg;
const BLOCK = /@(?:if|else if|for|switch|case|defer) *\(/g;
const PIPE = /(?<=(?<!\|)\| *)\w+/g;
/** An attribute whose name has a capital in it may be a directive's selector. */
const ATTRIBUTE = /(?<=\s[[*]?)[a-z]+[A-Z]\w*(?=\]?=|\s*\/?>|\s+[\w[(*#][^<>]{0,999}>)/g;
/** A pipe's name, and the keywords of a structural directive, are no members of the component. */
const NOT_CODE = /(?<!\|)\| *\w+ *:?|; *(?:track(?:By:?)?|else|then|let \$?\w+ *=|index as|as)(?!\w)| as \w+|\bthis\./g;
const TRACKED = /; *track(?:By:?)? /g;

function pieceOf(markup: string, { start, end }: Span): Piece {
  const loop = /^(\s*(?:let\s)?)\s*\w+(?=\s+of\s)/.exec(markup.slice(start, end));
  if (!loop) return { start, end };
  const variables = { start: start + (loop[1]?.length ?? 0), end: start + loop[0].length };
  return {
    start: markup.indexOf("of", variables.end) + "of ".length,
    end: start + markup.slice(start, end).search(/;|$/),
    variables,
    isLoop: true,
  };
}

/** `text` is the file's, with all but the template blanked out. A name that the template does not bind is the component's. */
export function readAngularTemplate(text: string, component: Expression, model: ModelBuilder): void {
  const markup = markupIn(text);
  const pieces = [...markup.matchAll(CODE)].flatMap((match): Piece[] => {
    const span = groupSpan(match, 1) ?? groupSpan(match, 2) ?? groupSpan(match, 3) ?? groupSpan(match, 5);
    return span ? [{ variables: groupSpan(match, 4), ...pieceOf(markup, span) }] : [];
  });
  pieces.push(...bracketed(markup, BLOCK).map((span) => pieceOf(markup, span)));
  for (const { index, 0: keyword } of markup.matchAll(TRACKED)) {
    const start = index + keyword.length;
    const call = /^[\w$.]+(?:\([^()]*\))?/.exec(markup.slice(start, start + 200))?.[0] ?? "";
    pieces.push({ start, end: start + call.length });
  }
  const code = markup.replace(NOT_CODE, (skipped) => (skipped.endsWith(":") ? "," : "").padEnd(skipped.length));
  const known = model.references.length;
  model.within({ startIndex: 0, endIndex: text.length }, () => {
    const tags = readPieces(code, pieces, model);
    for (const reference of model.references.slice(known))
      if (!reference.of && !isDeclared(reference.name, reference.scope, model.scope))
        Object.assign(reference, { of: component });
    const use = (name: Name, relation: Relation): void =>
      void (model.use(name, model.module(SELECTORS)).relation = relation);
    for (const tag of tags) use(tag, "renders");
    for (const { 0: text, index } of markup.matchAll(ATTRIBUTE))
      if (!pieces.some((piece) => covers(piece, index))) use({ text, startIndex: index }, "decorates");
    for (const { start, end } of pieces)
      for (const { 0: text, index } of markup.slice(start, end).matchAll(PIPE))
        use({ text, startIndex: start + index }, "calls");
  });
}

/** The names by which a list of selectors matches: an attribute's, or else the element's. */
export const selectorsIn = (list: string): RegExpExecArray[] => [
  ...list.matchAll(/(?<=(?<!:not\()\[)\w+|(?<=(?:^|,)["'`]?\s*)[\w-]+(?![\w[-])/g),
];

/** Exports a class for its template's file and under its selectors or its pipe's name, and reads a template that stands inline. */
export function declareComponent(node: Node, definition: Definition, model: ModelBuilder): void {
  const decorators = [node, node.parent].flatMap((each) => childrenOfType(each, "decorator"));
  const options = decorators.flatMap((each) => each.descendantsOfType("pair"));
  const option = (name: string): Node | undefined =>
    field(
      options.find((each) => textOf(each, "key") === name),
      "value",
    );
  const [selector, template] = [option("selector"), option("template")];
  const [scope, instance] = [model.exports[0]?.scope ?? model.scope, instanceOf(valueOf(definition))];
  if (option("templateUrl")) model.declare("variable", spelt(COMPONENT, node), { value: instance, scope });
  const transforms = definition.annotations?.some(({ name }) => name === "Pipe")
    ? definition.inner?.bindings?.get("transform")
    : undefined;
  const names = transforms ? option("name") : selector;
  for (const { 0: text, index } of selectorsIn(names?.text ?? ""))
    for (const each of [definition, ...(transforms ?? [])])
      model.declare("alias", { text, startIndex: (names?.startIndex ?? 0) + index }, { value: valueOf(each), scope });
  // The host's bindings are written as a template's are, but for the quotes around their names.
  const host = option("host");
  if (host) {
    const attributes = host.text.replace(/["']([[(][^"'\n]+)["']:/g, " $1 =");
    readAngularTemplate(" ".repeat(host.startIndex) + attributes, instance, model);
  }
  if (template) readAngularTemplate(" ".repeat(template.startIndex) + template.text, instance, model);
}
