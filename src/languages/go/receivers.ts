// The code that can decide the type of a receiver. Whatever else a function mentions is no reason to parse it.
import type { GenericTest } from "../../model/call-rules.js";
import { covers, type Span } from "../../text/spans.js";
import { Pruner, UNSELECTED_NAMES } from "./bodies.js";
import type { Declaration, GoOutline } from "./outline.js";
import { partnerOf } from "./statements.js";
import { matchAt, NAME_LIST } from "./tokens.js";

/** The type of the parameter whose name is at `offset`. It stands after it, perhaps after other names. */
function parameterTypeAt(outline: GoOutline, offset: number, limit: number): Span {
  const { text } = outline;
  const start = offset + (matchAt(NAME_LIST, text, offset)?.[0].length ?? 0);
  let end = start;
  for (; end < limit && !(",)".includes(text.charAt(end)) && outline.isCode(end)); end++)
    if ("([{".includes(text.charAt(end)) && outline.isCode(end)) end = partnerOf(text, end);
  return { start, end: Math.min(end, limit) };
}

/** The types of those parameters and results, of the functions that start in `head`, that have one of these names. */
function parameterTypesIn(outline: GoOutline, head: Span, names: ReadonlySet<string>): Span[] {
  const code = outline.text.slice(head.start, head.end);
  const from = code.indexOf("func");
  return [...(from === -1 ? [] : code.matchAll(UNSELECTED_NAMES))].flatMap(({ 0: name, index }) =>
    index > from && names.has(name) ? parameterTypeAt(outline, head.start + index, head.end) : [],
  );
}

/** The parts of a declaration that can decide the types of the receivers whose members are at `offsets`. */
export function receiverSources(
  outline: GoOutline,
  piece: Declaration,
  offsets: readonly number[],
  isGeneric: GenericTest,
): Span[] {
  const body = outline.bracesOf(piece);
  const head = outline.functionOf(piece);
  if (!body || !head || !offsets.every((offset) => covers(body, offset))) return [{ start: piece.at, end: piece.end }];
  const pruner = new Pruner(outline, offsets, isGeneric);
  pruner.prune(body);
  const signature = { start: piece.at, end: body.start };
  const hasTypeParameters = outline.text
    .slice(piece.at, outline.tokenAfter(head.nameAt + head.name.length) + 1)
    .includes("[");
  return [
    ...(hasTypeParameters ? [signature] : []),
    ...[signature, ...pruner.heads].flatMap((each) => parameterTypesIn(outline, each, pruner.needed)),
    ...pruner.sources,
  ];
}
