// Quick scans of the text pick the files that are parsed for a name. Where one misses the target, so does every lookup.
import { derived } from "../../memoise.js";
import { scopesFrom } from "../../model/indexes.js";
import type { Definition, Reference } from "../../model/model.js";
import { isUnknown, type Binder, type Binding } from "../../resolve/binder.js";
import { containingTypeOf } from "../../resolve/values.js";
import type { OpenUse } from "./doubts.js";

/** Whether its namespace seems to lack it, or the type around it. */
const isMissedInNamespace = derived(({ store }: Binder) =>
  derived((target: Definition): boolean => {
    const { path } = target.scope;
    const around = [target, ...scopesFrom(target.scope).flatMap(({ owner }) => owner ?? [])];
    const outermost = around.findLast(({ kind }) => kind !== "namespace");
    // The linker, and no namespace, joins a function to its prototype.
    if (!store.rules.manifest || !outermost?.name || (store.rules.hasPrototypes && outermost.kind !== "type"))
      return false;
    const modules = (store.summaryOf(path)?.exports ?? []).flatMap(({ namespace, scope }) =>
      scope === outermost.scope ? [store.moduleOf(namespace, path)] : [],
    );
    const hasIt = modules.some((each) => typeof each === "object" && each.filesDeclaring(outermost.name).length > 0);
    return modules.length > 0 && !hasIt;
  }),
);

const isMissedMethod = ({ store }: Binder, target: Definition): boolean =>
  target.kind === "function" &&
  containingTypeOf(target) !== undefined &&
  !store.allPathsDeclaring(target.name).includes(target.scope.path);

/** A syntax error can end a class early, and its other members then read as the file's own. They are still indented. */
function hasLostItsOwner({ store }: Binder, { at, scope }: Definition): boolean {
  const model = scope.owner ? undefined : store.summaryOf(scope.path);
  if (!model?.errors.some(({ start }) => start < at)) return false;
  return /\s/.test(model.text.charAt(model.text.lastIndexOf("\n", at) + 1));
}

export function doubtOfScan(
  binder: Binder,
  { of, name, relation }: Reference,
  binding: Binding,
  target: Definition,
): OpenUse | undefined {
  if (binding.by !== "types" && hasLostItsOwner(binder, target)) return { reason: "unparsed-code" };
  if (binding.by === "nothing" && isMissedInNamespace(binder)(target)) return { reason: "unresolved-import" };
  return isUnknown(binding) && of && relation === "calls" && name === target.name && isMissedMethod(binder, target)
    ? { reason: "unknown-receiver" }
    : undefined;
}
