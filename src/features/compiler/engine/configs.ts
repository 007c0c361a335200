import { posix } from "node:path";
import { memoised } from "../../../memoise.js";
import { ts, type TS } from "./compiler.js";
import type { Disk } from "./disk.js";
import { packageNameOf, type Packages } from "./packages.js";
import { foldersAbove, joinPath } from "./paths.js";

/** What a project is made of: a `tsconfig` or `jsconfig`, or what is inferred for the files that none lists. */
export interface Config {
  /** The nearest config, whose options an inferred project borrows. */
  readonly file?: string;
  readonly isInferred: boolean;
  readonly folder: string;
  readonly options: TS.CompilerOptions;
  readonly members: ReadonlySet<string>;
  readonly references: readonly string[];
  /** The config itself and those that it extends, the most basic first. */
  readonly layers: readonly string[];
  /** Why it cannot be used. */
  readonly fault?: string;
  /** Packages that it extends and that are not installed. */
  readonly missingBases: readonly string[];
  readonly notes: readonly string[];
}

const CONFIG_NAMES = ["tsconfig.json", "jsconfig.json"];
const NO_INPUTS = [18002, 18003];
const FILE_NOT_FOUND = 6053;
/** A newer or older compiler may know the option; the rest of the config still holds. */
const UNKNOWN_OPTION = [5023, 5025];
const VUE_FILES = [{ extension: "vue", isMixedContent: true, scriptKind: ts.ScriptKind.Deferred }];

const INFERRED_OPTIONS: TS.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve ?? ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  allowImportingTsExtensions: true,
  resolveJsonModule: true,
};

export const textOf = (diagnostic: TS.Diagnostic): string =>
  ts.flattenDiagnosticMessageText(diagnostic.messageText, "\n");

/** Finds and reads configs. Nothing that one names is ever run. */
export class Configs {
  private readonly inferred = new Map<string, Config>();

  constructor(
    private readonly disk: Disk,
    private readonly packages: Packages,
    private readonly root: string,
  ) {}

  /** The nearest config that lists the file, itself or through a reference. A broken one on the way is returned. */
  readonly ownerOf = memoised((file): Config => this.findOwner(file));
  readonly read = memoised((file): Config => this.parse(file));

  private findOwner(file: string): Config {
    let nearest: Config | undefined;
    for (const folder of foldersAbove(file)) {
      for (const candidate of CONFIG_NAMES.map((name) => joinPath(folder, name)).filter(this.disk.fileExists)) {
        const config = this.read(candidate);
        if (config.fault) return config;
        const owner = this.withReferences(config).find(({ members }) => members.has(file));
        if (owner) return owner;
        nearest ??= config;
      }
    }
    return this.infer(nearest);
  }

  private withReferences(config: Config): Config[] {
    const found = new Set([config]);
    for (const { references } of found) for (const file of references) found.add(this.read(file));
    return [...found];
  }

  private infer(nearest: Config | undefined): Config {
    const key = nearest?.file ?? "";
    // A config that only lists references has no options worth borrowing.
    const borrowed = nearest?.members.size ? nearest.options : this.withDefaults(INFERRED_OPTIONS, this.root);
    const config = this.inferred.get(key) ?? {
      ...(nearest ?? { folder: this.root, layers: [], missingBases: [], notes: [] }),
      isInferred: true,
      options: { ...borrowed, allowJs: true },
      members: new Set<string>(),
      references: [],
    };
    this.inferred.set(key, config);
    return config;
  }

  private parse(file: string): Config {
    const folder = posix.dirname(file);
    const source = ts.readJsonConfigFile(file, this.disk.readFile);
    const isReadable = this.disk.readFile(file) !== undefined;
    const parsed: TS.ParsedCommandLine = isReadable
      ? ts.parseJsonSourceFileConfigFileContent(source, this.parseHost(), folder, {}, file, undefined, VUE_FILES)
      : { options: {}, fileNames: [], errors: [] };
    const faults = isReadable ? [] : ["it cannot be read"];
    const missingBases: string[] = [];
    const notes: string[] = [];
    for (const error of isReadable ? ts.getConfigFileParsingDiagnostics(parsed) : []) {
      const base = error.code === FILE_NOT_FOUND ? packageNameOf(/'(.*)'/.exec(textOf(error))?.[1] ?? "") : undefined;
      const generated = /'.*\/(\.[^/]+)\/[^/]*'/.exec(textOf(error))?.[1];
      if (base) missingBases.push(base);
      // Frameworks write the base config into a hidden folder when their packages are installed.
      else if (generated && /not found|Cannot read/.test(textOf(error))) missingBases.push(generated);
      else if (UNKNOWN_OPTION.includes(error.code)) notes.push(`Ignored in the config: ${textOf(error)}`);
      else if (!NO_INPUTS.includes(error.code)) faults.push(describeFault(error));
    }
    return {
      file,
      isInferred: false,
      folder,
      options: this.withDefaults(parsed.options, folder),
      members: new Set(parsed.fileNames),
      references: (parsed.projectReferences ?? []).map(ts.resolveProjectReferencePath).filter(this.disk.fileExists),
      layers: [...(source.extendedSourceFiles ?? []).toReversed(), file],
      fault: faults[0],
      missingBases,
      notes,
    };
  }

  /** A config may extend a package of the same repository that no install has linked. */
  private parseHost(): TS.ParseConfigHost & TS.ModuleResolutionHost {
    const { disk, packages } = this;
    const linked = (path: string): string => (disk.fileExists(path) ? path : (packages.asIfLinked(path) ?? path));
    return {
      useCaseSensitiveFileNames: disk.useCaseSensitiveFileNames,
      readDirectory: disk.readDirectory,
      fileExists: (path) => disk.fileExists(linked(path)),
      readFile: (path) => disk.readFile(linked(path)),
      realpath: (path) => disk.realpath(linked(path)),
    };
  }

  /** TypeScript 6 changed some defaults. A repository written for an earlier one keeps the meaning it had. */
  private withDefaults(options: TS.CompilerOptions, folder: string): TS.CompilerOptions {
    const wanted = Number(/\d+/.exec(this.packages.declaredVersion(`${folder}/_`, "typescript") ?? "")?.[0]);
    const isNewCompiler = Number.parseInt(ts.version) >= 6;
    return {
      ...(isNewCompiler && !(wanted >= 6) && { types: ["*"] }),
      ...(isNewCompiler && wanted < 6 && { strict: false, noUncheckedSideEffectImports: false }),
      ...options,
      plugins: undefined,
      noEmit: true,
      allowNonTsExtensions: true,
    };
  }
}

function describeFault(error: TS.Diagnostic): string {
  const { file, start } = error;
  if (!file || start === undefined) return textOf(error);
  return `${posix.basename(file.fileName)}:${file.getLineAndCharacterOfPosition(start).line + 1}: ${textOf(error)}`;
}
