// What `src/index/kernel.ts` declares. A `Block` reaches it as the address of a start and a size.
import { clearPassages } from "./passages";
import { clearPostings } from "./postings";
import { clearRuns } from "./runs";
import { clearTerms } from "./terms";

export { definedWords, indexCode } from "./code-indexer";
export { reportDefinition } from "./code-passages";
export { packDictionary, postings, postingStarts, termBytes, termStarts, termTable } from "./dictionary";
export { FOLDED, listFolded } from "./identifiers";
export { addLineMarker, clearMarkers, setBlockClose, setBlockOpen } from "./markers";
export { addLabel, endPassage, keyOf, passageCount, startFile, wordTotal } from "./passages";
export { labels, passageFiles, passageWords, places } from "./passages";
export { markWords, resizeText } from "./text";
export { addWords } from "./words";

export function clear(): void {
  clearTerms();
  clearRuns();
  clearPostings();
  clearPassages();
}
