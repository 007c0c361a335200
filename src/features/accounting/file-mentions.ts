// Much reaches a file with no import: a script, a manifest, a resource's identifier or a component that is imported for you.
import { groupBy, present } from "../../collections.js";
import { derived } from "../../memoise.js";
import { pascalCase } from "../../model/components.js";
import { stemOf } from "../../resolve/importers.js";
import { readSource } from "../../resolve/scans.js";
import { hyphenated, isCoinedName } from "../../syntax/names.js";
import { escapeRegExp } from "../../text/regexp.js";
import type { FileSet } from "../../workspace/file-set.js";
import { fileNameOf, folderOf } from "../../workspace/paths.js";
import { describerOf, type OpenMatch } from "./accounting.js";
import { surroundingsAt } from "./appearance.js";
import { isMarkup, runtimeOf } from "./runtimes.js";

const byStem = derived(({ listing: { files } }: FileSet) =>
  groupBy(
    files.map(({ path }) => path),
    stemOf,
  ),
);

export const pathsWithStem = (files: FileSet, stem: string): readonly string[] => byStem(files).get(stem) ?? [];

/** The whole name, with its folder if another file has that name. Else any folder before it must be its own. */
function pathPattern(target: string, others: readonly string[]): string | undefined {
  const [name, folder] = [fileNameOf(target), fileNameOf(folderOf(target))];
  const spelling = [name, `${folder}/${name}`].find((end) => !others.some((path) => `/${path}`.endsWith(`/${end}`)));
  const inOtherFolder = spelling === name && folder ? String.raw`(?<!\w/(?<!\b${escapeRegExp(folder)}/))` : "";
  return spelling && String.raw`(?<![\w.-])${inOtherFolder}${escapeRegExp(spelling)}(?![\w-]|\.\w)`;
}

/** A loader's string may leave the extension out, as in `"shop/tax"`. It takes the folder to tell the file then. */
function loadPathPattern(target: string, others: readonly string[]): string | undefined {
  const folder = fileNameOf(folderOf(target));
  if (!folder || others.some((path) => fileNameOf(folderOf(path)) === folder)) return undefined;
  return String.raw`(?<=["'](?:[\w./-]{0,200}/)?${escapeRegExp(folder)}/)${escapeRegExp(stemOf(target))}(?=["'])`;
}

/** The name without its extension, and a component's as a tag. It tells nothing if it is a plain word, or another file's too. */
function stemsOf(target: string, others: readonly string[]): string[] {
  const stem = stemOf(target);
  if (!isCoinedName(stem.replaceAll("-", "_")) || others.length > 0) return [];
  return isMarkup(target) ? [...new Set([stem, pascalCase(stem), hyphenated(stem)])] : [stem];
}

/** What makes a stem the file's: a tag's bracket, Rust's `mod`, or its folder, as in `R.drawable.icon`. */
function stemPrefix(target: string): RegExp {
  const [folder] = /^\w+/.exec(fileNameOf(folderOf(target))) ?? [];
  const prefixes = present([isMarkup(target) ? "<" : "\\bmod ", folder && `\\b${folder}[./]`]);
  return new RegExp(`(?:${prefixes.join("|")})$`);
}

/** The lines of files other than the `known` ones that spell the name of `target`, which may be gone. Those with its stem alone are weak. */
export function fileMentions(files: FileSet, target: string, known: ReadonlySet<string>): OpenMatch[] {
  const others = pathsWithStem(files, stemOf(target)).filter((path) => path !== target);
  const search = (word: string, source: string, prefix?: RegExp): OpenMatch[] => {
    const pattern = new RegExp(source, "g");
    return files.filesWithIdentifier(word).flatMap(({ path }) => {
      if (path === target || known.has(path)) return [];
      const text = readSource(files, path);
      const describe = describerOf(path, text);
      return Array.from(text.matchAll(pattern), ({ index }) => ({
        ...describe(index),
        isWeak: prefix !== undefined && !prefix.test(surroundingsAt(text, index, word).before),
      }));
    });
  };
  const [name, whole, prefix] = [fileNameOf(target), pathPattern(target, others), stemPrefix(target)];
  const stems = stemsOf(target, others);
  const loadPath = stems.length === 0 && runtimeOf(target) ? loadPathPattern(target, others) : undefined;
  return [
    ...(loadPath ? search(stemOf(target), loadPath) : []),
    ...(whole ? search(name, whole, name.includes(".") ? undefined : prefix) : []),
    ...stems.flatMap((stem) => search(stem, String.raw`(?<![\w-]|</)${escapeRegExp(stem)}(?![\w-])`, prefix)),
  ];
}
