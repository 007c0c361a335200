// How names resolve in Ruby. A constant is found by its full name in whichever file defines it, as Rails' loader finds
// it, so no `require` is needed. A module's specifier is such a name, joined with dots.
import { groupBy } from "../../collections.js";
import { memoised, once } from "../../memoise.js";
import type { FamilyRules, Import, Module, ModuleResolver } from "../../resolve/family.js";
import { captures, fileScan, matchesIn, readSource } from "../../resolve/scans.js";
import { lastPartOf, words } from "../../syntax/nodes.js";
import type { FileSet } from "../../workspace/file-set.js";
import { fileNameOf, folderOf, joinPath, nearestTo } from "../../workspace/paths.js";
import { projectsAround } from "../../workspace/projects.js";
import { loadedFiles } from "../loaded-files.js";

const LINE =
  /^([ \t]*)(?:(class +|module +|(?=[A-Z]\w*(?:\.class_eval\b| *= *(?:Struct|Class|Module|Data)\.)))((?:::)?[A-Z][\w:]*)( *<| *= *Class\.new\()?|([A-Z][\w:]*) *(?:\|\|)?=[^=~>]|def +(\w+[?!]?)|(include|extend|prepend)\b|(end)\b)/gm;
const MIXED_INTO = /\b([A-Z]\w*)\.(?:send[ (]:)?(?:include|extend|prepend)[ (,]+[:A-Z]/g;
const USE =
  /^[ \t]*#.*|\b(require(?:_relative)?|load|autoload)[ (]+(?::\w+, *)?(File\.(?:expand_path|join)[^"'\n]*)?["'](?:#\{.*\}|(?=[^#]))\/?([^"'\n]+)|(?<![\w:.@$])((?:[A-Z]\w*::)*[A-Z]\w*)/gm;

const MANIFEST = /(?:^|\/)(?:Gemfile|config\.ru)$/;

export const fullName = (...parts: string[]): string => parts.filter(Boolean).join(".");

/** In `module M; class A::B`, `A` may be inside `M` or at the top, so both names are given. */
export function namespacesFor(outer: readonly string[], path: string): string[] {
  const qualifier = path.split("::").slice(0, -1);
  if (qualifier.length === 0) return [...outer];
  const bases = qualifier[0] === "" ? [""] : [...outer, ""];
  return [...new Set(bases.map((base) => fullName(base, ...qualifier)))];
}

/** A definition whose `end` is still to come. The body of a module need not be indented, so it may be `isFlat`. */
interface OpenDefinition {
  readonly indent: number;
  readonly names: readonly string[];
  readonly isFlat?: boolean;
}

/** Takes from `open` what a line of this indentation closes. */
function closeAt(open: OpenDefinition[], indent: number, isEnd: boolean): void {
  while ((open.at(-1)?.indent ?? -1) > indent) open.pop();
  const last = open.at(-1);
  if (last?.indent === indent && (isEnd || !last.isFlat)) open.pop();
}

/** The full names that a file defines, told by its indentation. */
const headerOf = fileScan((text) => {
  const [defined, opened, derived] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const open: OpenDefinition[] = [];
  for (const match of matchesIn(text, LINE)) {
    const [head, { length: indent } = "", keyword, path = "", superclass, constant, method, mixin, end] = match;
    closeAt(open, indent, end !== undefined);
    const outer = open.at(-1)?.names ?? [""];
    const written = constant ?? path;
    const name = written.replace(/.*::/, "") || (open.length === 0 ? method : undefined);
    const names = name ? namespacesFor(outer, written).map((namespace) => fullName(namespace, name)) : [];
    for (const each of names) defined.add(each);
    if (keyword !== undefined && name) {
      open.push({ indent, names, isFlat: keyword.startsWith("module") && text[match.index + head.length] !== ";" });
      opened.add(name);
    } else if (method && open.at(-1)?.indent === indent) open.push({ indent, names: outer });
    if (superclass ?? mixin) derived.add(lastPartOf(open.at(-1)?.names[0] ?? ""));
  }
  return structuredClone({ defined, opened, derived, mixedInto: new Set(captures(text, MIXED_INTO)) });
});

const withExtension = (path: string): string => path.replace(/(\.rb)?$/, ".rb");

function modules(files: FileSet): ModuleResolver {
  const filesAt = loadedFiles(files, "ruby");
  const rubyPaths = (among: FileSet["files"]): string[] =>
    among.flatMap(({ path, language }) => (language === "ruby" ? [path] : []));
  const mentioning = memoised((name) => rubyPaths(files.filesWithIdentifier(name)));
  const opening = memoised((name) =>
    mentioning(name).filter((path) => {
      const { opened, mixedInto } = headerOf(files, path);
      return opened.has(name) || mixedInto.has(name);
    }),
  );
  const byName = once(() => groupBy(rubyPaths(files.files), fileNameOf));

  /** A class may be opened in any number of files. One stands for it: that of its own name, if there is one, in each project. */
  const homeOf = memoised((full): string[] => {
    const name = lastPartOf(full);
    const all = mentioning(name).filter((path) => headerOf(files, path).defined.has(full));
    if (!/^[A-Z]/.test(name)) return all;
    const isNamedForIt = (path: string): boolean => fileNameOf(path).replaceAll("_", "") === `${name.toLowerCase()}.rb`;
    const byProject = groupBy(all.filter(isNamedForIt), (path) => projectsAround(files, MANIFEST, path)[0]);
    if (byProject.size > 0) return Array.from(byProject.values(), ([first]) => first!);
    const home = all.find((path) => files.file(path)?.kind !== "test") ?? all[0];
    return home ? [home] : [];
  });

  const moduleNamed: (namespace: string) => Module = memoised((namespace) => ({
    namespace,
    isComplete: true,
    filesDeclaring: (name) => homeOf(fullName(namespace, name)),
    // Rails makes a module of a folder, so `class Admin::User` needs no `module Admin`.
    child: memoised((name) => {
      const full = fullName(namespace, name);
      const holds = (path: string): boolean =>
        [...headerOf(files, path).defined].some((each) => each.startsWith(`${full}.`));
      return /^[A-Z]/.test(name) && mentioning(name).some(holds) ? moduleNamed(full) : undefined;
    }),
  }));

  function required(specifier: string, from: string, isRelative: boolean): string[] {
    const file = withExtension(specifier);
    if (isRelative) return [joinPath(folderOf(from), file)].filter((path) => files.file(path));
    const onLoadPath = (path: string): boolean =>
      `/${path}`.endsWith(`/${file}`) && /(^|\/)(lib|spec|test)\/$|^$/.test(path.slice(0, -file.length));
    return nearestTo(from, byName().get(fileNameOf(file))?.filter(onLoadPath) ?? [], (path) => path);
  }

  /** An initializer opens a library's module to add to it, and those who name the module do not depend on that file. */
  const onlyPatches = (path: string, constant: string): boolean =>
    path.includes("config/initializers/") &&
    [...headerOf(files, path).defined].some((each) => each.startsWith(`${constant}.`));

  const importsOf = memoised((from): Import[] => {
    const { defined, opened } = headerOf(files, from);
    const found = new Map<string, Import>();
    for (const { index: at, 0: written, 1: keyword, 2: computed, 3: path, 4: constant } of readSource(
      files,
      from,
    ).matchAll(USE)) {
      const specifier = path ?? constant;
      if (!specifier || found.has(specifier) || opened.has(specifier)) continue;
      const homes = (): string[][] =>
        [...[...defined].reverse(), ""].map((outer) => homeOf(fullName(outer, ...specifier.split("::"))));
      const isComputed = keyword === "load" || computed !== undefined || written.includes("#{");
      const paths = !keyword
        ? homes().find((each) => each.length > 0)
        : isComputed
          ? filesAt(withExtension(specifier), from)
          : required(specifier, from, keyword === "require_relative");
      // Much else is called `load`.
      if (isComputed && !paths?.length) continue;
      const isUsed = (each: string): boolean =>
        each !== from && (keyword !== undefined || !onlyPatches(each, specifier));
      found.set(specifier, { specifier, at, files: paths?.filter(isUsed) ?? [] });
    }
    return structuredClone(
      [...found.values()].filter(({ specifier, files }) => files.length > 0 || !/^[A-Z]/.test(specifier)),
    );
  });

  return {
    resolve: moduleNamed,
    importsOf,
    filesExtending(type, name) {
      const holding = new Set(name === "" ? [] : mentioning(name));
      const extendsIt = (path: string): boolean => {
        const { opened, derived, mixedInto } = headerOf(files, path);
        return (opened.has(type.name) && (holding.has(path) || derived.has(type.name))) || mixedInto.has(type.name);
      };
      return type.name === "" ? [] : opening(type.name).filter(extendsIt);
    },
  };
}

export const rules: FamilyRules = {
  modules,
  manifest: MANIFEST,
  separatesStatics: true,
  hasMixins: true,
  isUntyped: true,
  fallbackMember: "method_missing",
  constructorName: "initialize",
  indexMember: "[]",
  commonMethods: words(
    `all any? call class clear close concat count delete dup each each_pair empty? fetch find first flush freeze gets hash include? inspect is_a? join key?
    kind_of? nil? respond_to?
    keys last length map match merge merge! name new open path pop push puts read replace reverse select send shift size sort split start store to_a to_h
    to_hash to_i to_s to_str to_sym update values write
    abs append bytes ceil chars chomp downcase encode end_with? floor gsub index insert lines max message min round scan slice start_with? strip sub to_f
    upcase`,
  ),
  elementMethods: words("build create create! detect find find_by find_by! first last pop sample shift"),
  mappingMethods: words("collect filter_map map"),
  collectionMethods: words(
    "compact dup freeze includes joins limit order reject reverse select sort sort_by to_a uniq where",
  ),
};
