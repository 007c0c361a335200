// Which folder an import means, by `go.mod`, `go.work` and `vendor/`.
import { memoised, once } from "../../memoise.js";
import { asList, asTexts } from "../../text/values.js";
import { fileNameOf, folderOf, foldersAbove, isInScope, joinPath } from "../../workspace/paths.js";
import { manifestReader, type ProjectFiles } from "../project-files.js";
import { directivesIn } from "./go-mod.js";
import { pathsNamed } from "../../resolve/scans.js";

/** Gives a package's folder, `foreign`, or undefined where the package may be in the repository and was not found. */
type Resolver = (specifier: string) => { readonly folder: string } | "foreign" | undefined;

const directivesAt = manifestReader(directivesIn);

interface Root {
  readonly name: string;
  readonly folder: string;
}

/** It has no folder where another module, or an absolute path, takes the place. */
interface Replacement {
  readonly name: string;
  readonly folder: string | undefined;
}

const BEFORE_VENDOR = /(?:^|\/)(?=vendor\/)/g;

const withThoseAbove = (folder: string): string[] => foldersAbove(joinPath(folder, "_"));

/** Gives the resolver for the imports in each of the `folders` that hold Go files. */
export function importResolver(project: ProjectFiles, folders: ReadonlySet<string>): (from: string) => Resolver {
  const argumentsOf = (folder: string, file: string, verb: string): string[][] =>
    asList(directivesAt(project, joinPath(folder, file))?.[verb]).map(asTexts);
  const modules = pathsNamed(project.files, "go.mod")
    .map(folderOf)
    .map((folder): Root => ({ folder, name: argumentsOf(folder, "go.mod", "module")[0]?.[0] ?? "" }));
  /** A replacement of one version counts only if that version is required, and then goes before one of all. */
  const replacementsIn = (folder: string, file: string, required: readonly string[][]): Replacement[] =>
    argumentsOf(folder, file, "replace")
      .toSorted((a, b) => b.length - a.length)
      .flatMap(([name = "", version, ...rest]) => {
        const target = rest.at(-1)?.replaceAll("\\", "/") ?? "";
        const applies = version === "=>" || required.every((each) => each[0] !== name || each[1] === version);
        return applies ? [{ name, folder: /^\.\.?(?:\/|$)/.test(target) ? joinPath(folder, target) : undefined }] : [];
      });
  const lastNames = once(() => new Set(Array.from(folders, fileNameOf)));
  // Only a manifest or a vendor folder changes what an import means, so most folders share their answers.
  const bases = new Set(modules.map(({ folder }) => folder));
  for (const folder of folders)
    for (const { index } of folder.matchAll(BEFORE_VENDOR)) bases.add(folder.slice(0, index));

  const resolverAt = memoised((base): Resolver => {
    const above = withThoseAbove(base);
    const [own] = above.flatMap((folder) => modules.filter((each) => each.folder === folder));
    const used = above.flatMap((folder) =>
      argumentsOf(folder, "go.work", "use").map(([path = ""]) => joinPath(folder, path)),
    );
    const required = own ? argumentsOf(own.folder, "go.mod", "require") : [];
    const mains = [...(own ? [own] : []), ...modules.filter(({ folder }) => used.includes(folder))];
    const replacements = [
      ...above.flatMap((folder) => replacementsIn(folder, "go.work", required)),
      ...mains.flatMap(({ folder }) => replacementsIn(folder, "go.mod", required)),
    ];
    const isReplaced = ({ name }: Root): boolean => replacements.some((each) => each.name === name);
    // Of two with one name, the first counts.
    const roots = [
      ...mains,
      ...replacements,
      ...modules
        .filter((module) => !isReplaced(module))
        .sort((a, b) => Number(above.includes(b.folder)) - Number(above.includes(a.folder))),
    ].sort((a, b) => b.name.length - a.name.length);
    const declared = [...required.map(([name = ""]) => name), ...replacements.map(({ name }) => name)];
    return memoised((specifier) => {
      const inModules = roots.flatMap(({ folder, name }) => {
        if (folder === undefined) return [];
        // The standard library's own module has no prefix.
        if (name === "std") return [joinPath(folder, specifier)];
        return name !== "" && isInScope(specifier, name) ? [joinPath(folder, specifier.slice(name.length))] : [];
      });
      const withoutManifest =
        modules.length === 0 ? [specifier, specifier.split("/").slice(3).join("/") || specifier] : [];
      const folder = [...inModules, ...above.map((each) => joinPath(each, "vendor", specifier)), ...withoutManifest]
        .map((each) => project.throughLinks(each))
        .find((each) => folders.has(each));
      if (folder !== undefined) return { folder };
      const isStandard = !/^[^/]*\./.test(specifier);
      const isDeclared = isStandard || declared.some((name) => isInScope(specifier, name));
      return isDeclared || !lastNames().has(fileNameOf(specifier)) ? "foreign" : undefined;
    });
  });
  return memoised((from) => resolverAt(withThoseAbove(from).find((folder) => bases.has(folder)) ?? ""));
}
