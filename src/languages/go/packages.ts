// Which folder an import means, and which folders import which.
import { groupBy } from "../../collections.js";
import type { Sources } from "../../graph/sources.js";
import type { FileSet, IndexedFile } from "../../index/file-set.js";
import { fileNameOf, folderOf, foldersAbove, joinPath } from "../../workspace/paths.js";
import { memoised, once } from "../../memoise.js";
import { captures, fileScan, pathsNamed } from "../scans.js";
import { inferenceSources } from "./carriers.js";
import { GoOutline } from "./outline.js";
import { GAP, matchAt, NAME } from "./tokens.js";

export interface Import {
  readonly folder: string;
  /** The name that is written before the path, which may be a dot. */
  readonly alias: string | undefined;
}

/** A search asks these of a file many times over. */
export interface GoFile {
  readonly path: string;
  readonly folder: string;
  readonly isTest: boolean;
  readonly size: number;
}

type Role = "library" | "command" | "test";

export const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);

export const isTest = (path: string): boolean => path.endsWith("_test.go");

const pathsOf = (files: readonly GoFile[]): string[] => files.map(({ path }) => path);

const modulePathOf = fileScan((text) => captures(text, /^module\s+"?([^\s"]+)/gm)[0]);

const HEADER_PART = new RegExp(
  String.raw`${GAP}(?:package\b${GAP}(${NAME})|import\b|[();]|(?:(\.|${NAME})${GAP})?["\x60]([^"\x60\n]*)["\x60])`,
  "uy",
);

const FIRST_DECLARATION = new RegExp(String.raw`${GAP}(?:func|type|var|const)[\s(]`, "y");

/** The package clause and the imports, which stand before all else. */
function readClauses(text: string) {
  const clauses = { name: "", imports: [] as { alias: string | undefined; specifier: string }[], end: 0 };
  for (let part = matchAt(HEADER_PART, text, 0); part; part = HEADER_PART.exec(text)) {
    const [, name, alias, specifier] = part;
    if (name) clauses.name = name;
    if (specifier) clauses.imports.push({ alias, specifier });
    clauses.end = HEADER_PART.lastIndex;
  }
  // Slices would keep the text alive.
  return structuredClone(clauses);
}

const scanClauses = fileScan(readClauses, (start) => {
  const clauses = readClauses(start);
  const isComplete = !start.includes("\ufffd") && matchAt(FIRST_DECLARATION, start, clauses.end);
  return isComplete ? clauses : undefined;
});

const scanInferenceSources = fileScan(inferenceSources);

export class Packages {
  constructor(
    private readonly files: FileSet,
    readonly sources: Sources,
  ) {}

  private readonly all = once(() => {
    const described = new Map<IndexedFile, GoFile>();
    for (const file of this.files.files) {
      const { path, language, size } = file;
      if (language === "go") described.set(file, { path, folder: folderOf(path), isTest: isTest(path), size });
    }
    return described;
  });

  private readonly clausesOf = memoised((path) => scanClauses(this.files, path));

  private readonly byFolder = once(() => groupBy(this.all().values(), ({ folder }) => folder));

  private readonly roots = once(() =>
    pathsNamed(this.files, "go.mod")
      .map((path) => ({ folder: folderOf(path), name: modulePathOf(this.files, path) ?? "" }))
      .sort((a, b) => b.name.length - a.name.length),
  );

  /** Those that lead to a folder of this repository. */
  readonly importsOf = memoised((path): Import[] =>
    this.clausesOf(path).imports.flatMap(({ alias, specifier }) => {
      const folder = this.folderFor(specifier, path);
      return folder === undefined ? [] : [{ folder, alias }];
    }),
  );

  /** Tells whether a file's package imports the folder, directly or not, or is in it. */
  readonly dependsOn = memoised((folder): ((file: GoFile) => boolean) => {
    const libraries = new Set([folder]);
    // Nothing imports a test or a command, so the way does not go on from one.
    const [tests, commands] = [new Set<string>(), new Set<string>()];
    for (const library of libraries) {
      for (const [importer, rolesOf] of this.importerRoles(library)) {
        if (libraries.has(importer)) continue;
        for (const role of rolesOf()) ({ library: libraries, test: tests, command: commands })[role].add(importer);
      }
    }
    return ({ path, folder: own, isTest }) =>
      libraries.has(own) ||
      (isTest ? tests.has(own) || commands.has(own) : commands.has(own) && this.nameOf(path) === "main");
  });

  /** For each folder that may import this one, what kinds of its files do. They are read only when asked for. */
  private readonly importerRoles = memoised((library) =>
    [...groupBy([...this.possibleImporters(library)], folderOf)].map(([folder, paths]) => {
      const rolesOf = once(() => {
        const roles: Role[] = [];
        // A library's import holds for its tests too.
        const [sources, tests] = [paths.filter((path) => !isTest(path)), paths.filter(isTest)];
        for (const path of sources) {
          if (!this.importing(library)(path)) continue;
          if (this.nameOf(path) !== "main") return ["library" as const];
          roles.push("command");
        }
        return tests.some((path) => this.importing(library)(path)) ? [...roles, "test" as const] : roles;
      });
      return [folder, rolesOf] as const;
    }),
  );

  /** The files whose words allow an import of the folder. A module's own name need not be its folder's. */
  private readonly possibleImporters = memoised((folder): ReadonlySet<string> => {
    const name = this.roots().find((root) => root.folder === folder)?.name ?? folder;
    const isKnown = fileNameOf(name) === fileNameOf(folder) && name !== "";
    if (!isKnown) return new Set(pathsOf([...this.all().values()]));
    // An import spells out the way from a module's root, or from a vendor folder.
    const base = foldersAbove(`${folder}/_`).find(
      (above) => fileNameOf(above) === "vendor" || this.roots().some((root) => root.folder === above),
    );
    const { mayBeIn } = this.sources.excerptsWith(folder.slice(base?.length ?? 0));
    return new Set(this.pathsWith(fileNameOf(name)).filter(mayBeIn));
  });

  /** Tells whether a file imports the folder itself. */
  readonly importing = memoised((folder) => {
    const possible = this.possibleImporters(folder);
    // An import ends as its folder does, unless that is a module's root. Most need not be resolved.
    const ending = this.roots().some((root) => root.folder === folder) ? "" : fileNameOf(folder);
    return (path: string): boolean =>
      possible.has(path) &&
      this.clausesOf(path).imports.some(
        ({ specifier }) => specifier.endsWith(ending) && this.folderFor(specifier, path) === folder,
      );
  });

  private readonly resolverIn = memoised((from) => {
    const above = foldersAbove(`${from}${from && "/"}_`);
    const nearestFirst = this.roots().toSorted(
      (a, b) => Number(above.includes(b.folder)) - Number(above.includes(a.folder)),
    );
    return memoised((specifier) => {
      const exists = (folder: string): boolean => this.byFolder().has(folder);
      const inModules = nearestFirst.flatMap(({ folder, name }) => {
        // The standard library's own module has no prefix.
        if (name === "std") return [joinPath(folder, specifier)];
        return `${specifier}/`.startsWith(`${name}/`) ? [joinPath(folder, specifier.slice(name.length))] : [];
      });
      const withoutManifest =
        nearestFirst.length === 0 ? [specifier, specifier.split("/").slice(3).join("/") || specifier] : [];
      return (
        inModules.find(exists) ??
        [...above.map((folder) => joinPath(folder, "vendor", specifier)), ...withoutManifest].find(exists)
      );
    });
  });

  folderFor(specifier: string, from: string): string | undefined {
    return this.resolverIn(folderOf(from))(specifier);
  }

  pathsIn(folder: string): string[] {
    return pathsOf(this.byFolder().get(folder) ?? []);
  }

  /** The Go files that may hold a name: all, or one folder's. */
  filesWith(name: string, folder?: string): GoFile[] {
    if (folder === undefined) {
      const all = this.all();
      return this.files
        .filesWithIdentifier(name)
        .map((file) => all.get(file))
        .filter((file) => file !== undefined);
    }
    const { mayBeIn } = this.sources.excerptsWith(name);
    return (
      this.byFolder()
        .get(folder)
        ?.filter(({ path }) => mayBeIn(path)) ?? []
    );
  }

  pathsWith(name: string, folder?: string): string[] {
    return pathsOf(this.filesWith(name, folder));
  }

  outlineOf(path: string): GoOutline | undefined {
    return this.sources.scanned(path, GoOutline.of);
  }

  /** Whether a variable or a constant at the top of a file may take its type from a value of this name. */
  mayInferFrom(path: string, name: string): boolean {
    return scanInferenceSources(this.files, path)?.includes(` ${name} `) ?? true;
  }

  /** What a file calls the packages that it imports, where that is certain enough. */
  importedNames(path: string): string[] {
    return this.clausesOf(path).imports.map(({ alias, specifier }) => alias ?? fileNameOf(specifier));
  }

  nameOf(path: string): string {
    return this.clausesOf(path).name;
  }
}
