// Between the resolver's definitions and the symbols that users name and read.
import { NavigatorError } from "../../errors.js";
import type { FileSet } from "../../index/file-set.js";
import { loadCallRules, TRACED_LANGUAGES } from "../../languages/call-rules.js";
import { baseNameOf, matchesSymbolName } from "../../syntax/names.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { clip } from "../../text/lines.js";
import { maskSecrets } from "../../text/mask.js";
import { Binder } from "../../resolve/binder.js";
import { chooseSymbols, type TraceTarget } from "./choices.js";
import { FactStore } from "../../resolve/fact-store.js";
import type { Definition, FileFacts, Reference, Scope } from "../../model/facts.js";

const SNIPPET_LENGTH = 100;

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

export function siteOf({ path, text, positionOf }: FileFacts, { at }: Reference): Site {
  const { line, column } = positionOf(at);
  const lineEnd = text.indexOf("\n", at);
  const start = column > SNIPPET_LENGTH ? at - SNIPPET_LENGTH / 2 : at - column + 1;
  const snippet = text.slice(start, Math.min(lineEnd === -1 ? text.length : lineEnd, at + 2 * SNIPPET_LENGTH));
  return { path, line, column, snippet: clip(maskSecrets(snippet).replace(/^[\udc00-\udfff]/, ""), SNIPPET_LENGTH) };
}

export function symbolOf(facts: FileFacts, definition: Definition): CodeSymbol | undefined {
  const { line, column } = facts.positionOf(definition.at);
  return definition.name === ""
    ? undefined
    : facts.symbols.find((symbol) => symbol.line === line && symbol.column === column);
}

export function placeOf(store: FactStore, definition: Definition): SymbolPlace | undefined {
  const facts = store.factsAt(definition.scope.path, [definition.at]);
  const symbol = facts && symbolOf(facts, definition);
  return symbol && { path: facts.path, symbol };
}

export const definitionsOf = (facts: FileFacts, symbols: readonly CodeSymbol[]): Definition[] =>
  facts.definitions.filter((definition) => {
    const { line, column } = facts.positionOf(definition.at);
    return definition.kind !== "alias" && symbols.some((symbol) => symbol.line === line && symbol.column === column);
  });

/** The named function around a use; failing that, the class, field or constant whose lines hold it. */
export function callerOf(facts: FileFacts, reference: Reference): CodeSymbol | undefined {
  for (let scope: Scope | undefined = reference.scope; scope; scope = scope.parent) {
    const symbol = scope.owner?.kind === "function" ? symbolOf(facts, scope.owner) : undefined;
    if (symbol) return symbol;
  }
  const { line } = facts.positionOf(reference.at);
  return facts.symbols.findLast(({ kind, range }) => kind !== "module" && range.start <= line && line <= range.end);
}

export function closureLinesOf(facts: FileFacts, reference: Reference): number[] {
  const lines: number[] = [];
  for (let scope: Scope | undefined = reference.scope; scope; scope = scope.parent) {
    if (scope.owner?.kind === "function" && scope.owner.name === "") lines.push(facts.positionOf(scope.start).line);
  }
  return lines;
}

export interface Trace {
  readonly binder: Binder;
  readonly facts: FileFacts;
  readonly symbols: readonly [CodeSymbol, ...CodeSymbol[]];
}

export async function openTrace(files: FileSet, target: TraceTarget, signal?: AbortSignal): Promise<Trace> {
  const { path } = files.workspace.resolveFile(target.path);
  const file = files.file(path);
  if (!file)
    throw new NavigatorError(
      "UNSUPPORTED_FILE",
      files.partial ?? `"${path}" is not indexed: it is ignored, binary, minified or too large. Name a source file.`,
    );
  const rules = await loadCallRules(file.language);
  if (!rules || rules.isUntraced?.(path, files.workspace.readText(path))) {
    throw new NavigatorError(
      "UNSUPPORTED_FILE",
      `Calls are traced in ${TRACED_LANGUAGES.join(", ")}, and "${path}" is none of these. List the name's uses with symbol (navigator_symbol_context).`,
    );
  }
  const store = await FactStore.open(files, rules, signal);
  const name = baseNameOf(target.symbol);
  const part = store.factsMentioning(path, name);
  const isFound = part?.symbols.some((symbol) => symbol.name === name && matchesSymbolName(symbol, target.symbol));
  // The whole file has the near names to suggest.
  const facts = isFound ? part : store.factsOf(path);
  if (!facts)
    throw new NavigatorError("LIMIT_EXCEEDED", `"${path}" could not be parsed in time. Search for the name instead.`);
  return { binder: new Binder(store), facts, symbols: chooseSymbols(facts, target) };
}
