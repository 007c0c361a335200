// Joins an Angular template to its component, and a tag or a pipe to the class that has that name.
import { groupBy } from "../../collections.js";
import { once } from "../../memoise.js";
import type { Module, ModuleResolver } from "../../resolve/family.js";
import { captures, fileScan, moduleOfFiles } from "../../resolve/scans.js";
import { twinFilter } from "../../resolve/twins.js";
import type { FileSet } from "../../workspace/file-set.js";
import { folderOf, joinPath } from "../../workspace/paths.js";
import { COMPONENT, SELECTORS, selectorsIn } from "./template.js";

const MANIFEST = /(?:^|\/)(?:angular|package|project|tsconfig(?:\.\w+)?)\.json$/;

const optionsIn = fileScan((text) => ({
  templateUrl: captures(text, /\btemplateUrl\s*:\s*["'`]([^"'`\n]+)/g),
  selector: captures(text, /\bselector\s*:\s*["'`]([^"'`]+)/g).flatMap((list) =>
    selectorsIn(list).map(([name]) => name),
  ),
  Pipe: captures(text, /@Pipe\(\{[^}]*?\bname\s*:\s*["'`](\w+)/g),
}));

export function withComponents(files: FileSet, resolver: ModuleResolver): ModuleResolver {
  const indexBy = (option: "templateUrl" | "selector" | "Pipe", keyOf: (value: string, path: string) => string) => {
    const entries = once(() =>
      groupBy(
        files
          .filesWithIdentifier(option)
          .flatMap(({ path }) => optionsIn(files, path)[option].map((value) => ({ value, path }))),
        ({ value, path }) => keyOf(value, path),
      ),
    );
    return (key: string): string[] =>
      entries()
        .get(key)
        ?.map(({ path }) => path) ?? [];
  };
  const owners = indexBy("templateUrl", (url, path) => joinPath(folderOf(path), url));
  const [bySelector, byPipe] = [indexBy("selector", (name) => name), indexBy("Pipe", (name) => name)];
  const withoutTwins = twinFilter(files, MANIFEST);
  const selectorsFor = (from: string): Module => ({
    filesDeclaring: (name) => withoutTwins([...bySelector(name), ...byPipe(name)], from),
  });
  return {
    ...resolver,
    resolve(specifier, from) {
      if (specifier === COMPONENT) return moduleOfFiles(...owners(from));
      return specifier === SELECTORS ? selectorsFor(from) : resolver.resolve(specifier, from);
    },
  };
}
