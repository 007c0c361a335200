// A use that types lead to one member may still reach its namesake, where the language lets one object stand for another.
import { groupBy } from "../../collections.js";
import { derived, memoised } from "../../memoise.js";
import { typePartOf } from "../../model/expressions.js";
import type { Definition, Expression, Reference } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { basePattern } from "../../resolve/heads.js";
import { containingTypeOf, definitionBehind, isNamed, isOptionalMember, type Value } from "../../resolve/values.js";
import { wholeWordOffsets } from "../../syntax/positions.js";
import { escapeRegExp } from "../../text/regexp.js";
import { covers } from "../../text/spans.js";

/** In characters: how far the value of a field, or the result of a short method, stands from its name. */
const OVERRIDE_REACH = 400;

/** A class that only its own definition names has none. */
const mayHaveObjects = derived(({ store }: Binder) =>
  derived(({ name, scope, annotations }: Definition): boolean => {
    if (name === "" || annotations || store.pathsMentioning(name).length > 1) return true;
    const text = store.textOf(scope.path);
    return wholeWordOffsets(text, name).length > 1 || text.includes(`default class ${name}`);
  }),
);

/** Whether `type` has all else that the interface of `required` asks for, and may have objects to stand for it. */
export function hasOtherMembers(binder: Binder, type: Definition, required: Definition): boolean {
  const contract = containingTypeOf(required);
  if (!contract || !(contract.isAbstract || required.isAbstract) || type.isAbstract) return false;
  const types = binder.evaluator.hierarchy.typesOf(type);
  const isMet = (member: Definition): boolean =>
    member.name === required.name ||
    // An abstract class asks only for what it lacks itself.
    !(contract.isAbstract || member.isAbstract) ||
    isOptionalMember(member) ||
    types.some((each) => binder.dispatch.membersOf(each, member.name).length > 0);
  return types.some(mayHaveObjects(binder)) && binder.conformance.requiredBy(contract).every(isMet);
}

const DOUBLE_NAME = /(?:^|[a-z_])(?:Fake|Mock|Stub|Dummy|Spy)(?![a-z])/;

/** Whether `type` may be a test's stand-in for the product's type that has `meant`. It needs only the members that the test reaches. */
export function mayBeDoubleFor(binder: Binder, type: Definition, meant: Definition): boolean {
  const isDouble = ({ name, scope }: Definition): boolean =>
    DOUBLE_NAME.test(name) || binder.store.files.file(scope.path)?.kind === "test";
  const real = containingTypeOf(meant);
  if (!real?.name || !type.name || isDouble(real) || !isDouble(type)) return false;
  return mayHaveObjects(binder)(type) && !binder.evaluator.hierarchy.derivesFrom(type, real);
}

/** The methods that could stand for `required`, though their types do not name its interface. */
export const lookalikesOf = (binder: Binder, required: Definition): Definition[] =>
  (binder.store.rules.acceptsLookalikes ? binder.methodsNamed(required.name) : []).filter((method) =>
    hasOtherMembers(binder, containingTypeOf(method)!, required),
  );

/** Whether any type names the interface of this name as its base. */
export const hasDeclaredHeirs = derived(({ store }: Binder) =>
  memoised((name): boolean => {
    if (name === "") return false;
    const asBase = basePattern(name);
    return store.pathsMentioning(name).some((path) => asBase.test(store.textOf(path)));
  }),
);

/** The variable, field or function that an expression takes its value from. */
export function holdersOf({ evaluator }: Binder, value: Expression | undefined): Definition[] {
  let source = value && typePartOf(value);
  while (source?.op === "call" || source?.op === "element")
    source = typePartOf(source.op === "call" ? source.callee : source.of);
  const meanings = source?.op === "reference" ? evaluator.lookup.meaningsOf(source).filter(isNamed) : [];
  return meanings.flatMap(({ definition }) => (definition.kind === "type" ? [] : definition));
}

/** The members that may be given a type: those of some name, where the text shows the type's name soon after theirs. */
const membersNaming = derived(({ store }: Binder) =>
  memoised((type) => {
    const naming = new Set(store.pathsMentioning(type));
    return memoised((name): Definition[] => {
      const isNear = (text: string): boolean =>
        wholeWordOffsets(text, type).some((at) => text.slice(Math.max(0, at - OVERRIDE_REACH), at).includes(name));
      const paths = store.pathsMentioning(name).filter((path) => naming.has(path) && isNear(store.textOf(path)));
      return store.definitionsIn(paths, name).filter(containingTypeOf);
    });
  }),
);

/** What subclasses put in the place of a member, as far as it may be `type`. */
function overridesOf(binder: Binder, member: Definition, type: Definition): Definition[] {
  const base = containingTypeOf(member);
  if (!base?.name || member.returnType) return [];
  return membersNaming(binder)(type.name)(member.name).filter(
    (each) => each !== member && binder.evaluator.hierarchy.derivesFrom(containingTypeOf(each)!, base),
  );
}

/** The names that the text shows to be given an object of a type, or tested for it, as `items` is in `items.append(Square())`. */
const namesGiven = derived(({ store }: Binder) =>
  memoised((type): ReadonlyMap<string, readonly Pick<Definition["scope"], "path" | "start">[]> => {
    const made = String.raw`(?:new )?(?:\w+\.)?${escapeRegExp(type)}\b`;
    const forms = [
      String.raw`\b(\w+)(?:\.(?:append|push|add|insert|unshift|set)\((?:[^(),\n]{1,80}, )?|\[[^\]\n]{0,80}\] = | << | instanceof |\.extend[( ])${made}`,
      String.raw`(?<!\b(?:self|this))(?:\.|->)(\w+) = ${made}`,
      String.raw`\bis${escapeRegExp(type)}\((?:\w+\.)*(\w+)\)`,
    ];
    const giving = new RegExp(forms.join("|"), "g");
    const places = store.pathsMentioning(type).flatMap((path) =>
      Array.from(store.textOf(path).matchAll(giving), ({ index, 1: held, 2: field, 3: tested }) => ({
        name: held ?? field ?? tested ?? "",
        path,
        start: index,
      })),
    );
    return groupBy(places, ({ name }) => name);
  }),
);

/** A field may be given its object in any file, and a variable only within its scope. */
const isGiven = (binder: Binder, holder: Definition, type: Definition): boolean =>
  namesGiven(binder)(type.name)
    .get(holder.name)
    ?.some(
      ({ path, start }) => containingTypeOf(holder) ?? (path === holder.scope.path && covers(holder.scope, start)),
    ) === true;

/** Whether a later assignment, a test of its type or a subclass gives `receiver` an object of `type`. */
export function mayAlsoHold(binder: Binder, receiver: Expression, type: Definition): boolean {
  const { evaluator } = binder;
  const isOfType = (value: Value): boolean => {
    const held = definitionBehind(value);
    return held?.kind === "type" && evaluator.hierarchy.derivesFrom(held, type);
  };
  const holders = new Set(holdersOf(binder, receiver));
  for (const holder of holders) {
    // A written type may be a library's wider one, such as a mapping's.
    const given = holder.value?.op === "typed" ? holder.value.value : undefined;
    const overrides = type.name ? overridesOf(binder, holder, type) : [];
    const others = [holder.hint, given, ...overrides.map(({ value }) => value)];
    if (
      (type.name && isGiven(binder, holder, type)) ||
      others.some((other) => evaluator.evaluate(other).some(isOfType))
    )
      return true;
    if (!containingTypeOf(holder)) for (const next of holdersOf(binder, holder.value)) holders.add(next);
  }
  return false;
}

/** The namesakes of the `meant` methods that a call may run, since its receiver may also hold an object of their class. */
export function standInsFor(binder: Binder, { of, name }: Reference, meant: readonly Definition[]): Definition[] {
  if (!of || binder.store.rules.checksArity || holdersOf(binder, of).length === 0) return [];
  return binder.methodsNamed(name).filter((method) => {
    const owner = containingTypeOf(method);
    return owner?.name && !meant.includes(method) && mayAlsoHold(binder, of, owner);
  });
}
