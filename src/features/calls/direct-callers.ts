import { fileKindOf } from "../../index/file-roles.js";
import { definitionsNamed, definitionsOf, referencesNamed } from "../../model/indexes.js";
import type { Definition, FileModel, Reference, Relation } from "../../model/model.js";
import { AliasSearch } from "../../resolve/aliases.js";
import {
  CONFIDENCES,
  isHeld,
  isSameFunction,
  type Binder,
  type Binding,
  type Confidence,
} from "../../resolve/binder.js";
import { signatureOf } from "../../resolve/overloads.js";
import { Subtypes } from "../../resolve/subtypes.js";
import { containingTypeOf, isInSpace, isNamed, named, takesArguments, type Value } from "../../resolve/values.js";
import { holdsValue, type CodeSymbol } from "../../syntax/symbol.js";
import { byPathThenLine } from "../../text/order.js";
import type { Doubt, OpenMatch } from "../accounting/accounting.js";
import { describeOpenMatches, importsByText, openMatches, setWeakAside, unreadFor } from "../accounting/accounting.js";
import { runtimeOf } from "../accounting/runtimes.js";
import type { Route } from "../routes/handlers.js";
import { doubtOf } from "./doubts.js";
import { explainedIn, isSettledIn } from "./explained.js";
import { frameworkUses, libraryUses, runsUnnamed, unnamedUses, usesAsType } from "./implicit-uses.js";
import { callerOf, closureLinesOf, placeOf, siteOf, type Site, type SymbolPlace } from "./places.js";

export interface CallSite extends Site {
  /** Undefined for code at the top of a file. */
  readonly caller: CodeSymbol | undefined;
  /** Where each nameless function around the call starts. */
  readonly closureLines: readonly number[];
  readonly relation: Relation | "requests";
  /** The route that a request over HTTP reaches. */
  readonly route?: Route;
  readonly confidence: Confidence;
  /** The interface method, overridden method or implementation that the call names instead. */
  readonly through?: SymbolPlace;
  /** The call names a variable or field that holds the function. */
  readonly isHeld?: boolean;
  /** The compiler has confirmed it. */
  readonly isVerified?: boolean;
  /** The methods that an ambiguous call may mean. */
  readonly candidates?: readonly SymbolPlace[];
  /** Why an ambiguous use with no candidates could not be settled. */
  readonly reason?: Doubt;
  /** It is usually a coincidence. */
  readonly isWeak?: boolean;
}

export interface SearchOptions {
  /** After a change of signature, a call with the wrong number of arguments is what the user looks for. */
  readonly ignoresArity?: boolean;
  /** The function is only a step on the way up from another, so what is weak of it is of no interest. */
  readonly isStep?: boolean;
}

type Verdict = Pick<CallSite, "confidence" | "through" | "candidates" | "isHeld" | "reason" | "isWeak">;

/** More weak matches than this show that the name is a common word, and are only counted. */
const MAX_WEAK_SITES = 5;

/** Tests are often the most callers, and would push the product's own out of a reply. */
export const surestFirst = (sites: readonly CallSite[]): CallSite[] =>
  sites
    .map((site) => ({
      site,
      rank: CONFIDENCES.indexOf(site.confidence) * 2 + Number(fileKindOf(site.path) === "test"),
    }))
    .sort((a, b) => a.rank - b.rank || byPathThenLine(a.site, b.site) || a.site.column - b.site.column)
    .map(({ site }) => site);

/** The target also goes by a name whose uses the store's models may lack. */
export class OutOfFocus extends Error {}

class CallerSearch {
  readonly sites: CallSite[] = [];
  readonly weakSites: CallSite[] = [];
  readonly aliases: AliasSearch;

  constructor(
    private readonly binder: Binder,
    private readonly targets: readonly Definition[],
    /** Whether a use that is not a call counts. It does for all but a type. */
    private readonly countsReferences: boolean,
    private readonly options: SearchOptions,
  ) {
    this.aliases = new AliasSearch(binder, targets);
  }

  async run(): Promise<void> {
    const { store } = this.binder;
    for (const { name, model } of this.aliases) {
      if (name !== (store.focus ?? name)) throw new OutOfFocus();
      await store.pause();
      for (const reference of referencesNamed(model, name)) this.consider(model, reference);
      for (const parameter of store.rules.injection ? definitionsNamed(model, name) : [])
        if (this.targets.some((target) => store.rules.injection?.provides(target, parameter)))
          this.add(model, { ...parameter, relation: "references" }, { confidence: "probable" });
    }
  }

  private consider(model: FileModel, reference: Reference): void {
    const counts = this.countsReferences || reference.name === this.binder.store.rules.constructorName;
    if ((reference.relation === "references" && !counts) || this.namesAnotherModule(reference)) return;
    const verdict = this.judge(reference);
    if (verdict) this.add(model, reference, verdict);
  }

  private add(model: FileModel, reference: Pick<Reference, "at" | "scope" | "relation">, verdict: Verdict): void {
    (verdict.isWeak ? this.weakSites : this.sites).push({
      ...siteOf(model, reference),
      caller: callerOf(model, reference),
      closureLines: closureLinesOf(model, reference),
      relation: reference.relation,
      ...verdict,
    });
  }

  /** Spares parsing the files of a module that has a namesake. */
  private namesAnotherModule({ name, of }: Reference): boolean {
    const { evaluator, store } = this.binder;
    const [owner] = store.rules.hasFixedNames ? evaluator.evaluate(of) : [];
    if (owner?.is !== "module") return false;
    return !this.targets.some(
      (target) => !containingTypeOf(target) && owner.module.filesDeclaring(name).includes(target.scope.path),
    );
  }

  /** Where overloads are separate functions, those that take these arguments. */
  private overloadsFor(meant: readonly Definition[], reference: Reference): readonly Definition[] {
    if (!this.binder.store.rules.checksArity) return [];
    // A constructor is called by its class's name.
    const isConstructed = meant.some((each) => each.kind === "type" && this.targets.includes(each));
    const constructors = (isConstructed ? this.targets : []).flatMap(({ kind, scope, name }) =>
      kind === "function" ? (scope.bindings?.get(name) ?? []) : [],
    );
    const fitting = [...new Set([...constructors, ...meant])].filter(
      (each) => each.kind === "function" && takesArguments(each, reference.arity, reference.labels),
    );
    if (!isConstructed) return fitting;
    const { overloads } = this.binder.evaluator.lookup;
    return overloads
      .closest(
        fitting.map((each) => named(each)),
        reference,
      )
      .map(({ definition }) => definition);
  }

  /**
   * Overloads with one signature are for different builds, or are a requirement and its default, and any of them may run.
   * Between bodies in one file, the whole text of the signature counts.
   */
  private areAlternatives(overloads: readonly Definition[]): boolean {
    const { store } = this.binder;
    const byText =
      !store.rules.hasPrototypes &&
      overloads.every(({ scope, isAbstract }) => !isAbstract && scope.path === overloads[0]?.scope.path);
    const signatures = overloads.map((each) => (byText ? placeOf(store, each)?.symbol.signature : signatureOf(each)));
    return new Set(signatures).size === 1;
  }

  private judge(reference: Reference): Verdict | undefined {
    const { binder, targets } = this;
    const binding = binder.bind(reference);
    const verdict = this.verdictOn(reference, binding);
    if (verdict) return verdict;
    // A variable that holds a library's value binds as that value does.
    const isTarget = (each: Value): boolean => isNamed(each) && targets.includes(each.definition);
    if (
      binding.by !== "types" &&
      targets.some(({ kind }) => kind === "variable") &&
      binder.evaluator.lookup.meaningsOf(reference).some(isTarget)
    )
      return { confidence: "resolved" };
    const fitsAnother =
      binding.by === "types" &&
      (!this.options.ignoresArity ||
        binding.meanings.some(({ definition }) => takesArguments(definition, reference.arity, reference.labels)));
    if (!fitsAnother && reference.arity !== undefined && binder.store.rules.checksArity) {
      const loose = { ...reference, arity: undefined, labels: undefined, args: undefined };
      const rebound = binder.bind(loose);
      if ((rebound.by === "types" || this.options.ignoresArity) && this.verdictOn(loose, rebound))
        return { confidence: "ambiguous", reason: "arguments-differ" };
    }
    const [doubt] = targets.flatMap((target) => doubtOf(binder, reference, binding, target) ?? []);
    return doubt && { confidence: "ambiguous", ...doubt };
  }

  private verdictOn(reference: Reference, binding: Binding): Verdict | undefined {
    const { binder, targets } = this;
    const labels = binder.store.rules.checksArity ? reference.labels : undefined;
    if (binding.by === "nothing") return undefined;
    if (binding.by === "name") {
      const { confidence, candidates } = binding;
      const isCandidate = (target: Definition): boolean =>
        (candidates.some((each) => isSameFunction(each, target)) && binder.fitsBest(target, reference)) ||
        (confidence === "ambiguous" &&
          target.kind === "function" &&
          containingTypeOf(target) !== undefined &&
          target.name === reference.name &&
          isInSpace(target, reference.space) &&
          takesArguments(target, reference.arity, labels));
      if (!targets.some(isCandidate)) return undefined;
      const likeliest = confidence === "probable" ? candidates[0] : undefined;
      if (likeliest && targets.some((target) => isSameFunction(likeliest, target))) return { confidence };
      if (likeliest && targets.some((target) => binder.areRelated(named(likeliest), target)))
        return { confidence, through: placeOf(binder.store, likeliest) };
      return { confidence: "ambiguous", candidates: candidates.flatMap((each) => placeOf(binder.store, each) ?? []) };
    }
    const meant = binding.meanings.map(({ definition }) => definition);
    if (meant.some((definition) => targets.includes(definition))) {
      const fitting = this.overloadsFor(meant, reference);
      // Labels are part of a name, so a call with other labels is of an overload that is declared elsewhere.
      const isTelling = fitting.length > 0 || (labels && targets.some(({ parameters }) => parameters));
      if (isTelling && !fitting.some((each) => targets.includes(each))) return undefined;
      const isSure = fitting.every((each) => targets.includes(each));
      if (!isSure && !this.areAlternatives(fitting))
        return { confidence: "ambiguous", candidates: fitting.flatMap((each) => placeOf(binder.store, each) ?? []) };
      return { confidence: isSure ? binding.confidence : "probable", isHeld: isHeld(binding.meanings) };
    }
    const related = binding.meanings.find((meaning) => targets.some((target) => binder.areRelated(meaning, target)));
    if (related) return { confidence: "probable", through: placeOf(binder.store, related.definition) };
    const unguessed = binding.otherwise && this.verdictOn(reference, binding.otherwise);
    return unguessed && { ...unguessed, confidence: "ambiguous" };
  }
}

const toSite = ({ within, isCall, ...match }: OpenMatch): CallSite => ({
  ...match,
  caller: within,
  closureLines: [],
  relation: isCall ? "calls" : "references",
  confidence: "ambiguous",
});

/** The subclasses that inherit one of these constructors. */
function heirsOf(binder: Binder, type: Definition, constructors: readonly Definition[]): Definition[] {
  const name = binder.store.rules.constructorName;
  if (name === undefined) return [];
  const inherits = (heir: Definition): boolean =>
    binder.evaluator.lookup.membersOf(heir, { name }, false).some((member) => constructors.includes(member));
  return Array.from(new Subtypes(binder).of(type), (each) => each.type).filter((heir) => heir.name && inherits(heir));
}

export interface DirectCallers {
  /** The surest first. */
  readonly sites: readonly CallSite[];
  /** A sentence for each reason why calls may be missing. */
  readonly gaps: string[];
  /** What else may use it, though the list is as complete as it can be. */
  readonly aside?: string;
}

/** Every use that may call one of `symbols`, or hand it on as a value. */
export async function directCallers(
  binder: Binder,
  model: FileModel,
  symbols: readonly [CodeSymbol, ...CodeSymbol[]],
  options: SearchOptions = {},
): Promise<DirectCallers> {
  const { store } = binder;
  const definitions = definitionsOf(model, symbols);
  const isConstructor = symbols.some(({ kind }) => kind === "constructor");
  // A constructor is called by its class's name.
  const parts = definitions.flatMap(
    (each) => (isConstructor ? containingTypeOf(each) : each.kind === "type" && each) || [],
  );
  const classes = parts.flatMap((part) => [...binder.evaluator.hierarchy.typesOf(part), ...(part.name ? [part] : [])]);
  const heirs = isConstructor ? classes.flatMap((type) => heirsOf(binder, type, definitions)) : [];
  const isValue =
    symbols.some(({ kind }) => kind === "function" || kind === "method" || holdsValue(kind)) ||
    (!isConstructor && definitions.some(({ kind }) => kind === "function"));
  const targets = [...new Set([...definitions, ...classes, ...heirs])];
  const search = new CallerSearch(binder, targets, isValue, options);
  await search.run();

  const isEmpty = search.sites.every(({ caller }) => caller && symbols.includes(caller));
  const open: OpenMatch[][] = [];
  const gaps = definitions.slice(0, 1).flatMap((each) => (runsUnnamed(each) ? unnamedUses(each.name) : []));
  const wantsWeak = isEmpty || !options.isStep;
  if (wantsWeak && definitions[0])
    gaps.push(...libraryUses(binder, definitions[0], symbols[0], isEmpty ? [] : search.sites));
  const names = definitions.length > 0 ? search.aliases.publicNames : [[symbols[0].name, model.path] as const];
  for (const [name, path] of names) {
    const subject = { ...symbols[0], name, path };
    if (name === store.rules.defaultExport) open.push(importsByText(store.files, path, isSettledIn(binder, path)));
    else if (!isConstructor || !definitions.some((each) => each.name === name && each.name !== classes[0]?.name)) {
      const explained = explainedIn(binder, targets, search.aliases, name);
      const matches = await openMatches(store.files, { subject, isEmpty, wantsWeak, explained });
      open.push(matches);
      // Code that calls it there may also rename it, and its own callers are not found.
      const inCode = matches.filter(
        ({ reason, path, isWeak }) =>
          reason === "untraced-file" && runtimeOf(path) !== undefined && (isEmpty || !isWeak),
      );
      gaps.push(...describeOpenMatches(inCode, name), ...unreadFor(store.files, subject, isEmpty));
    }
  }
  const all = surestFirst([...search.sites, ...(wantsWeak ? search.weakSites : []), ...open.flat().map(toSite)]);
  const { matches: sites, aside } = setWeakAside(all, symbols[0].name);
  const listsWeak = !aside || (isEmpty && all.length - sites.length <= MAX_WEAK_SITES);
  const asType =
    classes[0] && !isValue && !options.isStep ? usesAsType(binder, classes[0], listsWeak ? all : sites) : [];
  // Where no use is known, what is not listed may be the only one.
  const unlisted = [...(listsWeak ? [] : [aside]), ...asType];
  const isDefault = search.aliases.publicNames.has(store.rules.defaultExport ?? "");
  const outside = isEmpty && definitions[0] ? frameworkUses(binder, definitions[0], symbols[0], isDefault) : [];
  return {
    sites: listsWeak ? all : sites,
    gaps: isEmpty ? [...gaps, ...unlisted] : gaps,
    aside: (isEmpty ? outside : unlisted).join(" ") || undefined,
  };
}
