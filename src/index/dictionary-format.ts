// What `wasm/`, which writes a dictionary, and its readers here agree on. Plain constants, so that both can compile it.

/** A posting holds its field in this many low bits. */
export const FIELD_BITS = 4;
export const FIELD_MASK = (1 << FIELD_BITS) - 1;

/** Terms are ordered by this many leading bytes; those that share them are in no order. */
export const SORTED_PREFIX = 5;

/** A term's hash is FNV-1a. */
export const HASH_SEED = -0x7ee3623b;
export const HASH_PRIME = 0x01000193;

/** A slot of the term table holds the term's number plus one, below eight bits of its hash that spare most comparisons. */
export const NUMBER_MASK = 0xffffff;
