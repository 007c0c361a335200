// Plain constants, so that `wasm/` can compile this file too.

export const MAX_TERM_LENGTH = 64;
/** A longer run is data, such as base64, and is not split. */
export const MAX_SPLIT_LENGTH = 128;
