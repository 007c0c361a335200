// Helpers for finding modules without a parser.
import { derived, memoised } from "../memoise.js";
import { readIndexed, readUnmasked } from "../workspace/content.js";
import type { FileSet, IndexedFile, LanguageId } from "../workspace/file-set.js";
import type { Import, Module, Specifier } from "./family.js";

const OTHER_LETTER = /(?![A-Za-z])\p{L}/gu;
const withIndices = derived((pattern: RegExp) => new RegExp(pattern, `d${pattern.flags}`));

/** As `matchAll`, but `\w` and `\b` take a letter of any script. One that has no case passes for a capital. */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const plain = /[\u00aa-\uffff]/.test(text)
    ? text.replace(OTHER_LETTER, (letter) => (/\p{Ll}/u.test(letter) ? "x" : "X").repeat(letter.length))
    : text;
  if (plain === text) return [...text.matchAll(pattern)];
  return Array.from(plain.matchAll(withIndices(pattern)), (match) =>
    Object.assign(
      match,
      match.indices!.map((span) => span && text.slice(...span)),
    ),
  );
}

/** The first group of each match. The copies do not keep the text alive, as slices of it would. */
export const captures = (text: string, pattern: RegExp): string[] =>
  structuredClone(
    matchesIn(text, pattern).flatMap((match) => match.slice(1).find((group) => group !== undefined) ?? []),
  );

/** As `captures`, with the offset of each match. */
export const specifiersIn = (text: string, pattern: RegExp): Specifier[] =>
  structuredClone(matchesIn(text, pattern).map((match) => ({ specifier: match[1] ?? "", at: match.index })));

export const filesOf = (imports: readonly Import[]): string[] => imports.flatMap(({ files }) => files);

/** As `Workspace.tryReadText`, but quicker where the index has checked the file. Empty for a file that has gone. */
export function readSource(files: FileSet, path: string): string {
  const file = files.file(path);
  return file ? readIndexed(files.workspace, file) : (files.workspace.tryReadText(path) ?? "");
}

const HEAD_BYTES = 4_096;

/** The start of a file if that `isEnough`, and else all of it. */
export const readHead =
  (isEnough: (head: string) => boolean): typeof readSource =>
  (files, path) => {
    const file = files.file(path);
    const head = file?.isVerbatim && file.size > HEAD_BYTES && readUnmasked(files.workspace, file, 0, HEAD_BYTES);
    return head && isEnough(head) ? head : readSource(files, path);
  };

/** A summary of a file's text, made once for each version of the file. */
export function fileScan<Summary>(
  summarise: (text: string) => Summary,
  read = readSource,
): (files: FileSet, path: string) => Summary {
  const summaries = new WeakMap<IndexedFile, Summary>();
  return (files, path) => {
    const file = files.file(path);
    if (!file) return summarise("");
    if (!summaries.has(file)) summaries.set(file, summarise(read(files, path)));
    return summaries.get(file) as Summary;
  };
}

export const pathsNamed = (files: FileSet, fileName: string): string[] =>
  files.files.flatMap(({ path }) => (path === fileName || path.endsWith(`/${fileName}`) ? [path] : []));

export const moduleOfFiles = (...paths: string[]): Module => ({ filesDeclaring: () => paths });

/** For a name, the files of one language whose scan lists it. */
export const filesListing = (
  files: FileSet,
  language: LanguageId,
  namesIn: (files: FileSet, path: string) => ReadonlySet<string>,
): ((name: string) => string[]) =>
  memoised((name) =>
    files
      .filesWithIdentifier(name)
      .flatMap((file) => (file.language === language && namesIn(files, file.path).has(name) ? file.path : [])),
  );
