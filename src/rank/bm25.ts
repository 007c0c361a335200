// Plain constants, so that `wasm/rank/` can compile this file too.
// K1 is how soon more uses of a word stop counting: 0 for at once. B is how much a long text is marked down, from 0 to 1.

/** Passages are short and of even length, so repeats and length matter less than in whole files. */
export const PASSAGE_K1 = 0.9;
export const PASSAGE_B = 0.3;

export const FILE_K1 = 1.2;
export const FILE_B = 0.75;

/** Code names its subject over and over, so repeats keep counting for longer. */
export const CODE_FILE_K1 = 4.0;
export const CODE_FILE_B = 0.65;
