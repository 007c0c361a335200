/** Offsets in a file's text, in UTF-16 units. The end is not included. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const covers = ({ start, end }: Span, offset: number): boolean => start <= offset && offset < end;

/** The last of the spans that starts at or before `offset`. */
export function spanAt<Item extends Span>(spans: readonly Item[], offset: number): Item | undefined {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle]!.start <= offset) low = middle + 1;
    else high = middle;
  }
  return spans[low - 1];
}

/** How many of the ascending `offsets` are at most `offset`. */
export function countUpTo(offsets: ArrayLike<number>, offset: number): number {
  let low = 0;
  let high = offsets.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (offsets[middle]! <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
