import fc from "fast-check";

/** Seeded, so that a failure repeats. `FC_SEED` and `FC_RUNS` search further. */
export const check = (property, runs = 100) =>
  fc.assert(property, { seed: Number(process.env.FC_SEED ?? 20_261), numRuns: Number(process.env.FC_RUNS ?? runs) });

/** Text built from these pieces, which reaches a parser's branches far more often than random characters do. */
export const textOf = (pieces, maxLength = 40) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((chosen) => chosen.join(""));
