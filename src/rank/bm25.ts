export interface Bm25Parameters {
  /** How soon more uses of a word stop counting: 0 for at once. */
  readonly k1: number;
  /** How much a long text is marked down, from 0 to 1. */
  readonly b: number;
}

/** Passages are short and of even length, so repeats and length matter less than in whole files. */
export const PASSAGE_BM25: Bm25Parameters = { k1: 0.9, b: 0.3 };
export const FILE_BM25: Bm25Parameters = { k1: 1.2, b: 0.75 };
/** Code names its subject over and over, so repeats keep counting for longer. */
export const CODE_FILE_BM25: Bm25Parameters = { k1: 4, b: 0.65 };

export const inverseFrequency = (holders: number, total: number): number =>
  Math.log(1 + (total - holders + 0.5) / (holders + 0.5));

/** Times `inverseFrequency`, this is one term's Okapi BM25 score. `relativeLength` is the text's length over the mean. */
export const saturation = (count: number, relativeLength: number, { k1, b }: Bm25Parameters): number =>
  (count * (k1 + 1)) / (count + k1 * (1 - b + b * relativeLength));
