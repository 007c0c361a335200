// Modules for languages whose files declare their own namespace, wherever they lie.
import { memoised } from "../memoise.js";
import type { Module, ModuleResolver } from "../resolve/family.js";
import { fileScan, readSource, wordOffsets } from "../resolve/scans.js";
import { lastPartOf } from "../syntax/nodes.js";
import type { FileSet, LanguageId } from "../workspace/file-set.js";

const NOT_CODE =
  /\/\*[^]*?(?:\*\/|$)|\/\/.*|'\\?"'|(?<!\$)"(?:[^"\\\n$]|\\.)*"|(?<=^|\n)(?:namespace|package) [\w.\\]+/g;
const TYPE_NAME = /\b[A-Z]\w+/g;
/** Kotlin has functions and values outside any type, which are imported or called. */
const TYPE_OR_TOP_LEVEL_NAME = /\b[A-Z]\w+|(?<=^import [\w.]+\.)\w+$|(?<!fun )\b[a-z]\w+(?=\(| \{)/gm;
const TYPE_HEADER = /^([ \t]*)(?:[@a-z][\w-]* +)*(?:class|@?interface|enum|record|struct|object|trait) +(\w+)/gm;

/** The types that are declared inside another, told by their indentation. They are not visible by their bare names. */
const nestedIn = fileScan((text) => {
  const headers = Array.from(text.matchAll(TYPE_HEADER), ([, indent = "", name = ""]) => ({
    depth: indent.length,
    name,
  }));
  const isNested = ({ depth }: { depth: number }): boolean => depth > (headers[0]?.depth ?? 0);
  const outer = new Set(headers.flatMap((header) => (isNested(header) ? [] : header.name)));
  return new Set(structuredClone(headers.flatMap(({ name }) => (outer.has(name) ? [] : name))));
});

/** What a scan finds in one file. Namespaces are joined with dots. */
export interface NamespaceHeader {
  readonly namespaces: readonly string[];
  /** Every name that may be declared at the top of those namespaces. */
  readonly declared: ReadonlySet<string>;
  /** Full names of imported types, and namespaces whose every name is imported. */
  readonly imports: readonly string[];
}

export interface NamespaceResolver extends ModuleResolver {
  /** The files that seem to declare `name` at their top, in any namespace. */
  declarers(name: string): readonly string[];
}

export function namespaceResolver(
  files: FileSet,
  languages: readonly (LanguageId | undefined)[],
  headerOf: (files: FileSet, path: string) => NamespaceHeader,
): NamespaceResolver {
  const mentioning = (name: string): string[] =>
    files.filesWithIdentifier(name).flatMap((file) => (languages.includes(file.language) ? [file.path] : []));
  const declarers = memoised((name) => mentioning(name).filter((path) => headerOf(files, path).declared.has(name)));
  const declaring = (namespace: string, name: string): string[] =>
    declarers(name).filter((path) => headerOf(files, path).namespaces.includes(namespace));

  const moduleNamed: (namespace: string) => Module | undefined = memoised((namespace) => {
    const holds = (path: string): boolean =>
      headerOf(files, path).namespaces.some((each) => `${each}.`.startsWith(`${namespace}.`));
    if (namespace !== "" && !mentioning(lastPartOf(namespace)).some(holds)) return undefined;
    return {
      namespace,
      filesDeclaring: (name) => declaring(namespace, name),
      child: (name) => (name === "" ? undefined : moduleNamed(namespace === "" ? name : `${namespace}.${name}`)),
    };
  });

  return {
    declarers,
    resolve: (namespace) => moduleNamed(namespace) ?? "foreign",
    // A type of the file's own namespace, or of one that it imports whole, is used without an import of its own.
    importsOf: memoised((path) => {
      const { namespaces, imports } = headerOf(files, path);
      const code = readSource(files, path).replace(NOT_CODE, (skipped) => " ".repeat(skipped.length));
      const firstUses = new Map(
        Array.from(
          code.matchAll(/\.kts?$/.test(path) ? TYPE_OR_TOP_LEVEL_NAME : TYPE_NAME),
          ({ 0: name, index }) => [name, index] as const,
        ).reverse(),
      );
      const isVisible = (name: string, declarer: string, written: string | undefined): boolean =>
        !nestedIn(files, declarer).has(name) &&
        headerOf(files, declarer).namespaces.some((namespace) => {
          const full = `${namespace}.${name}`;
          if (wordOffsets(code, full).length > 0 || imports.some((each) => `${each}.`.startsWith(`${full}.`)))
            return true;
          // An import of one name, or a type of the file's own, hides its namesakes.
          return !written && !nestedIn(files, path).has(name) && [...namespaces, ...imports].includes(namespace);
        });
      const found = [...firstUses].flatMap(([name, at]) => {
        const written = imports.find((each) => lastPartOf(each) === name);
        const declaring = declarers(name).filter((declarer) => declarer !== path && isVisible(name, declarer, written));
        return written || declaring.length > 0 ? [{ specifier: written ?? name, at, files: declaring }] : [];
      });
      return structuredClone(found.sort((a, b) => a.at - b.at));
    }),
  };
}
