import { posix } from "node:path";
import { memoised } from "../../../memoise.js";
import { firstOf, groupBy } from "../../../collections.js";
import { exportedTargets } from "../../../languages/typescript/packages.js";
import { asFields, asText, textsWithin, type Fields } from "../../../text/values.js";
import type { Disk } from "./disk.js";
import { foldersAbove, joinPath } from "./paths.js";

const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

/** `@scope/name` of `@scope/name/part`; undefined for a path, an alias such as `@/x`, or a URL. */
export const packageNameOf = (specifier: string): string | undefined =>
  /^(?:@[\w][\w.-]*\/)?[\w][\w.-]*(?=\/|$)/.exec(specifier)?.[0];

/** The packages that the repository itself holds, read from their manifests. */
export class Packages {
  private readonly manifestIn = memoised((folder) => this.disk.readJson(joinPath(folder, "package.json")));
  private foldersByName?: Map<unknown, string[]>;

  constructor(
    private readonly disk: Disk,
    private readonly inventory: readonly string[],
  ) {}

  /** The folder of the package that holds `file`. */
  folderOf(file: string): string | undefined {
    return [...foldersAbove(file)].find((folder) => this.manifest(folder));
  }

  nameOf(file: string): string | undefined {
    return asText(this.manifest(this.folderOf(file))?.name);
  }

  /** The range that the nearest manifest above `file` asks for. */
  declaredVersion(file: string, name: string): string | undefined {
    return firstOf(foldersAbove(file), (folder) =>
      firstOf(DEPENDENCY_FIELDS, (field) => asText(asFields(this.manifest(folder)?.[field])[name])),
    );
  }

  isInstalled(file: string, name: string): boolean {
    return [...foldersAbove(file)].some((folder) => this.disk.directoryExists(`${folder}/node_modules/${name}`));
  }

  /** The files that a package of this repository offers for `specifier`. They may not have been built. */
  entryFiles(specifier: string, importer: string): string[] {
    const name = packageNameOf(specifier);
    const folder = name && this.folderNamed(name, importer);
    const manifest = this.manifest(folder);
    if (!name || !folder || !manifest) return [];
    const subpath = `.${specifier.slice(name.length)}`;
    const { exports, source, types, typings, module, main } = manifest;
    const plain = subpath === "." ? textsWithin([source, types, typings, module, main, "index"]) : [subpath];
    return (exports ? exportedTargets(exports, subpath) : plain).map((target) => joinPath(folder, target));
  }

  /** Where `…/node_modules/NAME/…` would lead if the repository's own packages were linked. */
  asIfLinked(path: string): string | undefined {
    const [, importer = "", specifier = ""] = /^(.*\/)node_modules\/(.*)$/.exec(path) ?? [];
    const name = packageNameOf(specifier);
    const folder = name && this.folderNamed(name, importer);
    return name && folder && folder + specifier.slice(name.length);
  }

  /** Examples and fixtures often share a name; the one nearest the importer is meant. */
  private folderNamed(name: string, importer: string): string | undefined {
    this.foldersByName ??= groupBy(
      this.inventory.filter((path) => path.endsWith("/package.json")).map((path) => posix.dirname(path)),
      (folder) => this.manifest(folder)?.name,
    );
    const distance = (folder: string): number => posix.relative(importer, folder).split("/").length;
    return this.foldersByName.get(name)?.toSorted((a, b) => distance(a) - distance(b))[0];
  }

  private manifest(folder: string | undefined): Fields | undefined {
    return folder ? this.manifestIn(folder) : undefined;
  }
}
