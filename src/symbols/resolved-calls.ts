import { NavigatorError } from "../errors.js";
import { findCallers } from "../graph/callers.js";
import type { Snapshot } from "../index/snapshot.js";
import { isCallableKind } from "../syntax/symbol.js";
import type { Definition } from "./definitions.js";
import type { Reference } from "./references.js";
import { isCodeUsage } from "./uses.js";

const MAX_DEFINITIONS = 3;

/** Lifts the doubt from each use that the call graph resolves to one of the definitions. */
export async function settleDoubts(
  files: Snapshot,
  definitions: readonly Definition[],
  references: readonly Reference[],
  signal: AbortSignal,
): Promise<readonly Reference[]> {
  const isOpen = ({ isDoubtful, usage }: Reference): boolean => isDoubtful && isCodeUsage(usage);
  if (!references.some(isOpen)) return references;
  const resolved = new Set<string>();
  for (const { file, symbol } of definitions
    .filter(({ symbol }) => isCallableKind(symbol.kind))
    .slice(0, MAX_DEFINITIONS)) {
    try {
      const { sites } = await findCallers(files, { path: file.path, symbol: symbol.qualifiedName }, { signal });
      for (const { path, line, confidence } of sites) if (confidence !== "ambiguous") resolved.add(`${line}:${path}`);
    } catch (error) {
      // In a language whose calls are not traced, the doubt stays.
      if (!(error instanceof NavigatorError) || error.code === "CANCELLED") throw error;
    }
  }
  return references.map((each) =>
    isOpen(each) && resolved.has(`${each.line}:${each.path}`) ? { ...each, isDoubtful: false } : each,
  );
}
