// One function's calls of a few given names. Binding only those spares most of the work of its whole flow.
import type { Snapshot } from "../../index/snapshot.js";
import { referencesWithin, spanOfLines } from "../../model/indexes.js";
import type { Confidence } from "../../resolve/binder.js";
import type { TraceTarget } from "./choices.js";
import { openTrace, placeOf, type SymbolPlace } from "./places.js";

export interface NamedCall {
  readonly line: number;
  readonly callee: SymbolPlace;
  readonly confidence: Confidence;
}

/** A call that may mean several definitions is given once for each. */
export async function callsOfNames(
  files: Snapshot,
  target: TraceTarget,
  names: ReadonlySet<string>,
  signal: AbortSignal,
): Promise<NamedCall[]> {
  const { binder, model, symbols } = await openTrace(files, target, signal);
  const references = symbols.flatMap(({ range }) => referencesWithin(model, spanOfLines(model, range)));
  return references.flatMap((reference) => {
    const binding = names.has(reference.name) ? binder.bind(reference) : undefined;
    if (!binding || binding.by === "nothing") return [];
    const { line } = model.positionOf(reference.at);
    const meant = binding.by === "name" ? binding.candidates : binding.meanings.map(({ definition }) => definition);
    return meant.flatMap((definition) => {
      const callee = placeOf(binder.store, definition);
      return callee ? { line, callee, confidence: binding.confidence } : [];
    });
  });
}
