import { fileKindOf } from "../../index/file-roles.js";
import { languageIdOf, loadFamily, ROUTED_LANGUAGES } from "../../languages/catalog.js";
import type { EndpointKind, Handler, Place } from "../../model/framework.js";
import type { ModuleResolver } from "../../resolve/call-rules.js";
import { moduleResolverOf } from "../../resolve/imports.js";
import { compareText } from "../../text/order.js";
import type { FileSet, LanguageId } from "../../workspace/file-set.js";
import type { FoundRoutes } from "./pass.js";
import type { PlacedRoute } from "./route-table.js";
import { searchRoutes } from "./search.js";
import { GAP } from "./values.js";

/** Its own place is where the route is declared. */
export interface Endpoint extends Place {
  readonly kind: EndpointKind;
  /** An HTTP method or `ANY`; for GraphQL, `QUERY`, `MUTATION`, `SUBSCRIPTION` or `FIELD`. */
  readonly method: string;
  /** The full URL path, with parameters as the framework spells them and `{?name}` for a part that is not known. */
  readonly path: string;
  /** A GraphQL field, as `Type.field`. */
  readonly field?: string;
  /** Its line is that of the function's name, or where a closure starts. */
  readonly handler: Handler;
  readonly language: LanguageId | undefined;
  readonly framework: string;
  /** Why the path may be incomplete. */
  readonly note?: string;
}

export interface EndpointOptions {
  readonly languages?: readonly LanguageId[];
  readonly includeTests?: boolean;
  readonly signal?: AbortSignal;
}

export interface EndpointList {
  /** By path, then method. */
  readonly endpoints: readonly Endpoint[];
  /** A sentence for each reason why some may be missing. */
  readonly gaps: readonly string[];
}

/** A resolver is replaced when a file or an ignored manifest changes. */
const searches = new WeakMap<ModuleResolver, Map<string, FoundRoutes>>();

function endpointsOf({ route, framework, path, isRooted }: PlacedRoute): Endpoint[] {
  const { handler, at, field, kind = "rest" } = route;
  const unrooted = isRooted ? undefined : "No mount found: a prefix may be missing.";
  const note = path.includes(GAP) ? "Part of the path is known only at run time." : (route.note ?? unrooted);
  const { file, line } = at;
  return route.methods.map((method) => ({
    kind,
    method,
    path,
    field,
    handler,
    file,
    line,
    language: languageIdOf(file),
    framework,
    note,
  }));
}

const compareEndpoints = (a: Endpoint, b: Endpoint): number =>
  compareText(a.path, b.path) ||
  compareText(a.field ?? "", b.field ?? "") ||
  compareText(a.method, b.method) ||
  compareText(a.file, b.file) ||
  a.line - b.line;

/** Every endpoint that the repository's code declares. The search is kept until a file changes. */
export async function listEndpoints(
  files: FileSet,
  { languages, includeTests = false, signal }: EndpointOptions = {},
): Promise<EndpointList> {
  const present = new Set(files.files.map(({ language }) => language));
  const isWanted = (path: string): boolean => includeTests || fileKindOf(path) !== "test";
  const found: FoundRoutes[] = [];
  for (const { ids, load } of ROUTED_LANGUAGES) {
    const isAsked = ids.some((id) => present.has(id) && (languages?.includes(id) ?? true));
    const callRules = isAsked ? await loadFamily(ids[0]) : undefined;
    if (!callRules) continue;
    const resolver = moduleResolverOf(files, callRules);
    const kept = searches.get(resolver) ?? new Map<string, FoundRoutes>();
    searches.set(resolver, kept);
    const key = `${ids[0]} ${includeTests}`;
    const routes =
      kept.get(key) ?? (await searchRoutes(files, (await load()).routingRules, callRules, { isWanted, signal }));
    kept.set(key, routes);
    found.push(routes);
  }
  const endpoints = found
    .flatMap(({ routes }) => routes.flatMap(endpointsOf))
    .filter(({ language }) => !languages || !language || languages.includes(language))
    .sort(compareEndpoints)
    .filter((endpoint, at, sorted) => at === 0 || compareEndpoints(sorted[at - 1] ?? endpoint, endpoint) !== 0);
  return { endpoints, gaps: [...(files.partial ? [files.partial] : []), ...found.flatMap(({ gaps }) => gaps)] };
}
