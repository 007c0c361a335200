// Where an import leads: relative paths, `tsconfig` paths, and the packages of a workspace.
import { parse } from "jsonc-parser";
import { memoised, once } from "../../memoise.js";
import type { ModuleResolver } from "../../resolve/call-rules.js";
import { captures, fileScan, moduleOfFiles, pathsNamed } from "../../resolve/scans.js";
import { asFields, textsWithin, type Fields } from "../../text/values.js";
import type { FileSet } from "../../workspace/file-set.js";
import { fileNameOf, folderOf, foldersAbove, joinPath } from "../../workspace/paths.js";
import { exportedTargets, mappedTargets } from "./package-entries.js";

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".d.ts"];
const CODE_EXTENSION = /(\.d)?\.([cm]?[jt]sx?|vue)$/;
const BUILD_FOLDER = /^(\.\/)?(dist|lib|build|out|esm|cjs)(\/(esm|cjs|types|es))?\//;
const MAX_EXTENDED_CONFIGS = 8;

const jsonOf = fileScan((text) => asFields(parse(text)));
const specifiersOf = fileScan((text) =>
  captures(text, /\b(?:from|import|require)\s{0,9}\(?\s{0,9}["']([^"'\n]{1,300})["']/g),
);

class Resolver {
  /** The text of each manifest that the index does not watch; undefined for one that was not there. */
  private readonly unindexed = new Map<string, string | undefined>();
  /** Read even if an ignore rule hides it, as one for generated manifests can. */
  private readonly manifestIn = memoised((folder): Fields => {
    const path = joinPath(folder, "package.json");
    if (this.files.file(path)) return jsonOf(this.files, path);
    const text = this.files.workspace.tryReadText(path);
    this.unindexed.set(path, text);
    return asFields(parse(text ?? ""));
  });
  private readonly packages = once(() => {
    const folders = ["package.json", "tsconfig.json"].flatMap((name) => pathsNamed(this.files, name).map(folderOf));
    return new Map(folders.reverse().map((folder) => [this.manifestIn(folder).name, folder]));
  });
  private readonly configsAbove = memoised((folder) =>
    foldersAbove(`${folder}/file`.replace(/^\//, "")).flatMap((above) =>
      ["tsconfig.json", "jsconfig.json", "tsconfig.app.json", "tsconfig.base.json"].flatMap((name) =>
        this.withExtended(joinPath(above, name), 0),
      ),
    ),
  );

  constructor(private readonly files: FileSet) {}

  isStale(): boolean {
    return [...this.unindexed].some(([path, text]) => this.files.workspace.tryReadText(path) !== text);
  }

  /** A specifier that starts with `/` is a path from the root. */
  fileFor(specifier: string, from: string): string | undefined {
    if (/^(\.\.?(\/|$)|\/)/.test(specifier)) {
      const path = specifier.startsWith("/") ? specifier.slice(1) : joinPath(folderOf(from), specifier);
      return (
        (specifier.startsWith("/") && this.files.file(path)?.path) || (this.fileAt(path) ?? this.inPackage(path, "."))
      );
    }
    const [, name, subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(\/.*)?$/.exec(specifier) ?? [];
    const folder = this.packages().get(name);
    return (
      this.byConfig(specifier, from) ??
      this.byOwnPackage(specifier, from) ??
      (folder === undefined ? undefined : this.inPackage(folder, `.${subpath}`))
    );
  }

  private fileAt(path: string): string | undefined {
    const stem = path.replace(/\.[cm]?jsx?$/, "");
    const candidates = [
      path,
      ...EXTENSIONS.map((extension) => stem + extension),
      ...EXTENSIONS.map((extension) => joinPath(path, `index${extension}`)),
    ];
    return candidates.find((candidate) => CODE_EXTENSION.test(candidate) && this.files.file(candidate));
  }

  private firstFile(folder: string, targets: readonly string[]): string | undefined {
    return targets.map((target) => this.fileAt(joinPath(folder, target))).find((path) => path !== undefined);
  }

  private withExtended(path: string, depth: number): string[] {
    if (!this.files.file(path) || depth > MAX_EXTENDED_CONFIGS) return [];
    const parents = textsWithin(jsonOf(this.files, path).extends)
      .slice(0, 2)
      .map((parent) => joinPath(folderOf(path), parent.replace(/(\.json)?$/, ".json")));
    return [path, ...parents.flatMap((parent) => this.withExtended(parent, depth + 1))];
  }

  private byConfig(specifier: string, from: string): string | undefined {
    for (const config of this.configsAbove(folderOf(from))) {
      const { baseUrl, paths } = asFields(jsonOf(this.files, config).compilerOptions);
      const base = joinPath(folderOf(config), textsWithin(baseUrl)[0] ?? "");
      const found = this.firstFile(base, [
        ...mappedTargets(asFields(paths), specifier),
        ...(baseUrl === undefined ? [] : [specifier]),
      ]);
      if (found) return found;
    }
    return undefined;
  }

  /** `#name` from the manifest's `imports`, and the `@/` and `~/` that bundlers give a package's source folder. */
  private byOwnPackage(specifier: string, from: string): string | undefined {
    if (!/^(#|[@~]\/)/.test(specifier)) return undefined;
    const folder = foldersAbove(from).find((above) => this.files.file(joinPath(above, "package.json"))) ?? "";
    const imports = asFields(this.manifestIn(folder).imports);
    return this.firstFile(
      folder,
      specifier.startsWith("#")
        ? mappedTargets(imports, specifier)
        : ["src", "app", "."].map((root) => root + specifier.slice(1)),
    );
  }

  /** A manifest names built files, so the sources that they are built from are tried first. */
  private inPackage(folder: string, subpath: string): string | undefined {
    const { exports, source, module, main } = this.manifestIn(folder);
    const declared = [
      ...exportedTargets(exports, subpath),
      ...(subpath === "." ? textsWithin([source, module, main]) : []),
    ];
    const stems = declared.map((target) => target.replace(CODE_EXTENSION, ""));
    const built = stems.filter((stem) => BUILD_FOLDER.test(stem));
    const plain = stems.filter((stem) => !BUILD_FOLDER.test(stem));
    const isCode = (path: string | undefined): boolean => path !== undefined && !/\.d\.[cm]?ts$/.test(path);
    const found = [
      [...built.map((stem) => stem.replace(BUILD_FOLDER, "src/")), ...plain],
      [joinPath("src", subpath), subpath],
      built,
    ].map((targets) =>
      this.firstFile(
        folder,
        targets.flatMap((target) => [`${target}.js`, target]),
      ),
    );
    return found.find(isCode) ?? found.find((path) => path !== undefined);
  }
}

export function modules(files: FileSet): ModuleResolver {
  const resolver = new Resolver(files);
  const importedFiles = (path: string): string[] =>
    specifiersOf(files, path).flatMap((specifier) => resolver.fileFor(specifier, path) ?? []);
  const moduleAt = memoised(moduleOfFiles);
  return {
    resolve(specifier, from) {
      const path = resolver.fileFor(specifier, from);
      return path !== undefined ? moduleAt(path) : /^([./#]|[@~]\/)/.test(specifier) ? undefined : "foreign";
    },
    importedFiles,
    isStale: () => resolver.isStale(),
    importersOf(path) {
      const stem = fileNameOf(path).replace(CODE_EXTENSION, "");
      // A folder's or package's entry is imported without a word of its own name.
      const clues = /^(index|main)$/.test(stem)
        ? ["require", "import", "export"]
        : (stem.match(/[\p{L}_][\p{L}\p{N}_]*/gu)?.slice(0, 1) ?? ["import"]);
      const mentioning = new Set(clues.flatMap((clue) => files.filesWithIdentifier(clue).map((file) => file.path)));
      return [...mentioning].filter((other) => CODE_EXTENSION.test(other) && importedFiles(other).includes(path));
    },
  };
}
