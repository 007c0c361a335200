// The aliases that a bundler, a framework or Deno sets up. A configuration is a program, of which only literals are read.
import { groupBy } from "../../collections.js";
import { memoised, once } from "../../memoise.js";
import { captures, fileScan } from "../../resolve/scans.js";
import { asFields, type Fields } from "../../text/values.js";
import type { FileSet } from "../../workspace/file-set.js";
import { folderOf, foldersAbove, joinPath, withoutExtension } from "../../workspace/paths.js";
import type { ProjectFiles } from "../project-files.js";
import { jsonAt, mappedTargets } from "./packages.js";

const CONFIGURATION =
  /(?:^|\/)(?:(?:vite|vitest|svelte|webpack|rspack|rollup|nuxt|astro|craco|vue|babel)\.config\.[\w.]+|deno\.jsonc?)$/;

/** These need no line in the repository. Each has the folders of a package that it may mean. */
export const USUAL_ALIASES = {
  $lib: "src/lib",
  "$lib/*": "src/lib/*",
  "@/*": ["src/*", "app/*", "*"],
  "~/*": ["src/*", "app/*", "*"],
  "~~/*": "*",
  "@@/*": "*",
  "#shared/*": "shared/*",
  "#server/*": "server/*",
  "@site/*": "*",
};

const ALIAS_BLOCK = /\balias\s*:\s*[[{]((?:[^[\]{}]|\{[^{}]{0,400}\}){0,8000})/g;
const VALUE = String.raw`(?:[^,(){}\n]|\$\{\w+\}|\((?:[^()]|\([^()]*\))*\))+`;
const ENTRY = new RegExp(
  String.raw`(?:\bfind: *["']([^"']+)["'],\s*replacement|(?<![\w$])["']?([\w$@~#/*.-]+)["']?) *:\s*(${VALUE})`,
  "g",
);

/** The strings of an expression such as `path.resolve(__dirname, "src", "parts")`, as one path. */
const pathIn = (expression: string): string | undefined =>
  expression
    .replace(/\$\{\w+\}/g, ".")
    .match(/(["'`]).*?\1/g)
    ?.map((part) => part.slice(1, -1))
    .join("/");

/** An alias stands for itself, and for what lies below it. */
function asPatterns(aliases: readonly (readonly [string, unknown])[]): Fields {
  const bare = (text: string): string => text.replace(/\/\*?$/, "");
  const patterns = aliases.flatMap(([name, target]) =>
    typeof target === "string" ? ["", "/*"].map((end) => [bare(name) + end, bare(target) + end] as const) : [],
  );
  return Object.fromEntries(patterns);
}

const aliasesIn = fileScan((text) => {
  const entries = [...text.matchAll(ALIAS_BLOCK)].flatMap(([, block = ""]) => [...block.matchAll(ENTRY)]);
  return asPatterns([
    ["$lib", /\bfiles: *\{[^}]{0,400}?\blib: *["']([^"']+)/.exec(text)?.[1]],
    ...entries.map(([, found, key, value = ""]) => [found ?? key ?? "", pathIn(value)] as const),
  ]);
});

/** Gives the paths that a specifier may mean by the configurations above a file, the nearest first. */
export function aliasResolver(project: ProjectFiles): (specifier: string, from: string) => string[] {
  const { files } = project;
  const byFolder = once(() =>
    groupBy(
      files.files.flatMap(({ path }) => (CONFIGURATION.test(path) ? path : [])),
      folderOf,
    ),
  );
  const patternsAt = memoised((path) =>
    /\.jsonc?$/.test(path)
      ? asPatterns(Object.entries(asFields(jsonAt(project, path)?.imports)))
      : aliasesIn(files, path),
  );
  return (specifier, from) =>
    foldersAbove(from).flatMap((folder) =>
      (byFolder().get(folder) ?? [])
        .flatMap((path) => mappedTargets(patternsAt(path), specifier))
        .map((target) => joinPath(folder, `./${target}`)),
    );
}

const mappedFilesOf = fileScan((text) =>
  captures(text, /\b(?:moduleNameMapper|importmap)\b[^{]{0,20}\{([^]{0,4000}?)\}\s*[,}<]/g).flatMap((block) =>
    captures(block, /: *["'][^"'\n]*?([\w.-]+)["']/g).map(withoutExtension),
  ),
);

/** The stems of the files that a test runner's or a page's map may put in the place of any import. */
export const mappedStems = (files: FileSet): ReadonlySet<string> =>
  new Set(
    ["moduleNameMapper", "importmap"].flatMap((word) =>
      files.filesWithIdentifier(word).flatMap(({ path }) => mappedFilesOf(files, path)),
    ),
  );
