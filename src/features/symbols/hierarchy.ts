// What implements, extends or overrides a symbol, and what it derives from.
import { groupBy } from "../../collections.js";
import { definitionsOf, symbolOf } from "../../model/indexes.js";
import type { Snapshot } from "../../index/snapshot.js";
import type { Definition } from "../../model/model.js";
import type { Binder, Confidence } from "../../resolve/binder.js";
import { instanceOfType } from "../../resolve/hierarchy.js";
import { containingTypeOf, named } from "../../resolve/values.js";
import { mayHaveSubtypes, type CodeSymbol } from "../../syntax/symbol.js";
import { excerptAround } from "../../text/excerpt.js";
import type { IndexedFile } from "../../workspace/file-set.js";
import { runtimeOf } from "../accounting/runtimes.js";
import { isUntracedPeer } from "../calls/untraced-code.js";
import { binderFor, openTrace } from "../calls/places.js";
import { ignoreUntraceable } from "../calls/untraceable.js";
import type { SymbolMatch } from "../definitions/definitions.js";
import { ENOUGH_PARSED, ParseBudget } from "../definitions/parse-budget.js";
import { writtenSubtypes } from "./written-subtypes.js";

/** The hierarchies of more namesakes than this would bury each other. */
const MAX_NAMESAKES = 20;

export interface Relative {
  readonly path: string;
  readonly line: number;
  readonly snippet: string;
  readonly name: string;
  /** It is missing for a class with no name, a block such as an `impl`, and a type from outside the repository. */
  readonly symbol?: CodeSymbol;
  /** How it stands to its neighbour in the hierarchy, as in "implements Store". */
  readonly relation: string;
  readonly confidence: Confidence;
}

export interface Relatives {
  readonly below: Relative[];
  readonly above: Relative[];
  readonly gaps: string[];
}

const fromSymbol = (path: string, symbol: CodeSymbol, relation: string, confidence: Confidence): Relative => {
  return {
    path,
    line: symbol.line,
    snippet: symbol.signature,
    name: symbol.qualifiedName,
    symbol,
    relation,
    confidence,
  };
};

/** An object literal is typed by its place, and is no declared subtype. */
const STARTS_A_LITERAL = /^[{[]/;

function describe(
  { store, evaluator }: Binder,
  definition: Definition,
  relation: string,
  confidence: Confidence = "resolved",
): Relative[] {
  const model = store.summaryOf(definition.scope.path);
  if (!model) return [];
  const symbol = symbolOf(model, definition);
  if (symbol) return [fromSymbol(model.path, symbol, relation, confidence)];
  const at = definition.name === "" ? (definition.inner?.start ?? definition.at) : definition.at;
  if (definition.name === "" && !definition.attachedTo && STARTS_A_LITERAL.test(model.text.charAt(at))) return [];
  const { line, column } = model.positionOf(at);
  const snippet = excerptAround(model.text.slice(at - column + 1, at + 200).split("\n", 1)[0] ?? "", column);
  const [subject] = evaluator.hierarchy.subjectsOf(definition);
  const attached = subject?.is === "instance" ? subject.type.name : subject?.is === "foreign" ? subject.name : "";
  const name = definition.name || attached || "<anonymous>";
  return [{ path: model.path, line, snippet, name, relation, confidence }];
}

class HierarchySearch implements Relatives {
  readonly below: Relative[] = [];
  readonly above: Relative[] = [];
  readonly gaps: string[] = [];

  constructor(
    private readonly files: Snapshot,
    private readonly limit: number,
    private readonly signal: AbortSignal,
  ) {}

  async add({ file: { path }, symbol }: SymbolMatch): Promise<void> {
    const target = { path, symbol: symbol.qualifiedName, line: symbol.line };
    const trace = await openTrace(this.files, target, this.signal, "").catch(ignoreUntraceable);
    const known = this.below.length;
    for (const definition of trace ? definitionsOf(trace.model, trace.symbols) : []) {
      if (trace && symbol.kind === "method") this.addOverrides(trace.binder, definition);
      else if (trace) this.addTypes(trace.binder, definition, fromSymbol(path, symbol, "", "resolved"));
    }
    this.gaps.push(...(trace?.binder.store.gaps ?? []));
    const typeNameOf = (name: string): string[] =>
      name
        .split(".")
        .slice(symbol.kind === "method" ? -2 : -1)
        .slice(0, 1);
    const bases = [symbol.qualifiedName, ...this.below.slice(known).map(({ name }) => name)].flatMap(typeNameOf);
    const isUntraced = (file: IndexedFile): boolean =>
      isUntracedPeer(file, path) || (!trace && runtimeOf(file.path) === runtimeOf(path));
    const { subtypes, isCut } = await writtenSubtypes(this.files, bases, isUntraced, new ParseBudget(this.signal));
    if (isCut) this.gaps.push("Too many files name the type for all of them to be searched for subtypes.");
    for (const { path, symbol: subtype, base, members } of subtypes) {
      if (symbol.kind !== "method") this.below.push(fromSymbol(path, subtype, `derives from ${base}`, "probable"));
      for (const member of members.filter(({ name }) => symbol.kind === "method" && name === symbol.name))
        this.below.push(fromSymbol(path, member, `overrides ${symbol.qualifiedName}`, "probable"));
    }
  }

  /** A library's type has no definition here, and its subtypes name it. */
  async addForeign(name: string, acceptsFile: (file: IndexedFile) => boolean): Promise<void> {
    const { files, signal } = this;
    const named = files.filesWithIdentifier(name).filter((file) => file.language && acceptsFile(file));
    for (const [first] of groupBy(named, ({ path }) => runtimeOf(path)).values()) {
      const binder = first && (await binderFor(files, first.path, signal, ""));
      if (!binder) continue;
      const paths = named.flatMap(({ path }) => (binder.store.holds(path) ? path : []));
      this.take(binder, this.below, binder.subtypes.ofForeign(name, paths), ({ type, base }) =>
        describe(binder, type, base ? `extends ${base.name}` : `derives from ${name}`),
      );
      this.gaps.push(...binder.store.gaps);
    }
  }

  /** A search that has a full reply stops once it has parsed enough, and says so. */
  private take<Item>(binder: Binder, list: Relative[], items: Iterable<Item>, read: (item: Item) => Relative[]): void {
    const start = binder.store.sourceRead;
    for (const item of items) {
      this.signal.throwIfAborted();
      list.push(...read(item));
      if (list.length <= this.limit || binder.store.sourceRead - start < ENOUGH_PARSED) continue;
      const what = list === this.below ? "implementations" : "supertypes";
      return void this.gaps.push(`There may be more ${what} than are counted. Raise limit to search on.`);
    }
  }

  private addOverrides(binder: Binder, method: Definition): void {
    const { hierarchy, lookup } = binder.evaluator;
    const { subtypes } = binder;
    const owner = containingTypeOf(method);
    const types = owner ? hierarchy.typesOf(owner) : [];
    const name = `${types[0]?.name}.${method.name}`;
    this.take(binder, this.below, subtypes.overridesOf(named(method)), (each) =>
      describe(binder, each, `overrides ${name}`),
    );
    const overridden = (ancestor: Definition): Relative[] =>
      lookup
        .membersOf(ancestor, { name: method.name, arity: method.parameters?.length })
        .filter((definition) => binder.dispatch.mayRun(named(definition), method))
        .flatMap((definition) => describe(binder, definition, `overridden by ${name}`));
    for (const type of new Set(owner ? [owner, ...types] : [])) {
      const ancestors = hierarchy
        .ancestorsOf(instanceOfType(type))
        .flatMap((each) => (each.is === "instance" ? each.type : []));
      this.take(binder, this.above, ancestors, overridden);
    }
    for (const type of types) this.take(binder, this.above, subtypes.interfacesOf(type, method.name), overridden);
  }

  private addTypes(binder: Binder, type: Definition, own: Relative): void {
    const { subtypes } = binder;
    const verb = binder.store.rules.hasStructuralInterfaces ? "embeds" : "extends";
    this.take(binder, this.below, subtypes.of(type), ({ type: subtype, base, isDoubtful }) => {
      const relation = `${base.isAbstract && !subtype.isAbstract ? "implements" : verb} ${base.name}`;
      if (!isDoubtful) return describe(binder, subtype, relation);
      return describe(binder, subtype, `${relation}, if the library's type in it has the other methods`, "ambiguous");
    });
    const relation = `supertype of ${own.name}`;
    for (const ancestor of binder.evaluator.hierarchy.ancestorsOf(instanceOfType(type)).slice(1)) {
      if (ancestor.is === "instance") this.above.push(...describe(binder, ancestor.type, relation));
      if (ancestor.is === "foreign" && ancestor.name !== "")
        this.above.push({
          ...own,
          name: ancestor.name,
          symbol: undefined,
          relation: `${relation}, from outside the repository`,
        });
    }
    this.take(binder, this.above, subtypes.interfacesOf(type), (each) =>
      describe(binder, each, `implemented by ${own.name}`),
    );
  }
}

const distinct = (relatives: readonly Relative[]): Relative[] => [
  ...new Map(relatives.map((each) => [`${each.path}:${each.line}:${each.name}`, each])).values(),
];

/** A method with no namesake overrides nothing, so `hasNamesakes` spares most methods the search. */
export async function findRelatives(
  files: Snapshot,
  definitions: readonly SymbolMatch[],
  { hasNamesakes, limit, signal }: { hasNamesakes: boolean; limit: number; signal: AbortSignal },
): Promise<Relatives> {
  // A module that is opened in many files is one type.
  const isFirst = ({ symbol }: SymbolMatch, at: number): boolean =>
    symbol.kind !== "module" ||
    definitions.findIndex((each) => each.symbol.qualifiedName === symbol.qualifiedName) === at;
  const types = definitions.filter((each, at) => mayHaveSubtypes(each.symbol) && isFirst(each, at));
  // A bare name that is both is asked about as a type.
  const wanted =
    types.length > 0 ? types : definitions.filter(({ symbol }) => symbol.kind === "method" && hasNamesakes);
  if (wanted.length > MAX_NAMESAKES) {
    const advice = "Qualify the name, or set scope or language, for their implementations.";
    return { below: [], above: [], gaps: [`${wanted.length} types or methods have this name. ${advice}`] };
  }
  const search = new HierarchySearch(files, limit, signal);
  for (const definition of wanted) await search.add(definition);
  return { below: distinct(search.below), above: distinct(search.above), gaps: [...new Set(search.gaps)] };
}

/** What derives from a type that the repository does not define. */
export async function findForeignRelatives(
  files: Snapshot,
  name: string,
  { limit, signal, acceptsFile }: { limit: number; signal: AbortSignal; acceptsFile: (file: IndexedFile) => boolean },
): Promise<Relatives> {
  const search = new HierarchySearch(files, limit, signal);
  await search.addForeign(name, acceptsFile);
  return { below: distinct(search.below), above: [], gaps: [...new Set(search.gaps)] };
}
