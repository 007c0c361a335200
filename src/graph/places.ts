// Between the resolver's definitions and the symbols that users name and read.
import { NavigatorError } from "../errors.js";
import type { FileSet } from "../index/file-set.js";
import { loadCallRules, TRACED_LANGUAGES } from "../languages/call-rules.js";
import { baseNameOf, matchesSymbolName } from "../syntax/names.js";
import { isCallableKind, type CodeSymbol } from "../syntax/symbol.js";
import { closest } from "../text/closest.js";
import { clip } from "../text/lines.js";
import { Binder } from "./binder.js";
import { FactStore } from "./fact-store.js";
import type { Definition, FileFacts, Reference, Scope } from "./facts.js";

const SNIPPET_LENGTH = 100;
const MAX_CHOICES = 12;

/** A symbol, or with none the code at the top of a file. */
export interface Place {
  readonly path: string;
  readonly symbol: CodeSymbol | undefined;
}

export interface SymbolPlace extends Place {
  readonly symbol: CodeSymbol;
}

/** `symbol` may be qualified. `line` picks one of several definitions with that name. */
export interface TraceTarget {
  readonly path: string;
  readonly symbol: string;
  readonly line?: number;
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
  return { path, line, column, snippet: clip(snippet.replace(/^[\udc00-\udfff]/, ""), SNIPPET_LENGTH) };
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

export const describeChoices = (choices: readonly SymbolPlace[]): string =>
  choices
    .slice(0, MAX_CHOICES)
    .map(({ path, symbol }) => `${symbol.qualifiedName} (${path}:${symbol.line})`)
    .join(", ") + (choices.length > MAX_CHOICES ? `, and ${choices.length - MAX_CHOICES} more` : "");

/** The places that a name fits best. */
export function preferredSymbols(
  places: readonly SymbolPlace[],
  wanted: string,
  line?: number,
): readonly SymbolPlace[] {
  const preferences: ((symbol: CodeSymbol) => boolean)[] = [
    (symbol) => symbol.line === line,
    ({ isPrototype }) => !isPrototype,
    ({ kind }) => isCallableKind(kind) || kind === "class",
    ({ kind }) => kind !== "constructor",
    ({ local }) => !local,
  ];
  return preferences.reduce(
    (choices, isPreferred) => {
      const preferred = choices.filter(({ symbol }) => isPreferred(symbol));
      return preferred.length > 0 ? preferred : choices;
    },
    places.filter(
      ({ symbol }) =>
        matchesSymbolName(symbol, wanted) &&
        (line === undefined || (symbol.range.start <= line && line <= symbol.range.end)),
    ),
  );
}

/** The definitions that `target` names: one, or the overloads of one. */
function chooseSymbols(
  { symbols, path }: FileFacts,
  { symbol: wanted, line }: TraceTarget,
): [CodeSymbol, ...CodeSymbol[]] {
  const places = symbols.map((symbol) => ({ path, symbol }));
  const fitting = preferredSymbols(places, wanted, line);
  // A function has no longer name that would tell it from a method of its file.
  const exact = fitting.filter(({ symbol }) => symbol.qualifiedName === wanted);
  const [first, ...rest] = (exact.length > 0 ? exact : fitting).map(({ symbol }) => symbol);
  if (first?.isPrototype) {
    throw new NavigatorError(
      "SYMBOL_NOT_FOUND",
      `${path} only declares "${wanted}". Give the file that defines it, or list its uses with symbol (navigator_symbol_context).`,
    );
  }
  if (first && rest.every(({ qualifiedName }) => qualifiedName === first.qualifiedName)) return [first, ...rest];
  if (first)
    throw new NavigatorError("INVALID_INPUT", `"${wanted}" is ambiguous. Choose one of: ${describeChoices(fitting)}.`);
  const name = baseNameOf(wanted);
  const nearNames = [
    name,
    ...closest(
      name,
      symbols.map((symbol) => symbol.name),
    ),
  ];
  const near = places.filter(({ symbol }) => nearNames.includes(symbol.name));
  const next = near.length > 0 ? `Closest: ${describeChoices(near)}.` : "Leave path out to look in every file.";
  throw new NavigatorError(
    "SYMBOL_NOT_FOUND",
    `No symbol "${wanted}" in ${path}${line === undefined ? "" : ` at line ${line}`}. ${next}`,
  );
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
