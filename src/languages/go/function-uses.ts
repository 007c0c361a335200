// The places where a package's function may be used: its name alone in that package, or after the name of its import.
import type { Definition } from "../../model/facts.js";
import { wordOffsets } from "../scans.js";
import { Tag } from "./digest-codes.js";
import { keyOf } from "./digest.js";
import { Leads, type Lead } from "./leads.js";
import { qualifierAt } from "./mentions.js";
import type { GoFile, Packages } from "./packages.js";

export function findPlaces(packages: Packages, { name, scope }: Definition): Map<string, number[]> {
  const places = new Map<string, number[]>();
  const source = packages.fileAt(scope.path);
  if (!source) return places;
  const lead: Lead = { key: keyOf(name), kind: "value", file: source };
  const leads = new Leads(packages);
  leads.add(lead);
  const mayUse = (file: GoFile): boolean =>
    leads.isVisible(lead, file) && (file.digest.uses(Tag.Selected, lead.key) || leads.mayBeBareIn(file));
  for (const file of packages.filesWith(name).filter(mayUse)) {
    const offsets = wordOffsets(packages.sources.textOf(file.path), name);
    const outline = offsets.length > 0 ? packages.outlineOf(file.path) : undefined;
    const meant = offsets.filter(
      (at) => !outline || (outline.isCode(at) && leads.mayMean(lead, file, qualifierAt(outline, at))),
    );
    if (meant.length > 0) places.set(file.path, meant);
  }
  return places;
}
