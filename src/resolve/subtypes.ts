// The hierarchy from the top down: what derives from a type, and what overrides a method.
import { groupBy, present } from "../collections.js";
import { derived } from "../memoise.js";
import { mentionIn } from "../model/expressions.js";
import type { Definition, Expression, FileModel } from "../model/model.js";
import { lastPartOf } from "../syntax/nodes.js";
import { escapeRegExp } from "../text/regexp.js";
import { AliasSearch } from "./aliases.js";
import type { Binder } from "./binder.js";
import { basePattern, mayDeriveFrom } from "./heads.js";
import { instanceOfType } from "./hierarchy.js";
import { containingTypeOf, definitionBehind, isMixin, type Named } from "./values.js";

export interface Subtype {
  /** A type, a class with no name, or a block such as an `impl`. */
  readonly type: Definition;
  /** The type that it derives from directly. */
  readonly base: Definition;
  /** It is one only if a library's type has the methods that it lacks. */
  readonly isDoubtful?: boolean;
}

/** One trace pairs its own type with many others, so that type's list is tried alone for this many steps. */
const HEAD_START = 64;

/** `Pick<Cart, "total">` lends a type the members of `Cart`, and does not make it a subtype. */
function isTypeArgument({ text }: FileModel, type: Definition, base: Expression): boolean {
  const at = mentionIn(base)?.at ?? 0;
  const generic = /(\w+)<\s*$/.exec(text.slice(Math.max(0, at - 40), at))?.[1];
  return generic !== undefined && generic !== type.name;
}

/** With the classes that have no name, and the blocks that are attached to a type. */
const typesIn = derived(({ definitions, attachments }: FileModel): readonly Definition[] => [
  ...new Set([...definitions.flatMap((each) => [each, containingTypeOf(each) ?? each]), ...attachments]),
]);

export class Subtypes {
  private readonly byBase = new Map<FileModel, Map<Definition, Subtype[]>>();
  /** The lists that were read to their end. */
  private readonly below = new Map<Definition, readonly Subtype[]>();

  constructor(private readonly binder: Binder) {}

  /** All that derive from `root`, the nearest first. Files are parsed only as the result is read. */
  *of(root: Definition): Generator<Subtype> {
    const { conformance } = this.binder;
    const { hierarchy } = this.binder.evaluator;
    const isContract = this.binder.store.rules.hasStructuralInterfaces && root.isAbstract;
    const seen = new Set([root]);
    const bases = new Set(hierarchy.typesOf(root));
    for (const base of bases) {
      for (const subtype of isContract && base === root ? this.conformingTo(root) : this.directlyBelow(base)) {
        const { type } = subtype;
        if (seen.has(type)) continue;
        seen.add(type);
        for (const each of hierarchy.typesOf(type)) if (each.name !== "") bases.add(each);
        if (!isContract || conformance.fitsInterface(type, root)) yield subtype;
        else if (conformance.mayFitInterface(type, root)) yield { ...subtype, isDoubtful: true };
      }
    }
  }

  /** The whole of that list, which is read once. */
  readonly allOf = derived((root: Definition): readonly Definition[] => Array.from(this.of(root), ({ type }) => type));

  /** A module that is included, but into no class that is written: a macro such as `acts_as_tree` gives it to its caller. */
  readonly isMixedInByMacro = derived((type: Definition): boolean => {
    const { store } = this.binder;
    if (!isMixin(type)) return false;
    const including = new RegExp(
      String.raw`\b(?:include|prepend)(?:, *|[ (])[\w:]*\b${escapeRegExp(type.name)}\b(?!::)`,
    );
    return (
      store.pathsMentioning(type.name).some((path) => including.test(store.textOf(path))) &&
      this.allOf(type).length === 0
    );
  });

  /** The subtypes that two types share. Either may have thousands, so both are listed in turn until one list ends. */
  ofBoth(a: Definition, b: Definition): Definition[] {
    const { hierarchy } = this.binder.evaluator;
    const searches = [this.of(a), this.of(b)].map((rest) => ({ rest, types: [] as Definition[] }));
    for (let step = 0; ; step++)
      for (const { rest, types } of searches.slice(0, step < HEAD_START ? 1 : 2)) {
        const next = rest.next();
        if (next.done) return types.filter((type) => hierarchy.derivesFrom(type, a) && hierarchy.derivesFrom(type, b));
        types.push(next.value.type);
      }
  }

  /** As `of`, for a library's type, which `paths` mention. Those that name it come first, and have no `base`. */
  *ofForeign(name: string, paths: readonly string[]): Generator<{ type: Definition; base?: Definition }> {
    const { store, evaluator } = this.binder;
    const isNamed = (base: Expression): boolean => {
      const values = evaluator.evaluate(base);
      // An import that leads nowhere is a library's too.
      if (values.length === 0) return mentionIn(base)?.name === name;
      return values.some((value) => value.is === "foreign" && value.name === name);
    };
    const asBase = basePattern(name);
    const direct: Definition[] = [];
    for (const path of paths) {
      const model = asBase.test(store.textOf(path)) ? store.summaryOf(path) : undefined;
      for (const type of model ? typesIn(model) : []) {
        if (!model || !type.bases?.some((base) => !isTypeArgument(model, type, base) && isNamed(base))) continue;
        direct.push(...evaluator.hierarchy.typesOf(type).filter((each) => each.name !== ""));
        yield { type };
      }
    }
    for (const type of direct) yield* this.of(type);
  }

  /** The methods that a call of `method` may run instead. */
  *overridesOf(method: Named): Generator<Definition> {
    const { binder } = this;
    const { name } = method.definition;
    const owner = containingTypeOf(method.definition);
    if (!owner || method.definition.isSealed || method.environment.receiver?.isExact) return;
    if (binder.store.rules.hasStructuralInterfaces && !owner.isAbstract) return;
    const found = new Set<Definition>();
    // Where the files were narrowed, a namesake may lie in any of the others.
    let mayBeLent = !binder.store.pathsDeclaring(name).isComplete;
    for (const path of this.pathsOverriding(owner, name)) {
      for (const other of binder.store.definitionsIn([path], name)) {
        if (other.kind === "function" && binder.dispatch.mayRun(method, other) && found.add(other)) yield other;
        else mayBeLent ||= binder.dispatch.mayBeLent(other, method.definition);
      }
    }
    if (!mayBeLent || binder.store.rules.hasStructuralInterfaces) return;
    // A subtype may inherit its implementation from a type that knows nothing of the owner.
    for (const { type } of this.of(method.environment.receiver?.type ?? owner))
      for (const other of binder.dispatch.membersOf(type, name))
        if (!found.has(other) && found.add(other) && binder.dispatch.mayBeLent(other, method.definition)) yield other;
  }

  /** Where a type implements an interface by having its methods: those that this one does, with `method` if given. */
  *interfacesOf(type: Definition, method?: string): Generator<Definition> {
    const { store, evaluator, conformance } = this.binder;
    if (!store.rules.hasStructuralInterfaces) return;
    const { hierarchy } = evaluator;
    const owners = hierarchy
      .ancestorsOf(instanceOfType(type))
      .flatMap((each) => (each.is === "instance" ? each.type : []));
    const parts = owners.flatMap((owner) =>
      (store.modules.filesWithMethodsOf?.(owner) ?? [])
        .flatMap((path) => store.summaryOf(path)?.attachments ?? [])
        .filter((part) => hierarchy.typesOf(part).includes(owner)),
    );
    const seen = new Set([type]);
    const members = new Set(
      [...owners, ...parts]
        .flatMap(({ inner }) => [...(inner?.bindings?.values() ?? [])].flat())
        .flatMap(({ kind, name }) => (kind === "function" ? name : [])),
    );
    for (const name of method === undefined ? members : [method]) {
      for (const path of store.modules.filesRequiring?.(name, members) ?? []) {
        const contracts = store.definitionsIn([path], name).flatMap((each) => containingTypeOf(each) ?? []);
        for (const contract of contracts) {
          if (!contract.isAbstract || contract.name === "" || seen.has(contract)) continue;
          seen.add(contract);
          if (!conformance.fitsInterface(type, contract)) continue;
          yield contract;
          contracts.push(...Array.from(this.directlyBelow(contract), (subtype) => subtype.type));
        }
      }
    }
  }

  /** Where many files have a method of the name, those that name none of the subtypes need no parse. */
  private pathsOverriding(owner: Definition, name: string): readonly string[] {
    const { store, evaluator } = this.binder;
    const declaring = store.allPathsDeclaring(name);
    if (store.pathsDeclaring(name).isComplete || store.rules.hasStructuralInterfaces) return declaring;
    const types = [owner, ...this.allOf(owner)];
    const names = types.flatMap((type) => evaluator.hierarchy.typesOf(type).flatMap(({ name }) => name || []));
    const near = new Set([
      ...types.map(({ scope }) => scope.path),
      ...names.flatMap((each) => store.pathsMentioning(each)),
    ]);
    return declaring.filter((path) => near.has(path));
  }

  private *directlyBelow(base: Definition): Generator<Subtype> {
    const known = this.below.get(base);
    if (known) return yield* known;
    const { store } = this.binder;
    const found: Subtype[] = [];
    const embedding = store.modules.filesEmbedding?.(base);
    const mayMatter = (path: string, name: string): boolean =>
      embedding?.includes(path) ?? mayDeriveFrom(store.textOf(path), name);
    for (const { model } of new AliasSearch(this.binder, [base], mayMatter))
      for (const subtype of this.subtypesIn(model).get(base) ?? []) {
        found.push(subtype);
        yield subtype;
      }
    this.below.set(base, found);
  }

  private subtypesIn(model: FileModel): ReadonlyMap<Definition, Subtype[]> {
    const known = this.byBase.get(model);
    if (known) return known;
    const { evaluator, store } = this.binder;
    const subtypes = typesIn(model).flatMap((type) =>
      present([...(type.bases ?? []), type.prepended, store.rules.hasMixins && type.companion])
        .filter((base) => !isTypeArgument(model, type, base))
        .flatMap((base) => evaluator.evaluate(base))
        .flatMap((value) => definitionBehind(value) ?? [])
        .flatMap((base) => evaluator.hierarchy.typesOf(base).map((each) => ({ type, base: each }))),
    );
    const byBase = groupBy(subtypes, ({ base }) => base);
    this.byBase.set(model, byBase);
    return byBase;
  }

  /** A type that has all of an interface's methods declares the rarest of them, or embeds a type that does. */
  private *conformingTo(contract: Definition): Generator<Subtype> {
    const { store, evaluator, conformance } = this.binder;
    // A standard type may lend the method to a type that declares nothing.
    const lenders = (name: string): string[] =>
      [...(store.rules.standardMethods ?? [])].flatMap(([type, methods]) => (methods.has(name) ? type : []));
    const [rarest] = conformance
      .requiredBy(contract)
      .map(({ name }) => name)
      .concat(conformance.standardRequiredBy(contract))
      .sort(
        (a, b) =>
          Math.sign(lenders(a).length) - Math.sign(lenders(b).length) ||
          store.allPathsDeclaring(a).length - store.allPathsDeclaring(b).length,
      );
    for (const lender of lenders(rarest ?? "")) {
      const embedded = new RegExp(String.raw`(?:^|\{)[ \t]*\*?(?:\w+\.)?${lender}[ \t]*(?:$|\}|//)`, "m");
      for (const path of store.pathsMentioning(lastPartOf(lender)).filter((each) => embedded.test(store.textOf(each))))
        for (const type of store.summaryOf(path)?.definitions ?? [])
          if (type.bases?.length) yield { type, base: contract };
    }
    for (const path of rarest === undefined ? [] : store.allPathsDeclaring(rarest)) {
      for (const method of store.definitionsIn([path], rarest ?? "")) {
        const part = method.kind === "function" ? containingTypeOf(method) : undefined;
        for (const type of part ? evaluator.hierarchy.typesOf(part) : []) yield { type, base: contract };
      }
    }
    yield* this.directlyBelow(contract);
  }
}
