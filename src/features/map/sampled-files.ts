// The map builds no index, so it gives the import resolvers a view of the listing that knows the words of a sample alone.
import { fileKindOf } from "../../index/file-roles.js";
import { languageIdOf } from "../../languages/catalog.js";
import { once } from "../../memoise.js";
import { readContent, type Reading } from "../../workspace/content.js";
import type { FileSet, IndexedFile } from "../../workspace/file-set.js";
import type { Listing } from "../../workspace/listing.js";
import type { Workspace } from "../../workspace/workspace.js";

const SCANNED_BYTES = 60_000;
const UNREAD: Reading = { content: "unreadable", isSettled: false };
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*|# ).*/gm;

/** `texts` has the start of each sampled file, without its comment lines. */
export function sampledFiles(
  workspace: Workspace,
  listing: Listing,
  sample: readonly string[],
): { view: FileSet; texts: ReadonlyMap<string, string> } {
  const texts = new Map(sample.map((path) => [path, ""]));
  const files = listing.files.map((file): IndexedFile => {
    const { content, isSettled } = texts.has(file.path) ? readContent(workspace, file) : UNREAD;
    const isText = typeof content !== "string";
    if (isText) texts.set(file.path, content.bytes.toString("utf8", 0, SCANNED_BYTES).replace(COMMENT_LINE, ""));
    return {
      ...file,
      language: languageIdOf(file.path),
      get kind() {
        return fileKindOf(file.path);
      },
      isVerbatim: isText && isSettled && content.isVerbatim,
    };
  });
  const byPath = new Map(files.map((file) => [file.path, file]));
  const byWord = once(() => {
    const holders = new Map<string, IndexedFile[]>();
    for (const [path, text] of texts)
      for (const word of new Set(text.match(/\w+/g)))
        (holders.get(word) ?? holders.set(word, []).get(word)!).push(byPath.get(path)!);
    return holders;
  });
  const view: FileSet = {
    workspace,
    listing,
    files,
    skipped: listing.skipped,
    partial: undefined,
    file: (path) => byPath.get(path),
    filesWithIdentifier: (name) => byWord().get(name) ?? [],
  };
  return { view, texts };
}
