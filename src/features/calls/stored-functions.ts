import { referencesWithin, spanOfLines } from "../../model/indexes.js";
import type { Definition, Reference } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { placeOf, type SymbolPlace } from "./places.js";

function definitionsMeant(binder: Binder, reference: Reference, kind: Definition["kind"]): SymbolPlace[] {
  const binding = reference.relation === "references" ? binder.bind(reference) : undefined;
  return (binding?.by === "types" ? binding.meanings : []).flatMap(
    ({ definition }) => (definition.kind === kind && placeOf(binder.store, definition)) || [],
  );
}

function referencesOf({ store }: Binder, { path, symbol }: SymbolPlace): Reference[] {
  const model = store.summaryOf(path);
  return model ? referencesWithin(model, spanOfLines(model, symbol.range)) : [];
}

/** A function that reads a table or a record may call any function that is stored in it. */
export const functionsStoredFor = (
  binder: Binder,
  reader: SymbolPlace,
): { reference: Reference; place: SymbolPlace }[] =>
  referencesOf(binder, reader).flatMap((reference) =>
    definitionsMeant(binder, reference, "variable")
      .flatMap((holder) => referencesOf(binder, holder))
      .flatMap((stored) => definitionsMeant(binder, stored, "function"))
      .map((place) => ({ reference, place })),
  );
