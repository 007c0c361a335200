// The methods that must keep one name with a given one: those it overrides, and those that override it.
import { definitionsOf, openTrace, placeId, placeOf } from "../calls/places.js";
import { named } from "../../resolve/values.js";
import type { Snapshot } from "../../index/snapshot.js";
import type { SymbolMatch } from "../definitions/definitions.js";
import { ignoreUntraceable } from "../calls/untraceable.js";

const MAX_DEFINITIONS = 3;

export interface Override extends SymbolMatch {
  readonly isInSubtype: boolean;
}

async function overridesOf(files: Snapshot, { file, symbol }: SymbolMatch, signal: AbortSignal): Promise<Override[]> {
  const target = { path: file.path, symbol: symbol.qualifiedName, line: symbol.line };
  const { binder, model, symbols } = await openTrace(files, target, signal);
  return definitionsOf(model, symbols).flatMap((own) =>
    binder.methodsNamed(own.name).flatMap((other) => {
      const isInSubtype = binder.mayDispatch(named(own), other);
      const place = isInSubtype || binder.mayDispatch(named(other), own) ? placeOf(binder.store, other) : undefined;
      const candidate = place && files.file(place.path);
      return place && candidate ? [{ file: candidate, symbol: place.symbol, distance: 0, isInSubtype }] : [];
    }),
  );
}

export async function findOverrides(
  files: Snapshot,
  definitions: readonly SymbolMatch[],
  signal: AbortSignal,
): Promise<Override[]> {
  const idOf = ({ file, symbol }: SymbolMatch): string => placeId({ path: file.path, symbol });
  const found = new Map<string, Override>();
  for (const definition of definitions.filter(({ symbol }) => symbol.kind === "method").slice(0, MAX_DEFINITIONS)) {
    const overrides = await overridesOf(files, definition, signal).catch(ignoreUntraceable);
    for (const override of overrides ?? []) found.set(idOf(override), override);
  }
  for (const definition of definitions) found.delete(idOf(definition));
  return [...found.values()];
}
