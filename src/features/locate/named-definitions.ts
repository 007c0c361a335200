// The index's line scan knows functions and types, but few constants, fields or members of an enum. For a query that is
// one name, the parser finds those.
import { preferring } from "../../collections.js";
import type { SegmentFile } from "../../index/segment.js";
import type { Snapshot } from "../../index/snapshot.js";
import type { Query } from "../../query/query.js";
import type { Anchor } from "../../rank/anchors.js";
import { passageAt } from "../../rank/definitions.js";
import type { Ranking } from "../../rank/ranker.js";
import { isCoinedName } from "../../syntax/names.js";

/** A name that more files hold is most often a library's, and would cost many parses to find nothing. */
const MAX_FILES = 60;
/** With more, as a common field has, no definition is the one that is meant. */
const MAX_DEFINITIONS = 3;

/** Where the query's name is defined, unless the best hit already is its definition. */
export async function namedDefinitions(
  snapshot: Snapshot,
  { title: { name, text }, phrases }: Query,
  { hits: [best] }: Ranking,
  signal: AbortSignal,
): Promise<Anchor[]> {
  // A plain word is as likely a topic.
  const isName = name && (isCoinedName(name) || text !== name);
  if (!isName || phrases.length > 0 || !best || best.signals["label-exact"]) return [];
  if (best.signals["path-query"] || snapshot.filesWithIdentifier(name).length > MAX_FILES) return [];
  const [{ findDefinitions, remoteness }, { exactName }] = await Promise.all([
    import("../definitions/definitions.js"),
    import("../definitions/name-query.js"),
  ]);
  const { found } = await findDefinitions(snapshot, { name: exactName(text), limit: MAX_DEFINITIONS + 1, signal });
  const exact = found.filter(({ symbol }) => symbol.name === name && !symbol.local);
  const own = preferring(exact, ({ file }) => remoteness(file) === 0);
  // A test's stand-in does not outrank the product's uses.
  const isFit = (file: SegmentFile): boolean => remoteness(file) <= remoteness(best.file);
  return (own.length <= MAX_DEFINITIONS ? own : [])
    .filter(({ file }) => isFit(file))
    .map(({ file, symbol: { line } }) => ({
      slot: snapshot.files.indexOf(file),
      passage: passageAt(file, line),
      line,
      signal: "label-exact",
      value: 1,
      isDecisive: true,
    }));
}
