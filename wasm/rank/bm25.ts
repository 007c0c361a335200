export function inverseFrequency(holders: f64, total: f64): f64 {
  return Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
}

/** Times `inverseFrequency`, this is one term's Okapi BM25 score. `relativeLength` is the text's length over the mean. */
export function saturation(count: f64, relativeLength: f64, k1: f64, b: f64): f64 {
  return (count * (k1 + 1)) / (count + k1 * (1 - b + b * relativeLength));
}
