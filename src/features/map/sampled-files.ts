// The map builds no index, so it gives the import resolvers a view of the listing that knows the words of a sample alone.
import { fileKindOf } from "../../index/file-roles.js";
import { languageIdOf } from "../../languages/catalog.js";
import { once } from "../../memoise.js";
import type { FileSet, IndexedFile } from "../../workspace/file-set.js";
import type { Listing } from "../../workspace/listing.js";
import type { Workspace } from "../../workspace/workspace.js";

export function sampledFiles(workspace: Workspace, listing: Listing, texts: ReadonlyMap<string, string>): FileSet {
  const files = listing.files.map((file): IndexedFile => ({
    ...file,
    language: languageIdOf(file.path),
    get kind() {
      return fileKindOf(file.path);
    },
    isVerbatim: false,
  }));
  const byPath = new Map(files.map((file) => [file.path, file]));
  const byWord = once(() => {
    const holders = new Map<string, IndexedFile[]>();
    for (const [path, text] of texts)
      for (const word of new Set(text.match(/\w+/g)))
        (holders.get(word) ?? holders.set(word, []).get(word)!).push(byPath.get(path)!);
    return holders;
  });
  return {
    workspace,
    listing,
    files,
    skipped: listing.skipped,
    partial: undefined,
    file: (path) => byPath.get(path),
    filesWithIdentifier: (name) => byWord().get(name) ?? [],
  };
}
