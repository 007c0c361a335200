// What a C file can call: whatever it includes, and whatever another file exposes to the linker.
import type { Module, ModuleResolver } from "../../resolve/call-rules.js";
import type { FileSet } from "../../workspace/file-set.js";
import { groupBy } from "../../collections.js";
import { fileNameOf, folderOf, joinPath, nearestTo } from "../../workspace/paths.js";
import { memoised, once } from "../../memoise.js";
import { ProjectFiles } from "../project-files.js";
import { captures, fileScan, filesOf, specifiersIn } from "../../resolve/scans.js";

/** Both are specifiers. `LINKED` is also the namespace of the functions that are not `static`. */
export const INCLUDED = "included";
export const LINKED = "linked";

const FUNCTION_HEAD = /\b(\w+)(?=\s*\((?:[^(){};]|\([^(){};]*\)){0,999}\)\s*(?:\/\*[^\n]{0,200}?\*\/\s*)?\{)/g;
const STATIC_HEAD = /^[ \t]*static\b[^;{}]*$(?![^])/m;
const LONGEST_RETURN_TYPE = 160;

const includesOf = fileScan((text) => specifiersIn(text, /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm));

const definedIn = fileScan((text) => {
  const all = new Set(captures(text, /^[ \t]*#[ \t]*define[ \t]+(\w+)/gm));
  const linked = new Set<string>();
  for (const { 0: found, index } of text.matchAll(FUNCTION_HEAD)) {
    const name = structuredClone(found);
    all.add(name);
    if (!STATIC_HEAD.test(text.slice(Math.max(0, index - LONGEST_RETURN_TYPE), index))) linked.add(name);
  }
  return { all, linked };
});

/** Build files are not read, so those that share the deepest folder with `from` stand for its program. */
const nearest = (paths: readonly string[], from: string): string[] => nearestTo(from, paths, (path) => path);

export function modules(files: FileSet): ModuleResolver {
  const project = new ProjectFiles(files);
  const byName = once(() =>
    groupBy(
      files.files.flatMap(({ path, language }) => (language === "c" ? [path] : [])),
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
  const included = memoised((from): Module => {
    const paths = new Set(filesOf(importsOf(from)));
    for (const path of paths) for (const next of filesOf(importsOf(path))) paths.add(next);
    return { filesDeclaring: memoised((name) => [...paths].filter((path) => definedIn(files, path).all.has(name))) };
  });
  const definers = memoised((name) =>
    files.filesWithIdentifier(name).filter(({ path }) => /\.c$/i.test(path) && definedIn(files, path).linked.has(name)),
  );
  const linked = memoised((from): Module => {
    // A test's stand-in for a function is not linked into the product.
    const isTest = files.file(from)?.kind === "test";
    const candidates = (name: string): string[] =>
      definers(name).flatMap(({ path, kind }) => (isTest || kind !== "test" ? [path] : []));
    return { namespace: LINKED, filesDeclaring: memoised((name) => nearest(candidates(name), from)) };
  });
  return { resolve: (specifier, from) => (specifier === LINKED ? linked(from) : included(from)), importsOf };
}
