import xxhash, { type XXHashAPI } from "xxhash-wasm";

/** The hasher copies its input, and this much stays in the processor's cache. */
const STEP_BYTES = 60 * 1024;

let hasher: Promise<XXHashAPI> | undefined;

/** 16 hexadecimal digits. Every CLI call checks the whole cache, and XXH64 takes half the time of SHA-1. */
export async function checksumOf(bytes: Uint8Array): Promise<string> {
  const hash = (await (hasher ??= xxhash())).create64();
  for (let at = 0; at < bytes.length; at += STEP_BYTES) hash.update(bytes.subarray(at, at + STEP_BYTES));
  return hash.digest().toString(16).padStart(16, "0");
}
