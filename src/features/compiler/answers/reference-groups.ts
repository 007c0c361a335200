import { groupBy } from "../../../collections.js";
import type { Reference } from "../protocol.js";

export interface ReferenceGroup {
  readonly file: string;
  readonly locations: (Pick<Reference, "range" | "discoveryMethod"> & { readonly isDeclaration?: true })[];
}

export const groupByFile = (references: readonly Reference[]): ReferenceGroup[] =>
  Array.from(
    groupBy(references, ({ file }) => file),
    ([file, own]) => ({
      file,
      locations: own.map(({ range, discoveryMethod, isDeclaration }) => ({
        range,
        discoveryMethod,
        ...(isDeclaration && { isDeclaration }),
      })),
    }),
  );
