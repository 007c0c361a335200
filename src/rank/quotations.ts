// Finds source that a text quotes, by the runs of words that the two share.
import { sum } from "../collections.js";

const RUN_WORDS = 4;
/** So many runs that no other source has make a quotation half certain. */
const HALF_CERTAIN_RUNS = 3;
const isInWord = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

/** Visits a hash of each run. */
function eachRun(text: string, visit: (hash: number) => void): void {
  let [first, second, third, word, count] = [0, 0, 0, 0, 0];
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    if (code > 127 || isInWord[code] === 1) word = (Math.imul(word, 31) + code) | 0;
    else if (word !== 0) {
      const hash = Math.imul(Math.imul(Math.imul(first, 0x9e3779b1) + second, 0x85ebca6b) + third, 0xc2b2ae35) + word;
      // Thirty bits make a small integer, which a set holds without boxing it.
      if (++count >= RUN_WORDS) visit(hash & 0x3fffffff);
      first = second;
      second = third;
      third = word;
      word = 0;
    }
  }
}

/** How surely `text` quotes each of `sources`, from 0 to 1. A run that several of them have counts for less. */
export function quotationsIn(text: string, sources: readonly string[]): number[] {
  const holders = new Map<number, number>();
  eachRun(text, (hash) => holders.set(hash, 0));
  const shared = sources.map((source) => {
    const runs = new Set<number>();
    eachRun(source, (hash) => holders.has(hash) && runs.add(hash));
    for (const hash of runs) holders.set(hash, holders.get(hash)! + 1);
    return [...runs];
  });
  return shared.map((runs) => {
    const worth = sum(runs.map((hash) => 1 / holders.get(hash)!));
    return worth / (worth + HALF_CERTAIN_RUNS);
  });
}
