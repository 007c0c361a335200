// What a `tsconfig.json` says of imports, after `extends`, and which one speaks for a file.
import { groupBy } from "../../collections.js";
import { memoised, once } from "../../memoise.js";
import { asFields, asList, asText, asTexts, textsWithin, type Fields } from "../../text/values.js";
import { fileNameOf, folderOf, foldersAbove, isInScope, joinPath } from "../../workspace/paths.js";
import { escapeRegExp } from "../../text/regexp.js";
import type { ProjectFiles } from "../project-files.js";
import { exportedTargets, jsonAt, mappedTargets, splitSpecifier, type Packages } from "./packages.js";

const CONFIG_NAME = /^[jt]sconfig(?:\.[\w.-]+)?\.json$/;
const MAIN_NAMES = ["tsconfig.json", "jsconfig.json"];
const CONFIG_DIR = "${configDir}";

/** An option's value, with the folder of the file that set it, from which its paths start. */
type Settings = ReadonlyMap<string, { readonly value: unknown; readonly folder: string }>;

/** A pattern of `include` or `exclude`. It covers all that lies below what it names. */
function covers(pattern: string, path: string): boolean {
  if (!/[*?]/.test(pattern)) return isInScope(path, pattern);
  const source = pattern.replace(/\*\*\/|\*+|[^]/g, (part) =>
    part === "**/" ? "(?:.*/)?" : part.startsWith("*") ? "[^/]*" : part === "?" ? "[^/]" : escapeRegExp(part),
  );
  return new RegExp(`^${source}(?:/|$)`).test(path);
}

export class Config {
  readonly folder: string;

  constructor(
    path: string,
    private readonly settings: Settings,
    /** Paths of the projects that it refers to. They are not inherited. */
    readonly references: readonly string[],
  ) {
    this.folder = folderOf(path);
  }

  get moduleSuffixes(): string[] | undefined {
    const suffixes = this.settings.get("moduleSuffixes");
    return suffixes && asTexts(suffixes.value);
  }

  includes(path: string): boolean {
    const [files, include] = [this.pathsOf("files"), this.pathsOf("include")];
    const isUnder = (pattern: string): boolean => covers(pattern, path);
    const patterns = this.settings.has("files") || this.settings.has("include") ? include : [this.folder];
    return files.includes(path) || (patterns.some(isUnder) && !this.pathsOf("exclude").some(isUnder));
  }

  /** Where a bare specifier may lead, by `paths` and then `baseUrl`. */
  targetsOf(specifier: string): string[] {
    const [baseUrl] = this.pathsOf("baseUrl");
    const { value, folder = "" } = this.settings.get("paths") ?? {};
    const mapped = mappedTargets(asFields(value), specifier).map((target) => this.place(baseUrl ?? folder, target));
    return baseUrl === undefined ? mapped : [...mapped, joinPath(baseUrl, specifier)];
  }

  /** The same path under each of `rootDirs`, which are merged at run time. */
  twinsOf(path: string): string[] {
    const roots = this.pathsOf("rootDirs");
    const own = roots.filter((root) => isInScope(path, root)).sort((a, b) => b.length - a.length)[0];
    return own === undefined ? [] : roots.map((root) => joinPath(root, path.slice(own.length)));
  }

  /** Where the source of a built file may be. Without `rootDir`, it is the folder that all the inputs share. */
  sourcesOf(built: string): string[] {
    const output = [...this.pathsOf("declarationDir"), ...this.pathsOf("outDir")].find((each) =>
      isInScope(built, each),
    );
    if (output === undefined) return [];
    const included = this.pathsOf("include").map((pattern) => pattern.replace(/\/?[^/]*[*?].*/, ""));
    const roots = [...this.pathsOf("rootDir"), ...included, joinPath(this.folder, "src"), this.folder];
    return roots.map((root) => joinPath(root, built.slice(output.length)));
  }

  private pathsOf(option: string): string[] {
    const { value, folder = "" } = this.settings.get(option) ?? {};
    return textsWithin(value).map((path) => this.place(folder, path));
  }

  private place(base: string, written: string): string {
    const path = written.replaceAll("\\", "/");
    return path.startsWith(CONFIG_DIR) ? joinPath(this.folder, path.slice(CONFIG_DIR.length)) : joinPath(base, path);
  }
}

export class Configs {
  private readonly pathsByFolder = once(() =>
    groupBy(
      this.project.files.files.flatMap(({ path }) =>
        path.endsWith(".json") && CONFIG_NAME.test(fileNameOf(path)) ? [path] : [],
      ),
      folderOf,
    ),
  );
  private readonly configAt = memoised((path) => {
    const references = asList(jsonAt(this.project, path)?.references).map((reference) => {
      const target = joinPath(folderOf(path), asText(asFields(reference).path) ?? "");
      return target.endsWith(".json") ? target : joinPath(target, "tsconfig.json");
    });
    return new Config(path, this.settingsOf(path, []), references);
  });

  constructor(
    private readonly project: ProjectFiles,
    private readonly packages: Packages,
  ) {}

  /** As in an editor: the nearest that includes the file, or a project that this refers to. */
  readonly ownerOf = memoised((path): Config | undefined => {
    for (const folder of foldersAbove(path)) {
      const paths = new Set(this.pathsIn(folder).filter((each) => MAIN_NAMES.includes(fileNameOf(each))));
      for (const each of paths) {
        const config = this.configAt(each);
        if (config.includes(path)) return config;
        for (const reference of config.references) paths.add(reference);
      }
    }
    return undefined;
  });

  /** Every configuration in the folders around a path, the nearest first. */
  around(path: string): Config[] {
    return foldersAbove(path).flatMap((folder) => this.pathsIn(folder).map(this.configAt));
  }

  /** The main one comes first. */
  private pathsIn(folder: string): string[] {
    return (this.pathsByFolder().get(folder) ?? []).toSorted((a, b) => a.length - b.length || (a < b ? 1 : -1));
  }

  private settingsOf(path: string, extending: readonly string[]): Settings {
    const json: Fields = extending.includes(path) ? {} : (jsonAt(this.project, path) ?? {});
    const parents = asTexts([json.extends].flat()).flatMap((parent) => this.parentNamed(parent, path) ?? []);
    const { files, include, exclude, compilerOptions } = json;
    const own = Object.entries({ files, include, exclude, ...asFields(compilerOptions) });
    return new Map([
      ...parents.flatMap((parent) => [...this.settingsOf(parent, [...extending, path])]),
      ...own.flatMap(([key, value]) =>
        value === undefined ? [] : [[key, { value, folder: folderOf(path) }] as const],
      ),
    ]);
  }

  private parentNamed(specifier: string, from: string): string | undefined {
    const isRelative = specifier.startsWith(".");
    const { name, subpath } = splitSpecifier(specifier);
    const folder = isRelative
      ? folderOf(from)
      : (this.packages.folderOf(name, from) ?? this.packages.installed(name, from));
    if (folder === undefined) return undefined;
    const { exports, tsconfig } = isRelative ? {} : this.packages.manifestIn(folder);
    const written = isRelative ? specifier : subpath;
    return [...exportedTargets(exports, subpath), ...(written === "." ? textsWithin(tsconfig) : []), written]
      .flatMap((target) => [target, `${target}.json`, `${target}/tsconfig.json`])
      .map((target) => this.project.throughLinks(joinPath(folder, target)))
      .find((path) => path.endsWith(".json") && jsonAt(this.project, path));
  }
}
