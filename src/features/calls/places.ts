// Between the resolver's definitions and the symbols that users name and read.
import { NavigatorError } from "../../errors.js";
import { loadFamily, TRACED_LANGUAGES } from "../../languages/catalog.js";
import { symbolAround, symbolOf } from "../../model/indexes.js";
import type { Definition, FileModel, Reference, Scope } from "../../model/model.js";
import { Binder } from "../../resolve/binder.js";
import { ModelStore } from "../../resolve/store.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { clip } from "../../text/lines.js";
import type { FileSet } from "../../workspace/file-set.js";
import { chooseSymbols, type TraceTarget } from "./choices.js";

export const SNIPPET_LENGTH = 100;

/** A symbol, or with none the code at the top of a file. */
export interface Place {
  readonly path: string;
  readonly symbol: CodeSymbol | undefined;
}

export interface SymbolPlace extends Place {
  readonly symbol: CodeSymbol;
}

export interface Site {
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly snippet: string;
}

export const placeId = ({ path, symbol }: Place): string =>
  symbol ? `${path}:${symbol.line}#${symbol.qualifiedName}` : path;

export function siteOf({ path, text, positionOf }: FileModel, { at }: Pick<Reference, "at">): Site {
  const { line, column } = positionOf(at);
  const lineEnd = text.indexOf("\n", at);
  const start = column > SNIPPET_LENGTH ? at - SNIPPET_LENGTH / 2 : at - column + 1;
  const snippet = text.slice(start, Math.min(lineEnd === -1 ? text.length : lineEnd, at + 2 * SNIPPET_LENGTH));
  return { path, line, column, snippet: clip(snippet.replace(/^[\udc00-\udfff]/, ""), SNIPPET_LENGTH) };
}

export function placeOf(store: ModelStore, definition: Definition): SymbolPlace | undefined {
  const model = store.summaryOf(definition.scope.path);
  const symbol = model && symbolOf(model, definition);
  return symbol && { path: model.path, symbol };
}

/** The named function around a use; failing that, the class, field or constant whose lines hold it. */
export function callerOf(model: FileModel, reference: Pick<Reference, "at" | "scope">): CodeSymbol | undefined {
  for (let scope: Scope | undefined = reference.scope; scope; scope = scope.parent) {
    const symbol = scope.owner?.kind === "function" ? symbolOf(model, scope.owner) : undefined;
    if (symbol) return symbol;
  }
  return symbolAround(model, model.positionOf(reference.at).line);
}

export function closureLinesOf(model: FileModel, reference: Pick<Reference, "scope">): number[] {
  const lines: number[] = [];
  for (let scope: Scope | undefined = reference.scope; scope; scope = scope.parent) {
    if (scope.owner?.kind === "function" && scope.owner.name === "") lines.push(model.positionOf(scope.start).line);
  }
  return lines;
}

export interface Trace {
  readonly binder: Binder;
  readonly model: FileModel;
  readonly symbols: readonly [CodeSymbol, ...CodeSymbol[]];
}

/** A binder for the family of a file's language. It is undefined where that is not traced. */
export async function binderFor(
  files: FileSet,
  path: string,
  signal?: AbortSignal,
  focus?: string,
): Promise<Binder | undefined> {
  const rules = await loadFamily(files.file(path)?.language);
  return rules && new Binder(await ModelStore.open(files, rules, signal, focus));
}

export async function openTrace(
  files: FileSet,
  target: TraceTarget,
  signal?: AbortSignal,
  focus?: string,
): Promise<Trace> {
  const { path } = files.workspace.resolveFile(target.path);
  const file = files.file(path);
  if (!file)
    throw new NavigatorError(
      "UNSUPPORTED_FILE",
      files.partial ?? `"${path}" is not indexed: it is ignored, binary, minified or too large. Name a source file.`,
    );
  const rules = await loadFamily(file.language);
  if (!rules) {
    throw new NavigatorError(
      "UNSUPPORTED_FILE",
      `Calls are traced in ${TRACED_LANGUAGES.join(", ")}, and "${path}" is none of these. List the name's uses with symbol (navigator_symbol_context).`,
    );
  }
  const store = await ModelStore.open(files, rules, signal, focus);
  const model = store.summaryOf(path);
  if (!model)
    throw new NavigatorError("LIMIT_EXCEEDED", `"${path}" could not be parsed in time. Search for the name instead.`);
  return { binder: new Binder(store), model, symbols: chooseSymbols(model, target) };
}
