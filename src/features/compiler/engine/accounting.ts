import { compareText } from "../../../text/order.js";
import type { CollectedReferences, Reference, ReferenceQuery } from "../protocol.js";
import type { Engine } from "./engine.js";
import { definitionsIn, quickInfoIn } from "./navigation.js";
import { ReferenceSearch } from "./search.js";
import { keyOf, unreadableAmong, type Site } from "./text-matches.js";

const byPlace = (a: Site, b: Site): number => compareText(a.file, b.file) || a.start - b.start;

/** A symbol's references, and what became of every other text match of its names. */
export function collectReferences(engine: Engine, query: ReferenceQuery): CollectedReferences {
  const { file } = query;
  const offset = engine.document(file).offsetAt(query);
  const search = new ReferenceSearch(engine, file, offset, query);
  const { owner, checked } = search;
  const locate = (site: Site) => engine.document(site.file).locate(site);

  const declarations = new Set(search.declarations.map(keyOf));
  const references = [...search.references.values()].sort(byPlace).map((site): Reference => ({
    ...locate(site),
    discoveryMethod: site.inOwner ? "owning-workspace-language-server" : "verified-from-other-workspace",
    isDeclaration: declarations.has(keyOf(site)),
  }));
  const others = checked.filter((site) => !search.isReference(site));
  const unresolved = others.flatMap((site) => {
    const reason = search.doubtOf(site);
    return reason ? [{ ...locate(site), reason }] : [];
  });
  return {
    name: search.name,
    aliases: [...search.names].filter((name) => name !== search.name).sort(compareText),
    signature: quickInfoIn(engine, owner, file, offset).type,
    definitions: definitionsIn(engine, owner, file, offset),
    references,
    unresolved,
    textSearch: {
      matchesFound: search.matches.length,
      matchesChecked: checked.length,
      matchesToRequestedSymbol: checked.length - others.length,
      matchesToDifferentSymbols: others.length - unresolved.length,
      matchesWhoseDefinitionCouldNotBeResolved: unresolved.length,
    },
    unreadableFiles: unreadableAmong(engine, search.scope),
    project: owner.facts,
    projectsSearched: search.configsSearched.size,
  };
}
