// The code that still names a removed symbol. With no definition left to resolve to, this goes by the name, less what
// resolves to something else.
import type { Snapshot } from "../../index/snapshot.js";
import { definitionsNamed, spanOfLines } from "../../model/indexes.js";
import { isCoinedName } from "../../syntax/names.js";
import { openMatches, type OpenMatch } from "../accounting/accounting.js";
import { runtimeOf } from "../accounting/runtimes.js";
import { binderFor } from "../calls/places.js";
import { findDefinitions } from "../definitions/definitions.js";
import { exactName, ownerOf } from "../definitions/name-query.js";
import { meaningsAt } from "../symbols/namesakes.js";
import type { ChangedSymbol } from "./changed-symbols.js";

/** A name that more files hold is a common word, which any library's type may have as a member. */
const COMMON_WORD_FILES = 30;

/** With `isMoved`, only a use that the resolver reads and cannot follow counts: any other may have moved along. */
export async function findLeftovers(
  files: Snapshot,
  removed: ChangedSymbol,
  isMoved: boolean,
  signal: AbortSignal,
): Promise<OpenMatch[]> {
  const { name, qualifiedName, path: home, wasExported: exported } = removed;
  const owner = ownerOf(qualifiedName);
  if (isMoved && removed.kind === "method") return [];
  const acceptsFile = ({ path }: { path: string }): boolean => runtimeOf(path) === runtimeOf(home);
  const { found: namesakes } = await findDefinitions(files, { name: exactName(name), limit: 1, signal, acceptsFile });
  const isCommon = !isCoinedName(name) && files.filesWithIdentifier(name).length > COMMON_WORD_FILES;
  // Where the name is also another's, only the files that name its owner are likely to mean it.
  const isShared = owner !== undefined && (namesakes.length > 0 || isCommon);
  const owning = new Set(isShared ? files.filesWithIdentifier(owner).map(({ path }) => path) : []);
  const isOwnFileOnly = !exported && runtimeOf(home) === "javascript";
  const isRuledOut = (path: string): boolean =>
    path !== home && (isOwnFileOnly || (isShared && !!files.file(path)?.language && !owning.has(path)));
  const uses = await openMatches(files, {
    subject: { ...removed, exported },
    isEmpty: false,
    explained: (path) => (isRuledOut(path) ? "all" : "none"),
  });
  // The symbol's own file may be gone.
  const peer = uses.find(acceptsFile);
  const binder = peer && (await binderFor(files, peer.path, signal, name));
  return uses.filter(({ path, line, column }) => {
    const model = binder?.store.summaryOf(path);
    if (!binder || !model) return !isMoved;
    const at = spanOfLines(model, { start: line, end: line }).start + column - 1;
    const meanings = meaningsAt(binder, model, name, at);
    // A name that is not found is taken for a library's, which is evidence only after an import or on another receiver.
    const [, qualifier] = /(\w*)(?:\.|::|->)$/.exec(model.text.slice(Math.max(0, at - 80), at)) ?? [];
    const isUnbound = qualifier === undefined ? definitionsNamed(model, name).length === 0 : qualifier === owner;
    return meanings.every(({ is }) => is === "foreign" && isUnbound);
  });
}
