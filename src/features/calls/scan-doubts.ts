// Quick scans of the text pick the files that are parsed for a name. Where one misses the target, so does every lookup.
import { derived } from "../../memoise.js";
import { scopesFrom } from "../../model/indexes.js";
import type { Definition, Reference } from "../../model/model.js";
import { isUnknown, type Binder, type Binding } from "../../resolve/binder.js";
import { containingTypeOf, isOurs, takesArguments } from "../../resolve/values.js";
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

/** Whether it is defined outside a class that was not found, so that not even the class's other methods lead to it. */
function lacksItsClass({ store, evaluator }: Binder, target: Definition): boolean {
  const part = store.rules.hasPrototypes ? containingTypeOf(target) : undefined;
  return part?.attachedTo !== undefined && !evaluator.hierarchy.subjectsOf(part).some(isOurs);
}

/** Whether a guess by name never saw it: the scan missed it, or too many files declare the name to read them all. */
const isMissedMethod = ({ store }: Binder, target: Definition): boolean =>
  target.kind === "function" &&
  containingTypeOf(target) !== undefined &&
  !store.pathsDeclaring(target.name).paths.includes(target.scope.path);

/** A syntax error can end a class early, and its other members then read as the file's own. They are still indented. */
function hasLostItsOwner({ store }: Binder, { at, scope }: Definition): boolean {
  const model = scope.owner ? undefined : store.summaryOf(scope.path);
  if (!model?.errors.some(({ start }) => start < at)) return false;
  return /\s/.test(model.text.charAt(model.text.lastIndexOf("\n", at) + 1));
}

export function doubtOfScan(
  binder: Binder,
  { of, name, relation, arity, labels }: Reference,
  binding: Binding,
  target: Definition,
): OpenUse | undefined {
  if (binding.by !== "types" && hasLostItsOwner(binder, target)) return { reason: "unparsed-code" };
  if (binding.by === "nothing" && (isMissedInNamespace(binder)(target) || (!of && lacksItsClass(binder, target))))
    return { reason: "unresolved-import" };
  if (!of || relation !== "calls" || name !== target.name) return undefined;
  const mayTakeIt = !binder.store.rules.checksArity || takesArguments(target, arity, labels);
  // With no candidate, a standard name passes for the library's, though nothing is known of its receiver.
  const isOpen = isUnknown(binding) || (binding.by === "nothing" && binder.evaluator.evaluate(of).length === 0);
  return isOpen && mayTakeIt && isMissedMethod(binder, target) ? { reason: "unknown-receiver" } : undefined;
}
