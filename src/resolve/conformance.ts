// Whether a type fits an interface, in a language where it does so by having the interface's methods.
import type { Evaluator } from "./evaluator.js";
import { derived } from "../memoise.js";
import { mentionIn } from "../model/expressions.js";
import type { Definition } from "../model/model.js";
import { instanceOfType } from "./hierarchy.js";
import { containingTypeOf } from "./values.js";

export class Conformance {
  private readonly fits = new Map<Definition, Map<Definition, boolean>>();
  private readonly heirs = new Map<Definition, ReadonlySet<Definition>>();

  constructor(private readonly evaluator: Evaluator) {}

  /** Whether a method can be reached through `contract`, on its own type or on one that gets it by embedding. */
  serves(method: Definition, contract: Definition, onlyOn?: Definition): boolean {
    const part = containingTypeOf(method);
    if (!part) return false;
    // A type that derives from a library's may have any method. That doubt is not passed on to what it embeds.
    if (this.fitsInterface(part, contract) || this.libraryBasesOf(part).length > 0) return true;
    const heirs = onlyOn ? [onlyOn] : [...this.heirsOf(method)];
    return heirs.some((heir) => this.fitsInterface(heir, contract));
  }

  mayMatch(method: Definition, required: Definition): boolean {
    return !this.evaluator.store.rules.signaturesDiffer?.(method, required, this.evaluator);
  }

  /** The files with an interface through which `method` may be called. */
  filesRequiring(method: Definition): string[] | undefined {
    const { store } = this.evaluator;
    if (method.isAbstract || !containingTypeOf(method)) return undefined;
    return store.modules.filesRequiring?.(method.name).filter((path) => {
      const required = store.definitionsIn([path], method.name).filter(({ isAbstract }) => isAbstract);
      return required.length === 0 || required.some((each) => this.mayMatch(method, each));
    });
  }

  fitsInterface(part: Definition, contract: Definition): boolean {
    const known = this.fits.get(part) ?? new Map<Definition, boolean>();
    if (!known.has(contract)) this.fits.set(part, known.set(contract, this.hasEachMethodOf(part, contract)));
    return known.get(contract)!;
  }

  private hasEachMethodOf(part: Definition, contract: Definition): boolean {
    const { standardMethods } = this.evaluator.store.rules;
    const required = this.requiredBy(contract);
    // A type with all of an interface's own methods is trusted to have the standard ones from an unknown base.
    const hasStandard = (name: string): boolean =>
      this.membersOf(part, name).length > 0 ||
      this.libraryBasesOf(part).some((base) => standardMethods?.get(base)?.has(name) ?? required.length > 0);
    return (
      required.every((method) => this.hasMethod(part, method)) && this.standardRequiredBy(contract).every(hasStandard)
    );
  }

  /** The methods that an interface lists, and those that it has from the repository's own. */
  requiredBy(contract: Definition): Definition[] {
    return this.evaluator.hierarchy
      .ancestorsOf(instanceOfType(contract))
      .flatMap((each) => (each.is === "instance" ? [...(each.type.inner?.bindings?.values() ?? [])].flat() : []));
  }

  /** The methods that an interface has from the standard ones that it embeds. */
  standardRequiredBy(contract: Definition): string[] {
    const { standardMethods } = this.evaluator.store.rules;
    return this.libraryBasesOf(contract).flatMap((base) => [...(standardMethods?.get(base) ?? [])]);
  }

  /** Whether a type has all the methods of a standard one that has the method `name`. */
  fitsStandardType(part: Definition, name: string): boolean {
    const mayHave = (method: string): boolean =>
      this.membersOf(part, method).length > 0 || this.libraryBasesOf(part).length > 0;
    const standard = [...(this.evaluator.store.rules.standardMethods?.values() ?? [])];
    return standard.some((methods) => methods.has(name) && [...methods].every(mayHave));
  }

  /** Whether a type that lacks some of an interface's methods, and no more than it has, may get them from a library's type. */
  mayFitInterface(part: Definition, contract: Definition): boolean {
    const { standardMethods } = this.evaluator.store.rules;
    if (this.libraryBasesOf(part).every((name) => standardMethods?.has(name))) return false;
    const required = this.requiredBy(contract);
    const missing = required.filter((method) => !this.hasMethod(part, method));
    const mayBeLent = ({ name }: Definition): boolean =>
      /^\p{Lu}/u.test(name) && this.membersOf(part, name).length === 0;
    return required.length > 0 && missing.length * 2 <= required.length && missing.every(mayBeLent);
  }

  private hasMethod(part: Definition, required: Definition): boolean {
    const { name } = required;
    const members = this.membersOf(part, name, required.parameters?.length);
    if (members.length > 0) return members.some((member) => this.mayMatch(member, required));
    const { standardMethods } = this.evaluator.store.rules;
    return this.libraryBasesOf(part).some((base) => standardMethods?.get(base)?.has(name));
  }

  private membersOf(part: Definition, name: string, arity?: number): Definition[] {
    const { hierarchy, lookup } = this.evaluator;
    return hierarchy.typesOf(part).flatMap((type) => lookup.membersOf(type, { name, arity }));
  }

  /** A standard type whose name alone does not tell it, such as `os.File`, is given with its package. */
  private readonly libraryBasesOf = derived((part: Definition): string[] => {
    const { hierarchy, store } = this.evaluator;
    const ancestors = hierarchy.typesOf(part).flatMap((type) => hierarchy.ancestorsOf(instanceOfType(type)));
    const qualified = new Map(
      ancestors
        .flatMap((each) => (each.is === "instance" ? (each.type.bases ?? []) : []))
        .flatMap((base) => mentionIn(base) ?? [])
        .map(({ name, of }) => [name, `${of?.op === "reference" ? of.name : ""}.${name}`] as const)
        .filter(([, full]) => store.rules.standardMethods?.has(full)),
    );
    return ancestors.flatMap((base) =>
      base.is === "foreign" && !store.rules.methodlessTypes?.has(base.name)
        ? (qualified.get(base.name) ?? base.name)
        : [],
    );
  });

  /** The types that embed a method's own, directly or not, and do not hide the method. */
  private heirsOf(method: Definition): ReadonlySet<Definition> {
    const known = this.heirs.get(method);
    if (known) return known;
    const { hierarchy, store } = this.evaluator;
    const part = containingTypeOf(method);
    const owners = part && !method.isAbstract ? hierarchy.typesOf(part) : [];
    const types = new Set(owners);
    for (const type of types) {
      for (const path of store.modules.filesEmbedding?.(type) ?? []) {
        for (const heir of store.summaryOf(path)?.definitions ?? [])
          if (heir.bases?.length && this.membersOf(heir, method.name).includes(method)) types.add(heir);
      }
    }
    for (const owner of owners) types.delete(owner);
    this.heirs.set(method, types);
    return types;
  }
}
