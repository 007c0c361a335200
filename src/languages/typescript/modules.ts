// Where an import leads, as Node, TypeScript and the bundlers resolve it. Built files are traced back to their sources.
import { isBuiltin } from "node:module";
import { firstOf } from "../../collections.js";
import { memoised, once } from "../../memoise.js";
import type { Import, Module, ModuleResolver } from "../../resolve/family.js";
import { asFields, textsWithin } from "../../text/values.js";
import type { FileSet } from "../../workspace/file-set.js";
import { fileNameOf, folderOf, joinPath, withoutExtension } from "../../workspace/paths.js";
import { ProjectFiles } from "../project-files.js";
import { fileScan, moduleOfFiles, specifiersIn } from "../../resolve/scans.js";
import { aliasResolver, mappedStems, USUAL_ALIASES } from "./aliases.js";
import { GLOBALS } from "./import-syntax.js";
import { exportedTargets, mappedTargets, Packages, splitSpecifier } from "./packages.js";
import { globalFinder } from "./scripts.js";
import { Configs } from "./tsconfig.js";

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".d.ts"];
const CODE_EXTENSION = /(\.d)?\.([cm]?[jt]sx?|vue|svelte|astro)$/;
const DECLARATION = /\.d\.[cm]?ts$/;
const BUILD_FOLDER = /^(\.\/)?(dist|lib|build|out|esm|cjs)(\/(esm|cjs|types|es))?\//;
const RELATIVE = /^\.\.?(\/|$)/;
/** Such as `node:`, `bun:`, `jsr:` and `https:`, and the modules that SvelteKit provides. A `virtual:` one may be a file here. */
const PROVIDED = /^(?!virtual:)[a-z]+:|^\$(?:app|env)\/|^bun$/;

/** React Native picks a file by one of these, as TypeScript does by `moduleSuffixes`. */
const PLATFORMS = [".ios", ".android", ".native", ".web"];
const FOR_A_PLATFORM = /\.(?:ios|android|native)\.[jt]sx?$/;

/** The first of the lists that is not empty. */
const firstFound = <Item>(items: readonly Item[], find: (item: Item) => readonly string[]): readonly string[] =>
  firstOf(items, (item) => [find(item)].find(({ length }) => length > 0)) ?? [];

/** Only those that start a line, which no string or pattern can be mistaken for. A JSDoc type may import, and stays. */
const withoutComments = (text: string): string =>
  text.replace(/^[ \t]*(?:\/\/.*|\/\*[^]*?\*\/)/gm, (comment) =>
    comment.replace(/^(?!.*(?:@import\b|\{.*\bimport\()).+/gm, (line) => " ".repeat(line.length)),
  );

/** A call may have a bundler's comments before its specifier, which may be a template with no holes. */
const IMPORT =
  /\b(?:(?:(?<!["'])from|import)\s{0,9}["']|(?:import|require) ?\((?:\s|\/\*[^*]{0,200}\*\/|\/\/.*\n){0,200}(?:["']|`(?![^`\n]*\$\{)))([^"'`\n]{1,300})["'`]/g;

const specifiersOf = fileScan((text) => specifiersIn(withoutComments(text), IMPORT));

const augmentsGlobals = fileScan((text) => /^[ \t]*declare global\b/m.test(text));

/** Each `declare module "name"` that is typed as one file of the project, with the specifier of that file. */
const ambientModulesOf = fileScan((text) =>
  text.split(/^declare module /m).flatMap((block) => {
    const name = /^["']([^"'*]+)["']/.exec(block)?.[1];
    const [, source] =
      /^[^}]*(?:\btypeof import\(|\bexport \* from )["'](\.[^"']+)["']/.exec(block.replace("{ default }", "*")) ?? [];
    return name && source ? [structuredClone({ name, source })] : [];
  }),
);

/** An import leads to several files where a condition or a platform chooses among them. */
class Resolver {
  private readonly packages: Packages;
  private readonly configs: Configs;
  private readonly aliasTargets: ReturnType<typeof aliasResolver>;
  private readonly platforms = once(() =>
    this.project.files.files.some(({ path }) => FOR_A_PLATFORM.test(path)) ? PLATFORMS : [],
  );

  /** A bundler's plugin makes a virtual module, and only its declaration says which file it stands for. */
  readonly ambientModules = once(() => {
    const { files } = this.project;
    const declaring = files.filesWithIdentifier("declare module").filter(({ path }) => DECLARATION.test(path));
    return new Map(
      declaring.flatMap(({ path }) =>
        ambientModulesOf(files, path).map(({ name, source }) => [name, [joinPath(folderOf(path), source)]] as const),
      ),
    );
  });

  constructor(private readonly project: ProjectFiles) {
    this.packages = new Packages(project);
    this.configs = new Configs(project, this.packages);
    this.aliasTargets = aliasResolver(project);
  }

  /** A specifier that starts with `/` is a path from the root. A bundler's query, as in `./job?worker`, is no part of it. */
  filesFor(written: string, from: string): readonly string[] {
    const specifier = written.replace(/\?.*/, "");
    const config = this.configs.ownerOf(from);
    const firstModule = (paths: readonly string[]): readonly string[] =>
      firstFound(paths, (path) => this.withPlatforms(path, config?.moduleSuffixes ?? this.platforms()));
    if (specifier.startsWith("/")) {
      const file = this.project.file(specifier.slice(1));
      return file === undefined ? this.moduleAt(specifier.slice(1)) : [file];
    }
    if (RELATIVE.test(specifier)) {
      const path = joinPath(folderOf(from), specifier);
      if (/(?:^|\/)\.{0,2}$/.test(specifier)) return this.inFolder(path);
      // Node runs the very file that a script names, where TypeScript would take its source.
      const exact = /\.[cm]?js$/.test(from) && CODE_EXTENSION.test(path) && this.project.file(path);
      return exact ? [exact] : firstModule([path, ...(config?.twinsOf(path) ?? [])]);
    }
    const steps = [
      () => firstModule([...(config?.targetsOf(specifier) ?? []), ...this.aliasTargets(specifier, from)]),
      () => this.byManifest(specifier, from),
      () => firstModule(this.guessedTargets(specifier, from)),
      () => (this.isForeign(specifier, from) ? [] : firstModule(this.ambientModules().get(specifier) ?? [])),
    ];
    return firstFound(steps, (step) => step());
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

  /** Whether Jest, or a bundler by the manifest's `browser`, may load `twin` in the place of `path`. */
  replaces(twin: string, path: string): boolean {
    if (withoutExtension(twin.replace("__mocks__/", "")) === withoutExtension(path)) return true;
    const folder = this.packages.around(path);
    const { main = "index", browser } = this.packages.manifestIn(folder);
    const leadsTo = (written: unknown, file: string): boolean =>
      typeof written === "string" && this.declared(folder, [written]).includes(file);
    const pairs = typeof browser === "string" ? [[main, browser]] : Object.entries(asFields(browser));
    return pairs.some(([from, to]) => leadsTo(to, twin) && leadsTo(from, path));
  }

  private byManifest(specifier: string, from: string): readonly string[] {
    const targets = specifier.startsWith("#") ? this.packages.importsOf(specifier, from) : [specifier];
    const inPackages = targets.flatMap((target) => {
      const { name, subpath } = splitSpecifier(target);
      const folder = RELATIVE.test(target) || isBuiltin(target) ? undefined : this.packages.folderOf(name, from);
      return folder === undefined ? [] : this.inPackage(folder)(subpath);
    });
    const own = targets.filter((target) => RELATIVE.test(target));
    return [...this.declared(this.packages.around(from), own), ...inPackages];
  }

  /** A test runner or a bundler often has the aliases of a configuration that leaves the file out. */
  private guessedTargets(specifier: string, from: string): string[] {
    if (this.isForeign(specifier, from)) return [];
    const own = this.packages.around(from);
    return [
      ...this.configs.around(from).flatMap((config) => config.targetsOf(specifier)),
      ...mappedTargets(USUAL_ALIASES, specifier).map((target) => joinPath(own, target)),
    ];
  }

  /** As in TypeScript, `a.mjs` means `a.mts` before it means itself. */
  private fileAt(path: string): string | undefined {
    const stem = path.replace(/\.[cm]?jsx?$/, "");
    const candidates = [
      ...(CODE_EXTENSION.test(path) ? [path.replace(/(?<=\.[cm]?)js(?=x?$)/, "ts"), path] : []),
      ...EXTENSIONS.map((extension) => stem + extension),
    ];
    return firstOf(candidates, (candidate) => this.project.file(candidate));
  }

  private firstFile(paths: readonly string[]): string | undefined {
    return firstOf(paths, (path) => this.fileAt(path) ?? this.fileAt(joinPath(path, "index")));
  }

  private sourceOf(built: string): string | undefined {
    const path = built.replace(/\.d\.([cm]?)ts$/, ".$1js");
    return this.firstFile(this.configs.around(path).flatMap((config) => config.sourcesOf(path)));
  }

  /** A file, or what a folder stands for. */
  private readonly moduleAt = memoised((path): readonly string[] => {
    const file = this.fileAt(path) ?? this.sourceOf(path);
    return file === undefined ? this.inFolder(path) : [file];
  });

  /** The entry of the package in a folder, or else the folder's index. */
  private readonly inFolder = memoised((path): readonly string[] => {
    const folder = this.project.throughLinks(path);
    const index = this.project.file(joinPath(folder, "package.json"))
      ? undefined
      : this.fileAt(joinPath(folder, "index"));
    return index === undefined ? this.inPackage(folder)(".") : [index];
  });

  private withPlatforms(path: string, suffixes: readonly string[]): readonly string[] {
    const stems = [path.replace(CODE_EXTENSION, ""), joinPath(path, "index")];
    const twins = suffixes.flatMap((suffix) => firstOf(stems, (stem) => this.fileAt(stem + suffix)) ?? []);
    return [...new Set([...this.moduleAt(path), ...twins])];
  }

  private readonly inPackage = memoised((folder) => memoised((subpath) => this.entryOf(folder, subpath)));

  private entryOf(folder: string, subpath: string): readonly string[] {
    const { exports, source, module, main, types, typings, typesVersions } = this.packages.manifestIn(folder);
    const entries =
      subpath === "."
        ? textsWithin([source, module, main, types, typings])
        : Object.values(asFields(typesVersions)).flatMap((map) => mappedTargets(asFields(map), subpath.slice(2)));
    const usual = [joinPath("src", subpath), subpath];
    const found = [exportedTargets(exports, subpath), entries].map((targets) => this.declared(folder, targets));
    const written = found.find((paths) => paths.some((path) => this.isHandWritten(path, folder)));
    const [guess] = this.declared(folder, usual);
    return (
      written ??
      (guess && this.isHandWritten(guess, folder) ? [guess] : [...found.flat(), guess ?? []].flat().slice(0, 1))
    );
  }

  private isHandWritten(path: string, folder: string): boolean {
    return !DECLARATION.test(path) && !BUILD_FOLDER.test(path.slice(folder.length).replace(/^\//, ""));
  }

  /** A manifest names built files, so the sources that they are built from are tried first. */
  private declared(folder: string, targets: readonly string[]): readonly string[] {
    const found = targets.flatMap((target) => {
      const built = target.replace(/\.d\.([cm]?)ts$/, ".$1js");
      const guesses = [built.replace(BUILD_FOLDER, "src/"), built, target].map((each) => joinPath(folder, each));
      return this.sourceOf(joinPath(folder, built)) ?? this.firstFile(guesses) ?? [];
    });
    const written = found.filter((path) => this.isHandWritten(path, folder));
    const code = found.filter((path) => !DECLARATION.test(path));
    return [...new Set([written, code, found].find(({ length }) => length > 0))];
  }
}

export function modules(files: FileSet): ModuleResolver {
  const project = new ProjectFiles(files);
  const resolver = new Resolver(project);
  const importsOf = memoised((path) =>
    specifiersOf(files, path).map((each) => ({
      ...each,
      files: resolver.filesFor(each.specifier, path),
    })),
  );
  const moduleAt = memoised((paths) => moduleOfFiles(...paths.split("\0")));
  const augmenting = once(
    () => new Set(files.filesWithIdentifier("declare global").filter(({ path }) => augmentsGlobals(files, path))),
  );
  const mapped = once(() => mappedStems(files));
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
      const paths = resolver.filesFor(specifier, from);
      return paths.length > 0
        ? moduleAt(paths.join("\0"))
        : resolver.isForeign(specifier, from)
          ? "foreign"
          : undefined;
    },
    importsOf,
    declaresGlobal: globalFinder(files),
    isStale: () => project.isStale(),
    mayRedirect: (_, { scope: { path, owner } }, meant) =>
      meant.length === 0
        ? !owner && mapped().has(withoutExtension(fileNameOf(path)))
        : meant.some(({ scope }) => scope.path !== path && resolver.replaces(path, scope.path)),
    importersOf(path) {
      const stem = fileNameOf(path).replace(CODE_EXTENSION, "");
      // A folder's or package's entry is imported without a word of its own name.
      const words = /^(index|main)$/.test(stem)
        ? ["require", "import", "export"]
        : (stem.match(/[\p{L}_][\p{L}\p{N}_]*/gu)?.slice(0, 1) ?? ["import"]);
      const virtual = [...resolver.ambientModules().keys()].filter((name) =>
        resolver.filesFor(name, path).includes(path),
      );
      const mentioning = new Set(
        [...words, ...virtual.flatMap((name) => name.match(/\w+/g)?.at(-1) ?? [])].flatMap((word) =>
          files.filesWithIdentifier(word).map((file) => file.path),
        ),
      );
      // A component has no name but its file's, so an import that leads nowhere and ends in that name may mean it.
      const mayMean = ({ specifier, files: found }: Import): boolean =>
        found.includes(path) || (found.length === 0 && fileNameOf(specifier).replace(CODE_EXTENSION, "") === stem);
      return [...mentioning].filter((other) => CODE_EXTENSION.test(other) && importsOf(other).some(mayMean));
    },
  };
}
