// What a file's name says of the tests that go with it.
import { ownNameOf } from "../../index/file-names.js";
import { folderOf } from "../../workspace/paths.js";
import { wordsOf } from "../../text/words.js";

const TEST_WORD = /^(?:test|spec|it)$/;

export const singularWords = (text: string): string[] =>
  wordsOf(text).flatMap(({ parts }) => parts.map((part) => part.replace(/s$/, "")));

export const nameWords = (path: string): string[] =>
  singularWords(ownNameOf(path)).filter((word) => !TEST_WORD.test(word));

/** How alike two files' names are, from 0 to 1, with their folders to break a tie. */
export function nameLikeness(source: string, test: string): number {
  const [ours, theirs] = [new Set(nameWords(source)), new Set(nameWords(test))];
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  if (shared === 0) return 0;
  const folders = new Set(folderOf(test).split("/"));
  const sourceFolders = folderOf(source).split("/");
  const nearness = sourceFolders.filter((folder) => folders.has(folder)).length / sourceFolders.length;
  return (shared / (ours.size + theirs.size - shared)) ** 2 * (0.8 + 0.2 * nearness);
}
