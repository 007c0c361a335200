import { present } from "../../collections.js";
import type { references } from "../../operations/commands/compiler/reference-tools.js";
import type { ResultOf } from "../../operations/operation.js";
import { plural } from "../../text/lines.js";
import { placeOf } from "../evidence.js";
import { section } from "../layout.js";
import { bold, dim, table, warning, wrapped, type View } from "../screen.js";

const view: View<ResultOf<typeof references>> = ({ result, collection }) => {
  const { identifier, alsoSearchedAs, referenceGroups, filesAffected, textSearch, candidates = [] } = result;
  const verified = referenceGroups.flatMap(({ file, locations }) =>
    locations.map(({ range, isDeclaration, discoveryMethod }) => {
      const isElsewhere = discoveryMethod === "verified-from-other-workspace";
      return [placeOf(file, range), dim(isDeclaration ? "declaration" : isElsewhere ? "another project" : "")];
    }),
  );
  const unresolved = candidates.map(({ file, range, reason }) => [placeOf(file, range), dim(reason)]);
  return [
    wrapped(
      bold(identifier),
      alsoSearchedAs && ` (also ${alsoSearchedAs.join(", ")})`,
      `: ${plural(verified.length, "reference")} in ${plural(filesAffected, "file")}`,
    ),
    ...table(verified),
    ...section("Unresolved", table(unresolved)),
    "",
    wrapped(
      dim(`${plural(textSearch.matchesFound, "text match", "text matches")}: `),
      dim(`${textSearch.matchesToRequestedSymbol} this symbol, ${textSearch.matchesToDifferentSymbols} another, `),
      dim(`${textSearch.matchesWhoseDefinitionCouldNotBeResolved} unresolved.`),
    ),
    ...present([...(collection.reasons ?? []), collection.note]).map(warning),
  ];
};

export default view;
