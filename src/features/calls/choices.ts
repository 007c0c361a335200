// Which of several symbols a user means by a name.
import { preferring } from "../../collections.js";
import { NavigatorError } from "../../errors.js";
import { baseNameOf, matchesSymbolName, withoutNamespace } from "../../syntax/names.js";
import { wholeWordOffsets } from "../../syntax/positions.js";
import { isCallableKind, wholeSignatureOf, type CodeSymbol } from "../../syntax/symbol.js";
import { closest } from "../../text/closest.js";
import { firstFew } from "../../text/lines.js";
import type { FileModel } from "../../model/model.js";
import type { SymbolPlace } from "./places.js";

const MAX_CHOICES = 12;

/** `symbol` may be qualified. `line` picks one of several definitions with that name. */
export interface TraceTarget {
  readonly path: string;
  readonly symbol: string;
  readonly line?: number;
  /** Says why the name may have meant another definition, which was not found. */
  readonly doubt?: string;
  /** Names the definitions of another kind that the name fits as well. */
  readonly passedOver?: string;
  /** A method that is only declared, as a Qt signal is, has callers all the same. */
  readonly mayLackBody?: boolean;
}

export const describeChoices = (choices: readonly SymbolPlace[]): string =>
  choices
    .slice(0, MAX_CHOICES)
    .map(({ path, symbol }) => `${symbol.qualifiedName} (${path}:${symbol.line})`)
    .join(", ") + (choices.length > MAX_CHOICES ? `, and ${choices.length - MAX_CHOICES} more` : "");

/** A signature's argument labels as Swift writes them in a name: `(from:to:)`. */
const labelsIn = (signature: string): string =>
  `(${[...signature.matchAll(/[(,]\s*(\w+)(?: +\w+)?\s*:/g)].map(([, label]) => `${label}:`).join("")})`;

/** The parameters between the first brackets, without their type arguments. */
const parametersIn = (text: string): string[] | undefined =>
  /\(([^)]*)\)/
    .exec(text.replace(/<[^()]*?>+(?=[ ,)[])/g, ""))?.[1]
    ?.split(",")
    .filter((each) => each.trim());

/** Whether a name that is written with its parameters' types, as in `add(int, List)`, has those of this signature. */
function hasTypesOf(wanted: string, signature: string): boolean {
  const [given = [], declared] = [parametersIn(wanted), parametersIn(signature)];
  const fits = (type: string, at: number): boolean =>
    wholeWordOffsets(declared?.[at] ?? "", type.trim().replace(/^\w+(?:\.\w+)*\.(?=\w)/, "")).length > 0;
  return given.length > 0 && given.length === declared?.length && given.every(fits);
}

/** The places that a name fits best. */
export function preferredSymbols(
  places: readonly SymbolPlace[],
  wanted: string,
  line?: number,
): readonly SymbolPlace[] {
  const preferences: ((symbol: CodeSymbol) => boolean)[] = [
    (symbol) => symbol.line === line,
    (symbol) => wanted.endsWith(":)") && wanted.endsWith(labelsIn(wholeSignatureOf(symbol))),
    (symbol) => hasTypesOf(wanted, wholeSignatureOf(symbol)),
    ({ isPrototype }) => !isPrototype,
    ({ kind }) => wanted.endsWith(")") && isCallableKind(kind) && kind !== "constructor",
    ({ kind }) => isCallableKind(kind) || kind === "class",
    ({ kind }) => kind !== "constructor",
    ({ local }) => !local,
  ];
  return preferences.reduce<readonly SymbolPlace[]>(
    (choices, isPreferred) => preferring(choices, ({ symbol }) => isPreferred(symbol)),
    places.filter(
      ({ symbol }) =>
        matchesSymbolName(symbol, wanted) &&
        (line === undefined || (symbol.range.start <= line && line <= symbol.range.end)),
    ),
  );
}

/** Names what else goes by the very name of the chosen definition, as a property may beside a method. */
export function describePassedOver(
  places: readonly SymbolPlace[],
  { symbol: chosen }: SymbolPlace,
): string | undefined {
  const others = places.filter(
    ({ symbol: { qualifiedName, kind, isPrototype, local } }) =>
      withoutNamespace(qualifiedName) === withoutNamespace(chosen.qualifiedName) &&
      ![chosen.kind, "constructor", "module"].includes(kind) &&
      !isPrototype &&
      !local,
  );
  const listed = others.map(({ path, symbol }) => `the ${symbol.kind} at ${path}:${symbol.line}`);
  return listed.length > 0
    ? `The name is also that of ${firstFew(listed)}: give that place as the symbol for its uses.`
    : undefined;
}

/** The definitions that `target` names: one, or the overloads of one. */
export function chooseSymbols(
  { symbols, path, errors, text }: FileModel,
  { symbol: wanted, line, mayLackBody }: TraceTarget,
): [CodeSymbol, ...CodeSymbol[]] {
  const places = symbols.map((symbol) => ({ path, symbol }));
  const fitting = preferredSymbols(places, wanted, line);
  // A function has no longer name that would tell it from a method of its file.
  const exact = fitting.filter(({ symbol }) => symbol.qualifiedName === wanted);
  const [first, ...rest] = (exact.length > 0 ? exact : fitting).map(({ symbol }) => symbol);
  if (first?.isPrototype && !(mayLackBody && first.kind === "method")) {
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
  const hidden = errors.length > 0 && text.includes(name) ? " A syntax error there may hide it." : "";
  throw new NavigatorError(
    "SYMBOL_NOT_FOUND",
    `No symbol "${wanted}" in ${path}${line === undefined ? "" : ` at line ${line}`}.${hidden} ${next}`,
  );
}
