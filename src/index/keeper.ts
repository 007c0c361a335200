import type { Listing } from "../workspace/listing.js";
import type { Workspace } from "../workspace/workspace.js";
import { fileKindOf, languageIdOf } from "../languages/catalog.js";
import type { FileSet } from "./file-set.js";

export interface Progress {
  readonly done: number;
  readonly total: number;
}

export class IndexKeeper {
  constructor(
    private readonly workspace: Workspace,
    readonly options: { cache: boolean },
  ) {}

  async current(list: () => Promise<Listing>, { signal }: { signal: AbortSignal }): Promise<FileSet> {
    const { workspace } = this;
    const listing = await list();
    signal.throwIfAborted();
    const files = listing.files.map((file) => ({
      ...file,
      language: languageIdOf(file.path),
      kind: fileKindOf(file.path),
    }));
    const byPath = new Map(files.map((file) => [file.path, file]));
    return {
      workspace,
      listing,
      files,
      partial: undefined,
      file: (path) => byPath.get(path),
      filesWithIdentifier: (name) => files.filter((file) => workspace.tryReadText(file.path)?.includes(name)),
    };
  }

  close(): void {}
}
