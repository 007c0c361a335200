// A class is found by its namespace. A file may also be loaded by its path.
import { memoised } from "../../memoise.js";
import type { ModuleResolver } from "../../resolve/family.js";
import { captures, fileScan, specifiersIn } from "../../resolve/scans.js";
import type { FileSet } from "../../workspace/file-set.js";
import { loadedFiles } from "../loaded-files.js";
import { namespaceResolver } from "../namespaces.js";
import { dotted } from "./import-syntax.js";

const headerOf = fileScan((text) => {
  const namespaces = captures(text, /(?:^|<\?php)[ \t]*namespace\s+([\w\\]+)/gm).map(dotted);
  return {
    namespaces: namespaces.length > 0 ? namespaces : [""],
    declared: new Set(
      captures(
        text,
        /\b(?:class|interface|trait|enum)\s+(?!extends\b|implements\b)(\w+)|(?:^|<\?php|;)[ \t]*function\s+&?(\w+)/gm,
      ),
    ),
    imports: captures(text, /^use\s+(?:function\s+)?([\w\\]+)/gm).map(dotted),
  };
});

const requiredBy = fileScan((text) =>
  specifiersIn(
    text,
    /\b(?:require|include)(?:_once)?\b(?<!^[ \t]*(?:\/\/|\*|#).*)[^;\n]{0,200}?["'}]\/?([\w./-]+\.php)["']/gm,
  ),
);

export function modules(files: FileSet): ModuleResolver {
  const [resolver, filesAt] = [namespaceResolver(files, ["php"], headerOf), loadedFiles(files, "php")];
  return {
    ...resolver,
    importsOf: memoised((path) =>
      [
        ...resolver.importsOf(path),
        ...requiredBy(files, path).map((each) => ({ ...each, files: filesAt(each.specifier, path) })),
      ].sort((a, b) => a.at - b.at),
    ),
  };
}
