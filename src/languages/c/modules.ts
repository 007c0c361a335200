// What a C or C++ file can call: whatever it includes, and whatever another file exposes to the linker. A specifier is
// a namespace, known by its last name alone, since macros often open those around it. The global one has the empty name.
import { groupBy, preferring } from "../../collections.js";
import { memoised, once } from "../../memoise.js";
import type { Module, ModuleResolver } from "../../resolve/family.js";
import { captures, fileScan, filesOf, matchesIn, specifiersIn } from "../../resolve/scans.js";
import type { FileSet } from "../../workspace/file-set.js";
import { fileNameOf, folderOf, joinPath, nearestTo } from "../../workspace/paths.js";
import { ProjectFiles } from "../project-files.js";
import { FINAL } from "./macros.js";

const LINKED = "linked ";

/** The specifier, and the exports' namespace, of the part of a namespace that is not `static`. */
export const linked = (namespace: string): string => LINKED + namespace;

const FUNCTION_HEAD =
  /\b(\w+)(?=\s*\((?:[^(){};]|\((?:[^(){};]|\([^(){};]*\))*\)|\{\}){0,999}\)\s*(?:\/\*[^\n]{0,200}?\*\/\s*|(?:->|noexcept|[A-Z_]{4}|requires)[^;{}]{0,300})?\{)/g;
/** A type's name, after the macros and attributes that may stand before it. */
const TYPE_NAME = String.raw`\s+(?:(?:\w+(?:\([^{};]{0,200}?\))?|\[\[[^\]]{0,200}\]\])\s+){0,4}(?!${FINAL})(\w+)`;
const TYPE = new RegExp(
  String.raw`\b(?:class|struct|union|enum)${TYPE_NAME}(?:<[^;{]*>)?(?: ${FINAL})?\s*[{:]|\busing +(?:\w*::)*(\w+) *[=;]|\bnamespace +(\w+) *=|(?:\btypedef [^;(){}]*[ *]|\} *)(\w+);`,
  "g",
);
const CLASS = new RegExp(String.raw`\b(?:class|struct)${TYPE_NAME}(?: ${FINAL})?\s*(?:\{|:(?!:))`, "g");
const ENUM_BODY = /\benum\b[^;{}()]{0,200}\{([^}]*)/g;
const GLOBAL =
  /^(?!extern\b|typedef\b|\w+ \w+;(?<=(?:struct|class) \w+;))\w[\w:<>*& \t]{0,160}[ \t*&:](\w+)(?:\[[^\]\n]*\])*(?: *[=;]|[({]["\d])/gm;
/** A namespace's constant may be indented, as a local one is. */
const CONSTANT = /\b(?:constexpr|const|inline|static) [\w:<>*&, \t]{0,160}[ \t*&](\w+)(?:\[[^\]\n]*\])* *[={]/g;
const QUALIFIED = /\b(\w+)(?:<[^;(){}]{0,200}>)?\s*::\s*(?=(~?\w+)\s*(?:[({:[]|=(?!=)|;(?<=\n\w.{1,200})))/g;
const STATIC_HEAD = /^[ \t]*static\b[^;{}]*$(?![^])/m;
/** A constructor's last initialiser reads as a function's head, and would make each subclass's file define its base. */
const BEFORE_INITIALISER = /[\s)]:|,$/;
/** A comment or an attribute, which may stand inside a head. */
const ASIDE = /(?<=\s)(?:\/\/.*|alignas ?\([^()\n]*\)|\[\[[^\]\n]*\]\])/g;
const LONGEST_RETURN_TYPE = 160;

const isHeader = (path: string): boolean => /\.h\w*$/i.test(path);

const includesOf = fileScan((text) => specifiersIn(text, /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm));

const definedIn = fileScan((source) => {
  const text = source.replace(ASIDE, "");
  const all = new Set(captures(text, /^[ \t]*#[ \t]*define[ \t]+(\w+)/gm));
  for (const name of [...captures(text, TYPE), ...captures(text, CONSTANT)]) all.add(name);
  for (const body of captures(text, ENUM_BODY))
    for (const name of captures(body, /(?:^|,|\*\/)[ \t]*([A-Za-z_]\w*)/gm)) all.add(name);
  const shared = new Set(captures(text, /^[A-Z_\d]+\((\w+)\)\s*\{/gm));
  for (const { 0: head, 1: found = "" } of matchesIn(text, GLOBAL)) {
    const name = structuredClone(found);
    all.add(name);
    if (!head.startsWith("static")) shared.add(name);
  }
  for (const { 0: found, index } of matchesIn(text, FUNCTION_HEAD)) {
    const [name, before] = [structuredClone(found), text.slice(Math.max(0, index - LONGEST_RETURN_TYPE), index)];
    if (BEFORE_INITIALISER.test(before.trimEnd().slice(-2))) continue;
    all.add(name);
    if (!STATIC_HEAD.test(before)) shared.add(name);
  }
  const classes = new Set(captures(text, CLASS));
  return { all, shared, classes, announced: new Set(captures(text, /(?<!friend )\b(?:class|struct) +(\w+);/g)) };
});

/** Each `Owner::member` that may start a definition. */
const qualifiedIn = fileScan(
  (text) => new Set(matchesIn(text, QUALIFIED).map(([, owner, name]) => [owner, name].join("::"))),
);

/** A namespace that only a macro opens cannot be told from the global one. */
const namespacesIn = fileScan((text) => {
  const namesIn = (code: string): Set<string> =>
    new Set(captures(code, /\bnamespace\s+([\w:]+)\s*\{/g).flatMap((path) => path.split("::")));
  return {
    all: namesIn(text),
    written: namesIn(text.replace(/^[ \t]*#[ \t]*define(?:.*\\\n)*.*|\binline namespace/gm, "")),
  };
});

/** Build files are not read, so those that share the deepest folder with `from` stand for its program. */
const nearest = (paths: readonly string[], from: string): string[] => nearestTo(from, paths, (path) => path);

export function modules(files: FileSet): ModuleResolver {
  const project = new ProjectFiles(files);
  const byName = once(() =>
    groupBy(
      files.files.flatMap(({ path, language }) => (language === "c" || language === "cpp" ? [path] : [])),
      fileNameOf,
    ),
  );
  function headersFor(written: string, from: string): string[] {
    const beside = project.file(joinPath(folderOf(from), written));
    if (beside) return [beside];
    const ending = `/${written.replace(/^(\.\.?\/)+/, "")}`;
    const namesakes = byName().get(fileNameOf(written)) ?? [];
    return nearest(
      namesakes.filter((path) => `/${path}`.endsWith(ending)),
      from,
    );
  }
  const importsOf = memoised((from) =>
    includesOf(files, from).map((each) => ({ ...each, files: headersFor(each.specifier, from) })),
  );
  const includedBy = memoised((from) => {
    const paths = new Set([from]);
    for (const path of paths) for (const next of filesOf(importsOf(path))) paths.add(next);
    return paths;
  });
  const mentioning = memoised((name) =>
    files.filesWithIdentifier(name).filter(({ language }) => language === "c" || language === "cpp"),
  );
  const definers = memoised((name) =>
    mentioning(name).filter(({ path }) => !isHeader(path) && definedIn(files, path).shared.has(name)),
  );
  const openingOf = memoised((name): "written" | "by-macro" | undefined => {
    const opened = mentioning(name).map(({ path }) => namespacesIn(files, path));
    // A macro such as `FOO_BEGIN_NAMESPACE` shows that the written ones are not all.
    if (opened.some(({ all, written }) => all.has(name) && !written.has(name))) return "by-macro";
    return opened.some(({ written }) => written.has(name)) ? "written" : undefined;
  });

  const modulesOf = memoised((from) => {
    const { kind, language } = files.file(from) ?? {};
    const moduleNamed: (namespace: string) => Module = memoised((namespace) => {
      if (namespace.startsWith(LINKED)) {
        // A test's stand-in for a function is not linked into the product.
        const candidates = (name: string): string[] =>
          definers(name).flatMap((each) => (kind === "test" || each.kind !== "test" ? [each.path] : []));
        return {
          namespace,
          filesDeclaring: memoised((name) => (language === "c" ? nearest(candidates(name), from) : candidates(name))),
        };
      }
      return {
        namespace,
        alongside: language === "c" ? undefined : [moduleNamed(linked(namespace))],
        filesDeclaring: memoised((name) => {
          const all = mentioning(name).map(({ path }) => path);
          const included = all.filter((path) => includedBy(from).has(path));
          const holding = (paths: string[], what: "all" | "classes"): string[] =>
            paths.filter((path) => definedIn(files, path)[what].has(name));
          // A file may know a class that it does not include: by `class Name;`, a precompiled header, or its includer.
          const isAnnounced = definedIn(files, from).announced.has(name);
          const isIncluded = holding(included, "classes").length > 0 && !isAnnounced;
          // An opaque type is defined in a source file.
          const others = isIncluded ? [] : holding(isAnnounced ? all : all.filter(isHeader), "classes");
          return [...holding(included, "all"), ...nearest(preferring(others, isHeader), from)];
        }),
        child(name) {
          // A repository opens `std` to specialise a template, and its own `vector` namespace is not in there.
          const opening = language === "c" || namespace === "std" ? undefined : openingOf(name);
          if (opening !== "by-macro") return opening && moduleNamed(name);
          return { ...moduleNamed(name), alongside: [linked(name), "", linked("")].map(moduleNamed) };
        },
      };
    });
    return moduleNamed;
  });

  return {
    resolve: (specifier, from) => modulesOf(from)(specifier),
    importsOf,
    filesExtending: (type, name) =>
      name === ""
        ? []
        : mentioning(name).flatMap(({ path }) => (qualifiedIn(files, path).has(`${type.name}::${name}`) ? [path] : [])),
  };
}
