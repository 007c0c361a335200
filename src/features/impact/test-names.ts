// What a file's name says of the tests that go with it.
import { ownNameOf } from "../../index/file-names.js";
import { fileKindOf, languageIdOf } from "../../languages/catalog.js";
import { folderOf } from "../../workspace/paths.js";
import { wordsOf } from "../../text/words.js";

/** Tests in a language that has no grammar here are still found by their names, their words and their history. */
const OTHER_TEST_CODE =
  /\.(?:tcl|bats|t|feature|robot|phpt|scala|groovy|clj[sc]?|exs|erl|hs|ml|fs|vb|dart|lua|pl|r|jl|zig|nim|sol|mm?|ps1)$/i;

export const isTestCode = (path: string): boolean =>
  fileKindOf(path) === "test" && (languageIdOf(path) !== undefined || OTHER_TEST_CODE.test(path));

const TEST_WORD = /^(?:test|spec|it)$/;

export const singularWords = (text: string): string[] =>
  wordsOf(text).flatMap(({ parts }) => parts.map((part) => part.replace(/s$/, "")));

export const nameWords = (path: string): string[] =>
  singularWords(ownNameOf(path)).filter((word) => !TEST_WORD.test(word));

/** From 0 to 1: how alike two files' names are, with their folders to break a tie. */
export function nameLikeness(source: string, test: string): number {
  const [ours, theirs] = [new Set(nameWords(source)), new Set(nameWords(test))];
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  if (shared === 0) return 0;
  const folders = new Set(folderOf(test).split("/"));
  const sourceFolders = folderOf(source).split("/");
  const nearness = sourceFolders.filter((folder) => folders.has(folder)).length / sourceFolders.length;
  return (shared / (ours.size + theirs.size - shared)) ** 2 * (0.8 + 0.2 * nearness);
}
