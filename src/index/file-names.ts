import { wordsOf } from "../text/words.js";

/** Files that stand for their folder. */
const FOLDER_ENTRY = /^(?:_?index|mod|__init__)$/;

/** What people call a file: its name without the extension, or its folder's for `index.ts` and the like. */
export function ownNameOf(path: string): string {
  const [name = "", folder] = path.normalize().split("/").reverse();
  const stem = name.replace(/(?<=.)\.[^.]*$/, "");
  return folder !== undefined && FOLDER_ENTRY.test(stem) ? folder : stem;
}

/** The term by which other files would mention this one: `retry-policy.ts` is `retrypolicy`. */
export const nameTermOf = (path: string): string =>
  wordsOf(ownNameOf(path))
    .map(({ whole }) => whole ?? "")
    .join("");
