import type { Reference } from "../protocol.js";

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
