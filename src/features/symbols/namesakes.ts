// Sets aside the uses of the namesakes that a qualified name, `scope` or `language` left out.
import type { Snapshot } from "../../index/snapshot.js";
import { once } from "../../memoise.js";
import { definitionsNamed, definitionsOf, referencesWithin, spanOfLines } from "../../model/indexes.js";
import type { Definition, FileModel, Reference as ModelReference, Space } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { isNamed, named, type Value } from "../../resolve/values.js";
import { covers } from "../../text/spans.js";
import { mayCallInto } from "../accounting/runtimes.js";
import { doubtOf } from "../calls/doubts.js";
import { libraryUses } from "../calls/implicit-uses.js";
import { binderFor } from "../calls/places.js";
import type { SymbolMatch } from "../definitions/definitions.js";
import type { Reference } from "./references.js";
import { isCodeUsage } from "./uses.js";

/** The import whose name stands at an offset, or that renames the one there. */
export function importAt(model: FileModel, name: string, at: number): Definition | undefined {
  const [, local = name] = /^ as (\w+)/.exec(model.text.slice(at + name.length, at + 200)) ?? [];
  const isAtName = ({ value }: Definition): boolean => value?.op === "reference" && value.at === at;
  // An import may stand at the start of its path.
  const isAtPath = (each: Definition): boolean =>
    each.at <= at && /^[\w:]*$/.test(model.text.slice(each.at, Math.min(at, each.at + 200)));
  return definitionsNamed(model, local).find(
    (each) => each.kind === "alias" && (local === name ? isAtPath(each) : isAtName(each)),
  );
}

/** What the name at an offset means. A written type is no reference of the model, so one is made up for it, in `space`. */
export function meaningsAt(
  { evaluator: { lookup } }: Binder,
  model: FileModel,
  name: string,
  at: number,
  space?: Space,
): readonly Value[] {
  const alias = importAt(model, name, at);
  if (alias) return lookup.follow(alias);
  const [used] = referencesWithin(model, { start: at, end: at + 1 });
  if (used) return lookup.meaningsOf(used);
  const declared = definitionsNamed(model, name).filter((each) => each.at === at);
  if (declared.length > 0) return declared.map((each) => named(each));
  const scope = model.scopes.findLast((each) => covers(each, at) && (each.parent || each === model.scopes[0]));
  const bare = (name: string, at: number): ModelReference | undefined =>
    scope && { op: "reference", name, at, scope, relation: "references" };
  const [before = "", qualifier] =
    /(?:(?<![\w.:])(\w+))?(?:(?<!\.\.)\.|::|->)$/.exec(model.text.slice(Math.max(0, at - 100), at)) ?? [];
  const written = before === "" || qualifier ? bare(name, at) : undefined;
  const reference = written && { ...written, space, of: qualifier ? bare(qualifier, at) : undefined };
  return reference ? lookup.meaningsOf(reference) : [];
}

/** Tells the uses of some definitions from those of their namesakes. */
export interface NamesakeFilter {
  /** False for a file that cannot name any of the definitions. */
  readonly mayUse: (path: string) => boolean;
  keep(references: readonly Reference[]): Reference[];
  /** As `keep`, but it casts no new doubt. */
  settle(references: readonly Reference[]): Reference[];
}

export async function namesakeFilter(
  files: Snapshot,
  chosen: readonly [SymbolMatch, ...SymbolMatch[]],
  signal: AbortSignal,
): Promise<NamesakeFilter> {
  const { name } = chosen[0].symbol;
  const binder = await binderFor(files, chosen[0].file.path, signal, name);
  const own = chosen.flatMap(({ file, symbol }) => {
    const model = binder?.store.summaryOf(file.path);
    return model ? definitionsOf(model, [symbol]) : [];
  });
  const resolver = own.length === chosen.length ? binder : undefined;
  const mayServeLibrary = once(() =>
    own.some((each, at) => libraryUses(resolver!, each, chosen[at]!.symbol, []).length > 0),
  );
  function judge(reference: Reference): Reference[] {
    const { path, line, column, usage } = reference;
    const model = isCodeUsage(usage) ? resolver?.store.summaryOf(path) : undefined;
    if (!resolver || !model) return [{ ...reference, isDoubtful: true }];
    const at = spanOfLines(model, { start: line, end: line }).start + column - 1;
    const meanings = meaningsAt(resolver, model, name, at).filter(isNamed);
    if (
      meanings.some((meaning) =>
        own.some((each) => each === meaning.definition || resolver.dispatch.areRelated(meaning, each)),
      )
    )
      return [{ ...reference, isDoubtful: false }];
    const [use] = referencesWithin(model, { start: at, end: at + 1 });
    const binding = use?.of && resolver.bind(use);
    // A call on a library's object is not of a method here, unless that method may implement one of a library's type.
    const isLibraryCall = use?.relation === "calls" && binding?.by === "nothing" && binding.isForeign;
    const isAnother =
      (meanings.some(({ isGuess }) => !isGuess) || (isLibraryCall && !mayServeLibrary())) &&
      !(binding && own.some((each) => doubtOf(resolver, use, binding, each)));
    return isAnother ? [] : [{ ...reference, isDoubtful: true }];
  }
  return {
    mayUse: (path) =>
      resolver?.store.holds(path)
        ? own.some((each) => resolver.store.modules.maySee?.(path, each) !== false)
        : chosen.some(({ file }) => mayCallInto(path, file.path)),
    keep: (references) => references.flatMap(judge),
    settle: (references) => references.flatMap((each) => (each.isDoubtful ? judge(each) : judge(each).map(() => each))),
  };
}
