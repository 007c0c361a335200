import { wordsOf } from "../text/words.js";
import { fileNameOf, folderOf } from "../workspace/paths.js";

/** `index.ts` and the like. */
export const standsForFolder = (path: string): boolean => /\/(?:_?index|mod|__init__)(?:\.[^./]*)?$/.test(path);

/** What people call a file: its name without the extension, or its folder's if it stands for that. */
export function ownNameOf(path: string): string {
  if (standsForFolder(path)) return fileNameOf(folderOf(path)).normalize();
  const name = fileNameOf(path).normalize();
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(0, dot) : name;
}

/** The term by which other files would mention this one: `retry-policy.ts` is `retrypolicy`. */
export const nameTermOf = (path: string): string =>
  wordsOf(ownNameOf(path))
    .map(({ whole }) => whole ?? "")
    .join("");
