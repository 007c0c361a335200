// One reading of an application: its seeds' top-level code, then each function that nothing called, then the frameworks.
import { present } from "../../../collections.js";
import type { Place } from "../../../model/framework.js";
import { firstFew, plural } from "../../../text/lines.js";
import { Interpreter, type Plan } from "./interpreter.js";
import { Placement, type PlacedRoute } from "./placement.js";
import { RouteTable } from "./route-table.js";
import { routingFor } from "./routing.js";
import { valuePartOf } from "./spelling.js";
import type { Trial } from "./trials.js";
import { unansweredDeclarations } from "./unanswered.js";

export interface FoundRoutes {
  readonly routes: readonly PlacedRoute[];
  /** A sentence for each reason why some may be missing. */
  readonly gaps: readonly string[];
  /** Some are declared in generated code or a library. */
  readonly hasHidden?: boolean;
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

/** Whether a parameter's default is a path, which a caller may overrule. */
const hasDefaultPath = ({ closure }: Trial): boolean =>
  closure.node.parameters?.some(({ fallback }) => {
    const value = fallback && valuePartOf(fallback);
    return value?.op === "text" && /^(?:\/|$)/.test(value.text);
  }) ?? false;

async function runTrials(interpreter: Interpreter): Promise<void> {
  const { plan, trials, functions } = interpreter;
  let tried = 0;
  for (const trial of trials.untried()) {
    const { closure } = trial;
    if (!plan.isWorthTrying(closure)) continue;
    interpreter.start(closure.frame.file, () => trials.within(trial, () => functions.try(closure)));
    if (++tried % TRIALS_PER_PAUSE === 0) await plan.store.pause();
  }
}

/** Each stage may make closures, so each is followed by their trials. */
async function fillTable(interpreter: Interpreter, table: RouteTable): Promise<void> {
  const { store, seedsOf, isWanted } = interpreter.plan;
  const opened = [...seedsOf].map(([framework, own]) => ({
    reader: framework.open(routingFor(interpreter, table, framework, own)),
    firstSeed: [...own][0] ?? ".",
  }));
  interpreter.readers.push(...opened.map(({ reader }) => reader));
  for (const path of [...interpreter.seeds].filter(isWanted)) {
    interpreter.start(path, () => interpreter.frameOf(path));
    await store.pause();
  }
  await runTrials(interpreter);
  interpreter.trials.proposeOnObjects();
  await runTrials(interpreter);
  interpreter.openCalls.follow();
  await runTrials(interpreter);
  for (const { reader, firstSeed } of opened) interpreter.start(firstSeed, () => reader.finish?.());
  await runTrials(interpreter);
}

function gapsOf(interpreter: Interpreter, { hidden }: RouteTable, placement: Placement): string[] {
  const { routes, missedMounts, wasCut } = placement;
  const { unread, plan } = interpreter;
  const unanswered = plan.seeksRequests ? [] : unansweredDeclarations(interpreter);
  const some = (files: ReadonlySet<string>): string => `${plural(files.size, "file")}, such as ${[...files][0]},`;
  const placesOf = (entries: readonly { readonly at: Place }[]): string =>
    firstFew([...new Set(entries.map(({ at }) => `${at.file}:${at.line}`))]);
  const repeated = routes.flatMap(({ route, isRepeated }) => (isRepeated ? route : []));
  return present([
    unread.size > 0 && `${some(unread)} could not be followed to the end. Read them for further routes.`,
    hidden.size > 0 &&
      `Routes of ${some(hidden)} are declared in generated code or a library. They are listed only where an OpenAPI file in the repository describes them, under the framework "openapi".`,
    missedMounts.length > 0 &&
      `What is mounted at ${placesOf(missedMounts)} could not be followed. Its routes are missing, or lack a prefix.`,
    repeated.length > 0 &&
      `A loop repeats the routes at ${placesOf(repeated)} for items that are known only at run time. One marked path stands for them all.`,
    unanswered.length > 0 &&
      `Routes seem to be declared at ${firstFew(unanswered)}, on a router that was not found. They are not listed.`,
    wasCut && "A router is mounted in more ways than are listed. Read its mounts for the rest.",
  ]);
}

export async function runPass(plan: Plan): Promise<PassResult> {
  const interpreter = new Interpreter(plan);
  const table = new RouteTable(interpreter);
  await fillTable(interpreter, table);
  const placement = new Placement(table);
  const { routes, activeTrials, unsettled } = placement;
  const { unread, trials } = interpreter;
  // A request leaves nothing in the table, so any function that was worth trying may have made one.
  const active = new Set(activeTrials.map(({ closure }) => closure.node));
  for (const [node, closure] of trials.skipped)
    if (plan.seeksRequests ? plan.isWorthTrying(closure) : active.has(node)) unread.add(closure.frame.file);
  const builders = activeTrials
    .filter((trial) => unsettled.has(trial) || hasDefaultPath(trial))
    .flatMap((trial) => builderOf(trial, plan.store.rules.constructorName));
  return { routes, builders, unread, gaps: gapsOf(interpreter, table, placement), hasHidden: table.hidden.size > 0 };
}
