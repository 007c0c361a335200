import { compareText } from "./text/order.js";

export interface NamedCount {
  readonly name: string;
  readonly count: number;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** For a name, the items that may offer it, in their order. An item whose names are not known may offer any. */
export function indexOffers<Item>(
  items: readonly Item[],
  namesOf: (item: Item) => readonly string[] | undefined,
): (name: string) => Item[] {
  const offers = items.flatMap((item, at) => (namesOf(item) ?? [undefined]).map((name) => ({ name, at, item })));
  const byName = groupBy(offers, ({ name }) => name);
  return (name) =>
    [...(byName.get(name) ?? []), ...(byName.get(undefined) ?? [])].sort((a, b) => a.at - b.at).map(({ item }) => item);
}

/** How often each name occurs, the most frequent first. */
export function tally(names: Iterable<string>): NamedCount[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts]
    .map(([name, count]) => ({ name, count }))
    .sort((a, b) => b.count - a.count || compareText(a.name, b.name));
}

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

export const rounded = (number: number): number => Math.round(number * 1000) / 1000;

/** The entries whose condition held, of a list such as `[isCut && "The list is cut."]`. */
export const present = <Item>(entries: readonly (Item | false | undefined)[]): Item[] =>
  entries.filter((entry): entry is Item => Boolean(entry));

/** The first result that is not undefined. Later items are not tried. */
export function firstOf<Item, Result>(
  items: Iterable<Item>,
  attempt: (item: Item) => Result | undefined,
): Result | undefined {
  for (const item of items) {
    const result = attempt(item);
    if (result !== undefined) return result;
  }
  return undefined;
}

/** The preferred items, or all if there is none. */
export const preferring = <Item>(items: readonly Item[], isPreferred: (item: Item) => unknown): readonly Item[] =>
  items.length > 1 && items.some(isPreferred) ? items.filter(isPreferred) : items;
