// Which other members a use may reach, beside the one that it is bound to: overrides, implementations and inherited stand-ins.
import { derived } from "../memoise.js";
import type { Definition } from "../model/model.js";
import type { Conformance } from "./conformance.js";
import type { Evaluator } from "./evaluator.js";
import { mayOverride } from "./overloads.js";
import type { ModelStore } from "./store.js";
import type { Subtypes } from "./subtypes.js";
import { containingTypeOf, isPrivate, named, type Named } from "./values.js";

/** Whether `actual` is one platform's body for a declaration of common code. */
function isActualOf(actual: Definition, expected: Definition): boolean {
  const [owner, expectedOwner] = [containingTypeOf(actual), containingTypeOf(expected)];
  const isMarked = (word: string, ...all: (Definition | undefined)[]): boolean =>
    all.some((each) => each?.modifiers?.includes(word));
  return (
    actual.name === expected.name &&
    isMarked("actual", actual) &&
    isMarked("expect", expected, expectedOwner) &&
    owner?.name === expectedOwner?.name
  );
}

export class Dispatch {
  constructor(
    private readonly store: ModelStore,
    private readonly evaluator: Evaluator,
    private readonly conformance: Conformance,
    private readonly subtypes: Subtypes,
  ) {}

  /** Whether a call that is bound to `declared` may run `method` instead: on any object, or only on one type's. */
  mayRun(declared: Named, method: Definition, onlyOn?: Definition): boolean {
    const { definition, environment } = declared;
    const [contract, part] = [containingTypeOf(definition), containingTypeOf(method)];
    if (!contract || !part || contract === part || definition.name !== method.name || environment.receiver?.isExact)
      return false;
    if (definition.isSealed || method.isSealed) return false;
    const { hasStructuralInterfaces, checksArity } = this.store.rules;
    if (checksArity && !mayOverride(method, definition)) return false;
    if (definition.parameters?.some(({ label }, at) => label !== method.parameters?.[at]?.label)) return false;
    const { hierarchy } = this.evaluator;
    if (!definition.isStatic !== !method.isStatic) return !!method.isStatic && hierarchy.isExtendedWith(part, contract);
    const receiver = environment.receiver?.type ?? contract;
    if (hasStructuralInterfaces)
      return (
        contract.isAbstract === true &&
        !part.isAbstract &&
        this.conformance.mayMatch(method, definition) &&
        this.conformance.serves(method, receiver.isAbstract ? receiver : contract, onlyOn)
      );
    if (hierarchy.isSameType(part, contract)) return false;
    const declaresVirtual = ({ inner }: Definition): boolean | undefined =>
      inner?.bindings?.get(method.name)?.some(({ modifiers }) => modifiers?.includes("virtual"));
    if (this.store.rules.overridesOnlyVirtual && !hierarchy.typesOf(contract).some(declaresVirtual)) return false;
    // A type that delegates an interface to another object runs that object's methods.
    const isDelegated = receiver.modifiers?.includes("delegating") === true && definition.isAbstract === true;
    return hierarchy.derivesFrom(part, contract) && (isDelegated || hierarchy.derivesFrom(part, receiver));
  }

  /** Whether a call of `meaning` counts for `method`: one of the two may run in the other's place. */
  areRelated(meaning: Named, method: Definition): boolean {
    return (
      this.mayRun(meaning, method) ||
      isActualOf(method, meaning.definition) ||
      this.isLent(method, meaning) ||
      this.isAssignedTo(meaning.definition, method) ||
      (method.isAbstract === true && this.mayRun(named(method), meaning.definition, meaning.environment.receiver?.type))
    );
  }

  /** `self.size = 1` and the key of a typed literal read as new fields, but they set the member that their type already has. */
  isAssignedTo(field: Definition, member: Definition): boolean {
    const [heir, base] = [containingTypeOf(field), containingTypeOf(member)];
    if (field === member || field.name !== member.name || !heir || !base) return false;
    // So does a parameter in a class's head, which gives way to the member of its name.
    const isPositional = field.modifiers?.includes("positional") === true && heir !== base && !isPrivate(member);
    const isKey = heir.name === "" && !heir.isAbstract && heir !== base && member.kind === "variable";
    const isAssigned = (): boolean => /[.>]/.test(this.store.modelTextOf(field.scope.path).charAt(field.at - 1));
    // Until such a function is assigned, a call runs the one that it replaces.
    const isPatch = (): boolean => this.store.modelTextOf(field.scope.path).endsWith("this.", field.at);
    return (
      (isKey || isPositional || (field.kind === "variable" ? isAssigned() : isPatch())) &&
      this.evaluator.hierarchy.derivesFrom(heir, base)
    );
  }

  /** Whether `method` could stand for `required` in a type that inherits both, as from a base class and a mixin. */
  mayBeLent(method: Definition, required: Definition): boolean {
    const { hasStructuralInterfaces, checksArity, hasWrittenTypes, overridesOnlyVirtual } = this.store.rules;
    if (
      hasStructuralInterfaces ||
      overridesOnlyVirtual ||
      method === required ||
      method.isAbstract ||
      method.isStatic ||
      required.isSealed
    )
      return false;
    const contract = containingTypeOf(required);
    // Where a compiler checks it, only an interface's member can be met by what another base has.
    if (hasWrittenTypes && contract?.name && !contract.isAbstract) return false;
    const isProperty = method.kind === "variable" && contract?.isAbstract === true;
    return (
      (method.kind === "function" || isProperty) &&
      method.name === required.name &&
      (!checksArity || mayOverride(method, required))
    );
  }

  /** The members that objects of `type` have under this name. */
  membersOf(type: Definition, name: string): Definition[] {
    return this.evaluator.lookup.membersOf(type, { name });
  }

  /** The types below `contract` that have `method`. */
  private readonly heirsOf = derived((method: Definition) =>
    derived((contract: Definition): Definition[] => {
      const owner = containingTypeOf(method);
      // An override hides the method from every type below it, so those need not be listed.
      if (!owner || this.evaluator.hierarchy.derivesFrom(contract, owner)) return [];
      const subtypes = this.subtypes.ofBoth(owner, contract);
      return subtypes.filter((type) => this.membersOf(type, method.name).includes(method));
    }),
  );

  private isLent(method: Definition, { definition, environment: { receiver } }: Named): boolean {
    const contract = this.mayBeLent(method, definition) && !receiver?.isExact && containingTypeOf(definition);
    if (!contract) return false;
    return this.heirsOf(method)(contract).some((heir) =>
      this.evaluator.hierarchy.derivesFrom(heir, receiver?.type ?? contract),
    );
  }
}
