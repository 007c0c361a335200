// An Angular template, in a file of its own or inside its component's decorator.
import type { Node } from "web-tree-sitter";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import { instanceOf, valueOf } from "../../model/expressions.js";
import type { Definition, Expression } from "../../model/model.js";
import { childrenOfType, field, textOf } from "../../syntax/nodes.js";
import type { Span } from "../../text/spans.js";
import { bracketed, groupSpan, markupIn, readPieces, type Piece } from "../markup.js";

/** Specifiers: the file whose component has this template, and all files that declare a selector. */
export const COMPONENT = "<component>";
export const SELECTORS = "<selectors>";

const CODE =
  /\{\{((?:(?!\{\{)[^])*?)\}\}|(?<=\s)(?:\[[^\s=<>]+\]|\([^\s=<>]+\)|\*\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')|@let +(\w+) *=([^;]*);/dg;
const BLOCK = /@(?:if|else if|for|switch|case) *\(/g;
/** A pipe's name, and the keywords of a structural directive, are no members of the component. */
const NOT_CODE = /(?<!\|)\| *\w+ *:?|; *(?:track(?:By:?)?|else|then|let \$?\w+ *=|index as|as)(?!\w)| as \w+/g;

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
  const code = markup.replace(NOT_CODE, (skipped) => (skipped.endsWith(":") ? "," : "").padEnd(skipped.length));
  const known = model.references.length;
  model.within({ startIndex: 0, endIndex: text.length }, () => {
    const tags = readPieces(code, pieces, model);
    for (const reference of model.references.slice(known))
      if (!reference.of && !model.scope.bindings?.has(reference.name)) Object.assign(reference, { of: component });
    for (const tag of tags) model.use(tag, model.module(SELECTORS)).relation = "renders";
  });
}

/** Exports a component for its template's file and under its selector, and reads a template that stands inline. */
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
  if (selector && /^.[\w-]+.$/.test(selector.text))
    model.declare(
      "alias",
      { text: selector.text.slice(1, -1), startIndex: selector.startIndex + 1 },
      { value: valueOf(definition), scope },
    );
  if (template) readAngularTemplate(" ".repeat(template.startIndex) + template.text, instance, model);
}
