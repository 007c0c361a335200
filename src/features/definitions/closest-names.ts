import type { Snapshot } from "../../index/snapshot.js";
import { baseNameOf } from "../../syntax/names.js";
import { closest } from "../../text/closest.js";
import { findDefinitions, type SymbolMatch, type DefinitionRequest } from "./definitions.js";
import { candidateFiles, MatchKind } from "./candidates.js";
import { looseName, ownerOf, termOf } from "./name-query.js";

const SHOWN = 5;
const TERMS_WEIGHED = 40;
const TERMS_CONFIRMED = 8;
const FILES_A_TERM = 3;
/** A shorter piece is in too many names to say anything. */
const SHORTEST_PIECE = 4;
const LONGEST_SURPLUS = 16;

export interface ClosestName {
  readonly symbol: string;
  readonly path: string;
  readonly line: number;
}

/** A typo leaves the first letter or the end intact, so the rest of the dictionary is never read. */
function termsNear(files: Snapshot, term: string): string[] {
  const [first = ""] = term;
  const sameStart = files.termsStarting(first, Buffer.byteLength(term) + Math.max(2, term.length >> 2)).keys();
  const tail = term.slice(Math.max(1, term.length >> 1));
  const sameEnd = files.termsHolding(tail).map(({ live, term: number }) => live.segment.termAt(number));
  const longer = term.length < SHORTEST_PIECE ? [] : [...files.termsStarting(term, LONGEST_SURPLUS).keys()];
  const misspelt = closest(term, [...sameStart, ...sameEnd], TERMS_WEIGHED);
  return [...new Set([...misspelt, ...longer.sort((a, b) => a.length - b.length).slice(0, TERMS_WEIGHED)])];
}

type Request = Omit<DefinitionRequest, "name" | "limit">;

/** `Cart.totalPrice` for `Cart.total`, and the method that a variable or a route stands for, as in `cart.total` or `carts#show`. */
async function longerMembers(files: Snapshot, wanted: string, request: Request): Promise<readonly SymbolMatch[]> {
  const name = looseName(wanted, true);
  if (name.owner === undefined) return [];
  const owning = new Set(
    candidateFiles(files, { term: termOf(name.owner), isPartial: false }).map(({ file }) => file.path),
  );
  const acceptsFile: Request["acceptsFile"] = (file) => owning.has(file.path) && (request.acceptsFile?.(file) ?? true);
  const { found } = await findDefinitions(files, { ...request, name, limit: 1, acceptsFile });
  const isNear = ({ symbol }: SymbolMatch): boolean =>
    ownerOf(symbol.qualifiedName) === name.owner || symbol.name === baseNameOf(wanted);
  return found.filter(isNear).slice(0, SHOWN - 1);
}

/** The definitions that `wanted` may have meant: another case or owner, a misspelling, or a name left unfinished. */
export async function findClosest(files: Snapshot, wanted: string, request: Request): Promise<SymbolMatch[]> {
  // `max-age` may mean `maxAge`, but not whatever is near `max`.
  const term = termOf(baseNameOf(wanted).replaceAll("-", "_"));
  // One word of a phrase is no guess at what was meant.
  if (term === undefined || /\s/.test(wanted.trim())) return [];
  const guesses = termsNear(files, term).flatMap((near) => {
    const candidates = candidateFiles(files, { term: near, isPartial: false })
      .filter(({ file }) => file.language && (request.acceptsFile?.(file) ?? true))
      .sort((a, b) => a.match - b.match);
    const paths = candidates.slice(0, FILES_A_TERM).map(({ file }) => file.path);
    return candidates[0] ? [{ near, paths, isSure: near === term || candidates[0].match === MatchKind.Defined }] : [];
  });
  const byName = new Map<string, SymbolMatch>();
  const add = (found: readonly SymbolMatch[]): void => {
    for (const each of found) if (!byName.has(each.symbol.qualifiedName)) byName.set(each.symbol.qualifiedName, each);
  };
  add(await longerMembers(files, wanted, request));
  for (const { near, paths } of guesses.sort((a, b) => Number(b.isSure) - Number(a.isSure)).slice(0, TERMS_CONFIRMED)) {
    const { found } = await findDefinitions(files, {
      ...request,
      name: looseName(near, false),
      limit: SHOWN,
      acceptsFile: ({ path }) => paths.includes(path),
    });
    add(found);
    if (byName.size >= SHOWN) break;
  }
  const meant = new Set(closest(wanted, byName.keys(), SHOWN));
  const isMeant = ({ symbol }: SymbolMatch): number => Number(meant.has(symbol.qualifiedName));
  return [...byName.values()].sort((a, b) => isMeant(b) - isMeant(a)).slice(0, SHOWN);
}

export const toClosestName = ({ file, symbol }: SymbolMatch): ClosestName => ({
  symbol: symbol.qualifiedName,
  path: file.path,
  line: symbol.line,
});

/** A sentence to follow "not found", with its leading space; empty when nothing is close. */
export function suggest(names: readonly ClosestName[]): string {
  const listed = names.map(({ symbol, path, line }) => `${symbol} (${path}:${line})`);
  return listed.length > 0 ? ` Closest: ${listed.join(", ")}.` : "";
}
