import { isDeepStrictEqual } from "node:util";
import { compareText } from "../../../text/order.js";
import type { ProjectFacts } from "../protocol.js";
import { isDeclarationFile } from "../sources.js";
import { COMPILER_LIBRARY, ts, type TS } from "./compiler.js";
import type { Config } from "./configs.js";
import type { Engine } from "./engine.js";

const MODULE_SYNTAX = /^[ \t]*(?:import|export)\b/m;
const ADDS_TO_GLOBALS = /\bdeclare\s+(?:global|module)\b|^\/\/\/\s*<reference|^import\s*["']/m;

/**
 * A language service over one config. Its program holds the files that the current request opened, what they import,
 * and the files that declare globals. That is enough to bind every name in them, at a fraction of the whole's cost.
 */
export class Project {
  readonly service: TS.LanguageService;
  private opened = new Set<string>();
  private openedIn = -1;
  private globals?: { readonly revision: number; readonly files: readonly string[] };
  private roots: string[] = [];
  private rootsVersion = 0;

  constructor(
    private readonly engine: Engine,
    readonly config: Config,
  ) {
    this.service = ts.createLanguageService(this.createHost(), engine.parseCache);
  }

  get program(): TS.Program {
    const program = this.service.getProgram();
    if (!program) throw new Error("the language service has no program");
    return program;
  }

  get facts(): ProjectFacts {
    const { file, isInferred, notes, missingBases } = this.config;
    const bases = missingBases.map((name) => `The config extends ${name}, which is not installed.`);
    return { config: isInferred ? undefined : file, notes: [...notes, ...bases] };
  }

  /** What earlier requests opened is dropped, so that an answer never depends on the questions before it. */
  open(files: Iterable<string>): this {
    if (this.openedIn !== this.engine.requestNumber) this.opened = new Set(this.globalFiles());
    this.openedIn = this.engine.requestNumber;
    for (const file of files) this.opened.add(file);
    const roots = [...this.opened].sort(compareText);
    if (!isDeepStrictEqual(roots, this.roots)) {
      this.roots = roots;
      this.rootsVersion++;
    }
    return this;
  }

  holds(file: string): boolean {
    return this.program.getSourceFile(file) !== undefined;
  }

  /** The files that the config lists, or that no config does. */
  allFiles(): string[] {
    const { config, engine } = this;
    return config.isInferred ? engine.sources.filter((file) => this.owns(file)) : [...config.members];
  }

  owns(file: string): boolean {
    return this.config.isInferred ? this.engine.configs.ownerOf(file) === this.config : this.config.members.has(file);
  }

  private globalFiles(): readonly string[] {
    const { engine, config } = this;
    if (this.globals?.revision !== engine.revision) {
      // Scripts that no config ties together are not known to share a scope.
      const files = config.isInferred
        ? engine.sources.filter((file) => isDeclarationFile(file) && file.startsWith(config.folder))
        : [...config.members];
      const declaring = files.filter((file) => {
        const text = engine.disk.readFile(file) ?? "";
        const isScript = !MODULE_SYNTAX.test(text) && /\.[jt]sx?$/.test(file);
        return isScript || ADDS_TO_GLOBALS.test(text) || (isDeclarationFile(file) && /^export as /m.test(text));
      });
      const reachable = (file: string): boolean => !config.isInferred || this.isNearby(file);
      this.globals = { revision: engine.revision, files: declaring.filter(reachable) };
    }
    return this.globals.files;
  }

  private isNearby(file: string): boolean {
    return this.engine.configs.ownerOf(file).file === this.config.file;
  }

  private createHost(): TS.LanguageServiceHost & { getModuleResolutionCache(): TS.ModuleResolutionCache } {
    const { engine, config } = this;
    const { disk, imports } = engine;
    return {
      ...disk,
      useCaseSensitiveFileNames: () => disk.useCaseSensitiveFileNames,
      getCompilationSettings: () => config.options,
      getCurrentDirectory: () => config.folder,
      getDefaultLibFileName: (options) => `${COMPILER_LIBRARY}/${ts.getDefaultLibFileName(options)}`,
      getProjectVersion: () => `${engine.revision}.${this.rootsVersion}`,
      getScriptFileNames: () => this.roots,
      getScriptVersion: (file) => engine.findDocument(file)?.version ?? "",
      getScriptKind: (file) => engine.findDocument(file)?.translation?.scriptKind ?? ts.ScriptKind.Unknown,
      getScriptSnapshot(file) {
        const document = engine.findDocument(file);
        return document && ts.ScriptSnapshot.fromString(document.compiledText);
      },
      getModuleResolutionCache: () => imports.cacheFor(config),
      resolveModuleNameLiterals: (literals, importer, _redirect, options, tree) =>
        literals.map((literal) =>
          options.noResolve
            ? { resolvedModule: undefined }
            : imports.resolve(literal.text, importer, ts.getModeForUsageLocation(tree, literal, options), config),
        ),
    };
  }
}
