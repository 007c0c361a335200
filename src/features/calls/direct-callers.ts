// The direct callers of one symbol: what a `CallerSearch` binds, and then all that it could not settle.
import { fileKindOf } from "../../index/file-roles.js";
import { definitionsOf } from "../../model/indexes.js";
import type { Definition, FileModel } from "../../model/model.js";
import { CONFIDENCES, type Binder } from "../../resolve/binder.js";
import { containingTypeOf } from "../../resolve/values.js";
import { holdsValue, type CodeSymbol } from "../../syntax/symbol.js";
import { byPathThenLine } from "../../text/order.js";
import type { Inquiry, OpenMatch } from "../accounting/accounting.js";
import { describeOpenMatches, importsByText, openMatches, setWeakAside, unreadFor } from "../accounting/accounting.js";
import { runtimeOf } from "../accounting/runtimes.js";
import { explainedIn, isSettledIn } from "./explained.js";
import { frameworkUses, libraryUses, runsUnnamed, unnamedUses, usesAsType } from "./implicit-uses.js";
import { usesOfModule } from "./held-functions.js";
import { CallerSearch, type CallSite, type SearchOptions } from "./caller-search.js";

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
  return binder.subtypes.allOf(type).filter((heir) => heir.name && inherits(heir));
}

export interface DirectCallers {
  /** The surest first. */
  readonly sites: readonly CallSite[];
  /** A sentence for each reason why calls may be missing. */
  readonly gaps: string[];
  /** What else may use it, though the list is as complete as it can be. */
  readonly aside?: string;
}

/** What a search for `symbols` looks for. */
interface Sought {
  readonly symbol: CodeSymbol;
  readonly path: string;
  /** The symbols' own. The model lacks some, such as a shell's variable. */
  readonly definitions: readonly Definition[];
  /** A constructor is called by its class's name. */
  readonly classes: readonly Definition[];
  readonly targets: readonly Definition[];
  /** A use that is no call counts too. */
  readonly isValue: boolean;
}

function soughtFor(binder: Binder, model: FileModel, symbols: readonly [CodeSymbol, ...CodeSymbol[]]): Sought {
  const definitions = definitionsOf(model, symbols);
  const isConstructor = symbols.some(({ kind }) => kind === "constructor");
  const parts = definitions.flatMap(
    (each) => (isConstructor ? containingTypeOf(each) : each.kind === "type" && each) || [],
  );
  const classes = parts.flatMap((part) => [...binder.evaluator.hierarchy.typesOf(part), ...(part.name ? [part] : [])]);
  const heirs = isConstructor ? classes.flatMap((type) => heirsOf(binder, type, definitions)) : [];
  const isValue =
    symbols.some(({ kind }) => kind === "function" || kind === "method" || holdsValue(kind)) ||
    (!isConstructor && definitions.some(({ kind }) => kind === "function"));
  const targets = [...new Set([...definitions, ...classes, ...heirs])];
  return { symbol: symbols[0], path: model.path, definitions, classes, targets, isValue };
}

/** The matches of the symbol's names that the search left unexplained, and a sentence for each that it could not look into. */
async function accountFor(
  binder: Binder,
  sought: Sought,
  { aliases, sites }: CallerSearch,
  wants: Pick<Inquiry, "isEmpty" | "wantsWeak">,
) {
  const { files, rules } = binder.store;
  const { symbol, definitions, classes, targets } = sought;
  const isHandedOn = symbol.kind === "function" && sites.some(({ relation }) => relation === "references");
  const [open, gaps]: [OpenMatch[][], string[]] = [[], []];
  for (const [name, path] of definitions.length > 0 ? aliases.publicNames : [[symbol.name, sought.path] as const]) {
    // A word such as `__init__` is every class's.
    const isKeyword =
      symbol.kind === "constructor" && name !== classes[0]?.name && definitions.some((each) => each.name === name);
    if (name === rules.defaultExport) open.push(importsByText(files, path, isSettledIn(binder, path)));
    if (name === rules.defaultExport || isKeyword) continue;
    const subject = { ...symbol, name, path, isHandedOn };
    const matches = await openMatches(files, {
      ...wants,
      subject,
      explained: explainedIn(binder, targets, aliases, name),
    });
    open.push(matches);
    // Code that calls it there may also rename it, and its own callers are not found.
    const inCode = matches.filter(
      ({ reason, path, isWeak }) =>
        reason === "untraced-file" && runtimeOf(path) !== undefined && (wants.isEmpty || !isWeak),
    );
    gaps.push(...describeOpenMatches(inCode, name), ...unreadFor(files, subject, wants.isEmpty));
  }
  return { open: open.flat(), gaps };
}

/** Every use that may call one of `symbols`, or hand it on as a value. */
export async function directCallers(
  binder: Binder,
  model: FileModel,
  symbols: readonly [CodeSymbol, ...CodeSymbol[]],
  options: SearchOptions = {},
): Promise<DirectCallers> {
  const sought = soughtFor(binder, model, symbols);
  const {
    symbol,
    targets,
    isValue,
    definitions: [definition],
    classes: [type],
  } = sought;
  const search = new CallerSearch(binder, targets, isValue, options);
  await search.run();

  const isEmpty = search.sites.every(({ caller }) => caller && symbols.includes(caller));
  const wantsWeak = isEmpty || !options.isStep;
  const unnamed = definition && runsUnnamed(definition) ? [unnamedUses(definition.name)] : [];
  const inLibrary = definition && wantsWeak ? libraryUses(binder, definition, symbol, isEmpty ? [] : search.sites) : [];
  const { open, gaps } = await accountFor(binder, sought, search, { isEmpty, wantsWeak });
  if (definition && isEmpty) open.push(...usesOfModule(binder)(definition));

  const all = surestFirst([...search.sites, ...(wantsWeak ? search.weakSites : []), ...open.map(toSite)]);
  const { matches: strong, aside } = setWeakAside(all, symbol.name);
  const listsWeak = !aside || (isEmpty && all.length - strong.length <= MAX_WEAK_SITES);
  const sites = listsWeak ? all : strong;
  // An alias or an enum is a type too, though nothing constructs it.
  const written = type ?? (symbol.kind === "type" || symbol.kind === "enum" ? definition : undefined);
  const unlisted = [
    ...(listsWeak ? [] : [aside]),
    ...(written && !isValue && !options.isStep ? usesAsType(binder, written, sites) : []),
  ];
  const isDefault = search.aliases.publicNames.has(binder.store.rules.defaultExport ?? "");
  const outside = definition && isEmpty ? frameworkUses(binder, definition, symbol, isDefault) : [];
  return {
    sites,
    // Where no use is known, what is not listed may be the only one.
    gaps: [...unnamed, ...inLibrary, ...gaps, ...(isEmpty ? unlisted : [])],
    aside: (isEmpty ? outside : unlisted).join(" ") || undefined,
  };
}
