/** Where the `count` highest scores above 0 are, best first. Of two equal ones, the earlier comes first. */
export function bestPositions(scores: ArrayLike<number>, count: number): number[] {
  const byScore = (a: number, b: number): number => scores[b]! - scores[a]! || a - b;
  let kept: number[] = [];
  let threshold = 0;
  for (let at = 0; at < scores.length; at++) {
    if (scores[at]! <= threshold || kept.push(at) < count * 4) continue;
    kept = kept.sort(byScore).slice(0, count);
    threshold = scores[kept.at(-1)!]!;
  }
  return kept.sort(byScore).slice(0, count);
}
