// Modules for languages whose files declare their own namespace, wherever they lie.
import { memoised } from "../memoise.js";
import type { Module, ModuleResolver } from "../resolve/family.js";
import { readSource } from "../resolve/scans.js";
import { lastPartOf } from "../syntax/nodes.js";
import type { FileSet, LanguageId } from "../workspace/file-set.js";

const COMMENT_OR_HEADING = /\/\*[^]*?(?:\*\/|$)|\/\/.*|(?<=^|\n)(?:namespace|package) [\w.\\]+/g;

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
      const visible = [...namespaces, ...imports];
      const code = readSource(files, path).replace(COMMENT_OR_HEADING, (skipped) => " ".repeat(skipped.length));
      const firstUses = new Map(
        Array.from(code.matchAll(/\b[A-Z]\w+/g), ({ 0: name, index }) => [name, index] as const).reverse(),
      );
      const isVisible = (name: string, declarer: string): boolean =>
        headerOf(files, declarer).namespaces.some((namespace) =>
          visible.some((each) => each === namespace || `${each}.`.startsWith(`${namespace}.${name}.`)),
        );
      const found = [...firstUses].flatMap(([name, at]) => {
        const written = imports.find((each) => lastPartOf(each) === name);
        const declaring = declarers(name).filter((declarer) => declarer !== path && isVisible(name, declarer));
        return written || declaring.length > 0 ? [{ specifier: written ?? name, at, files: declaring }] : [];
      });
      return structuredClone(found.sort((a, b) => a.at - b.at));
    }),
  };
}
