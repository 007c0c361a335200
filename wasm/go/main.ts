// Reads Go without a parser. `src/languages/go/kernel.ts` is its door.
export { digest, makeDigest } from "./digest";
export { inert, partnerOf, split, statements } from "./statements";
export { resizeText } from "./text";
