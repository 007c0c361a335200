import type { Snapshot } from "../../index/snapshot.js";
import type { LanguageId } from "../../workspace/file-set.js";
import type { SymbolKind } from "../../syntax/symbol.js";
import { clip, plural } from "../../text/lines.js";
import { isInScope } from "../../workspace/paths.js";
import { unreadNotes } from "../../workspace/unread.js";
import { isInLanguages, isSource } from "../language-filter.js";
import { baseNameOf } from "../../syntax/names.js";
import { findClosest, suggest, toClosestName } from "./closest-names.js";

import { findDefinitions, type SymbolMatch, type DefinitionRequest } from "./definitions.js";
import { exactName, looseName } from "./name-query.js";

export interface SymbolSearch {
  readonly symbol: string;
  readonly kind: SymbolKind | "any";
  readonly match: "exact" | "fuzzy";
  /** A folder or file, already resolved; `""` is the root. */
  readonly scope: string;
  readonly languages: readonly LanguageId[] | undefined;
  readonly limit: number;
}

const toItem = ({ file, symbol }: SymbolMatch) => ({
  symbol: symbol.name,
  qualifiedName: symbol.qualifiedName === symbol.name ? undefined : symbol.qualifiedName,
  kind: symbol.kind,
  path: file.path,
  line: symbol.line,
  lineEnd: symbol.range.end,
  language: file.language,
  signature: symbol.signature,
});

/** The answer of `code.find_symbol`. */
export async function searchSymbols(files: Snapshot, search: SymbolSearch, signal: AbortSignal) {
  const { symbol, kind, match, scope, languages, limit } = search;
  const filters: Omit<DefinitionRequest, "name" | "limit"> = {
    signal,
    acceptsFile: ({ path }) => isInScope(path, scope) && isInLanguages(path, languages),
    acceptsKind: (each) => kind === "any" || each === kind,
  };
  const name = match === "exact" ? exactName(symbol) : looseName(symbol, true);
  const { found, gaps } = await findDefinitions(files, { ...filters, name, limit });
  const isMisspelt = found.length === 0 && match === "fuzzy";
  // An exact search may have missed for its kind alone, so its suggestions are of any kind.
  const near =
    found.length > 0
      ? []
      : await findClosest(files, symbol, isMisspelt ? filters : { ...filters, acceptsKind: undefined });
  const matched = isMisspelt ? near : found;
  const items = matched.slice(0, limit).map(toItem);
  const closest = matched.length === 0 ? near.map(toClosestName) : undefined;
  const quoted = `"${clip(symbol, 80)}"`;
  return {
    summary: closest
      ? `No ${kind === "any" ? "definition of" : kind} ${quoted}.${suggest(closest) || " For a key, an import or a string, search the text."}`
      : `Found ${plural(matched.length, "definition")} ${match === "exact" ? "of" : "like"} ${quoted}.`,
    data: { count: matched.length, returnedCount: items.length, totalMatched: matched.length, items, closest },
    counts: { returnedCount: items.length, totalMatched: matched.length },
    cuts: [
      items.length < matched.length &&
        `Showing ${items.length} of ${matched.length}. Narrow path or kind, or raise limit.`,
      ...gaps,
      ...unreadNotes(files, {
        scopes: [scope],
        name: match === "exact" ? baseNameOf(symbol) : undefined,
        isEmpty: found.length === 0,
        concerns: (path) => isSource(path) && isInLanguages(path, languages),
      }),
    ],
  };
}
