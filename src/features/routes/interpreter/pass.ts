// One reading of an application: its seeds' top-level code, then each function that nothing called, then the frameworks.
import { present } from "../../../collections.js";
import type { Framework } from "../../../model/framework.js";
import { firstFew, plural } from "../../../text/lines.js";
import { Interpreter, type LanguageSupport } from "./interpreter.js";
import { Placement, type PlacedRoute } from "./placement.js";
import { RouteTable } from "./route-table.js";
import { routingFor } from "./routing.js";
import { Trials, type Trial } from "./trials.js";
import { valuePartOf, type Closure } from "./values.js";

export interface Plan extends Omit<LanguageSupport, "seeds" | "isWanted" | "isTried"> {
  readonly seedsOf: ReadonlyMap<Framework, ReadonlySet<string>>;
  isWorthTrying(closure: Closure): boolean;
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

interface PassResult extends FoundRoutes {
  readonly builders: readonly Builder[];
  /** The files that could not be followed to the end. */
  readonly unread: ReadonlySet<string>;
}

/** How many trials run between two chances to cancel. */
const TRIALS_PER_PAUSE = 200;

function builderOf({ closure: { node, frame, owner }, parent }: Trial, constructorName: string | undefined): Builder[] {
  if (node.name === "") return parent ? builderOf(parent, constructorName) : [];
  return [{ name: node.name === constructorName ? (owner ?? "") : node.name, file: frame.file }];
}

/** A caller may overrule the default. */
const hasDefaultPath = ({ closure }: Trial): boolean =>
  closure.node.parameters?.some(({ fallback }) => {
    const value = fallback && valuePartOf(fallback);
    return value?.op === "text" && /^(?:\/|$)/.test(value.text);
  }) ?? false;

export async function runPass(plan: Plan, isWanted: (path: string) => boolean): Promise<PassResult> {
  const { store, seedsOf, running } = plan;
  const seeds = new Set([...[...seedsOf.values()].flatMap((paths) => [...paths]), ...running]);
  const trials = new Trials();
  const interpreter = new Interpreter(
    { ...plan, seeds, isWanted, isTried: (path) => running.has(path) && isWanted(path) },
    trials,
  );
  const table = new RouteTable(interpreter);
  const opened = [...seedsOf].map(([framework, own]) => ({
    reader: framework.open(routingFor(interpreter, table, framework, own)),
    first: [...own][0] ?? ".",
  }));
  interpreter.readers.push(...opened.map(({ reader }) => reader));

  for (const path of [...seeds].filter(isWanted)) {
    interpreter.start(path, () => interpreter.frameOf(path));
    await store.pause();
  }
  let tried = 0;
  async function tryAll(): Promise<void> {
    for (const trial of trials.untried()) {
      if (!plan.isWorthTrying(trial.closure)) continue;
      interpreter.start(trial.closure.frame.file, () =>
        trials.within(trial, () => interpreter.functions.try(trial.closure)),
      );
      if (++tried % TRIALS_PER_PAUSE === 0) await store.pause();
    }
  }
  await tryAll();
  trials.proposeOnObjects();
  await tryAll();
  interpreter.calls.followOpenCalls();
  await tryAll();
  for (const { reader, first } of opened) interpreter.start(first, () => reader.finish?.());
  // A framework may have called a function, whose closures then wait in place of those of its trial.
  await tryAll();

  const { routes, activeTrials, unsettled, missedMounts, wasCut } = new Placement(table);
  const [{ unread }, { hidden }] = [interpreter, table];
  for (const { closure } of activeTrials) if (trials.skipped.has(closure.node)) unread.add(closure.frame.file);
  const some = (set: ReadonlySet<string>): string => `${plural(set.size, "file")}, such as ${[...set][0]},`;
  const missed = new Set(missedMounts.map(({ at }) => `${at.file}:${at.line}`));
  const gaps = [
    unread.size > 0 && `${some(unread)} could not be followed to the end. Read them for further routes.`,
    hidden.size > 0 &&
      `Routes of ${some(hidden)} are declared in generated code or a library. They are listed only where an OpenAPI file in the repository describes them, under the framework "openapi".`,
    missed.size > 0 &&
      `What is mounted at ${firstFew([...missed])} could not be followed. Its routes are missing, or lack a prefix.`,
    wasCut && "A router is mounted in more ways than are listed. Read its mounts for the rest.",
  ];
  return {
    routes,
    unread,
    gaps: present(gaps),
    builders: activeTrials
      .filter((trial) => unsettled.has(trial) || hasDefaultPath(trial))
      .flatMap((trial) => builderOf(trial, store.rules.constructorName)),
  };
}
