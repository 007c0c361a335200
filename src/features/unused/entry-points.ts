// The files that are run or loaded though nothing imports them.
import { groupBy } from "../../collections.js";
import type { Snapshot } from "../../index/snapshot.js";
import { memoised, once } from "../../memoise.js";
import type { FileModel } from "../../model/model.js";
import { isEntryName } from "../../resolve/importers.js";
import { fileNameOf, folderOf } from "../../workspace/paths.js";
import { isMarkup, runtimeOf } from "../accounting/runtimes.js";
import type { ComputedNames } from "./computed-names.js";
import { isImportedByFile, type ImportGraph } from "./import-graph.js";
import type { Mentions } from "./mentions.js";
import type { Packages } from "./packages.js";
import type { TextSearch } from "./text-search.js";

/** Folders and names that tools and frameworks load by convention. */
const LOADED_FOLDER =
  /(?:^|\/)(?:\.[^/]+|bin|cmd|scripts?|tools?|tasks|pages|routes|layouts|middleware|plugins|composables|api|functions|migrations?|migrate|versions|seed(?:s|ers)|factories|commands|templatetags|public|static|assets|config|locales?|initializers|dags|params)\//i;
const LOADED_NAME =
  /^(?:[.+_[]|(?:app|server|cli|setup|conf|conftest|manage|settings|[aw]sgi|admin|apps|models|urls|signals|tasks|build|(?:nox|fab|gulp|grunt|knex|plop|danger|locust)file|sitecustomize|gatsby|mdx-components|(?:opengraph|twitter)-image|(?:apple-)?icon(?=\.)|forbidden|unauthorized|page|layout|route|loading|error|not-found|global-error|template|default|middleware|proxy|instrumentation|sitemap|robots|manifest|root|entry|hooks|sw|service-worker|worker|program|startup|lambda_function|doc|package-info|module-info)[.-])|\.(?:config|stories|story|d|setup|worker|ios|android|native|web|server|client)\.|rc\.\w+$|[_-]controller\.[jt]s$|-.*\.py$/i;
/** These frameworks and plugins load or import a default export by its file's place. */
const LOADS_BY_PLACE =
  /"(?:nuxt|ember-source|expo-router|@docusaurus\/core|@medusajs\/\w+|hardhat-deploy|unplugin-(?:vue-components|auto-import))" *:/;
const EXPORTS_BY_PATTERN = /"\.\/[^"]*\*[^"]*" *:/;
/** A plain setting at the top of a Python file, as in a server's configuration. */
const SETS_VALUE = /^(?!log|app\b)[a-z]\w* = (?![\w.]+\()/m;
const MIN_LOADED_FILES = 6;

export const isScript = ({ text }: FileModel): boolean =>
  /^#!|^if __name__ *==|\brequire\.main\b|\bimport\.meta\.main\b/m.test(text);

const hasEffects = ({ text, body }: FileModel): boolean =>
  body.some(({ op }) => op === "loop" || op === "branch" || op === "assign") ||
  /^(?:await |void )?[\w.]+\(|^(?:new|echo|print) /m.test(text);

/** What is known of the whole repository before any one file is judged. */
export interface Survey {
  readonly files: Snapshot;
  readonly search: TextSearch;
  readonly graph: ImportGraph;
  readonly mentions: Mentions;
  readonly packages: Packages;
  readonly computed: ComputedNames;
  /** The files that declare or handle a route, and `PATH:LINE` of each handler. */
  readonly routed: ReadonlySet<string>;
}

export class EntryPoints {
  constructor(private readonly survey: Survey) {}

  includes(model: FileModel): boolean {
    const { path } = model;
    const isRun = this.survey.routed.has(path) || isScript(model) || hasEffects(model);
    return this.isLoaded(path) || isRun || this.isReadByTool(model);
  }

  /** Whether a convention, a manifest, a setting or a computed path loads the file. */
  readonly isLoaded = memoised((path): boolean => {
    const { packages, graph, computed, mentions } = this.survey;
    const folder = packages.folderOf(path);
    const inPackage = path.slice(folder ? folder.length + 1 : 0);
    // An `index` deep in a package is a barrel, unless nothing imports it.
    const isBarrel =
      runtimeOf(path) === "javascript" && !/^(?:(?:src|lib|source)\/)?[^/]+$/.test(inPackage) && graph.isImported(path);
    return (
      (isEntryName(path) && !isBarrel) ||
      LOADED_FOLDER.test(inPackage) ||
      LOADED_NAME.test(fileNameOf(path)) ||
      computed.mayLoad(path) ||
      EXPORTS_BY_PATTERN.test(packages.read(path, "package.json")) ||
      mentions.isConfigured(isEntryName(path) ? `${folderOf(path)}.index` : path)
    );
  });

  /** Whether a tool reads a module's names: it sets some and nothing imports or runs it, or its place gives it a meaning. */
  isReadByTool(model: FileModel): boolean {
    const { path, text } = model;
    if (this.survey.graph.isImported(path)) return false;
    if (isImportedByFile(path) && this.isLoadedFolder(folderOf(path))) return true;
    if (runtimeOf(path) === "python") return !isScript(model) && SETS_VALUE.test(text);
    const manifest = this.survey.packages.read(path, "package.json");
    return LOADS_BY_PLACE.test(manifest) && (isMarkup(path) || /^export default\b/m.test(text));
  }

  private readonly modulesByFolder = once(() => {
    const modules = this.survey.files.files.filter(({ kind, path }) => kind === "source" && isImportedByFile(path));
    return groupBy(modules, ({ path }) => folderOf(path));
  });

  /** Dead files are scattered. Where most files of a folder have no importer, something that we cannot see loads them. */
  private readonly isLoadedFolder = memoised((folder): boolean => {
    const modules = this.modulesByFolder().get(folder) ?? [];
    const orphans = modules.filter(({ path }) => !this.survey.graph.isImported(path));
    return orphans.length >= MIN_LOADED_FILES && orphans.length * 2 > modules.length;
  });
}
