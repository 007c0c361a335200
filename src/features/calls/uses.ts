// The uses of a name in one file. One that is tentative, or that the parser may have misread, counts only if it is bound.
import { derived, memoised } from "../../memoise.js";
import { referencesNamed, tentativeUsesNamed } from "../../model/indexes.js";
import type { FileModel, Reference } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { isNamed } from "../../resolve/values.js";

/** Where a class has a constructor of its own, a label names that one's parameter, and no field. */
function isOfParameter({ store, evaluator }: Binder, label: Reference): boolean {
  const name = store.rules.constructorName;
  if (label.space !== "property" || name === undefined) return false;
  return evaluator.lookup.meaningsOf({ ...label, name, space: undefined }).some(isNamed);
}

const linesWithErrors = derived(({ errors, positionOf }: FileModel) => {
  const lines = new Set<number>();
  for (const { start, end } of errors)
    for (let line = positionOf(start).line, last = positionOf(end).line; line <= last; line++) lines.add(line);
  return lines;
});

function findUses(binder: Binder, model: FileModel, name: string): Reference[] {
  const isMisread = (use: Reference): boolean =>
    model.errors.length > 0 &&
    linesWithErrors(model).has(model.positionOf(use.at).line) &&
    !use.of &&
    binder.bind(use).by === "nothing";
  const isBound = (use: Reference): boolean => {
    const binding = binder.bind(use);
    if (binding.by !== "types" || binding.otherwise || binding.meanings.some(({ isGuess }) => isGuess)) return false;
    return !isOfParameter(binder, use);
  };
  const bound = tentativeUsesNamed(model, name).filter(isBound);
  const taken = new Set(bound.map(({ at }) => at));
  return [...referencesNamed(model, name).filter((use) => !taken.has(use.at) && !isMisread(use)), ...bound];
}

/** The search for callers and the accounting after it ask for the same ones. */
export const usesIn = derived((binder: Binder) =>
  derived((model: FileModel) => memoised((name): readonly Reference[] => findUses(binder, model, name))),
);
