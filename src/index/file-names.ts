import { wordsOf } from "../text/words.js";

/** `index.ts` and the like. */
export const standsForFolder = (path: string): boolean => /\/(?:_?index|mod|__init__)(?:\.[^./]*)?$/.test(path);

/** What people call a file: its name without the extension, or its folder's if it stands for that. */
export function ownNameOf(path: string): string {
  const end = standsForFolder(path) ? path.lastIndexOf("/") : path.length;
  const name = path.slice(path.lastIndexOf("/", end - 1) + 1, end).normalize();
  const dot = name.lastIndexOf(".");
  return end === path.length && dot > 0 ? name.slice(0, dot) : name;
}

/** The term by which other files would mention this one: `retry-policy.ts` is `retrypolicy`. */
export const nameTermOf = (path: string): string =>
  wordsOf(ownNameOf(path))
    .map(({ whole }) => whole ?? "")
    .join("");
