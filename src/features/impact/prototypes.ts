// A function whose prototype and definition no longer agree, since only one of them was changed.
import type { Snapshot } from "../../index/snapshot.js";
import { isCallableKind } from "../../syntax/symbol.js";
import { runtimeOf } from "../accounting/runtimes.js";
import { binderFor } from "../calls/places.js";
import { findDefinitions } from "../definitions/definitions.js";
import { exactName } from "../definitions/name-query.js";
import type { Break } from "./breaks.js";
import type { ChangedSymbol } from "./changed-symbols.js";

const MAX_NAMESAKES = 50;

/** The two need not agree on the names of parameters, on defaults, or on these words. */
const FREE_PARTS =
  /(?<=[(,][^(),=]*(?:\w\s|[*&>]\s?))(?!(?:int|char|long|short|double)\b)\w+(?=\s*[,)=[])|=[^,)]*|\b(?:inline|static|extern|virtual|explicit|override|final)\b/g;

const typeOf = (signature = ""): string => signature.replace(FREE_PARTS, "").replace(/\s/g, "");

export async function staleCounterparts(
  files: Snapshot,
  changed: ChangedSymbol,
  all: readonly ChangedSymbol[],
  signal: AbortSignal,
): Promise<Break[]> {
  const { path: home, qualifiedName, kind, change, isPrototype, before, after } = changed;
  // Only a method's body needs a prototype.
  const differs = change === "removed" ? isPrototype && kind !== "function" : typeOf(before) !== typeOf(after);
  if (runtimeOf(home) !== "native" || !isCallableKind(kind) || !differs) return [];
  const binder = await binderFor(files, home, signal);
  const { found } = await findDefinitions(files, { name: exactName(qualifiedName), limit: MAX_NAMESAKES, signal });
  const isUpdated = (path: string): boolean =>
    all.some((each) => each.path === path && each.qualifiedName === qualifiedName && each.change !== "modified");
  const why = `${isPrototype ? "defines" : "declares"} ${qualifiedName}, ${change === "removed" ? "which was removed" : "whose signature changed"}`;
  return found.flatMap(({ file: { path }, symbol }) => {
    if (symbol.qualifiedName !== qualifiedName || symbol.isPrototype === isPrototype || isUpdated(path)) return [];
    // A namesake whose file does not include the prototype may belong to another program.
    const isTied = isPrototype ? binder?.store.imports(path, home) : binder?.store.imports(home, path);
    return isTied ? { path, line: symbol.line, why } : [];
  });
}
