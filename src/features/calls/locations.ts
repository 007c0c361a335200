import type { Place, SymbolPlace } from "./places.js";
import type { Candidates, SymbolLocation } from "./shapes.js";

const MAX_CANDIDATES = 5;

/** The name of the code at the top of a file. */
export const TOP_LEVEL = "<module>";

export const locationOf = ({ path, symbol }: Place): SymbolLocation => ({
  symbol: symbol?.qualifiedName ?? TOP_LEVEL,
  path,
  line: symbol?.line ?? 1,
});

export const listCandidates = (candidates: readonly SymbolPlace[] | undefined): Candidates => ({
  candidates: candidates?.slice(0, MAX_CANDIDATES).map(locationOf),
  candidateCount: candidates && candidates.length > MAX_CANDIDATES ? candidates.length : undefined,
});
