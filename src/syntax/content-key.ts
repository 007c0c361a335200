import { createHash } from "node:crypto";

/** Stands for all that a parse depends on: the text, and the extension, or the name that has none, which picks the grammar. */
export const contentKey = (path: string, text: string): string =>
  createHash("sha1")
    .update(`${/\.?[^./]*$/.exec(path)?.[0] ?? ""}\0`)
    .update(text)
    .digest("base64");
