import { posix } from "node:path";
import { derived } from "../../../memoise.js";
import { isDeclarationFile, isVueFile } from "../sources.js";
import { ts, type TS } from "./compiler.js";
import type { Config } from "./configs.js";
import type { Engine } from "./engine.js";
import { joinPath } from "./paths.js";

const BUILT_EXTENSION = /(?:\.d)?\.[cm]?[jt]sx?$/;
const SOURCE_ENDINGS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", "/index.ts", "/index.tsx"];
const USUAL_OUTPUT = /^(?:dist|build|lib|out|esm|cjs|types)\/(?:(?:esm|cjs|es|mjs|commonjs|types)\/)?/;
/** The compiler looks for `App.vue` under this name. */
const VUE_DECLARATION = /\.d\.vue\.ts$|\.vue\.d\.ts$/;

const isInstalledFile = (file: string): boolean => file.includes("/node_modules/");

/**
 * Resolves imports as the compiler does, with two additions: `.vue` files, and the repository's own packages, which
 * resolve to their sources whether or not they were linked or built.
 */
export class Imports {
  readonly cacheFor = derived(({ folder, options }: Config) => ts.createModuleResolutionCache(folder, String, options));
  private readonly host: TS.ModuleResolutionHost;

  constructor(private readonly engine: Engine) {
    const { disk } = engine;
    const asVue = (path: string): string => (disk.fileExists(path) ? path : path.replace(VUE_DECLARATION, ".vue"));
    this.host = {
      ...disk,
      fileExists: (path) => disk.fileExists(asVue(path)),
      realpath: (path) => disk.realpath(asVue(path)),
    };
  }

  resolve(
    specifier: string,
    importer: string,
    mode: TS.ResolutionMode,
    config: Config,
  ): TS.ResolvedModuleWithFailedLookupLocations {
    // A file of another project means what that project's `paths` say.
    const isOwn = config.members.has(importer) || isInstalledFile(importer) || !this.engine.lists(importer);
    const owner = isOwn ? config : this.engine.configs.ownerOf(importer);
    const inOwner = owner.fault || owner.isInferred ? undefined : this.byCompiler(specifier, importer, mode, owner);
    const result = inOwner?.resolvedModule ? inOwner : this.byCompiler(specifier, importer, mode, config);

    const found = result.resolvedModule?.resolvedFileName;
    if (found === undefined) {
      const source = isInstalledFile(importer) ? undefined : this.unbuiltSource(specifier, importer);
      return source ? this.resolvedTo(source) : result;
    }
    const vueFile = this.engine.disk.fileExists(found) ? found : found.replace(VUE_DECLARATION, ".vue");
    if (isVueFile(vueFile)) return this.resolvedTo(this.engine.listedSpelling(vueFile));
    if (isInstalledFile(found)) return result;
    // macOS opens a file by either form of an accent, and the compiler would take the two for different files.
    const listed = this.engine.listedSpelling(found);
    if (listed !== found && listed.normalize() === found.normalize()) return this.resolvedTo(listed);
    const mayBeBuilt = isDeclarationFile(found) || !this.engine.lists(listed);
    const source = mayBeBuilt ? this.sourceOf(found) : undefined;
    if (source) return this.resolvedTo(source);
    // The compiler does not search a linked package's JavaScript, as it takes it for a library.
    return result.resolvedModule?.isExternalLibraryImport ? this.resolvedTo(found) : result;
  }

  private byCompiler(specifier: string, importer: string, mode: TS.ResolutionMode, config: Config) {
    return ts.resolveModuleName(specifier, importer, config.options, this.host, this.cacheFor(config), undefined, mode);
  }

  private unbuiltSource(specifier: string, importer: string): string | undefined {
    if (specifier.startsWith(".")) {
      const file = joinPath(posix.dirname(importer), specifier);
      return isVueFile(file) && this.engine.lists(file) ? file : this.sourceOf(file);
    }
    for (const entry of this.engine.packages.entryFiles(specifier, importer)) {
      const source = this.sourceOf(entry) ?? (this.engine.lists(entry) ? entry : this.sourceNamed(entry));
      if (source) return source;
    }
    return undefined;
  }

  /** The source that `built` is, or would be, compiled from: by the package's configs, else by custom. */
  private sourceOf(built: string): string | undefined {
    const { engine } = this;
    const folder = engine.packages.folderOf(built) ?? engine.root;
    const places: string[] = [];
    for (const config of engine.configsAbove(built, folder)) {
      const { outDir, declarationDir, rootDir } = config.options;
      const inputs = rootDir ? [rootDir] : [`${config.folder}/src`, config.folder];
      for (const output of [declarationDir, outDir]) {
        if (!output || !`${built}/`.startsWith(`${output}/`)) continue;
        places.push(...inputs.map((input) => input + built.slice(output.length)));
      }
    }
    const inPackage = posix.relative(folder, built);
    const belowOutput = inPackage.replace(USUAL_OUTPUT, "");
    if (belowOutput !== inPackage) places.push(`${folder}/src/${belowOutput}`, `${folder}/${belowOutput}`);
    return places.map((place) => this.sourceNamed(place)).find((source) => source && source !== built);
  }

  private sourceNamed(path: string): string | undefined {
    const stem = path.replace(BUILT_EXTENSION, "");
    return SOURCE_ENDINGS.map((ending) => stem + ending).find((file) => this.engine.lists(file));
  }

  private resolvedTo(file: string): TS.ResolvedModuleWithFailedLookupLocations {
    const extension = isVueFile(file) ? ts.Extension.Ts : (BUILT_EXTENSION.exec(file)?.[0] ?? posix.extname(file));
    return { resolvedModule: { resolvedFileName: file, extension, isExternalLibraryImport: false } };
  }
}
