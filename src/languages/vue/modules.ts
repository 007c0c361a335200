// Finds a component that a template names with no import: one that lies in a `components` folder, as Nuxt finds it.
import { groupBy } from "../../collections.js";
import { once } from "../../memoise.js";
import { componentNameOf, pascalCase } from "../../model/components.js";
import type { ModuleResolver } from "../../resolve/family.js";
import { moduleOfFiles } from "../../resolve/scans.js";
import type { FileSet } from "../../workspace/file-set.js";
import { nearestTo } from "../../workspace/paths.js";

/** With a tag's name after it, the specifier of that component. */
export const REGISTERED = "<registered>";

/** `components/base/Icon.vue` is `Icon` to some tools and `BaseIcon` to others. */
function tagsOf(path: string): string[] {
  const below = /(?:^|\/)components\/(.+?)(?:\/index)?(?:\.(?:client|server|global))?\.vue$/.exec(path)?.[1];
  if (below === undefined) return [];
  const full = below
    .split("/")
    .map(pascalCase)
    .reduceRight((name, folder) => (name.startsWith(folder) ? name : folder + name));
  return [...new Set([componentNameOf(path), full, `Lazy${full}`])];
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
  const spellingsOf = (tag: string): string[] => [tag, tag.replace(/(?<=.)(?=\p{Lu})/gu, "-")];
  return {
    ...resolver,
    resolve(specifier, from) {
      if (!specifier.startsWith(REGISTERED)) return resolver.resolve(specifier, from);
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
