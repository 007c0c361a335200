import { groupBy } from "../../../collections.js";
import { NavigatorError } from "../../../errors.js";
import type { FilePosition, QueryOf, Verdict } from "../protocol.js";
import { isCompilerSource } from "../sources.js";
import type { Engine } from "./engine.js";
import { ReferenceSearch } from "./search.js";
import type { Site } from "./text-matches.js";

function searchFor(engine: Engine, { definition, sites }: QueryOf<"verify">): ReferenceSearch | undefined {
  const offset = engine.document(definition.file).offsetAt(definition);
  const only = new Set(sites.map(({ file }) => file));
  try {
    return new ReferenceSearch(engine, definition.file, offset, { crossWorkspace: true, only });
  } catch (error) {
    // A definition that the compiler does not know leaves its sites unjudged.
    if (error instanceof NavigatorError && error.code === "SYMBOL_NOT_FOUND") return undefined;
    throw error;
  }
}

export function judgeSites(engine: Engine, query: QueryOf<"verify">): Verdict[] {
  const search = searchFor(engine, query);
  if (!search) return query.sites.map(() => "unknown");
  const known = groupBy<Site, string>([...search.checked, ...search.references.values()], ({ file }) => file);

  const judge = (site: Site): Verdict =>
    search.isReference(site) ? "confirmed" : search.doubtOf(site) ? "unknown" : "another-symbol";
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
