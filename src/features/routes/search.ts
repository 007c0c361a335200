// The search for the routes of the languages that can import each other.
import { present } from "../../collections.js";
import type { RoutingRules } from "../../model/framework.js";
import type { Family } from "../../resolve/family.js";
import { ModelStore } from "../../resolve/store.js";
import { firstFew } from "../../text/lines.js";
import { escapeRegExp } from "../../text/regexp.js";
import type { FileSet } from "../../workspace/file-set.js";
import { folderOf } from "../../workspace/paths.js";
import { moduleFinder } from "./copies.js";
import type { Plan } from "./interpreter/interpreter.js";
import { runPass, type Builder, type FoundRoutes } from "./interpreter/pass.js";
import { bundlesUsing, findSeeds, type FrameworkUse, type Seeds } from "./seeds.js";

/** Each further pass starts one level of callers higher. */
const MAX_PASSES = 6;
/** A function that more files than this call is a helper, not a step in setting the application up. */
const MAX_CALLING_FILES = 40;

export interface SearchResult extends FoundRoutes {
  readonly uses: readonly FrameworkUse[];
}

/** A plan that grows from one pass to the next. */
interface GrowingPlan extends Plan {
  readonly running: Set<string>;
  readonly builderNames: Set<string>;
}

function filesCalling({ store, isWanted }: Plan, { name, file }: Builder): string[] {
  const mentioning = store.pathsMentioning(name).filter(isWanted);
  const isNear = (path: string): boolean => folderOf(path) === folderOf(file) || store.imports(path, file);
  const isRare = mentioning.length <= MAX_CALLING_FILES / 4;
  const call = new RegExp(String.raw`\b${escapeRegExp(name)}\s*\(`);
  return mentioning.filter((path) => path !== file && (isRare || isNear(path)) && call.test(store.textOf(path)));
}

/** A function that builds routes may get its prefix from a caller in a file with no marker. Each pass adds such files. */
async function runPasses(plan: GrowingPlan): Promise<FoundRoutes> {
  const { running, builderNames } = plan;
  const unfollowed = new Set<string>();
  for (let pass = 1; ; pass++) {
    const { builders, routes, gaps, hasHidden } = await runPass(plan);
    const fresh = builders
      .filter(({ name }) => !builderNames.has(name))
      .map((builder) => ({ name: builder.name, paths: filesCalling(plan, builder) }));
    const callers = fresh.flatMap(({ paths }) => (paths.length > MAX_CALLING_FILES ? [] : paths));
    const isSettled = callers.every((path) => running.has(path)) && routes.every(({ isRooted }) => isRooted);
    const isOutOfPasses = pass === MAX_PASSES && !isSettled;
    for (const { name, paths } of fresh)
      if (paths.length > (isOutOfPasses ? 0 : MAX_CALLING_FILES)) unfollowed.add(name);
    if (callers.length === 0 || isSettled || isOutOfPasses) {
      const gap = `The callers of ${firstFew([...unfollowed])} were not followed, so its routes may lack a prefix.`;
      return { routes, hasHidden, gaps: unfollowed.size > 0 ? [...gaps, gap] : gaps };
    }
    for (const { name } of fresh) builderNames.add(name);
    for (const path of callers) running.add(path);
  }
}

/** `outlines` parses a file without its bodies, which is enough for a seed whose code does not run. */
function planFor(
  store: ModelStore,
  outlines: ModelStore,
  rules: RoutingRules,
  { seedsOf, running }: Seeds,
  isWanted: Plan["isWanted"],
): GrowingPlan {
  const seeds = new Set([...seedsOf.values()].flatMap((paths) => [...paths]));
  const builderNames = new Set<string>();
  return {
    store,
    rules,
    seedsOf,
    running,
    builderNames,
    isWanted,
    summaryOf: (path) => (seeds.has(path) && !running.has(path) ? outlines : store).summaryOf(path),
    moduleOf: moduleFinder(store, rules),
    // A file with no marker is run only for its calls of builders, and for the fields that those may use.
    isWorthTrying({ node: { name, inner }, frame: { file, model } }) {
      if (seeds.has(file) || name === store.rules.constructorName) return true;
      const text = model?.text.slice(inner?.start, inner?.end) ?? "";
      return [...builderNames].some((builder) => text.includes(builder));
    },
  };
}

export async function searchRoutes(
  files: FileSet,
  rules: RoutingRules,
  family: Family,
  isWanted: Plan["isWanted"],
  signal?: AbortSignal,
): Promise<SearchResult> {
  const seeds = findSeeds(files, rules.frameworks, family.languages, isWanted);
  const uses = seeds.uses.filter(({ file }) => isWanted(file));
  const bundles = bundlesUsing(files, rules.frameworks, family.languages).filter(isWanted);
  const unread = present([
    bundles.length > 0 && `A script of over 1 MiB is taken for a bundle, and is not read: ${firstFew(bundles)}.`,
  ]);
  if (seeds.seedsOf.size === 0) return { routes: [], gaps: unread, uses };
  const store = await ModelStore.open(files, family, signal);
  const outlines = await ModelStore.open(files, family, signal, "");
  const { routes, gaps, hasHidden } = await runPasses(planFor(store, outlines, rules, seeds, isWanted));
  return { routes, hasHidden, gaps: [...gaps, ...unread], uses };
}
