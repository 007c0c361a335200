import { isDeclarationFile } from "../sources.js";
import { ts, type TS } from "./compiler.js";

/**
 * Parsed files, shared between projects and kept when a program drops them. The compiler's own registry parses its
 * library again for each set of options, and forgets a file as soon as no program holds it.
 */
export function createParseCache(): TS.DocumentRegistry {
  const standard = ts.createDocumentRegistry();
  const parsed = new Map<string, { readonly version: string; readonly tree: TS.SourceFile }>();

  const acquire: TS.DocumentRegistry["acquireDocumentWithKey"] = (
    file,
    _path,
    _host,
    key,
    text,
    version,
    kind,
    how,
  ) => {
    const options = typeof how === "object" ? how : { languageVersion: how ?? ts.ScriptTarget.Latest };
    const id = [file, options.impliedNodeFormat, isDeclarationFile(file) ? "" : key].join("\n");
    const known = parsed.get(id);
    if (known?.version === version) return known.tree;
    const tree = ts.createLanguageServiceSourceFile(file, text, options, version, false, kind);
    parsed.set(id, { version, tree });
    return tree;
  };

  return {
    ...standard,
    getKeyForCompilationSettings: (options) =>
      standard.getKeyForCompilationSettings({ ...options, paths: undefined, pathsBasePath: undefined }),
    acquireDocumentWithKey: acquire,
    updateDocumentWithKey: acquire,
    releaseDocumentWithKey: () => undefined,
  };
}
