import type { Confidence } from "../../resolve/binder.js";
import { findCallers } from "../calls/callers.js";
import type { Snapshot } from "../../index/snapshot.js";
import { isCallableKind } from "../../syntax/symbol.js";
import type { SymbolMatch } from "../definitions/definitions.js";
import type { Reference } from "./references.js";
import { ignoreUntraceable } from "../calls/untraceable.js";
import { isCodeUsage } from "./uses.js";

/** Past these, a use keeps its doubt. */
const MAX_DEFINITIONS = 3;

/** How sure it is that a line calls one of the first few definitions. An ambiguous call counts as none. */
async function callConfidences(
  files: Snapshot,
  definitions: readonly SymbolMatch[],
  signal: AbortSignal,
): Promise<(place: { path: string; line: number }) => Confidence | undefined> {
  const byLine = new Map<string, Confidence>();
  const callable = definitions.filter(({ symbol }) => isCallableKind(symbol.kind));
  for (const { file, symbol } of callable.slice(0, MAX_DEFINITIONS)) {
    const target = { path: file.path, symbol: symbol.qualifiedName };
    const found = await findCallers(files, target, { signal }).catch(ignoreUntraceable);
    for (const { path, line, confidence } of found?.sites ?? [])
      if (confidence !== "ambiguous" && byLine.get(`${line}:${path}`) !== "resolved")
        byLine.set(`${line}:${path}`, confidence);
  }
  return ({ path, line }) => byLine.get(`${line}:${path}`);
}

/** Lifts the doubt from each use that the call graph resolves to one of the definitions. */
export async function settleDoubts(
  files: Snapshot,
  definitions: readonly SymbolMatch[],
  references: readonly Reference[],
  signal: AbortSignal,
): Promise<readonly Reference[]> {
  const isOpen = ({ isDoubtful, usage }: Reference): boolean => isDoubtful && isCodeUsage(usage);
  if (!references.some(isOpen)) return references;
  const confidenceAt = await callConfidences(files, definitions, signal);
  return references.map((each) => (isOpen(each) && confidenceAt(each) ? { ...each, isDoubtful: false } : each));
}
