// Look-ups in one file's model. Each index is built on first use, so that many questions cost one pass.
import { groupBy, indexOffers } from "../collections.js";
import { derived } from "../memoise.js";
import type { CodeSymbol } from "../syntax/symbol.js";
import { countUpTo, type Span } from "../text/spans.js";
import type { Definition, FileModel, Reference, Scope } from "./model.js";

const keyOf = ({ line, column }: Pick<CodeSymbol, "line" | "column">): string => `${line}:${column}`;

const symbolsByPlace = derived((model: FileModel) => groupBy(model.symbols, keyOf));
const definitionsByPlace = derived((model: FileModel) =>
  groupBy(model.definitions, ({ at }) => keyOf(model.positionOf(at))),
);
const definitionsByName = derived((model: FileModel) => groupBy(model.definitions, ({ name }) => name));
const referencesByName = derived((model: FileModel) => groupBy(model.references, ({ name }) => name));
const tentativeUsesByName = derived((model: FileModel) => groupBy(model.tentativeUses, ({ name }) => name));
const referencesInOrder = derived((model: FileModel) => {
  const references = model.references.toSorted((a, b) => a.at - b.at);
  return { references, offsets: references.map(({ at }) => at) };
});
const symbolsByLine = derived((symbols: readonly CodeSymbol[]) => {
  const innermost: (CodeSymbol | undefined)[] = [];
  for (const symbol of symbols.filter(({ kind }) => kind !== "module"))
    for (let line = symbol.range.start; line <= symbol.range.end; line++) innermost[line] = symbol;
  return innermost;
});

export const symbolOf = (model: FileModel, { name, at }: Definition): CodeSymbol | undefined =>
  name === "" ? undefined : symbolsByPlace(model).get(keyOf(model.positionOf(at)))?.[0];

/** A function may get several names where it is written, as in `var a = (exports.b = function c() {})` or `a = memo(function a() {})`. */
function heldBy({ kind, name, value }: Definition): Definition[] {
  const given =
    value?.op === "call"
      ? value.args.filter((each) => each.op === "definition" && each.definition.name === name)
      : [value];
  const held = given.flatMap((each) => (kind !== "function" && each?.op === "definition" ? each.definition : []));
  return held.filter((each) => each.name !== "" && (each.kind === "function" || each.kind === "type"));
}

export function definitionsOf(model: FileModel, symbols: readonly CodeSymbol[]): Definition[] {
  const atPlaces = symbols.flatMap((symbol) => definitionsByPlace(model).get(keyOf(symbol)) ?? []);
  return [...new Set(atPlaces.flatMap((each) => [each, ...heldBy(each)]))].filter(({ kind }) => kind !== "alias");
}

export const definitionsNamed = (model: FileModel, name: string): readonly Definition[] =>
  definitionsByName(model).get(name) ?? [];

export const referencesNamed = (model: FileModel, name: string): readonly Reference[] =>
  referencesByName(model).get(name) ?? [];

export const tentativeUsesNamed = (model: FileModel, name: string): readonly Reference[] =>
  tentativeUsesByName(model).get(name) ?? [];

/** In the order written. */
export function referencesWithin(model: FileModel, { start, end }: Span): Reference[] {
  const { references, offsets } = referencesInOrder(model);
  return references.slice(countUpTo(offsets, start - 1), countUpTo(offsets, end - 1));
}

/** The innermost definition whose lines hold this one. */
export const symbolAround = ({ symbols }: Pick<FileModel, "symbols">, line: number): CodeSymbol | undefined =>
  symbolsByLine(symbols)[line];

const lineStarts = derived(({ text }: FileModel) => [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]);

/** The part of the text that these lines take up. They count from 1, and the last is included. */
export function spanOfLines(model: FileModel, lines: { readonly start: number; readonly end: number }): Span {
  const [starts, { length }] = [lineStarts(model), model.text];
  return { start: starts[lines.start - 1] ?? length, end: starts[lines.end] ?? length };
}

/** A scope and each one around it, the innermost first. */
export function scopesFrom(innermost: Scope | undefined): Scope[] {
  const scopes: Scope[] = [];
  for (let scope = innermost; scope; scope = scope.parent) scopes.push(scope);
  return scopes;
}

/** A file may export thousands of scopes, one for each function that it defines under a qualified name. */
const exportsByName = derived(({ exports }: FileModel) =>
  indexOffers(exports, ({ scope }) => (scope.wildcards ? undefined : [...(scope.bindings?.keys() ?? [])])),
);

/** The exports that bind a name, or whose wildcards may bring it, in the order written. */
export const exportsOffering = (model: FileModel, name: string): FileModel["exports"] => exportsByName(model)(name);
