// One search for the routes of the languages that can import each other.
import { setImmediate } from "node:timers/promises";
import type { CallRules } from "../graph/call-rules.js";
import { moduleResolverOf } from "../graph/imports.js";
import type { FileSet } from "../index/file-set.js";
import { moduleOfFiles } from "../languages/scans.js";
import type { Framework, Routing, RoutingRules } from "./framework.js";
import { Interpreter } from "./interpreter.js";
import { RouterNode, RouteTable, type PlacedRoute } from "./route-table.js";
import { findSeeds, Sources } from "./sources.js";
import { ValueDeclaration, ValueTerm } from "./terms.js";
import { Trials } from "./trials.js";

export interface SearchOptions {
  readonly isWanted: (path: string) => boolean;
  readonly signal?: AbortSignal;
}

export interface FoundRoutes {
  readonly routes: readonly PlacedRoute[];
  /** Files that were not followed to their end. */
  readonly unread: readonly string[];
  readonly hasMorePaths: boolean;
}

/** How many trials run between two chances to cancel. */
const TRIALS_PER_PAUSE = 200;

export async function searchRoutes(
  files: FileSet,
  rules: RoutingRules,
  callRules: CallRules,
  { isWanted, signal }: SearchOptions,
): Promise<FoundRoutes> {
  const seedsOf = findSeeds(files, rules.frameworks, callRules.languages);
  if (seedsOf.size === 0) return { routes: [], unread: [], hasMorePaths: false };
  const seeds = new Set([...seedsOf.values()].flatMap((paths) => [...paths]));
  const run = new Set([...seedsOf].flatMap(([{ isDeclarative }, paths]) => (isDeclarative ? [] : [...paths])));
  const sources = await Sources.open(files, rules, callRules);
  const table = new RouteTable(new Trials());
  const interpreter = new Interpreter(
    {
      rules,
      callRules,
      sources,
      seeds,
      modules: moduleResolverOf(files, callRules),
      isRun: (path) => run.has(path),
      isTried: (path) => run.has(path) && isWanted(path),
    },
    table.trials,
  );
  const paths = files.files.map(({ path }) => path);
  const routingFor = (framework: Framework): Routing => ({
    paths,
    seeds: [...(seedsOf.get(framework) ?? [])].filter(isWanted),
    isWanted,
    permanently: (add) => table.trials.within(undefined, add),
    has: (path) => files.file(path) !== undefined,
    read: (path) => (files.file(path) ? files.workspace.tryReadText(path) : undefined),
    router: (role, options = {}) => new RouterNode(table, framework, role, options),
    declarations: () =>
      interpreter.declared
        .filter(({ scope }) => seedsOf.get(framework)?.has(scope.file) && isWanted(scope.file))
        .map((value) => new ValueDeclaration(interpreter, value)),
    file: (path) => new ValueTerm(interpreter, { is: "module", module: moduleOfFiles(path) }, ""),
    module: (specifier, from) => new ValueTerm(interpreter, interpreter.moduleAt(specifier, from), specifier),
  });
  for (const framework of seedsOf.keys()) interpreter.readers.push(framework.open(routingFor(framework)));

  const pause = async (): Promise<void> => {
    await setImmediate();
    signal?.throwIfAborted();
  };
  for (const path of [...seeds].filter(isWanted)) {
    interpreter.start(() => interpreter.scopeOf(path));
    await pause();
  }
  let tried = 0;
  for (const trial of table.trials.untried()) {
    interpreter.start(() => table.trials.within(trial, () => interpreter.calls.try(trial.closure)));
    if (++tried % TRIALS_PER_PAUSE === 0) await pause();
  }
  for (const reader of interpreter.readers) interpreter.start(() => reader.finish?.());
  return { routes: table.placedRoutes(), unread: [...sources.unread], hasMorePaths: table.wasCut };
}
