// The exports that a change removed, or whose signature it changed.
import { qualifierOf } from "../../syntax/names.js";
import type { ChangedSymbol } from "./changed-symbols.js";
import type { Leftovers } from "./leftovers.js";
import { MAX_SYMBOLS_SEARCHED } from "./mentions.js";

const LEFTOVERS_SHOWN = 5;

export interface ChangedExport extends Pick<ChangedSymbol, "path" | "line" | "change" | "before" | "after"> {
  readonly symbol: string;
  /** The changed file that now defines a removed symbol. */
  readonly movedTo?: string;
  /** Code that still names a removed symbol. */
  readonly stillNamed?: { readonly count: number; readonly at: readonly string[] };
}

export async function describeExport(
  symbol: ChangedSymbol,
  all: readonly ChangedSymbol[],
  leftovers: Leftovers,
): Promise<ChangedExport> {
  const { path, line, qualifiedName, change, before, after } = symbol;
  const common = { path, line, symbol: qualifiedName, change, before, after };
  if (change !== "removed") return common;
  const movedTo = leftovers.newHomeOf(symbol);
  if (all.indexOf(symbol) >= MAX_SYMBOLS_SEARCHED) return { ...common, movedTo };
  const uses = await leftovers.of(symbol);
  if (movedTo && uses.length === 0) return { ...common, movedTo };
  const places = [...new Set(uses.map((use) => `${use.path}:${use.line}`))];
  return { ...common, movedTo, stillNamed: { count: places.length, at: places.slice(0, LEFTOVERS_SHOWN) } };
}

/** A removed class stands for its members, and a removed function for its prototype. */
export function brokenExportsOf(symbols: readonly ChangedSymbol[]): ChangedSymbol[] {
  const broken = symbols.filter(
    (symbol) =>
      symbol.wasExported &&
      (symbol.change === "removed" || symbol.change === "signature-changed") &&
      symbol.kind !== "module",
  );
  const removed = new Set(
    broken.filter(({ change }) => change === "removed").map(({ path, qualifiedName }) => `${path}#${qualifiedName}`),
  );
  const defined = new Set(broken.flatMap(({ isPrototype, qualifiedName }) => (isPrototype ? [] : qualifiedName)));
  return broken.filter(
    (symbol) =>
      !removed.has(`${symbol.path}#${qualifierOf(symbol)}`) &&
      !(symbol.isPrototype && symbol.change === "removed" && defined.has(symbol.qualifiedName)),
  );
}
