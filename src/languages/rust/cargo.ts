// The crates of a repository, and the names by which each knows the others.
import { parse } from "smol-toml";
import { firstOf } from "../../collections.js";
import { memoised, once } from "../../memoise.js";
import { asFields, asText, textsWithin, valueAt, type Fields } from "../../text/values.js";
import { folderOf, foldersAbove, joinPath } from "../../workspace/paths.js";
import { manifestReader, type ProjectFiles } from "../project-files.js";
import { pathsNamed } from "../../resolve/scans.js";

const tomlAt = manifestReader(parse);

const DEPENDENCY_TABLES = ["dependencies", "dev-dependencies", "build-dependencies"];
const TARGET_TABLES = ["lib", "bin", "test", "example", "bench"];

const USUAL_ROOT = /(^|\/)((lib|main|build)\.rs|(src\/bin|(?<!src\/.*)(tests|examples|benches))\/[^/]+)$/;

const inCode = (name: string): string => name.replaceAll("-", "_");

export class Crates {
  private readonly folders = once(() => pathsNamed(this.project.files, "Cargo.toml").map(folderOf));
  private readonly byPackage = once(
    () => new Map(this.folders().map((folder) => [valueAt(this.manifestIn(folder), "package.name"), folder])),
  );
  private readonly byLibrary = once(() => new Map(this.folders().map((folder) => [this.libraryName(folder), folder])));

  constructor(private readonly project: ProjectFiles) {}

  /** Whether Cargo may take the file for the root of a target, by its place in its package or by a manifest. */
  mayBeRoot(path: string): boolean {
    return USUAL_ROOT.test(path.slice(this.packageOf(path).length)) || this.listedRoots().has(path);
  }

  private readonly listedRoots = once(
    () =>
      new Set(
        this.folders().flatMap((folder) => {
          const targets = TARGET_TABLES.flatMap((table) => this.manifestIn(folder)[table]);
          const script = valueAt(this.manifestIn(folder), "package.build");
          return textsWithin([script, targets.map((target) => asFields(target).path)]).map((path) =>
            joinPath(folder, path),
          );
        }),
      ),
  );

  /** The root file of the library that the code at `from` calls `name`. */
  libraryNamed(name: string, from: string): string | undefined {
    const known = this.dependenciesOf(this.packageOf(from));
    const folder = known.has(name) ? known.get(name) : this.byLibrary().get(name);
    if (folder === undefined) return undefined;
    return this.project.file(joinPath(folder, asText(valueAt(this.manifestIn(folder), "lib.path")) ?? "src/lib.rs"));
  }

  /** In the first edition, which is the default, a `use` path starts at the crate's root. */
  isFirstEdition(from: string): boolean {
    const own = this.manifestIn(this.packageOf(from));
    return "package" in own && (valueAt(own, "package.edition") ?? "2015") === "2015";
  }

  private packageOf(path: string): string {
    return foldersAbove(path).find((folder) => "package" in this.manifestIn(folder)) ?? "";
  }

  private manifestIn(folder: string): Fields {
    return tomlAt(this.project, joinPath(folder, "Cargo.toml")) ?? {};
  }

  private libraryName(folder: string): string {
    const manifest = this.manifestIn(folder);
    return inCode(asText(valueAt(manifest, "lib.name") ?? valueAt(manifest, "package.name")) ?? "");
  }

  /** The folder of each dependency, or undefined for one from a registry. A `package` key renames it. */
  private readonly dependenciesOf = memoised((folder) => {
    const manifest = this.manifestIn(folder);
    const top =
      foldersAbove(joinPath(folder, "Cargo.toml")).find((each) => "workspace" in this.manifestIn(each)) ?? folder;
    const shared = asFields(valueAt(this.manifestIn(top), "workspace.dependencies"));
    const patches = Object.values(asFields(this.manifestIn(top).patch)).map(asFields);
    const entries = [manifest, ...Object.values(asFields(manifest.target))]
      .flatMap((tables) => DEPENDENCY_TABLES.map((table) => asFields(asFields(tables)[table])))
      .flatMap((table) => Object.entries(table));
    const dependencies = entries.map(([key, written]): [string, string | undefined] => {
      const isShared = asFields(written).workspace === true;
      const { path, package: renamed } = asFields(isShared ? shared[key] : written);
      const patch = firstOf(patches, (table) => asText(asFields(table[asText(renamed) ?? key]).path));
      const target = asText(path) ?? patch;
      // A member that is asked for by version is usually patched in, if only by a setting outside the manifest.
      // Under another name, it is an older release from the registry.
      const member = renamed === undefined ? this.byPackage().get(key) : undefined;
      const home =
        target === undefined
          ? member
          : this.project.throughLinks(joinPath(isShared || path === undefined ? top : folder, target));
      return [renamed === undefined && home !== undefined ? this.libraryName(home) : inCode(key), home];
    });
    return new Map([[this.libraryName(folder), folder], ...dependencies]);
  });
}
