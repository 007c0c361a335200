// A class is found by its namespace. A file may also be loaded by its path.
import { groupBy } from "../../collections.js";
import { memoised, once } from "../../memoise.js";
import type { ModuleResolver } from "../../resolve/family.js";
import { captures, fileScan, specifiersIn } from "../../resolve/scans.js";
import type { FileSet } from "../../workspace/file-set.js";
import { loadedFiles } from "../loaded-files.js";
import { namespaceResolver } from "../namespaces.js";
import { dotted } from "./import-syntax.js";

const headerOf = fileScan((text) => {
  const namespaces = captures(text, /(?:^|<\?php|;)[ \t]*namespace\s+([\w\\]+)/gim).map(dotted);
  return {
    namespaces: namespaces.length > 0 ? namespaces : [""],
    declared: new Set(
      captures(
        text,
        /\b(?:class|interface|trait|enum)\s+(?!extends\b|implements\b)(\w+)|(?:^|<\?php|[;{])[ \t]*function\s+&?(\w+)/gim,
      ),
    ),
    imports: captures(text, /^use\s+(?:function\s+)?([\w\\]+)/gim).map(dotted),
  };
});

const requiredBy = fileScan((text) =>
  specifiersIn(
    text,
    /\b(?:require|include)(?:_once)?\b(?<!^[ \t]*(?:\/\/|\*|#).*)[^;\n]{0,200}?["'}]\/?([\w./-]+\.php)["']/gm,
  ),
);

/** Each class that is given a second name as the program runs, with that name. */
const classAliasesOf = fileScan((text) =>
  Array.from(
    text.matchAll(/\bclass_alias\([^,]*?(\w+)(?:::class|["']),[^,]*?(\w+)(?:::class|["'])\s*[,)]/g),
    ([, original, alias = ""]) => structuredClone({ original, alias }),
  ),
);

export function modules(files: FileSet): ModuleResolver {
  const [resolver, filesAt] = [namespaceResolver(files, ["php"], headerOf), loadedFiles(files, "php")];
  const classAliases = once(() =>
    groupBy(
      files.filesWithIdentifier("class_alias").flatMap(({ path }) => classAliasesOf(files, path)),
      ({ original }) => original,
    ),
  );
  const mentioning = memoised((name) => new Set(files.filesWithIdentifier(name).map(({ path }) => path)));
  return {
    ...resolver,
    mayRedirect({ of, scope: { path } }, { scope }, meant) {
      const isOtherClass = (alias: string): boolean =>
        of?.op === "reference" && /^[A-Z]/.test(of.name) && of.name !== alias;
      const aliases = of && meant.length === 0 ? (classAliases().get(scope.owner?.name) ?? []) : [];
      return aliases.some(({ alias }) => !isOtherClass(alias) && mentioning(alias).has(path));
    },
    importsOf: memoised((path) =>
      [
        ...resolver.importsOf(path),
        ...requiredBy(files, path).map((each) => ({ ...each, files: filesAt(each.specifier, path) })),
      ].sort((a, b) => a.at - b.at),
    ),
  };
}
