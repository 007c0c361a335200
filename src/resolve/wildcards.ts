// The names that `import *`, `export *` and their like bring into a scope.
import { indexOffers } from "../collections.js";
import { derived } from "../memoise.js";
import type { Expression, Scope } from "../model/model.js";
import type { Lookup } from "./lookup.js";
import type { ModelStore } from "./store.js";
import { isNamed, isOurs, unlessActive, type Evaluation, type Value, type Wanted } from "./values.js";

/** A scope that has been asked for this many names has its wildcards indexed, which parses every file behind them. */
const NAMES_BEFORE_INDEX = 16;

export class Wildcards {
  private readonly active = new Map<string, Set<Scope>>();
  /** What each scope's wildcards gave for a name. Every importer of a barrel would otherwise search all its modules. */
  private readonly opened = new Map<Scope, Map<string, readonly Value[]>>();
  /** How often a search was cut short at an import that it was already following. */
  ringsMet = 0;

  constructor(
    private readonly store: ModelStore,
    private readonly evaluation: Evaluation,
    private readonly lookup: Lookup,
  ) {}

  /** What the wildcards of `scope` bring under a name. */
  of(scope: Scope, wildcards: readonly Expression[], wanted: Wanted): readonly Value[] {
    const key = `${wanted.name} ${wanted.space} ${wanted.arity} ${wanted.typeArity} ${wanted.labels?.join()}`;
    const answers = (!wanted.accepts && this.opened.get(scope)) || new Map<string, readonly Value[]>();
    const known = answers.get(key);
    if (known) return known;
    const active = this.active.get(wanted.name) ?? new Set();
    this.active.set(wanted.name, active);
    const ringsBefore = this.ringsMet;
    if (active.has(scope)) this.ringsMet++;
    const found = unlessActive(active, scope, () => {
      const offered = new Map<unknown, Value>();
      const byWildcard = { ...wanted, isByWildcard: true };
      for (const wildcard of answers.size < NAMES_BEFORE_INDEX ? wildcards : this.offering(scope)(wanted.name)) {
        const members = this.evaluation
          .evaluate(wildcard)
          .flatMap((source) => this.lookup.memberOf(source, byWildcard, false).filter(isOurs));
        // A wildcard of a namespace brings its types, so another's type comes before a namespace inside it.
        const isNamespace = members.every((each) => each.is === "module" && each.module.namespace !== undefined);
        if (!isNamespace && !this.store.rules.mergesWildcards) return members;
        for (const member of members) offered.set(isNamed(member) ? member.definition : member, member);
      }
      return [...offered.values()];
    });
    if (!wanted.accepts && (found.length > 0 || this.ringsMet === ringsBefore))
      this.opened.set(scope, answers.set(key, found));
    return found;
  }

  /** For a name, the wildcards that may bring it, in order. A file with no wildcard of its own brings only its bindings. */
  private readonly offering = derived(({ wildcards = [] }: Scope) => {
    const offering = indexOffers(wildcards, (wildcard) => {
      const [source, another] = this.evaluation.evaluate(wildcard);
      const module = source?.is === "module" && !another ? source.module : undefined;
      const paths = module && !module.child && !module.alongside ? module.filesDeclaring("") : [];
      const scopes = paths.flatMap((path) => this.store.summaryOf(path)?.exports ?? []).map(({ scope }) => scope);
      const isClosed = paths.length === 1 && scopes.every((each) => !each.wildcards);
      return isClosed ? scopes.flatMap(({ bindings }) => [...(bindings?.keys() ?? [])]) : undefined;
    });
    return (name: string): readonly Expression[] =>
      name === this.store.rules.defaultExport ? wildcards : offering(name);
  });
}
