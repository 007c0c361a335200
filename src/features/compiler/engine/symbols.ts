import type { NamedLocation, QueryOf, SymbolSearch } from "../protocol.js";
import { ts, type TS } from "./compiler.js";
import type { Document } from "./document.js";
import type { Engine } from "./engine.js";
import { isTooLarge, unreadableAmong } from "./text-matches.js";

/** An outline needs the file's syntax alone: no config, and no program. */
function outlineOf(document: Document): TS.NavigationTree {
  const host: TS.LanguageServiceHost = {
    getCompilationSettings: () => ({ allowJs: true }),
    getCurrentDirectory: () => "/",
    getDefaultLibFileName: () => "lib.d.ts",
    getScriptFileNames: () => [document.file],
    getScriptKind: () => document.translation?.scriptKind ?? ts.ScriptKind.Unknown,
    getScriptSnapshot: () => ts.ScriptSnapshot.fromString(document.compiledText),
    getScriptVersion: () => document.version,
    fileExists: () => false,
    readFile: () => undefined,
  };
  return ts.createLanguageService(host, undefined, ts.LanguageServiceMode.Syntactic).getNavigationTree(document.file);
}

function symbolsIn(document: Document): NamedLocation[] {
  const found = new Map<number, NamedLocation>();
  function visit(item: TS.NavigationTree, container?: string): void {
    const { text, kind, nameSpan, spans } = item;
    const keyword = kind === ts.ScriptElementKind.constructorImplementationElement && spans[0];
    const start = keyword && document.compiledText.indexOf("constructor", keyword.start);
    const compiled = nameSpan ?? (start ? { start, length: text.length } : undefined);
    const span = compiled && document.toSource(compiled);
    // An import, `{ name }` and `export default name` repeat a name that is declared elsewhere.
    const isShorthand = kind === ts.ScriptElementKind.memberVariableElement && spans[0]?.length === nameSpan?.length;
    const whole = document.compiledText.substr(spans[0]?.start ?? 0, Math.min(spans[0]?.length ?? 0, 200));
    const isRepeat =
      kind === ts.ScriptElementKind.alias || isShorthand || /^export (?:default|=) [\w$]+;?$/.test(whole);
    const isDeclared = span && !isRepeat && !text.startsWith("__VLS_") && !document.isInTemplate(span);
    if (isDeclared)
      found.set(span.start, { name: text, kind, ...(container && { container }), ...document.locate(span) });
    for (const child of item.childItems ?? []) visit(child, isDeclared ? text : container);
  }
  for (const item of outlineOf(document).childItems ?? []) visit(item);
  return [...found].sort(([a], [b]) => a - b).map(([, symbol]) => symbol);
}

export const documentSymbols = (engine: Engine, { file }: { file: string }): NamedLocation[] =>
  symbolsIn(engine.document(file));

/** Declarations whose name is `text`, or holds it in any case. Whole names come first, then those that start so. */
export function findSymbols(engine: Engine, { text, exact, maxFiles }: QueryOf<"findSymbols">): SymbolSearch {
  const fold = (name: string): string => (exact ? name : name.toLowerCase());
  const wanted = fold(text);
  const matched = engine.sources.filter((file) => fold(engine.disk.readFile(file) ?? "").includes(wanted));
  const checked = matched.slice(0, maxFiles);
  const rank = ({ name }: NamedLocation): number =>
    name === text ? 0 : fold(name) === wanted ? 1 : fold(name).startsWith(wanted) ? 2 : 3;
  const symbols = checked
    .flatMap((file) => (isTooLarge(engine, file) ? [] : symbolsIn(engine.document(file))))
    .filter(({ name }) => (exact ? name === text : fold(name).includes(wanted)))
    .sort((a, b) => rank(a) - rank(b));
  const unreadableFiles = [...unreadableAmong(engine), ...checked.filter((file) => isTooLarge(engine, file))];
  return { symbols, filesMatched: matched.length, filesChecked: checked.length, unreadableFiles };
}
