// Where an import leads, as Node, TypeScript and the bundlers resolve it. Built files are traced back to their sources.
import { isBuiltin } from "node:module";
import { firstOf } from "../../collections.js";
import { memoised, once } from "../../memoise.js";
import type { Module, ModuleResolver } from "../../resolve/family.js";
import { textsWithin } from "../../text/values.js";
import type { FileSet } from "../../workspace/file-set.js";
import { fileNameOf, folderOf, joinPath } from "../../workspace/paths.js";
import { ProjectFiles } from "../project-files.js";
import { fileScan, filesOf, moduleOfFiles, specifiersIn } from "../../resolve/scans.js";
import { GLOBALS } from "./import-syntax.js";
import { exportedTargets, mappedTargets, Packages, splitSpecifier } from "./packages.js";
import { Configs } from "./tsconfig.js";

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".d.ts"];
const CODE_EXTENSION = /(\.d)?\.([cm]?[jt]sx?|vue|svelte|astro)$/;
const DECLARATION = /\.d\.[cm]?ts$/;
const BUILD_FOLDER = /^(\.\/)?(dist|lib|build|out|esm|cjs)(\/(esm|cjs|types|es))?\//;
const RELATIVE = /^\.\.?(\/|$)/;
/** Such as `node:`, `bun:`, `jsr:` and `https:`, and the modules that SvelteKit provides. */
const PROVIDED = /^[a-z]+:|^\$(?:app|env)\/|^bun$/;

/** The aliases that frameworks set up with no line in the repository, and the folders of a package that they may mean. */
const USUAL_ALIASES = {
  $lib: "src/lib",
  "$lib/*": "src/lib/*",
  "@/*": ["src/*", "app/*", "*"],
  "~/*": ["src/*", "app/*", "*"],
  "~~/*": "*",
  "@@/*": "*",
};

/** Only those that start a line, which no string or pattern can be mistaken for. A JSDoc type may import, and stays. */
const withoutComments = (text: string): string =>
  text.replace(/^[ \t]*(?:\/\/.*|\/\*[^]*?\*\/)/gm, (comment) =>
    comment.replace(/^(?!.*(?:@import\b|\{.*\bimport\()).+/gm, (line) => " ".repeat(line.length)),
  );

const specifiersOf = fileScan((text) =>
  specifiersIn(withoutComments(text), /\b(?:from|import|require)\s{0,9}\(?\s{0,9}["']([^"'\n]{1,300})["']/g),
);

const augmentsGlobals = fileScan((text) => /^\s*declare global\b/m.test(text));

class Resolver {
  private readonly packages: Packages;
  private readonly configs: Configs;

  constructor(private readonly project: ProjectFiles) {
    this.packages = new Packages(project);
    this.configs = new Configs(project, this.packages);
  }

  /** A specifier that starts with `/` is a path from the root. */
  fileFor(specifier: string, from: string): string | undefined {
    if (specifier.startsWith("/")) return this.project.file(specifier.slice(1)) ?? this.moduleAt(specifier.slice(1));
    if (RELATIVE.test(specifier)) {
      const path = joinPath(folderOf(from), specifier);
      return this.moduleAt(path) ?? this.firstFile(this.configs.ownerOf(from)?.twinsOf(path) ?? []);
    }
    const byPaths = this.firstModule(this.configs.ownerOf(from)?.targetsOf(specifier) ?? []);
    return byPaths ?? this.byManifest(specifier, from) ?? this.byAlias(specifier, from);
  }

  /** Only a declared dependency, or a module of the runtime, is known to lie outside the repository. */
  isForeign(specifier: string, from: string): boolean {
    const [mapped = specifier] = this.packages.importsOf(specifier, from);
    if (RELATIVE.test(mapped) || mapped.startsWith("/")) return false;
    const { name } = splitSpecifier(mapped);
    return (
      isBuiltin(mapped) ||
      PROVIDED.test(mapped) ||
      (this.packages.folderOf(name, from) === undefined && this.packages.isDependency(name, from))
    );
  }

  private byManifest(specifier: string, from: string): string | undefined {
    const own = this.packages.around(from);
    for (const target of specifier.startsWith("#") ? this.packages.importsOf(specifier, from) : [specifier]) {
      const { name, subpath } = splitSpecifier(target);
      const folder = RELATIVE.test(target) || isBuiltin(target) ? undefined : this.packages.folderOf(name, from);
      const found =
        folder === undefined ? RELATIVE.test(target) && this.declared(own, [target]) : this.inPackage(folder, subpath);
      if (found) return found;
    }
    return undefined;
  }

  /** A test runner or a bundler often has the aliases of a configuration that leaves the file out. */
  private byAlias(specifier: string, from: string): string | undefined {
    if (this.isForeign(specifier, from)) return undefined;
    const own = this.packages.around(from);
    return this.firstModule([
      ...this.configs.around(from).flatMap((config) => config.targetsOf(specifier)),
      ...mappedTargets(USUAL_ALIASES, specifier).map((target) => joinPath(own, target)),
    ]);
  }

  private fileAt(path: string): string | undefined {
    const stem = path.replace(/\.[cm]?jsx?$/, "");
    const candidates = [
      ...(CODE_EXTENSION.test(path) ? [path] : []),
      ...EXTENSIONS.map((extension) => stem + extension),
      ...EXTENSIONS.map((extension) => joinPath(path, `index${extension}`)),
    ];
    return firstOf(candidates, (candidate) => this.project.file(candidate));
  }

  private firstFile(paths: readonly string[]): string | undefined {
    return firstOf(paths, (path) => this.fileAt(path));
  }

  private sourceOf(built: string): string | undefined {
    const path = built.replace(DECLARATION, ".js");
    return this.firstFile(this.configs.around(path).flatMap((config) => config.sourcesOf(path)));
  }

  /** A file, a folder's index, or the entry of the package in a folder. */
  private readonly moduleAt = memoised(
    (path): string | undefined =>
      this.fileAt(path) ?? this.sourceOf(path) ?? this.inPackage(this.project.throughLinks(path), "."),
  );

  private firstModule(paths: readonly string[]): string | undefined {
    return firstOf(paths, this.moduleAt);
  }

  private inPackage(folder: string, subpath: string): string | undefined {
    const { exports, source, module, main, types } = this.packages.manifestIn(folder);
    const entries = subpath === "." ? textsWithin([source, module, main, types]) : [];
    return this.declared(
      folder,
      [...exportedTargets(exports, subpath), ...entries],
      [joinPath("src", subpath), subpath],
    );
  }

  /** A manifest names built files, so the sources that they are built from are tried first. */
  private declared(folder: string, targets: readonly string[], usual: readonly string[] = []): string | undefined {
    const stems = targets.map((target) => target.replace(/(\.d)?\.[cm]?[jt]sx?$/, ""));
    const built = stems.filter((stem) => BUILD_FOLDER.test(stem));
    const plain = stems.filter((stem) => !BUILD_FOLDER.test(stem));
    const found = [
      firstOf(stems, (stem) => this.sourceOf(joinPath(folder, stem))),
      ...[[...built.map((stem) => stem.replace(BUILD_FOLDER, "src/")), ...plain], usual, built].map((each) =>
        this.firstFile(each.map((stem) => joinPath(folder, stem))),
      ),
    ].filter((path) => path !== undefined);
    return found.find((path) => !DECLARATION.test(path)) ?? found[0];
  }
}

export function modules(files: FileSet): ModuleResolver {
  const project = new ProjectFiles(files);
  const resolver = new Resolver(project);
  const importsOf = memoised((path) =>
    specifiersOf(files, path).map((each) => ({
      ...each,
      files: [resolver.fileFor(each.specifier, path) ?? []].flat(),
    })),
  );
  const moduleAt = memoised(moduleOfFiles);
  const augmenting = once(
    () => new Set(files.filesWithIdentifier("declare global").filter(({ path }) => augmentsGlobals(files, path))),
  );
  const globals: Module = {
    namespace: GLOBALS,
    filesDeclaring: memoised((name) =>
      augmenting().size === 0
        ? []
        : files.filesWithIdentifier(name).flatMap((file) => (augmenting().has(file) ? [file.path] : [])),
    ),
  };
  return {
    resolve(specifier, from) {
      if (specifier === GLOBALS) return globals;
      const path = resolver.fileFor(specifier, from);
      return path !== undefined ? moduleAt(path) : resolver.isForeign(specifier, from) ? "foreign" : undefined;
    },
    importsOf,
    isStale: () => project.isStale(),
    importersOf(path) {
      const stem = fileNameOf(path).replace(CODE_EXTENSION, "");
      // A folder's or package's entry is imported without a word of its own name.
      const words = /^(index|main)$/.test(stem)
        ? ["require", "import", "export"]
        : (stem.match(/[\p{L}_][\p{L}\p{N}_]*/gu)?.slice(0, 1) ?? ["import"]);
      const mentioning = new Set(words.flatMap((word) => files.filesWithIdentifier(word).map((file) => file.path)));
      return [...mentioning].filter((other) => CODE_EXTENSION.test(other) && filesOf(importsOf(other)).includes(path));
    },
  };
}
