// The places where a method may be used: those of its name whose receiver depends on something that carries its type.
import { groupBy } from "../../collections.js";
import type { MethodSearch } from "../../model/call-rules.js";
import { covers, type Span } from "../../text/spans.js";
import { fileNameOf } from "../../workspace/paths.js";
import { wordOffsets } from "../scans.js";
import { Tag } from "./digest-codes.js";
import { keyOf, type Key } from "./digest.js";
import { mayBeMethod, packageTest, qualifierAt } from "./mentions.js";
import { Origins } from "./origins.js";
import type { GoFile, Packages } from "./packages.js";
import { receiverSources } from "./receivers.js";
import { Spread } from "./spread.js";
import { NAME } from "./tokens.js";

const NAMES = new RegExp(NAME, "gu");
/** A member's name that more files than this select is mostly other types' members. */
const MAX_MEMBER_FILES = 40;

/**
 * Each spread alone reaches every use, so a use has to be within the reach of all. The first follows members by name. Where
 * one has a common name, a second follows its owner instead.
 */
async function traceSpreads(packages: Packages, origins: Origins, search: MethodSearch): Promise<Spread[]> {
  const isCommon = (member: Key): boolean => packages.countSelecting(member) > MAX_MEMBER_FILES;
  const byName = await new Spread(packages, origins, () => false).trace(search);
  if (!byName.leads.members.some(isCommon)) return [byName];
  return [byName, await new Spread(packages, origins, isCommon).trace(search)];
}

function usesIn(packages: Packages, origins: Origins, spreads: Spread[], file: GoFile, name: string): number[] {
  const offsets = wordOffsets(packages.sources.textOf(file.path), name);
  const outline = packages.outlineOf(file.path);
  if (!outline) return offsets;
  const imported = file.clauses.imports.map(({ alias, specifier }) => alias ?? fileNameOf(specifier));
  const selected = offsets.filter((offset) => mayBeMethod(outline, offset, name));
  return [...groupBy(selected, (offset) => outline.pieceAt(offset))].flatMap(([piece, inside]) => {
    if (!piece) return [];
    const isOfPackage = packageTest(outline, piece, imported);
    const uses = inside.filter((offset) => !isOfPackage(offset));
    if (uses.length === 0 || origins.contracts.get(file)?.some((opening) => covers(piece, opening))) return uses;
    const holdsLead = ({ leads }: Spread, { start, end }: Span): boolean => {
      for (const { 0: word, index } of outline.text.slice(start, end).matchAll(NAMES)) {
        const at = start + index;
        for (const lead of leads.withKey(keyOf(word))) {
          const mayBeMeant = outline.isCode(at) && leads.mayMean(lead, file, qualifierAt(outline, at));
          if (mayBeMeant && !(lead.kind === "member" && isOfPackage(at))) return true;
        }
      }
      return false;
    };
    const sources = receiverSources(outline, piece, uses, packages.mayBeGeneric);
    return spreads.every((spread) => sources.some((source) => holdsLead(spread, source))) ? uses : [];
  });
}

export async function findUses(packages: Packages, search: MethodSearch): Promise<Map<string, number[]>> {
  const { name } = search.method;
  const key = keyOf(name);
  const origins = new Origins(packages, search);
  const holders = origins.files.filter(({ digest }) => digest.uses(Tag.Selected, key));
  const uses = new Map<string, number[]>();
  if (holders.length === 0) return uses;
  await origins.find();
  const spreads = await traceSpreads(packages, origins, search);
  for (const file of holders) {
    const telling = spreads.filter((spread) => !spread.isUntold(file));
    if (!origins.contracts.has(file) && !telling.every((spread) => spread.mayMention(file))) continue;
    await search.pause();
    const offsets = usesIn(packages, origins, telling, file, name);
    if (offsets.length > 0) uses.set(file.path, offsets);
  }
  return uses;
}
