import { sum } from "../../collections.js";

/** A little more than the common tokenisers count, since a budget is a ceiling. */
export function estimateTokens(text: string): number {
  const pieces = text.match(/[A-Z]?[a-z]+|[A-Z]+|\d{1,3}|[!-/:-@[-`{-~]+|[^ ]/g) ?? [];
  return sum(
    pieces.map((piece) => {
      if (/[a-z]/.test(piece)) return Math.ceil(piece.length / 6);
      return piece.charCodeAt(0) < 0x80 ? Math.ceil(piece.length / 3) : Buffer.byteLength(piece);
    }),
  );
}

/**
 * How many items of each list to keep. The lists take turns, in order, each adding as many items as its `share`, so
 * every list gets its best items in before any gets its worst.
 */
export function fitLists<Name extends string>(
  lists: readonly { readonly name: Name; readonly length: number; readonly share: number }[],
  fits: (counts: ReadonlyMap<Name, number>) => boolean,
): Map<Name, number> {
  const counts = new Map(lists.map(({ name }) => [name, 0]));
  let growing = lists;
  while (growing.length > 0) {
    growing = growing.filter(({ name, length, share }) => {
      for (let turn = 0; turn < share; turn++) {
        const count = counts.get(name) ?? 0;
        if (count === length || !fits(new Map(counts).set(name, count + 1))) return false;
        counts.set(name, count + 1);
      }
      return true;
    });
  }
  return counts;
}
