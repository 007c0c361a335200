// Which of a file's code runs for a symbol.
import { definitionsOf, referencesWithin, scopesFrom, spanOfLines, symbolOf } from "../../model/indexes.js";
import type { Definition, FileModel, Reference } from "../../model/model.js";
import { containingTypeOf } from "../../resolve/values.js";
import { holdsValue, type CodeSymbol } from "../../syntax/symbol.js";
import { callerOf } from "./places.js";

/** What runs for a class is its constructor, where it declares one. */
function withConstructors(model: FileModel, definition: Definition): Definition[] {
  if (definition.kind !== "type") return [definition];
  const members = model.definitions.filter((member) => containingTypeOf(member) === definition);
  return members.filter((member) => member.kind === "function" && symbolOf(model, member)?.kind === "constructor");
}

/** Whether a use outside the bodies is the symbol's own, or gives a value to a field of that class. */
function standsAround(model: FileModel, symbol: CodeSymbol, reference: Reference): boolean {
  const caller = callerOf(model, reference);
  if (!caller || caller === symbol) return caller === symbol;
  const isInFunction = scopesFrom(reference.scope).some(({ owner }) => owner?.kind === "function" && owner.name !== "");
  return !isInFunction && holdsValue(caller.kind) && caller.qualifiedName === `${symbol.qualifiedName}.${caller.name}`;
}

export interface BodyReferences {
  /** The uses of names in the bodies, and in the closures there. */
  readonly inBody: readonly Reference[];
  /** Those in a decorator, a parameter's default, or the code that sets up a class's fields. */
  readonly around: readonly Reference[];
}

export function referencesIn(model: FileModel, symbols: readonly CodeSymbol[]): BodyReferences {
  const bodies = definitionsOf(model, symbols).flatMap((definition) => withConstructors(model, definition));
  const lines = symbols.map(({ range }) => spanOfLines(model, range));
  // An inline handler has lines, and no definition.
  const spans = symbols[0]?.column === 0 ? lines : bodies.flatMap(({ inner }) => inner ?? lines);
  const inBody = new Set(spans.flatMap((span) => referencesWithin(model, span)));
  const around = symbols.flatMap((symbol, at) =>
    referencesWithin(model, lines[at]!).filter((each) => !inBody.has(each) && standsAround(model, symbol, each)),
  );
  return { inBody: [...inBody].sort((a, b) => a.at - b.at), around };
}

export function mayHideCalls(model: FileModel, { range }: CodeSymbol): boolean {
  const { errors } = model;
  if (errors.length === 0) return false;
  // An error can end a definition early, and then stands on the line below it.
  const body = spanOfLines(model, { start: range.start, end: range.end + 1 });
  return errors.some(({ start, end }) => start < body.end && end > body.start);
}
