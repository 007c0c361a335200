// What is reached from outside the code that we can see: by a tool, a framework, a package's users or a computed name.
import { groupBy } from "../../collections.js";
import { isPackageManifest } from "../../index/file-roles.js";
import type { Snapshot } from "../../index/snapshot.js";
import { derived, memoised, once } from "../../memoise.js";
import type { FileModel } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { Importers, isEntryName, stemOf } from "../../resolve/importers.js";
import { readSource } from "../../resolve/scans.js";
import { isNamed } from "../../resolve/values.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { escapeRegExp } from "../../text/regexp.js";
import { fileNameOf, folderOf, foldersAbove, joinPath } from "../../workspace/paths.js";
import { isProse } from "../accounting/accounting.js";
import { isMarkup, runtimeOf } from "../accounting/runtimes.js";
import { listEndpoints } from "../routes/list.js";
import { ComputedNames } from "./computed-names.js";
import type { ImportGraph } from "./import-graph.js";
import type { Mentions } from "./mentions.js";

/** Folders and names that tools and frameworks load by convention. */
const LOADED_FOLDER =
  /(?:^|\/)(?:\.[^/]+|bin|cmd|scripts?|tools?|tasks|pages|routes|layouts|middleware|plugins|composables|api|functions|migrations?|migrate|versions|seed(?:s|ers)|factories|commands|templatetags|public|static|assets|config|locales?|initializers|dags)\//i;
const LOADED_NAME =
  /^(?:[.+_[]|(?:app|server|cli|setup|conf|conftest|manage|settings|[aw]sgi|admin|apps|models|urls|signals|tasks|build|(?:nox|fab|gulp|grunt|knex|plop|danger|locust)file|sitecustomize|gatsby|mdx-components|(?:opengraph|twitter)-image|(?:apple-)?icon(?=\.)|forbidden|unauthorized|page|layout|route|loading|error|not-found|global-error|template|default|middleware|proxy|instrumentation|sitemap|robots|manifest|root|entry|hooks|sw|service-worker|worker|program|startup|doc|package-info|module-info)[.-])|\.(?:config|stories|story|d|setup|worker|ios|android|native|web|server|client)\.|rc\.\w+$|-.*\.py$/i;
/** These frameworks and plugins load or import a default export by its file's place. */
const LOADS_BY_PLACE =
  /"(?:nuxt|ember-source|expo-router|@docusaurus\/core|@medusajs\/\w+|hardhat-deploy|unplugin-(?:vue-components|auto-import))" *:/;
/** A shell script that builds a command's name, or takes it from its arguments. */
const BUILDS_COMMAND = /(?:^|[;&|(`]|\b(?:then|do|else|eval|if|exec))[ \t]*[\w"':-]*\$/m;
const SCRIPT = /^#!|^if __name__ *==|\brequire\.main\b|\bimport\.meta\.main\b/m;
const IMPORTS_BY_FILE = /^(?:javascript|python)$/;
const MIN_LOADED_FILES = 6;

const isSet = (text: string, key: string): boolean => new RegExp(`"(?:${key})" *:`).test(text);

export class Reachable {
  /** The folder of the package that holds a folder. */
  private readonly manifestsIn = memoised((folder) => this.manifests.filter((path) => folderOf(path) === folder));
  private readonly packageOf = memoised((path) =>
    foldersAbove(path).find((folder) => this.manifestsIn(folder).length > 0),
  );
  private readonly isLibrary = memoised((key) => this.judgeLibrary(...(key.split("\0") as [string, string])));
  private readonly sourcesByFolder = once(() =>
    groupBy(
      this.files.files.filter(({ kind, language }) => kind === "source" && language),
      ({ path }) => folderOf(path),
    ),
  );
  private readonly manifests: readonly string[];
  private readonly importersFor = derived((binder: Binder) => new Importers(binder));
  private readonly offered = new Map<string, boolean>();
  private readonly computed: ComputedNames;

  private constructor(
    private readonly files: Snapshot,
    private readonly graph: ImportGraph,
    private readonly mentions: Mentions,
    /** Where each route is declared, and `PATH:LINE` of each handler. */
    private readonly routed: ReadonlySet<string>,
  ) {
    this.manifests = files.files.flatMap(({ path }) => (isPackageManifest(path) ? path : []));
    this.computed = new ComputedNames(files);
  }

  static async of(files: Snapshot, graph: ImportGraph, mentions: Mentions, signal: AbortSignal): Promise<Reachable> {
    const { endpoints } = await listEndpoints(files, { signal });
    const routed = endpoints.flatMap(({ file, handler }) => [
      file,
      handler.file ?? "",
      `${handler.file}:${handler.line}`,
    ]);
    return new Reachable(files, graph, mentions, new Set(routed));
  }

  /** Whether the file may be run or loaded though nothing imports it. */
  startsAt(model: FileModel): boolean {
    const { path, text, body } = model;
    const hasEffects =
      body.some(({ op }) => op === "loop" || op === "branch" || op === "assign") ||
      /^(?:await |void )?[\w.]+\(/m.test(text);
    return this.isEntry(path) || this.routed.has(path) || SCRIPT.test(text) || hasEffects || this.isReadByTool(model);
  }

  reaches(binder: Binder, model: FileModel, symbol: CodeSymbol): boolean {
    const { path } = model;
    if (this.routed.has(`${path}:${symbol.line}`) || this.computed.mayName(symbol.name)) return true;
    const runtime = runtimeOf(path) ?? "";
    if (runtime === "bash")
      return BUILDS_COMMAND.test(model.text) || !(SCRIPT.test(model.text) || this.isImported(path));
    if (runtime === "ruby" && this.isEntry(path)) return true;
    if (runtime === "native" && /\.h\w*$/.test(path) && !/\bprivate\b/.test(symbol.signature)) return true;
    const isOpenMethod = symbol.kind === "method" && !/^[#_]|\bprivate\b/.test(symbol.signature.replace("def ", ""));
    if (isOpenMethod && IMPORTS_BY_FILE.test(runtime) && this.isHandedOn(symbol)) return true;
    if (!symbol.exported && !/\bprotected\b/.test(symbol.signature) && !this.isGlobal(model, symbol)) return false;
    const folder = this.packageOf(path);
    const isLibrary = folder !== undefined && this.isLibrary(`${folder}\0${runtime}`);
    if (runtime === "go")
      return /^package main\b/m.test(model.text)
        ? !this.hasMain(folderOf(path)) || /^\/\/go:build .*\bmage\b/m.test(model.text)
        : !/(?:^|\/)internal\//.test(path);
    if (runtime === "rust") return isLibrary && !/^pub\(/.test(symbol.signature);
    if (runtime !== "javascript" && runtime !== "python")
      return isLibrary || runtime === "native" || this.computed.mayLoad(path);
    // A library may hand out an object of any class.
    if (symbol.kind === "method") return isLibrary || this.isEntry(path);
    if (isLibrary && runtime === "python" && this.mentions.isDocumented(symbol.name)) return true;
    return this.isOffered(binder, model) || this.isImportedAsDefault(binder, model, symbol.name);
  }

  private isImported(path: string): boolean {
    return this.graph.importersOf(path).length > 0;
  }

  /** A Go package `main` with no such function is a plugin, whose names are looked up. */
  private readonly hasMain = memoised((folder) =>
    this.files
      .filesWithIdentifier("main")
      .some(({ path }) => folderOf(path) === folder && /^func main\(/m.test(readSource(this.files, path))),
  );

  /** Dead files are scattered. Where most files of a folder have no importer, something that we cannot see loads them. */
  private readonly isLoadedFolder = memoised((folder): boolean => {
    const sources = this.sourcesByFolder().get(folder) ?? [];
    const orphans = sources.filter(({ path }) => !this.isImported(path) && IMPORTS_BY_FILE.test(runtimeOf(path) ?? ""));
    return orphans.length >= MIN_LOADED_FILES && orphans.length * 2 > sources.length;
  });

  /** Whether a tool reads a module's names: it sets some and nothing imports or runs it, or its place gives it a meaning. */
  private isReadByTool({ path, text }: FileModel): boolean {
    if (this.isImported(path)) return false;
    if (this.isLoadedFolder(folderOf(path))) return true;
    if (runtimeOf(path) === "python") return !SCRIPT.test(text) && /^(?!log|app\b)[a-z]\w* = (?![\w.]+\()/m.test(text);
    const manifest = readSource(this.files, joinPath(this.packageOf(path) ?? "", "package.json"));
    return LOADS_BY_PLACE.test(manifest) && (isMarkup(path) || /^export default\b/m.test(text));
  }

  private isGlobal({ path, exports }: FileModel, { depth }: CodeSymbol): boolean {
    return depth === 0 && runtimeOf(path) === "javascript" && exports.every(({ scope }) => !scope.bindings);
  }

  /** Whether a method's class is named in a setting, or an object of it is passed or returned, so that a library may call it. */
  private isHandedOn({ qualifiedName }: CodeSymbol): boolean {
    const owner = qualifiedName.split(".").at(-2) ?? "";
    const word = escapeRegExp(owner);
    const use = new RegExp(String.raw`[.:"']${word}["']|(?:\breturn|=>|[(,[]|\w:|\w=)\s*(?:new )?${word}\(`);
    return this.files
      .filesWithIdentifier(owner)
      .some(({ path, kind }) => kind !== "test" && !isProse(path) && use.test(readSource(this.files, path)));
  }

  private readonly isEntry = memoised((path): boolean => {
    const folder = this.packageOf(path);
    const inPackage = path.slice(folder ? folder.length + 1 : 0);
    // An `index` deep in a package is a barrel, unless nothing imports it.
    const isIndex =
      isEntryName(path) &&
      (runtimeOf(path) !== "javascript" ||
        /^(?:(?:src|lib|source)\/)?[^/]+$/.test(inPackage) ||
        !this.isImported(path));
    if (isIndex || LOADED_FOLDER.test(inPackage) || LOADED_NAME.test(fileNameOf(path)) || this.computed.mayLoad(path))
      return true;
    const manifest = folder === undefined ? "" : readSource(this.files, joinPath(folder, "package.json"));
    if (/"\.\/[^"]*\*[^"]*" *:/.test(manifest)) return true;
    const asFolder = isEntryName(path) ? `${folderOf(path)}.index` : path;
    return this.mentions.isConfigured(asFolder);
  });

  /** A default export is imported under any name. */
  private isImportedAsDefault({ store, evaluator }: Binder, { path, exports }: FileModel, name: string): boolean {
    const aliases = exports.flatMap(({ scope }) => scope.bindings?.get(store.rules.defaultExport ?? "") ?? []);
    const isDefault = aliases.some((alias) =>
      evaluator.lookup.follow(alias).some((each) => isNamed(each) && each.definition.name === name),
    );
    return isDefault && (this.isImported(path) || this.mentions.namesFile(path));
  }

  /** Whether all of a module's names are public, or are taken by an import that does not spell them. */
  private isOffered(binder: Binder, model: FileModel): boolean {
    const { path } = model;
    const known = this.offered.get(path);
    if (known !== undefined) return known;
    // Barrels that export each other count as public, which errs the safe way.
    this.offered.set(path, true);
    const importers = this.importersFor(binder);
    const isTakenBy = (importer: FileModel | undefined): boolean =>
      !importer ||
      importers.takesWhole(importer, model) ||
      (importers.passesOnAll(importer, model) && this.isOffered(binder, importer));
    const isOffered =
      this.isEntry(path) ||
      this.isReadByTool(model) ||
      this.isNamedInString(path) ||
      this.graph.importersOf(path).some((other) => isTakenBy(binder.store.summaryOf(other)));
    this.offered.set(path, isOffered);
    return isOffered;
  }

  /** A module that is named in a string, as a worker or a plugin is, may be asked for any of its names. */
  private isNamedInString(path: string): boolean {
    const inString = (stem: string): string =>
      String.raw`(?<!\b(?:from|import|require\(|mock\() ?)["'][\w./@-]*[./]${stem}(?:\.\w+)?["']`;
    return this.mentions.isSpelt(stemOf(path), inString, ({ kind }) => kind === "source");
  }

  /** Whether a package is there for other repositories to use. */
  private judgeLibrary(folder: string, runtime: string): boolean {
    const textOf = (name: string): string => readSource(this.files, joinPath(folder, name));
    if (runtime === "javascript")
      return (
        !/"private" *: *true/.test(textOf("package.json")) && isSet(textOf("package.json"), "main|module|exports|types")
      );
    if (runtime === "python") return textOf("setup.py") !== "" || textOf("pyproject.toml").includes("[build-system]");
    if (runtime === "rust") return textOf("src/lib.rs") !== "" || textOf("Cargo.toml").includes("[lib]");
    const isInside = (path: string): boolean =>
      this.files.file(path)?.kind === "source" && this.packageOf(path) === folder;
    return (
      ![...this.routed].some(isInside) &&
      !this.files.files.some(({ path }) => /(?:^|\/)(?:Main|Program|\w+Application)\.\w+$/.test(path) && isInside(path))
    );
  }
}
