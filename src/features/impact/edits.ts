// The two sides of each changed file, and what differs between them. Both sides are decoded and masked first.
import { groupBy } from "../../collections.js";
import { readBlobs } from "../../git/blobs.js";
import type { FileChange } from "../../git/changes.js";
import { languageIdOf } from "../../languages/catalog.js";
import { splitLines } from "../../text/lines.js";
import { maskSecrets } from "../../text/secrets/mask.js";
import { decodeText } from "../../workspace/decode.js";
import { isSecretPath } from "../../workspace/secret-paths.js";
import type { Workspace } from "../../workspace/workspace.js";
import { compareSymbols, type SymbolChanges } from "./changed-symbols.js";

const MAX_FILE_BYTES = 1024 * 1024;

export interface Edit extends SymbolChanges {
  readonly path: string;
  /** The two sides; both are empty when either could not be read. */
  readonly before: string;
  readonly after: string;
  readonly addedLines: readonly string[];
  readonly removedLines: readonly string[];
}

export const touchesSecret = ({ path, from }: FileChange): boolean =>
  isSecretPath(path) || (from !== undefined && isSecretPath(from));

/** The lines of `text` that `other` has fewer of. */
function linesOnlyIn(text: string, other: string): string[] {
  const spare = groupBy(splitLines(other), (line) => line.trim());
  return splitLines(text).filter((line) => spare.get(line.trim())?.pop() === undefined);
}

async function toEdit(
  { path, from = path }: FileChange,
  before: string | undefined,
  after: string | undefined,
): Promise<Edit> {
  const isRead = before !== undefined && after !== undefined;
  const [old, now] = isRead ? [before, after] : ["", ""];
  const compared = isRead
    ? await compareSymbols({ path: from, text: old }, { path, text: now })
    : { symbols: [], reshaped: [], isUncertain: languageIdOf(path) !== undefined };
  const [addedLines, removedLines] = [linesOnlyIn(now, old), linesOnlyIn(old, now)];
  return { path, before: old, after: now, addedLines, removedLines, ...compared };
}

/** A file with a secret's name on either side is never read. */
export async function readEdits(
  workspace: Workspace,
  changes: readonly FileChange[],
  signal: AbortSignal,
): Promise<Edit[]> {
  const readable = changes.filter((change) => !touchesSecret(change));
  const ids = readable.flatMap(({ blobBefore, blobAfter }) => [blobBefore ?? [], blobAfter ?? []].flat());
  const blobs = readBlobs(workspace.root, ids, MAX_FILE_BYTES);
  const textOf = (id: string | undefined, path: string): string | undefined => {
    if (id === undefined) return "";
    const bytes = blobs.get(id);
    const text = bytes && decodeText(bytes);
    return text && maskSecrets(text, path);
  };
  const edits: Edit[] = [];
  for (const change of readable) {
    signal.throwIfAborted();
    const after = change.onDisk ? workspace.tryReadText(change.path) : textOf(change.blobAfter, change.path);
    const before = textOf(change.blobBefore, change.from ?? change.path);
    edits.push(await toEdit(change, before, (after?.length ?? 0) > MAX_FILE_BYTES ? undefined : after));
  }
  return edits;
}
