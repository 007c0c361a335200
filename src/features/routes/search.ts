// The search for the routes of the languages that can import each other.
import type { RoutingRules } from "../../model/framework.js";
import type { Family } from "../../resolve/family.js";
import { ModelStore } from "../../resolve/store.js";
import { firstFew } from "../../text/lines.js";
import { escapeRegExp } from "../../text/regexp.js";
import type { FileSet } from "../../workspace/file-set.js";
import { folderOf } from "../../workspace/paths.js";
import { moduleFinder } from "./copies.js";
import { runPass, type Builder, type FoundRoutes, type PassOptions } from "./pass.js";
import { bundlesUsing, findSeeds, type Use } from "./seeds.js";
import type { Closure } from "./values.js";

/** Each further pass starts one level of callers higher. */
const MAX_PASSES = 6;
/** A function that more files than this call is a helper, not a step in setting the application up. */
const MAX_CALLING_FILES = 40;

export interface SearchResult extends FoundRoutes {
  readonly uses: readonly Use[];
}

export async function searchRoutes(
  files: FileSet,
  rules: RoutingRules,
  family: Family,
  options: PassOptions,
): Promise<SearchResult> {
  const { seedsOf, running, uses } = findSeeds(files, rules.frameworks, family.languages, options.isWanted);
  const bundles = bundlesUsing(files, rules.frameworks, family.languages).filter(options.isWanted);
  const unread =
    bundles.length > 0 ? [`A script of over 1 MiB is taken for a bundle, and is not read: ${firstFew(bundles)}.`] : [];
  if (seedsOf.size === 0) return { routes: [], gaps: unread, uses };
  const store = await ModelStore.open(files, family, options.signal);
  const read = (path: string): string | undefined => files.file(path) && store.textOf(path);
  // A seed whose code does not run is parsed without its bodies.
  const outlines = await ModelStore.open(files, family, options.signal, "");
  const seeds = new Set([...seedsOf.values()].flatMap((paths) => [...paths]));
  const summaryOf = (path: string) => (seeds.has(path) && !running.has(path) ? outlines : store).summaryOf(path);
  const builderNames = new Set<string>();
  const unfollowed = new Set<string>();
  const plan = {
    store,
    rules,
    read,
    summaryOf,
    seedsOf,
    running,
    builderNames,
    isWorthTrying,
    moduleOf: moduleFinder(store, rules),
  };

  /** A file with no marker is run only for its calls of builders, and for the fields that those may use. */
  function isWorthTrying({ node: { name, inner }, frame: { file, model } }: Closure): boolean {
    if (seeds.has(file) || name === family.constructorName) return true;
    const text = model?.text.slice(inner?.start, inner?.end) ?? "";
    return [...builderNames].some((builder) => text.includes(builder));
  }

  function filesCalling({ name, file }: Builder): string[] {
    const mentioning = files
      .filesWithIdentifier(name)
      .filter(({ path, language }) => language && family.languages.includes(language) && options.isWanted(path));
    const isNear = (path: string): boolean =>
      folderOf(path) === folderOf(file) || store.modules.importsOf(path).some(({ files }) => files.includes(file));
    const candidates = mentioning
      .map(({ path }) => path)
      .filter((path) => path !== file && (mentioning.length <= MAX_CALLING_FILES / 4 || isNear(path)));
    const call = new RegExp(String.raw`\b${escapeRegExp(name)}\s*\(`);
    const calling = candidates.filter((path) => call.test(read(path) ?? ""));
    if (calling.length > MAX_CALLING_FILES) unfollowed.add(name);
    return calling.length > MAX_CALLING_FILES ? [] : calling;
  }

  for (let pass = 1; ; pass++) {
    const { builders, ...found } = await runPass(plan, options);
    // A function that builds routes may get its prefix from a caller in a file that holds no marker.
    const fresh = builders.filter(({ name }) => !builderNames.has(name));
    const callers = fresh.flatMap(filesCalling);
    const isSettled = callers.every((path) => running.has(path)) && found.routes.every(({ isRooted }) => isRooted);
    if (pass === MAX_PASSES && !isSettled)
      for (const builder of fresh) if (filesCalling(builder).length > 0) unfollowed.add(builder.name);
    if (callers.length === 0 || isSettled || pass === MAX_PASSES) {
      const gap = `The callers of ${firstFew([...unfollowed])} were not followed, so its routes may lack a prefix.`;
      const gaps = [...found.gaps, ...unread, ...(unfollowed.size > 0 ? [gap] : [])];
      return { routes: found.routes, gaps, uses: uses.filter(({ file }) => options.isWanted(file)) };
    }
    for (const { name } of fresh) builderNames.add(name);
    for (const path of callers) running.add(path);
  }
}
