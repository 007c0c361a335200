// The one reply budget. An operation declares which lists of its result may be cut, and the code here does the cutting
// and says so in the result.

/** Hosts cut longer replies at a place of their own choosing, and do not say so. */
export const REPLY_LIMIT_BYTES = 10_000;

/** What one cut did to a result. */
export interface Cut {
  /** The most items that any list kept. */
  readonly count: number;
  /** How many items the first list kept. */
  readonly kept: number;
  /** How many items each list lost, for the lists that lost any. */
  readonly omitted: Readonly<Record<string, number>>;
  /** A sentence or two that say what was cut and how to get it. */
  readonly note: string;
}

export interface Budget<Result> {
  /**
   * The lists that may be cut, by name, each with its most valuable item first. A list is an array of the result, or a
   * new array of objects from anywhere in it. The items that stay keep their order in the result.
   */
  lists(result: Result): Readonly<Record<string, readonly unknown[]>>;
  /** How to get what was cut. */
  advice(whole: Result, count: number): string;
  /** Records the cut in the fields of the reply's shape. The default is `markCut`. */
  mark?(kept: Result, cut: Cut): Result;
  /** Corrects the other fields that depend on the lists. */
  recount?(kept: Result, cut: Cut, whole: Result): Result;
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** A copy of `result` without the items of each list past its first `count`. */
function withoutTails<Result>(result: Result, lists: readonly (readonly unknown[])[], count: number): Result {
  const long = new Set(lists.filter((list) => list.length > count));
  const dropped = new Set([...long].flatMap((list) => list.slice(count).filter(isObject)));
  function copy(value: unknown): unknown {
    if (!isObject(value)) return value;
    if (!Array.isArray(value)) return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, copy(each)]));
    return (long.has(value) ? value.slice(0, count) : value.filter((item) => !dropped.has(item as object))).map(copy);
  }
  return copy(result) as Result;
}

interface Counted {
  readonly resultCount?: number;
  readonly matchedCount?: number;
  readonly omitted?: Cut["omitted"];
  readonly notes?: readonly string[];
  readonly diagnostics?: { readonly notes?: readonly string[] };
}

/** Updates whichever of `resultCount`, `hasMore`, `truncated`, `omitted` and the notes the result has. */
export function markCut<Result extends object>(result: Result, { kept, omitted, note }: Cut): Result {
  const { matchedCount = Infinity, omitted: before, notes, diagnostics } = result as Counted;
  const totals = Object.entries(omitted).map(([name, count]) => [name, count + (before?.[name] ?? 0)] as const);
  const fields = { resultCount: kept, hasMore: matchedCount > kept, truncated: true };
  const withNote = (list: readonly string[]): string[] => [...new Set([...list, note])];
  return {
    ...result,
    ...Object.fromEntries(Object.entries(fields).filter(([name]) => name in result)),
    ...(before && { omitted: { ...before, ...Object.fromEntries(totals) } }),
    ...(notes && { notes: withNote(notes) }),
    ...(diagnostics?.notes && { diagnostics: { ...diagnostics, notes: withNote(diagnostics.notes) } }),
  };
}

/** The result with at most `count` items in each list. */
export function cutTo<Result extends object>(whole: Result, budget: Budget<Result>, count: number): Result {
  const lists = Object.entries(budget.lists(whole));
  const losses = lists.flatMap(([name, { length }]) => (length > count ? [[name, length - count] as const] : []));
  if (losses.length === 0) return whole;
  const cut = {
    count,
    kept: Math.min(count, lists[0]?.[1].length ?? 0),
    omitted: Object.fromEntries(losses),
    note: budget.advice(whole, count),
  };
  const kept = withoutTails(
    whole,
    lists.map(([, list]) => list),
    count,
  );
  const marked = budget.mark ? budget.mark(kept, cut) : markCut(kept, cut);
  return budget.recount?.(marked, cut, whole) ?? marked;
}

/** The longest cut of `whole` that fits. It keeps one item of each list at least, so that paging always advances. */
export async function cutToFit<Result extends object>(
  whole: Result,
  budget: Budget<Result>,
  fits: (result: Result) => boolean | Promise<boolean>,
): Promise<Result> {
  const longest = Object.values(budget.lists(whole)).reduce((most, { length }) => Math.max(most, length), 0);
  let [fitting, tooMany] = [1, Math.min(longest, REPLY_LIMIT_BYTES)];
  while (tooMany - fitting > 1) {
    const count = (fitting + tooMany) >> 1;
    if (await fits(cutTo(whole, budget, count))) fitting = count;
    else tooMany = count;
  }
  return cutTo(whole, budget, fitting);
}
