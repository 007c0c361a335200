// An Angular template, in a file of its own or inside its component's decorator.
import type { Node } from "../../syntax/tree.js";
import { present } from "../../collections.js";
import { spelt, type ModelBuilder, type Name } from "../../model/builder.js";
import { instanceOf, valueOf } from "../../model/expressions.js";
import type { Definition, Expression, Relation } from "../../model/model.js";
import { childrenOfType, field, textOf } from "../../syntax/nodes.js";
import { covers, type Span } from "../../text/spans.js";
import {
  bracketed,
  groupSpan,
  isDeclared,
  markupIn,
  naming,
  readPieces,
  withoutVerbatim,
  type Piece,
} from "../markup.js";

/** Specifiers: the file whose component has this template, and all files that declare a selector. */
export const COMPONENT = "<component>";
export const SELECTORS = "<selectors>";

/** An interpolation, the subject of a plural message, a bound attribute, a `@let`, or a variable of `ng-template`. */
const CODE =
  /\{\{(?<text>(?:(?!\{\{)[^])*?)\}\}|\{(?<count>[^{},]+),\s*(?:plural|select)\b|(?<=\s)(?<attribute>\[[^\s=<>]+\]|\([^\s=<>]+\)|(?:\*|on-|bind-)\w+)\s*=\s*(?<quote>["'])(?<value>[^]*?)\k<quote>|@let +(?<name>\w+) *=(?<held>[^;]*);|(?<=\slet-)(?<local>\w+)/dg;
const BLOCK = /@(?:if|else if|for|switch|case|defer) *\(/g;
const PIPE = /(?<=(?<!\|)\| *)\w+/g;
/** An attribute whose name has a capital in it may be a directive's selector. */
const ATTRIBUTE = /(?<=\s[[*]?)[a-z]+[A-Z]\w*(?=\]?=|\s*\/?>|\s+[\w[(*#][^<>]{0,999}>)/g;
/** A pipe's name is no member of the component. */
const NOT_CODE = /(?<!\|)\| *\w+ *:?|\bthis\./g;
/** One clause of a structural directive or a block: `let row of rows`, `trackBy: idOf`, `user() as user` or `let i = index`. */
const CLAUSE =
  /(?:^|;)\s*(?:(?:let\s+)?(?<item>\w+)\s+of\s|let\s+(?<local>[\w$]+)[^;]*|(?:else|then|on)\s[^;]*|when\s|(?<=;\s*)\w+(?::|\s))?(?<value>[^;]*?)(?:;?\s+(?:as\s+(?<alias>[\w$]+)|else\s+\w+))?\s*(?=;|$)/dg;

const clausesIn = (markup: string, { start, end }: Span): Piece[] =>
  Array.from(markup.slice(start, end).matchAll(CLAUSE), (match) => {
    const [value, item, local, alias] = ["value", "item", "local", "alias"].map((name) =>
      groupSpan(match, name, start),
    );
    return { start, end, ...value, variables: item ?? local ?? alias, isLoop: item !== undefined };
  });

function piecesOf(markup: string, match: RegExpExecArray): Piece[] {
  const [span] = ["text", "count", "value", "held"].flatMap((group) => groupSpan(match, group) ?? []);
  const attribute = match.groups?.attribute ?? "";
  if (!span) return present([groupSpan(match, "local")]).map(naming);
  if (attribute.startsWith("*")) return clausesIn(markup, span);
  return [
    { ...span, isHandler: /^(?:\(|on-)/.test(attribute), variables: groupSpan(match, "name"), isDeclaration: true },
  ];
}

/** The `async` pipe gives what its stream holds, as an index does. A pipe's arguments are read as a sequence. */
const shownFor = (skipped: string): string =>
  (/^\| *async\b/.test(skipped) ? "[0]" : skipped.endsWith(":") ? "," : "").padEnd(skipped.length);

/** The names that a tag sets or listens to, which are the inputs and outputs of its component. */
function attributesOf({ text, startIndex }: NonNullable<Name>, markup: string): Name[] {
  const attribute = /(\s+[[(]*)([^\s=<>[\]()"']+)[\])]*(?:\s*=\s*(?:"[^"]*"|'[^']*'))?/y;
  attribute.lastIndex = startIndex + text.length;
  const names: Name[] = [];
  for (let match = attribute.exec(markup); match; match = attribute.exec(markup)) {
    const { 1: lead = "", 2: name = "", index } = match;
    if (/^\w+$/.test(name)) names.push({ text: name, startIndex: index + lead.length });
  }
  return names;
}

/** `text` is the file's, with all but the template blanked out. A name that the template does not bind is the component's. */
export function readAngularTemplate(text: string, component: Expression, model: ModelBuilder): void {
  const markup = withoutVerbatim(markupIn(text), "ngNonBindable");
  const pieces = [
    ...[...markup.matchAll(CODE)].flatMap((match) => piecesOf(markup, match)),
    ...bracketed(markup, BLOCK).flatMap((span) => clausesIn(markup, span)),
  ];
  const code = markup.replace(NOT_CODE, shownFor);
  const known = model.references.length;
  model.within({ startIndex: 0, endIndex: text.length }, () => {
    const tags = readPieces(code, pieces, model);
    for (const reference of model.references.slice(known))
      if (!reference.of && !isDeclared(reference.name, reference.scope, model.scope))
        Object.assign(reference, { of: component });
    const use = (name: Name, relation: Relation): Expression =>
      Object.assign(model.use(name, model.module(SELECTORS)), { relation });
    for (const tag of tags) {
      const child = instanceOf(use(tag, "renders"));
      for (const name of attributesOf(tag, markup)) model.use(name, child);
    }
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
