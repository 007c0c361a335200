// One quick pass over a text spares the finders' patterns nearly all of it. It meets every character that is indexed.
import type { Finder } from "./finder.js";

/** A bit for each window, which is four characters as five bits of each. Those bits are the same in a letter's two cases. */
const STARTS = new Int32Array(1 << 15);

/** Bytes in a fixed buffer are read four times as fast as a string. */
const PIECE = Buffer.allocUnsafeSlow(64 * 1024);

const windowAt = (bytes: Buffer, at: number): number =>
  ((bytes[at]! & 31) << 15) | ((bytes[at + 1]! & 31) << 10) | ((bytes[at + 2]! & 31) << 5) | (bytes[at + 3]! & 31);

function nextStart(at: number, end: number): number {
  for (let head = windowAt(PIECE, at) >>> 5; at < end; at++) {
    const last = PIECE[at + 3]! & 31;
    if ((STARTS[head]! >>> last) & 1) break;
    head = ((head << 5) | last) & 0x7fff;
  }
  return at;
}

/** Gives each offset of a text where one of `all` may match, with those that may. */
export function prefilter(all: readonly Finder[]): (text: string) => { at: number; finders: Set<Finder> }[] {
  const byWindow = new Map<number, Set<Finder>>();
  for (const finder of all)
    for (const start of finder.starts) {
      const first = windowAt(Buffer.from(`${start}\0`), 0);
      for (let window = first; window < first + (start.length > 3 ? 1 : 32); window++) {
        byWindow.set(window, (byWindow.get(window) ?? new Set<Finder>()).add(finder));
        STARTS[window >>> 5]! |= 1 << (window & 31);
      }
    }
  return (text) => {
    const starts = [];
    for (let from = 0; from < text.length; from += PIECE.length - 4) {
      const end = PIECE.write(text.slice(from, from + PIECE.length - 1), "latin1") - 3;
      for (let at = nextStart(0, end); at < end; at = nextStart(at + 1, end))
        starts.push({ at: from + at, finders: byWindow.get(windowAt(PIECE, at))! });
    }
    return starts;
  };
}
