import { posix } from "node:path";
import { BoundedCache } from "../../../syntax/bounded-cache.js";
import { NavigatorError } from "../../../errors.js";
import { nameKey } from "../../../git/names.js";
import { isCompilerSource, isVueFile } from "../sources.js";
import type { TS } from "./compiler.js";
import { Configs, type Config } from "./configs.js";
import { Disk } from "./disk.js";
import { Document } from "./document.js";
import { Imports } from "./imports.js";
import { Packages } from "./packages.js";
import { createParseCache } from "./parse-cache.js";
import { Project } from "./project.js";
import { translateVue } from "./vue.js";

/** Each holds a type checker, which is most of the memory. Parsed files are kept apart from them. */
const MAX_LIVE_PROJECTS = 3;

/** What survives a change of layout: the texts, and the trees parsed from them. */
interface Parsed {
  readonly disk: Disk;
  readonly parseCache: TS.DocumentRegistry;
  readonly documents: Map<string, Document>;
}

/** One root as the compiler sees it, valid until a file is added or removed, or a config or manifest changes. */
export class Engine implements Parsed {
  readonly disk: Disk;
  readonly parseCache: TS.DocumentRegistry;
  readonly documents: Map<string, Document>;
  readonly packages: Packages;
  readonly configs: Configs;
  readonly imports: Imports;
  readonly sources: readonly string[];
  /** Rises when the content of a source changes. */
  revision = 0;
  requestNumber = 0;
  private readonly listed: ReadonlySet<string>;
  private readonly configFiles: readonly string[];
  private readonly projects = new BoundedCache<Config, Project>(MAX_LIVE_PROJECTS);

  private constructor(
    readonly root: string,
    inventory: readonly string[],
    parsed: Parsed = { disk: new Disk(), parseCache: createParseCache(), documents: new Map() },
  ) {
    ({ disk: this.disk, parseCache: this.parseCache, documents: this.documents } = parsed);
    this.listed = new Set(inventory);
    this.sources = inventory.filter(isCompilerSource);
    this.configFiles = inventory.filter((file) => /\/tsconfig[^/]*\.json$/.test(file));
    this.packages = new Packages(this.disk, inventory);
    this.configs = new Configs(this.disk, this.packages, root);
    this.imports = new Imports(this);
  }

  static upToDate(engine: Engine | undefined, root: string, inventory: readonly string[]): Engine {
    if (engine?.root !== root) return new Engine(root, inventory);
    const change = engine.disk.refresh();
    const hasSameFiles = inventory.length === engine.listed.size && inventory.every((file) => engine.lists(file));
    if (change !== "layout" && hasSameFiles) {
      if (change === "content") engine.revision++;
      engine.requestNumber++;
      return engine;
    }
    engine.disk.forgetLayout();
    // A component's translation depends on its config and on the installed Vue.
    for (const file of engine.documents.keys()) if (isVueFile(file)) engine.documents.delete(file);
    return new Engine(root, inventory, engine);
  }

  lists(file: string): boolean {
    return this.listed.has(file);
  }

  /** The compiler names a file as its first import did, which the file system may have taken in another case or form. */
  listedSpelling(file: string): string {
    if (this.lists(file)) return file;
    const real = this.disk.realpath(file);
    return this.lists(real) && nameKey(real, true) === nameKey(file, true) ? real : file;
  }

  /** The configs in the folders from `top` down to `file`. */
  configsAbove(file: string, top: string): Config[] {
    return this.configFiles
      .filter((config) => config.startsWith(top) && file.startsWith(`${posix.dirname(config)}/`))
      .map((config) => this.configs.read(config));
  }

  findDocument(name: string): Document | undefined {
    const file = this.listedSpelling(name);
    const text = this.disk.readFile(file);
    if (text === undefined) return undefined;
    const known = this.documents.get(file);
    if (known?.text === text) return known;
    const translation = isVueFile(file) ? translateVue(file, text, this.disk, this.configs.ownerOf(file)) : undefined;
    const document = new Document(file, text, translation);
    this.documents.set(file, document);
    return document;
  }

  document(file: string): Document {
    const document = this.findDocument(file);
    if (document) return document;
    const advice = "Check that it is text, and that you may read it.";
    throw new NavigatorError("FILE_UNREADABLE", `Cannot read "${posix.relative(this.root, file)}". ${advice}`);
  }

  /** The project that owns the file, with the file open in it. */
  projectOf(file: string): Project {
    const config = this.configs.ownerOf(file);
    if (!config.fault) return this.project(config).open([file]);
    const name = posix.relative(this.root, config.file ?? "");
    throw new NavigatorError("TOOL_EXECUTION_FAILED", `${name} is broken (${config.fault}). Fix it, then ask again.`);
  }

  project(config: Config): Project {
    const project = this.projects.get(config) ?? new Project(this, config);
    this.projects.set(config, project, 1);
    return project;
  }
}
