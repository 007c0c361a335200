import { wordsOf } from "../text/words.js";

/** The term by which other files would mention this one: `retry-policy.ts` is `retrypolicy`. */
export function stemTermOf(path: string): string {
  const [stem = ""] = path.slice(path.lastIndexOf("/") + 1).split(/(?<=.)\./);
  return wordsOf(stem.normalize())
    .map(({ whole }) => whole ?? "")
    .join("");
}
