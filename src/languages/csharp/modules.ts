import { once } from "../../memoise.js";
import { nameOf } from "../../model/expressions.js";
import type { ModuleResolver } from "../../resolve/family.js";
import { captures, fileScan, filesListing } from "../../resolve/scans.js";
import { words } from "../../syntax/nodes.js";
import type { FileSet } from "../../workspace/file-set.js";
import { namespaceResolver } from "../namespaces.js";
import { GLOBAL_USINGS, outwards } from "./import-syntax.js";

const MAX_NESTING = 6;

const headerOf = fileScan((text) => {
  const written = captures(text, /(?:^|\{)[ \t]*namespace\s+([\w.]+)/gm);
  // A later namespace may lie inside the first, or inside each before it.
  const nested = written
    .slice(1)
    .flatMap((name, at) => [`${written[0]}.${name}`, written.slice(0, Math.min(at + 2, MAX_NESTING)).join(".")]);
  return {
    namespaces: written.length > 0 ? [...written, ...nested] : [""],
    declared: new Set(
      captures(
        text,
        /\b(?:record +(?:class|struct)|class|interface|struct|enum|record)\s+([\p{Lu}_][\p{L}\p{N}_]*|\w+(?=\s*[{<:]))/gu,
      ).concat(captures(text, /^global\s+using\s+(\w+)\s*=/gm)),
    ),
    imports: captures(text, /^[ \t]*using\s+(?:static\s+)?(?:global::)?([\w.]+)\s*;/gm),
    globalImports: captures(text, /^global\s+using\s+(?:global::)?([\w.]+)\s*;/gm),
    globalTypes: captures(text, /^global\s+using\s+static\s+[\w.:]*\b(\w+)\s*;/gm),
  };
});

/** The name of a method whose first parameter is `this`. Attributes and comments may stand before that word. */
const EXTENSION_METHOD =
  /(?<![\p{L}\p{N}_])([\p{L}\p{N}_]+)(?=\s*(?:<[^;(]{1,200}>\s*)?\([^;{}]{0,200}?\bthis\s+[^\s,)])/gu;

/** In a file with an `extension` block, any word may name a member of it. */
const extensionsIn = fileScan(
  (text) => new Set(captures(text, /\bextension\s*[(<]/.test(text) ? /([\p{L}\p{N}_]+)/gu : EXTENSION_METHOD)),
);

const KEYWORD_TYPES = words(
  "void object string bool char byte sbyte short ushort int uint long ulong float double decimal",
);
const PROJECT_FILE = /\.(?:csproj|props)$/;

const projectUsingsOf = fileScan((text) => ({
  globalImports: captures(text, /<Using\s+Include="([\w.]+)"\s*\/>/g),
  globalTypes: captures(text, /<Using\s(?=[^>]*\bStatic="true")[^>]*\bInclude="[\w.]*\b(\w+)"/gi),
  aliases: captures(text, /<Using\s[^>]*\bAlias="(\w+)"/g),
}));

export function modules(files: FileSet): ModuleResolver {
  const impliedFor = (path: string) => [...headerOf(files, path).namespaces.flatMap(outwards), ...everywhere(), ""];
  const resolver = namespaceResolver(files, ["csharp"], headerOf, impliedFor, KEYWORD_TYPES);
  const globalUsings = once(() => [
    ...files
      .filesWithIdentifier("global")
      .flatMap(({ path, language }) => (language === "csharp" ? headerOf(files, path) : [])),
    ...files.files.flatMap(({ path }) => (PROJECT_FILE.test(path) ? projectUsingsOf(files, path) : [])),
  ]);
  const everywhere = once((): Set<string> => new Set(globalUsings().flatMap(({ globalImports }) => globalImports)));
  const openTypes = once(() => new Set(globalUsings().flatMap(({ globalTypes }) => globalTypes)));
  const aliases = once(() => new Set(globalUsings().flatMap((each) => ("aliases" in each ? each.aliases : []))));
  const global = {
    filesDeclaring: (name: string) =>
      resolver
        .declarers(name)
        .filter((path) => headerOf(files, path).namespaces.some((each) => everywhere().has(each))),
  };
  return {
    ...resolver,
    resolve: (specifier, from) => (specifier === GLOBAL_USINGS ? global : resolver.resolve(specifier, from)),
    mayRedirect: ({ of }, { scope }, meant) =>
      meant.length === 0 && (of ? aliases().has(nameOf(of)) : openTypes().has(scope.owner?.name ?? "")),
    filesDeclaringExtension: filesListing(files, "csharp", extensionsIn),
    filesExtending: (type) => (type.attachedTo && type.name !== "" ? resolver.declarers(type.name) : []),
  };
}
