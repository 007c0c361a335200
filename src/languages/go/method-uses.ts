// The places where a method may be used: those of its name whose receiver depends on something that carries its type.
import { groupBy } from "../../collections.js";
import type { MethodSearch } from "../../graph/call-rules.js";
import { covers, type Span } from "../../text/spans.js";
import { wordOffsets } from "../scans.js";
import { receiverSources } from "./bodies.js";
import { isSelected, mayBeSelected, mayMean, packageTest } from "./mentions.js";
import type { GoFile, Packages } from "./packages.js";
import { Spread } from "./spread.js";
import { NAME } from "./tokens.js";

const NAMES = new RegExp(NAME, "gu");

function usesIn(packages: Packages, spread: Spread, file: GoFile, name: string): number[] {
  const { path } = file;
  const offsets = wordOffsets(packages.sources.textOf(path), name);
  const outline = packages.outlineOf(path);
  if (!outline) return offsets;
  const byName = groupBy(spread.holders.get(file) ?? [], (lead) => lead.name);
  const holdsLead = ({ start, end }: Span): boolean => {
    for (const { 0: word, index } of outline.text.slice(start, end).matchAll(NAMES))
      if (byName.get(word)?.some((lead) => mayMean(packages, path, start + index, lead))) return true;
    return false;
  };
  const selected = offsets.filter((offset) => isSelected(outline, offset));
  return [...groupBy(selected, (offset) => outline.pieceAt(offset))].flatMap(([piece, inside]) => {
    if (!piece) return [];
    const isOfPackage = packageTest(outline, piece, packages.importedNames(path));
    const uses = inside.filter((offset) => !isOfPackage(offset));
    const isReached =
      uses.length === 0 ||
      spread.isUntold(file) ||
      spread.contracts.get(path)?.some((opening) => covers(piece, opening)) ||
      receiverSources(outline, piece, uses).some(holdsLead);
    return isReached ? uses : [];
  });
}

/** It gives every use where the type is so widespread, or the name so rare, that it is quicker to parse them all. */
export async function findUses(packages: Packages, search: MethodSearch): Promise<Map<string, number[]>> {
  const { name } = search.method;
  const spread = new Spread(packages, search);
  await spread.trace();
  const excerpts = packages.sources.excerptsWith(name);
  const uses = new Map<string, number[]>();
  for (const [file, leads] of spread.holders) {
    const { path } = file;
    const isReached = leads.length > 0 || spread.contracts.has(path) || spread.isUntold(file);
    if (!isReached || !excerpts.some(path, (lines) => mayBeSelected(lines, name))) continue;
    await search.pause();
    const offsets = usesIn(packages, spread, file, name);
    if (offsets.length > 0) uses.set(path, offsets);
  }
  return uses;
}
