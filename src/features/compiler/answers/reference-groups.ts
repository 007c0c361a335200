import type { Reference } from "../protocol.js";
import type { Evidence } from "./envelope.js";
import { cutPage } from "./presentation.js";

export interface ReferenceGroup {
  readonly file: string;
  readonly locations: (Pick<Reference, "range" | "discoveryMethod"> & { readonly isDeclaration?: true })[];
}

/** `references` are in path order, so each file's are together. */
export function groupByFile(references: readonly Reference[]): ReferenceGroup[] {
  const groups: ReferenceGroup[] = [];
  for (const { file, range, discoveryMethod, isDeclaration } of references) {
    if (groups.at(-1)?.file !== file) groups.push({ file, locations: [] });
    groups.at(-1)?.locations.push({ range, discoveryMethod, ...(isDeclaration && { isDeclaration }) });
  }
  return groups;
}

export function shortenReferencePage<Result extends { readonly referenceGroups: readonly ReferenceGroup[] }>(
  evidence: Evidence<Result>,
  count: number,
): Evidence<Result> {
  let room = count;
  const referenceGroups = evidence.result.referenceGroups.flatMap(({ file, locations }) => {
    const kept = locations.slice(0, room);
    room -= kept.length;
    return kept.length > 0 ? [{ file, locations: kept }] : [];
  });
  return cutPage(evidence, { ...evidence.result, referenceGroups }, count, "lsp_reference_page");
}
