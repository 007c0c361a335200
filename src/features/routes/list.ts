// `listEndpoints` gives each `Endpoint` of a repository. For each family of languages, `seeds.ts` finds the files that
// use a framework and `search.ts` has `interpreter/` follow them. `inventory.ts` makes the tool's reply of that list, and
// `clients/` links the requests in any language to it.
import { groupBy } from "../../collections.js";
import { fileKindOf } from "../../index/file-roles.js";
import type { Snapshot } from "../../index/snapshot.js";
import { languageIdOf, loadFamily, ROUTED_LANGUAGES } from "../../languages/catalog.js";
import { derived } from "../../memoise.js";
import {
  OPTIONAL_PLACEHOLDER,
  PLACEHOLDER,
  type EndpointKind,
  type Handler,
  type Place,
} from "../../model/framework.js";
import type { ModuleResolver } from "../../resolve/family.js";
import { moduleResolverOf } from "../../resolve/imports.js";
import { compareText } from "../../text/order.js";
import type { LanguageId } from "../../workspace/file-set.js";
import { grpcEndpoints } from "./grpc.js";
import type { PlacedRoute } from "./interpreter/placement.js";
import { searchRoutes, type SearchResult } from "./search.js";
import type { FrameworkUse } from "./seeds.js";

/** An endpoint's own place is where its route is declared. */
export interface Endpoint extends Place {
  readonly kind: EndpointKind;
  /** An HTTP method or `ANY`; for GraphQL and tRPC, `QUERY`, `MUTATION`, `SUBSCRIPTION` or `FIELD`; for gRPC, `RPC`. */
  readonly method: string;
  /** The full URL path, with parameters as the framework spells them and `{?name}` for a part that is not known. */
  readonly path: string;
  /** A GraphQL field as `Type.field`, or a remote procedure's full name. */
  readonly field?: string;
  /** The handler's line is that of the function's name, or where a closure starts. */
  readonly handler: Handler;
  readonly language: LanguageId | undefined;
  readonly framework: string;
  /** Why the path may be incomplete. */
  readonly note?: string;
}

interface EndpointOptions {
  readonly languages?: readonly LanguageId[];
  readonly includeTests?: boolean;
  readonly signal?: AbortSignal;
}

export interface EndpointList {
  /** By path, then method. */
  readonly endpoints: readonly Endpoint[];
  /** A sentence for each reason why some may be missing. */
  readonly gaps: readonly string[];
  /** Some are declared in generated code or a library. */
  readonly hasHidden: boolean;
  /** The files that name a framework, whether or not it gave a route. */
  readonly uses: readonly FrameworkUse[];
}

const UNMOUNTED = "No mount found: a prefix may be missing.";

/** A resolver is replaced when a file or an ignored manifest changes. */
const searchesWith = derived<ModuleResolver, Map<string, SearchResult>>(() => new Map());
const lastLists = new WeakMap<Snapshot, { readonly parts: readonly object[]; readonly endpoints: Endpoint[] }>();

/** A prefix that is empty unless it is set is left out of the path. */
const OPTIONAL_PREFIX = /^(?:\/?\{\?\?([^{}]*)\})+\/?/;

function noteOn({ route, path, isRooted }: PlacedRoute): string | undefined {
  const [prefix = "", setting] = OPTIONAL_PREFIX.exec(path) ?? [];
  if (path.includes(PLACEHOLDER, prefix.length)) return "Part of the path is known only at run time.";
  if (route.note) return route.note;
  if (!isRooted) return UNMOUNTED;
  return prefix ? `A prefix may be set at run time${setting ? `: ${setting}` : ""}.` : undefined;
}

function endpointsOf(placed: PlacedRoute): Endpoint[] {
  const { route, framework } = placed;
  const { handler, at, field, kind = "rest" } = route;
  const path = placed.path.replace(OPTIONAL_PREFIX, "/").replaceAll(OPTIONAL_PLACEHOLDER, PLACEHOLDER);
  const note = noteOn(placed);
  const { file, line } = at;
  const shared = { path, field, handler, file, line, language: languageIdOf(file), framework, note };
  return route.methods.map((method) => ({ kind, method, ...shared }));
}

const compareEndpoints = (a: Endpoint, b: Endpoint): number =>
  compareText(a.path, b.path) ||
  compareText(a.field ?? "", b.field ?? "") ||
  compareText(a.method, b.method) ||
  compareText(a.file, b.file) ||
  a.line - b.line;

/** A route may be reached by several calls, and also by a trial that knows less of its prefix. */
function listedOnce(endpoints: readonly Endpoint[]): Endpoint[] {
  const declarationOf = ({ method, file, line, handler }: Endpoint): string =>
    `${method} ${file}:${line} ${handler.name}`;
  const mounted = groupBy(
    endpoints.filter(({ note }) => note !== UNMOUNTED),
    declarationOf,
  );
  const seen = new Set<string>();
  return endpoints.filter((endpoint) => {
    const { method, path, field, handler, file, note } = endpoint;
    const twins = note === UNMOUNTED ? mounted.get(declarationOf(endpoint)) : undefined;
    if (twins?.some((each) => each.path.endsWith(path) || path === "/")) return false;
    const key = [method, path, field, handler.name, handler.file ?? file, handler.line].join(" ");
    return !seen.has(key) && seen.add(key);
  });
}

/** The next page of a list is made of the same parts, so the last list is kept. */
function merged(files: Snapshot, found: readonly SearchResult[], procedures: readonly Endpoint[]): Endpoint[] {
  const last = lastLists.get(files);
  const parts = [procedures, ...found];
  if (last?.parts.length === parts.length && last.parts.every((part, at) => part === parts[at])) return last.endpoints;
  const routes = found.flatMap(({ routes }) => routes.flatMap(endpointsOf));
  const endpoints = listedOnce([...routes, ...procedures].sort(compareEndpoints));
  lastLists.set(files, { parts, endpoints });
  return endpoints;
}

/** Every endpoint that the repository's code declares. The search is kept until a file changes. */
export async function listEndpoints(
  files: Snapshot,
  { languages, includeTests = false, signal }: EndpointOptions = {},
): Promise<EndpointList> {
  const present = new Set(files.files.map(({ language }) => language));
  const isWanted = (path: string): boolean => includeTests || fileKindOf(path) !== "test";
  const found: SearchResult[] = [];
  for (const { ids, load } of ROUTED_LANGUAGES) {
    const isAsked = ids.some((id) => present.has(id) && (languages?.includes(id) ?? true));
    const family = isAsked && (await loadFamily(ids[0]));
    if (!family) continue;
    const kept = searchesWith(moduleResolverOf(files, family));
    const key = `${ids[0]} ${includeTests}`;
    if (!kept.has(key)) kept.set(key, await searchRoutes(files, (await load()).routingRules, family, isWanted, signal));
    found.push(kept.get(key)!);
  }
  const procedures = await grpcEndpoints(files, includeTests, signal);
  const endpoints = merged(files, found, procedures.endpoints);
  return {
    endpoints: endpoints.filter(({ language }) => !languages || !language || languages.includes(language)),
    gaps: [...(files.partial ? [files.partial] : []), ...[...found, procedures].flatMap(({ gaps }) => gaps)],
    hasHidden: found.some(({ hasHidden }) => hasHidden),
    uses: found.flatMap(({ uses }) => uses),
  };
}
