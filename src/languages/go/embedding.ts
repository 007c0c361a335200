// Which types embed which.
import { groupBy } from "../../collections.js";
import { once } from "../../memoise.js";
import { Tag } from "./digest-codes.js";
import { keyIn, tagIn, type Key } from "./digest.js";
import type { GoFile, Packages } from "./packages.js";

export interface Embedder {
  readonly key: Key;
  readonly file: GoFile;
}

function embeddedIn(file: GoFile): (Embedder & { readonly embedded: Key })[] {
  const { digest } = file;
  return digest
    .placesOf(Tag.Embedded, 0)
    .flatMap((head) =>
      [...digest.entryAt(head)]
        .filter((word) => tagIn(word) >= Tag.Bare)
        .map((word) => ({ key: digest.rootOf(head), file, embedded: keyIn(word) })),
    );
}

export class Embedding {
  constructor(private readonly packages: Packages) {}

  private readonly byEmbedded = once(() =>
    groupBy(this.packages.all().flatMap(embeddedIn), ({ embedded }) => embedded),
  );

  /** The types that may get `method` by embedding a type of this folder. One with its own method of that name does not. */
  heirsOf(type: Key, folder: string, method: Key): Embedder[] {
    return (this.byEmbedded().get(type) ?? []).filter(
      ({ key, file }) =>
        (file.folder === folder || this.packages.importsOf(file).some((each) => each.folder === folder)) &&
        !file.digest.mayDeclareMethod(key, method),
    );
  }
}
