// What the `package.json` files say: which package a name means, and the maps that send a specifier to files.
import { parse } from "jsonc-parser";
import { firstOf, groupBy } from "../../collections.js";
import { memoised, once } from "../../memoise.js";
import { asFields, asText, textsWithin, type Fields } from "../../text/values.js";
import { folderOf, foldersAbove, joinPath, nearestTo } from "../../workspace/paths.js";
import { manifestReader, type ProjectFiles } from "../project-files.js";
import { pathsNamed } from "../../resolve/scans.js";

const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

export const jsonAt = manifestReader(parse);

/** `subpath` is `.` or starts with `./`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const [name = ""] = /^(?:@[^/]+\/)?[^/]*/.exec(specifier) ?? [];
  return { name, subpath: `.${specifier.slice(name.length)}` };
}

/** The targets of the most specific key that matches, under every condition, with `*` filled in. */
export function mappedTargets(map: Fields, specifier: string): string[] {
  if (Object.hasOwn(map, specifier)) return textsWithin(map[specifier]);
  const patterns = Object.keys(map).filter((key) => key.includes("*"));
  for (const pattern of patterns.sort((a, b) => b.indexOf("*") - a.indexOf("*") || b.length - a.length)) {
    const [head = "", tail = ""] = pattern.split("*");
    if (!specifier.startsWith(head) || !specifier.endsWith(tail)) continue;
    const middle = specifier.slice(head.length, specifier.length - tail.length);
    return textsWithin(map[pattern]).map((target) => target.replaceAll("*", () => middle));
  }
  return [];
}

/** An `exports` that names no subpath describes `.` alone. */
export function exportedTargets(exports: unknown, subpath: string): string[] {
  const map = asFields(exports);
  return mappedTargets(Object.keys(map).some((key) => key.startsWith(".")) ? map : { ".": exports }, subpath);
}

export class Packages {
  private readonly manifestAt = memoised((folder) => jsonAt(this.project, joinPath(folder, "package.json")));
  /** A generated manifest may be ignored, and then the `tsconfig.json` beside it shows where it is. */
  private readonly byName = once(() => {
    const folders = ["package.json", "tsconfig.json"].flatMap((name) =>
      pathsNamed(this.project.files, name).map(folderOf),
    );
    return groupBy([...new Set(folders)], (folder) => this.manifestIn(folder).name);
  });

  constructor(private readonly project: ProjectFiles) {}

  manifestIn(folder: string): Fields {
    return this.manifestAt(folder) ?? {};
  }

  /** The folder of the package that holds a file. */
  around(path: string): string {
    return foldersAbove(path).find(this.manifestAt) ?? "";
  }

  /** The targets of a `#name`: paths from the package's folder, or other packages. */
  importsOf(specifier: string, from: string): string[] {
    return specifier.startsWith("#")
      ? mappedTargets(asFields(this.manifestIn(this.around(from)).imports), specifier)
      : [];
  }

  /** The folder of the repository's own package that `from` calls `name`. A dependency may link it under another name. */
  folderOf(name: string, from: string): string | undefined {
    const { version = "", folder = "" } = this.dependency(name, from) ?? {};
    const linked = /^(?:file:|link:|portal:|workspace:(?=\.))(.*)/.exec(version)?.[1];
    const target = linked === undefined ? undefined : this.project.throughLinks(joinPath(folder, linked));
    if (target !== undefined && this.manifestAt(target)) return target;
    const namesakes = this.byName().get(/^(?:workspace|npm):(@?[^@]+)@/.exec(version)?.[1] ?? name) ?? [];
    const installed = namesakes.length > 0 ? undefined : this.installed(name, from);
    return installed?.includes("node_modules/") === false
      ? installed
      : nearestTo(from, namesakes, (each) => `${each}/`)[0];
  }

  isDependency(name: string, from: string): boolean {
    const typings = `@types/${name.replace(/^@(.*)\//, "$1__")}`;
    return (this.dependency(name, from) ?? this.dependency(typings, from) ?? this.installed(name, from)) !== undefined;
  }

  /** The real folder of a package in `node_modules`. */
  installed(name: string, from: string): string | undefined {
    return firstOf(foldersAbove(from), (folder) => this.project.realPath(joinPath(folder, "node_modules", name)));
  }

  private dependency(name: string, from: string): { version: string; folder: string } | undefined {
    return firstOf(foldersAbove(from), (folder) => {
      const version = firstOf(DEPENDENCY_FIELDS, (field) => asText(asFields(this.manifestIn(folder)[field])[name]));
      return version === undefined ? undefined : { version, folder };
    });
  }
}
