// Where the type of a receiver is not known: the signs that make one method of a name likelier than the others.
import { groupBy, preferring } from "../collections.js";
import { derived } from "../memoise.js";
import { nameOf, SPREAD } from "../model/expressions.js";
import type { Definition, Expression, FileModel, Reference } from "../model/model.js";
import { covers } from "../text/spans.js";
import type { Evaluator } from "./evaluator.js";
import { TAKES_DEFAULT } from "./library.js";
import { containingTypeOf, isHiddenFrom, isMixin, isNamed, takesArguments } from "./values.js";

/** The last words of a name, longest first and run together: `@task_manager` as `taskmanager` and `manager`. */
const endingsOf = (name: string): string[] =>
  (name.match(/\p{Lu}?[\p{Ll}\d]+|\p{Lu}+/gu) ?? []).map((_, at, words) => words.slice(at).join("").toLowerCase());

/** The types around a method, innermost first. */
function ownersOf(method: Definition): string[] {
  const names: string[] = [];
  for (let scope = method.scope; scope.parent; scope = scope.parent)
    if (scope.owner?.kind === "type") names.push(scope.owner.name.toLowerCase());
  return names;
}

/** A variable is often named after its class, as `request` or `default_parser` is. */
function namedByReceiver(methods: readonly Definition[], { of }: Reference): readonly Definition[] {
  const endings = endingsOf(nameOf(of));
  for (const level of [0, 1])
    for (const ending of endings) {
      const found = methods.filter((method) => ownersOf(method)[level] === ending);
      if (found.length > 0) return found;
    }
  return [];
}

/** The methods that a file calls on each of its variables, by the variable's name. */
const callsByVariable = derived(({ references }: FileModel) =>
  groupBy(references, ({ of, relation }) => (relation === "calls" && of?.op === "reference" && !of.of ? of.name : "")),
);

/** An object has the other methods that are called on its variable, too. Those of the class that has most of them are likeliest. */
function fittingOtherCalls(
  methods: readonly Definition[],
  { name, of, scope }: Reference,
  { store, lookup }: Evaluator,
): readonly Definition[] {
  const model = store.summaryOf(scope.path);
  if (!model || of?.op !== "reference" || !of.isVariable) return [];
  const others = [
    ...new Set(
      callsByVariable(model)
        .get(of.name)
        ?.map((call) => call.name),
    ),
  ].filter((other) => other !== name && !store.rules.commonMethods.has(other));
  const counts = methods.map((method) => others.filter(lookup.hasMethodBeside(method)).length);
  const most = Math.max(...counts);
  return most * 2 > others.length ? methods.filter((_, at) => counts[at] === most) : [];
}

/** Whether the number of arguments fits, where all that have a label may arrive as one. */
function mayTakeLoosely(method: Definition, { arity, labels = [] }: Reference): boolean {
  if (arity === undefined || labels.includes(SPREAD)) return true;
  const positional = arity - labels.filter(Boolean).length;
  return takesArguments(method, positional) || (positional < arity && takesArguments(method, positional + 1));
}

/** The methods that the signs point to. With no sign, they are all that are plausible if the name `isTelling`, and else none. */
export function likelyAmong(
  methods: readonly Definition[],
  call: Reference,
  isTelling: boolean,
  evaluator: Evaluator,
): readonly Definition[] {
  const { rules, files } = evaluator.store;
  // A class that is not found is a library's, whatever it is called.
  if (call.of?.op === "reference" && call.of.space === "type") return [];
  const fitting = preferring(methods, (method) => !rules.isUntyped || mayTakeLoosely(method, call));
  // A test's own helpers and stand-ins are seldom called from another file, and a private extension never.
  const plausible = preferring(
    fitting,
    (method) =>
      method.scope.path === call.scope.path ||
      (files.file(method.scope.path)?.kind !== "test" && !isHiddenFrom(method, call.scope.path)),
  );
  // What an object calls on itself and its class lacks, it has from a mixin, as a view has its helpers.
  const isMixedIn = (method: Definition): boolean => isMixin(containingTypeOf(method));
  if (isTelling && nameOf(call.of) === "self" && plausible.some(isMixedIn)) return plausible.filter(isMixedIn);
  const namedAfter = namedByReceiver(plausible, call);
  if (namedAfter.length > 0) return namedAfter;
  const usedAlike = rules.isUntyped ? fittingOtherCalls(plausible, call, evaluator) : [];
  return usedAlike.length > 0 || !isTelling ? usedAlike : plausible;
}

/** Where no type is written, an object whose class is known has no method of another class. A mixin's own object may. */
export function isOfKnownClass(receiver: Expression, evaluator: Evaluator): boolean {
  const isOwn = receiver.op === "reference" && receiver.name === "self";
  const values = evaluator.store.rules.isUntyped && !isOwn ? evaluator.evaluate(receiver) : [];
  return values.length > 0 && values.every(({ is }) => is === "instance") && !isPartlyUnknown(receiver, evaluator);
}

/** Whether a value whose type is known may also be something else, as `given || Default.new` may. */
export function isPartlyUnknown(value: Expression, evaluator: Evaluator, seen = new Set<Definition>()): boolean {
  if (value.op === "either") return value.options.some((option) => isPartlyUnknown(option, evaluator, seen));
  const source = value.op === "call" ? value.callee : value;
  const fallback = value.op === "call" && TAKES_DEFAULT.test(nameOf(source)) ? value.args[1] : undefined;
  if (fallback && isPartlyUnknown(fallback, evaluator, seen)) return true;
  const holders = (source.op === "reference" ? evaluator.lookup.meaningsOf(source) : [])
    .flatMap((meaning) => (isNamed(meaning) ? meaning.definition : []))
    .filter(({ kind }) => kind === "variable" || (kind === "function" && source !== value));
  if (holders.length === 0) return value.op !== "nothing" && evaluator.evaluate(value).length === 0;
  const isTested = ({ guarded, value: tested }: Definition): boolean =>
    !!guarded &&
    source.op === "reference" &&
    covers(guarded, source.at) &&
    evaluator.evaluate(tested).some((type) => type.is !== "foreign" || type.name !== "");
  if (holders.some(isTested)) return false;
  const isOnlyDefault = (holder: Definition): boolean =>
    holder.scope.owner?.parameters?.some(
      ({ definition, fallback }) => definition === holder && fallback === holder.value,
    ) === true;
  return holders.some(
    (holder) =>
      !seen.has(holder) &&
      (!holder.value || isOnlyDefault(holder) || isPartlyUnknown(holder.value, evaluator, seen.add(holder))),
  );
}
