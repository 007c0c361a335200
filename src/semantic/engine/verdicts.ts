import { groupBy } from "../../collections.js";
import { NavigatorError } from "../../errors.js";
import type { FilePosition, QueryOf, Verdict } from "../protocol.js";
import { isCompilerSource } from "../sources.js";
import type { Engine } from "./engine.js";
import { ReferenceSearch } from "./search.js";
import { keyOf, wordsIn, type Site } from "./text-matches.js";

/** Decorators and modifiers can stand this far before a declaration's name. */
const MAX_PREAMBLE = 2_000;

function searchFor(engine: Engine, { definition, name, sites }: QueryOf<"verify">): ReferenceSearch | undefined {
  const document = engine.document(definition.file);
  const given = document.offsetAt(definition);
  const starts = name
    ? Array.from(wordsIn(document.text.slice(0, given + MAX_PREAMBLE), name, given), ({ start }) => start)
    : [given];
  const only = new Set(sites.map(({ file }) => file));
  for (const start of starts) {
    try {
      return new ReferenceSearch(engine, definition.file, start, { crossWorkspace: true, only });
    } catch (error) {
      // The name may first occur in a decorator's argument or a comment.
      if (!(error instanceof NavigatorError) || error.code !== "SYMBOL_NOT_FOUND") throw error;
    }
  }
  return undefined;
}

export function judgeSites(engine: Engine, query: QueryOf<"verify">): Verdict[] {
  const search = searchFor(engine, query);
  if (!search) return query.sites.map(() => "unknown");
  const known = groupBy<Site, string>([...search.checked, ...search.references.values()], ({ file }) => file);

  const judge = (site: Site): Verdict =>
    search.isReference(site) ? "confirmed" : search.doubts.has(keyOf(site)) ? "unknown" : "another-symbol";
  return query.sites.map(({ file, line, column }: FilePosition): Verdict => {
    const span = isCompilerSource(file) ? engine.findDocument(file)?.lineSpan(line) : undefined;
    if (!span) return "unknown";
    const from = span.start + column - 1;
    const onward = (known.get(file) ?? []).filter(({ start, end }) => end > from && start < span.end);
    const exact = column > 1 ? onward.filter(({ start }) => start <= from) : [];
    const verdicts = (exact.length > 0 ? exact : onward).map(judge);
    if (verdicts.includes("confirmed")) return "confirmed";
    return verdicts.length === 0 || verdicts.includes("unknown") ? "unknown" : "another-symbol";
  });
}
