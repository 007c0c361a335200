/** Past this many, sorting them all is quicker than keeping the best in order. */
const MAX_KEPT_IN_ORDER = 200;

/** Where the `count` highest scores above 0 are, best first. Of two equal ones, the earlier comes first. */
export function bestPositions(scores: ArrayLike<number>, count: number): number[] {
  if (count > MAX_KEPT_IN_ORDER) {
    const all = Array.from(scores, (_, at) => at).filter((at) => scores[at]! > 0);
    return all.sort((a, b) => scores[b]! - scores[a]! || a - b).slice(0, count);
  }
  const kept: number[] = [];
  let threshold = 0;
  for (let at = 0; at < scores.length; at++) {
    const score = scores[at]!;
    if (score <= threshold) continue;
    let place = Math.min(kept.length, count - 1);
    for (; place > 0 && scores[kept[place - 1]!]! < score; place--) kept[place] = kept[place - 1]!;
    kept[place] = at;
    if (kept.length === count) threshold = scores[kept[count - 1]!]!;
  }
  return kept;
}
