// Modules for languages whose files declare their own namespace, wherever they lie.
import { memoised } from "../memoise.js";
import type { Module, ModuleResolver } from "../resolve/family.js";
import { fileScan, readSource } from "../resolve/scans.js";
import { wholeWordOffsets } from "../syntax/positions.js";
import { lastPartOf } from "../syntax/nodes.js";
import type { FileSet, LanguageId } from "../workspace/file-set.js";

const NOT_CODE =
  /\/\*[^]*?(?:\*\/|$)|\/\/.*|'\\?"'|(?<!\$)"(?:[^"\\\n$]|\\.)*"|(?<=^|\n)(?:namespace|package) [\w.\\]+/g;
const TYPE_NAME = /\b[A-Z]\w+/g;
/** Where functions stand outside any type, they are imported or called. Kotlin calls some as if they were members. */
const USED_NAME: Partial<Record<LanguageId, RegExp>> = {
  kotlin: /\b[A-Z]\w+|(?<=^import [\w.]+\.)\w+$|(?<!fun )\b[a-z]\w+(?=\(| \{)/gm,
  swift: /\b[A-Z]\w+|(?<!func |case |\.)\b[a-z]\w+(?=\()/g,
  php: /\b[A-Z]\w+|(?<!function |->|::|\$)\b[a-z]\w+(?=\()/g,
};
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

const outerOf = (namespace: string): string => namespace.slice(0, -lastPartOf(namespace).length - 1);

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
  /** The namespaces that a file sees besides its own and those that it imports. */
  impliedFor: (path: string) => readonly string[] = () => [],
  /** Types that are keywords. Most files mention them, and none can declare one. */
  keywords?: ReadonlySet<string>,
): NamespaceResolver {
  const mentioning = memoised((name) =>
    keywords?.has(name)
      ? []
      : files.filesWithIdentifier(name).flatMap((file) => (languages.includes(file.language) ? [file.path] : [])),
  );
  const declarers = memoised((name) => mentioning(name).filter((path) => headerOf(files, path).declared.has(name)));
  const declaring = (namespace: string, name: string): string[] =>
    declarers(name).filter((path) => headerOf(files, path).namespaces.includes(namespace));

  const mentioners = memoised((name) => new Set(mentioning(name)));
  /** The files that mention each part of a namespace's name. */
  const mentioningAll: (namespace: string) => readonly string[] = memoised((namespace) => {
    const [outer, last] = [outerOf(namespace), lastPartOf(namespace)];
    return outer === "" ? mentioning(last) : mentioningAll(outer).filter((path) => mentioners(last).has(path));
  });

  const moduleNamed: (namespace: string) => Module | undefined = memoised((namespace) => {
    const prefix = `${namespace}.`;
    const holds = (path: string): boolean =>
      headerOf(files, path).namespaces.some((each) => each === namespace || each.startsWith(prefix));
    const last = lastPartOf(namespace);
    // Each test reads a file, so the folder of that name goes first.
    const isHeld = (): boolean => {
      const paths = mentioningAll(namespace);
      return paths.some((path) => path.includes(last) && holds(path)) || paths.some(holds);
    };
    if (namespace !== "" && !(moduleNamed(outerOf(namespace)) && isHeld())) return undefined;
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
      const code = readSource(files, path)
        .replace(NOT_CODE, (skipped) => " ".repeat(skipped.length))
        .replaceAll("\\", ".");
      const seen = new Set([...namespaces, ...imports, ...impliedFor(path)]);
      // A name may be written in full, from a namespace that is seen, or from one that is imported by its last part.
      const isQualified = (full: string): boolean =>
        full.split(".").some((_, at, parts) => {
          const isRooted =
            at === 0 || seen.has(parts.slice(0, at).join(".")) || imports.includes(parts.slice(0, at + 1).join("."));
          return at < parts.length - 1 && isRooted && wholeWordOffsets(code, parts.slice(at).join(".")).length > 0;
        });
      const firstUses = new Map(
        Array.from(
          code.matchAll(USED_NAME[files.file(path)?.language ?? "java"] ?? TYPE_NAME),
          ({ 0: name, index }) => [name, index] as const,
        ).reverse(),
      );
      const isVisible = (name: string, declarer: string, written: string | undefined): boolean =>
        !nestedIn(files, declarer).has(name) &&
        headerOf(files, declarer).namespaces.some((namespace) => {
          const full = `${namespace}.${name}`;
          if (isQualified(full) || imports.some((each) => `${each}.`.startsWith(`${full}.`))) return true;
          // An import of one name, or a type of the file's own, hides its namesakes.
          return !written && !nestedIn(files, path).has(name) && seen.has(namespace);
        });
      const found = [...firstUses].flatMap(([name, at]) => {
        const written = imports.find((each) => lastPartOf(each) === name);
        // C# writes the class `AuditAttribute` as `[Audit]`.
        const spellings = code[at - 1] === "[" ? [name, `${name}Attribute`] : [name];
        const declaring = spellings.flatMap((each) =>
          declarers(each).filter((declarer) => declarer !== path && isVisible(each, declarer, written)),
        );
        return written || declaring.length > 0 ? [{ specifier: written ?? name, at, files: declaring }] : [];
      });
      return structuredClone(found.sort((a, b) => a.at - b.at));
    }),
  };
}
