// A repository's Go files, and which folders import which.
import { groupBy } from "../../collections.js";
import type { GenericTest } from "../../model/call-rules.js";
import type { Sources } from "../../resolve/sources.js";
import type { FileSet, IndexedFile } from "../../index/file-set.js";
import { folderOf } from "../../workspace/paths.js";
import { memoised, once } from "../../memoise.js";
import { Tag } from "./digest-codes.js";
import { bucketOf, BUCKETS, Digest, keyOf, type Clauses, type Key } from "./digest.js";
import { importResolver } from "./import-paths.js";
import { MethodSets } from "./method-sets.js";
import { GoOutline, type Spec } from "./outline.js";

export interface Import {
  readonly folder: string;
  readonly alias: string | undefined;
}

/** One version of a file. */
export class GoFile {
  readonly path: string;
  readonly folder: string;
  readonly isTest: boolean;
  readonly digest: Digest;
  private knownClauses: Clauses | undefined;

  constructor({ path, digest }: IndexedFile) {
    this.path = path;
    this.folder = folderOf(path);
    this.isTest = path.endsWith("_test.go");
    this.digest = new Digest(digest);
  }

  get clauses(): Clauses {
    return (this.knownClauses ??= this.digest.readClauses());
  }

  /** Nothing imports a test or a command. */
  get role(): "library" | "command" | "test" {
    return this.isTest ? "test" : this.clauses.name === "main" ? "command" : "library";
  }
}

const described = new WeakMap<IndexedFile, GoFile>();

function describe(file: IndexedFile): GoFile {
  if (!described.has(file)) described.set(file, new GoFile(file));
  return described.get(file)!;
}

const goFilesAmong = (files: readonly IndexedFile[]): GoFile[] =>
  files.filter(({ language }) => language === "go").map(describe);

export class Packages {
  private readonly imports = new Map<GoFile, Import[]>();

  constructor(
    private readonly files: FileSet,
    readonly sources: Sources,
  ) {}

  readonly methodSets = new MethodSets(this);

  readonly all = once(() => goFilesAmong(this.files.files));

  private readonly byFolder = once(() => groupBy(this.all(), ({ folder }) => folder));

  /** Tells whether a file's package imports the folder, directly or not, or is in it. */
  readonly dependsOn = memoised((folder): ((file: GoFile) => boolean) => {
    const importers = { library: new Set([folder]), test: new Set<string>(), command: new Set<string>() };
    for (const library of importers.library)
      for (const file of this.importers().get(library) ?? []) importers[file.role].add(file.folder);
    // What a package imports holds for its tests too.
    return ({ folder: own, role }) =>
      importers.library.has(own) || importers[role].has(own) || (role === "test" && importers.command.has(own));
  });

  /** By folder, a file for each folder and role that imports it. */
  private readonly importers = once(() => {
    const importers = new Map([...this.byFolder().keys()].map((folder) => [folder, [] as GoFile[]]));
    for (const [own, files] of this.byFolder()) {
      const resolve = this.resolverIn()(own);
      for (const file of files) {
        for (const { specifier } of file.clauses.imports) {
          const folder = resolve(specifier);
          const known = folder === undefined ? undefined : importers.get(folder);
          const last = known?.at(-1);
          if (last?.folder !== own || last.role !== file.role) known?.push(file);
        }
      }
    }
    return importers;
  });

  private readonly resolverIn = once(() => importResolver(this.files, new Set(this.byFolder().keys())));

  private readonly survey = once(() => {
    const [selections, generics] = [new Uint32Array(BUCKETS), new Set<Key>()];
    for (const { digest } of this.all()) digest.tallyUses(selections, generics);
    return { selections, generics };
  });

  readonly mayBeGeneric: GenericTest = (name) => this.survey().generics.has(keyOf(name));

  folderFor(specifier: string, from: string): string | undefined {
    return this.resolverIn()(folderOf(from))(specifier);
  }

  /** Those that lead to a folder of this repository. */
  importsOf(file: GoFile): readonly Import[] {
    let imports = this.imports.get(file);
    if (!imports) {
      const resolve = this.resolverIn()(file.folder);
      this.imports.set(file, (imports = []));
      for (const { alias, specifier } of file.clauses.imports) {
        const folder = resolve(specifier);
        if (folder !== undefined) imports.push({ folder, alias });
      }
    }
    return imports;
  }

  isImporting(file: GoFile, folder: string): boolean {
    return this.importsOf(file).some((each) => each.folder === folder);
  }

  fileAt(path: string): GoFile | undefined {
    const file = this.files.file(path);
    return file?.language === "go" ? describe(file) : undefined;
  }

  /** The files that may hold a name, in any case. */
  filesWith(name: string): GoFile[] {
    return goFilesAmong(this.files.filesWithIdentifier(name));
  }

  filesIn(folder: string): readonly GoFile[] {
    return this.byFolder().get(folder) ?? [];
  }

  /**
   * The files that may declare a type of the package that `file` is in, and `file` itself: a test may add a method to a
   * type that all the package sees. No carrier leads back from an alias.
   */
  homesOf(key: Key, file: GoFile): { readonly files: readonly GoFile[]; readonly mayBeAlias: boolean } {
    const mayDeclare = ({ digest }: GoFile): boolean => digest.mayHave(key, Tag.Type, Tag.Alias);
    const files = mayDeclare(file) ? [file] : [file, ...this.filesIn(file.folder).filter(mayDeclare)];
    return { files, mayBeAlias: files.some(({ digest }) => digest.mayHave(key, Tag.Alias)) };
  }

  /** About how many files write this name after a dot. */
  countSelecting(key: Key): number {
    return this.survey().selections[bucketOf(key)]!;
  }

  /** The types that a file declares under this key. Undefined if it has no outline. */
  typesIn({ path }: GoFile, key: Key): Spec[] | undefined {
    const outline = this.outlineOf(path);
    return outline?.pieces
      .flatMap((piece) => (piece.keyword === "type" ? outline.specsOf(piece) : []))
      .filter(({ names: [name = ""] }) => keyOf(name) === key);
  }

  outlineOf(path: string): GoOutline | undefined {
    return this.sources.scanned(path, GoOutline.of);
  }
}
