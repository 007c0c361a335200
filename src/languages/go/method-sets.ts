// Which methods a type may have, and which types may get its own by embedding it. No file is opened to tell.
import { groupBy } from "../../collections.js";
import { memoised, once } from "../../memoise.js";
import { fileNameOf } from "../../workspace/paths.js";
import { Tag } from "./digest-codes.js";
import { keyIn, keyOf, tagIn, type Key } from "./digest.js";
import { BASIC_TYPES } from "./names.js";
import type { GoFile, Import, Packages } from "./packages.js";

/** A type, with the file that declares it or one of its methods. */
export interface TypeName {
  readonly key: Key;
  readonly file: GoFile;
}

interface Members {
  readonly methods: Set<Key>;
  /** The heads of its own entry and of its embedded types. What they mention may lend it methods. */
  readonly bases: { readonly file: GoFile; readonly head: number }[];
}

const METHODLESS = new Set([...BASIC_TYPES, "map", "chan", "func", "struct"].map(keyOf));

function membersIn(files: readonly GoFile[]): Map<Key, Members> {
  const types = new Map<Key, Members>();
  const membersOf = (key: Key): Members =>
    types.get(key) ?? types.set(key, { methods: new Set(), bases: [] }).get(key)!;
  for (const file of files) {
    const { words, declarationsAt, usesAt } = file.digest;
    let owner = 0;
    for (let head = declarationsAt; head < usesAt; head++) {
      const tag = tagIn(words[head]!);
      if (tag < Tag.Type || tag > Tag.Extends || tag === Tag.Field) continue;
      if (tag === Tag.Type || tag === Tag.Alias) owner = keyIn(words[head]!);
      if (tag === Tag.Method) membersOf(keyIn(words[head + 1]!)).methods.add(keyIn(words[head]!));
      else if (tag === Tag.Required) membersOf(owner).methods.add(keyIn(words[head]!));
      else membersOf(owner).bases.push({ file, head });
    }
  }
  return types;
}

function embeddingsIn(file: GoFile): (TypeName & { readonly embedded: Key })[] {
  const { digest } = file;
  return digest
    .placesOf(Tag.Embedded, 0)
    .flatMap((head) =>
      [...digest.entryAt(head)]
        .filter((word) => tagIn(word) >= Tag.Bare)
        .map((word) => ({ key: digest.rootOf(head), file, embedded: keyIn(word) })),
    );
}

export class MethodSets {
  constructor(private readonly packages: Packages) {}

  private readonly embeddings = once(() =>
    groupBy(this.packages.all().flatMap(embeddingsIn), ({ embedded }) => embedded),
  );

  /** Undefined where a file has no list of declarations. */
  private readonly typesIn = memoised((folder) => {
    const files = this.packages.filesIn(folder);
    return files.every(({ digest }) => digest.isWhole) ? membersIn(files) : undefined;
  });

  /** The types that may get `method` by embedding this one. One with its own method of that name does not. */
  heirsOf({ key: type, file: { folder } }: TypeName, method: Key): TypeName[] {
    return (this.embeddings().get(type) ?? []).filter(
      ({ key, file }) =>
        (file.folder === folder || this.packages.isImporting(file, folder)) &&
        !file.digest.mayDeclareMethod(key, method),
    );
  }

  /** False only if the type neither has the method nor can get it from another. */
  mayHave({ key, file: { folder } }: TypeName, method: Key): boolean {
    const pending = new Set([this.typesIn(folder)?.get(key)]);
    for (const members of pending) {
      if (!members?.bases.length || members.methods.has(method)) return true;
      for (const { file, head } of members.bases) for (const base of this.mentionedIn(file, head)) pending.add(base);
    }
    return false;
  }

  /** Undefined for each that cannot be told. */
  private mentionedIn(file: GoFile, head: number): (Members | undefined)[] {
    const words = [...file.digest.entryAt(head)];
    return words.flatMap((word, at) => {
      const key = keyIn(word);
      if (at === 0 || tagIn(words[at + 1] ?? 0) === Tag.Qualified) return [];
      if (tagIn(word) !== Tag.Qualified)
        return this.typesIn(file.folder)?.get(key) ?? (METHODLESS.has(key) ? [] : undefined);
      const isMeant = ({ alias, folder }: Import): boolean =>
        keyOf(alias ?? fileNameOf(folder)) === keyIn(words[at - 1]!);
      const folder = this.packages.importsOf(file).find(isMeant)?.folder;
      return folder === undefined ? undefined : this.typesIn(folder)?.get(key);
    });
  }
}
