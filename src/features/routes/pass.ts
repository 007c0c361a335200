// One reading of an application: its seeds' top-level code, then each function that nothing called, then the frameworks.
import { setImmediate } from "node:timers/promises";
import type { FileSet } from "../../workspace/file-set.js";
import { moduleOfFiles } from "../../languages/scans.js";
import { plural } from "../../text/lines.js";
import type { Framework, Routing } from "../../model/framework.js";
import { Interpreter, type LanguageSupport } from "./interpreter.js";
import { RouterNode, RouteTable, type PlacedRoute } from "./route-table.js";
import { ValueDeclaration, ValueTerm } from "./terms.js";
import { Trials, type Trial } from "./trials.js";

export interface PassOptions {
  readonly isWanted: (path: string) => boolean;
  readonly signal?: AbortSignal;
}

interface Plan extends Omit<LanguageSupport, "seeds" | "isTried"> {
  readonly files: FileSet;
  readonly seedsOf: ReadonlyMap<Framework, ReadonlySet<string>>;
}

export interface FoundRoutes {
  readonly routes: readonly PlacedRoute[];
  /** A sentence for each reason why some may be missing. */
  readonly gaps: readonly string[];
}

/** A function that builds routes and was not seen to be called. */
export interface Builder {
  readonly name: string;
  readonly file: string;
}

/** How many trials run between two chances to cancel. */
const TRIALS_PER_PAUSE = 200;

function builderOf({ closure: { node, scope, owner }, parent }: Trial): Builder[] {
  if (node.name === "") return parent ? builderOf(parent) : [];
  return [{ name: node.name === "constructor" ? (owner ?? "") : node.name, file: scope.file }];
}

export async function runPass(
  plan: Plan,
  { isWanted, signal }: PassOptions,
): Promise<FoundRoutes & { readonly builders: readonly Builder[] }> {
  const { files, seedsOf, sources, running } = plan;
  const seeds = new Set([...[...seedsOf.values()].flatMap((paths) => [...paths]), ...running]);
  const trials = new Trials();
  const table = new RouteTable(trials);
  const interpreter = new Interpreter(
    { ...plan, seeds, isTried: (path) => running.has(path) && isWanted(path) },
    trials,
  );
  const paths = files.files.map(({ path }) => path);
  const hidden = new Set<string>();

  const routingFor = (framework: Framework, own: ReadonlySet<string>): Routing => ({
    paths,
    seeds: [...own].filter(isWanted),
    isWanted,
    has: (path) => files.file(path) !== undefined,
    read: (path) => sources.textOf(path),
    router: (role, options = {}) => new RouterNode(table, framework, role, options),
    declarations: () =>
      interpreter.declared
        .filter(({ scope }) => own.has(scope.file) && isWanted(scope.file))
        .map((value) => new ValueDeclaration(interpreter, value)),
    permanently: (add) => trials.within(undefined, add),
    reportHidden: (file) => hidden.add(file),
    file: (path) => new ValueTerm(interpreter, { is: "module", module: moduleOfFiles(path) }, ""),
    module: (specifier, from) => new ValueTerm(interpreter, interpreter.moduleAt(specifier, from), specifier),
  });
  const opened = [...seedsOf].map(([framework, own]) => ({
    reader: framework.open(routingFor(framework, own)),
    first: [...own][0] ?? ".",
  }));
  interpreter.readers.push(...opened.map(({ reader }) => reader));

  const pause = async (): Promise<void> => {
    await setImmediate();
    signal?.throwIfAborted();
  };
  for (const path of [...seeds].filter(isWanted)) {
    interpreter.start(path, () => interpreter.scopeOf(path));
    await pause();
  }
  let tried = 0;
  for (const trial of trials.untried()) {
    interpreter.start(trial.closure.scope.file, () => trials.within(trial, () => interpreter.calls.try(trial.closure)));
    if (++tried % TRIALS_PER_PAUSE === 0) await pause();
  }
  for (const { reader, first } of opened) interpreter.start(first, () => reader.finish?.());

  const routes = table.placedRoutes();
  const active = table.activeTrials();
  for (const { closure } of active) if (trials.skipped.has(closure.node)) sources.unread.add(closure.scope.file);
  const some = (set: ReadonlySet<string>): string => `${plural(set.size, "file")}, such as ${[...set][0]},`;
  const gaps = [
    sources.unread.size > 0 &&
      `${some(sources.unread)} could not be followed to the end. Read them for further routes.`,
    hidden.size > 0 &&
      `Routes of ${some(hidden)} are declared in generated code or a library. They are listed only where an OpenAPI file in the repository describes them, under the framework "openapi".`,
    table.wasCut && "A router is mounted in more ways than are listed. Read its mounts for the rest.",
  ];
  return { routes, gaps: gaps.filter((gap) => gap !== false), builders: active.flatMap(builderOf) };
}
