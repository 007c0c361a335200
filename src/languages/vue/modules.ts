// Finds what a file names with no import, as Nuxt finds it: a component in a `components` folder, or an export of `composables`.
import { groupBy } from "../../collections.js";
import { once } from "../../memoise.js";
import { componentNameOf, pascalCase } from "../../model/components.js";
import type { Module, ModuleResolver } from "../../resolve/family.js";
import { moduleOfFiles } from "../../resolve/scans.js";
import type { FileSet, IndexedFile } from "../../workspace/file-set.js";
import { folderOf, isInScope, nearestTo } from "../../workspace/paths.js";
import { GLOBALS } from "../typescript/import-syntax.js";

/** With a tag's name after it, the specifier of that component. */
export const REGISTERED = "<registered>";

/** `components/base/Icon.vue` is `Icon` to some tools and `BaseIcon` to others. */
export function tagsOf(path: string): string[] {
  const below = /(?:^|\/)components\/(.+?)(?:\/index)?(?:\.(?:client|server|global))?\.vue$/.exec(path)?.[1];
  if (below === undefined) return [];
  const full = below
    .split("/")
    .map(pascalCase)
    .reduceRight((name, folder) => (name.startsWith(folder) ? name : folder + name));
  return [...new Set([componentNameOf(path), full, `Lazy${full}`])];
}

const IMPORTED_FOLDER = /(?:^|\/)(?:composables|stores|utils)\/.*\.[jt]s$/;

/** For a file of a project that has Nuxt or a bundler's plugin write its imports: what those may import. */
function autoImports(files: FileSet): (from: string) => Module | undefined {
  const projects = once(() =>
    ["defineNuxtConfig", "unplugin-auto-import"]
      .flatMap((sign) => files.filesWithIdentifier(sign))
      .flatMap(({ path }) => (/(?:nuxt|vite)\.config\.\w+$/.test(path) ? folderOf(path) : [])),
  );
  return (from) => {
    const project = projects().find((folder) => isInScope(from, folder));
    if (project === undefined) return undefined;
    const isOffered = ({ path }: IndexedFile): boolean => isInScope(path, project) && IMPORTED_FOLDER.test(path);
    return {
      filesDeclaring: (name) =>
        files
          .filesWithIdentifier(name)
          .filter(isOffered)
          .map(({ path }) => path),
    };
  };
}

export function withRegistered(files: FileSet, resolver: ModuleResolver): ModuleResolver {
  const byTag = once(() =>
    groupBy(
      files.files.flatMap(({ path, language }) =>
        language === "vue" ? tagsOf(path).map((tag) => ({ tag, path })) : [],
      ),
      ({ tag }) => tag,
    ),
  );
  const autoImportsFor = autoImports(files);
  const spellingsOf = (tag: string): string[] => [tag, tag.replace(/(?<=.)(?=\p{Lu})/gu, "-")];
  return {
    ...resolver,
    resolve(specifier, from) {
      if (!specifier.startsWith(REGISTERED)) {
        const found = resolver.resolve(specifier, from);
        const alongside = specifier === GLOBALS && autoImportsFor(from);
        return alongside && typeof found === "object" ? { ...found, alongside: [alongside] } : found;
      }
      const paths = byTag()
        .get(specifier.slice(REGISTERED.length))
        ?.map(({ path }) => path);
      return paths ? moduleOfFiles(...nearestTo(from, paths, (path) => path)) : "foreign";
    },
    isDeclared: (specifier) => specifier.startsWith(REGISTERED) || resolver.isDeclared?.(specifier) !== false,
    importersOf: (path) => [
      ...(resolver.importersOf?.(path) ?? []),
      ...tagsOf(path)
        .flatMap(spellingsOf)
        .flatMap((tag) => files.filesWithIdentifier(tag))
        .flatMap((file) => (file.language === "vue" ? [file.path] : [])),
    ],
  };
}
