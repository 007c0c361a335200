// The calls that cross HTTP: from a handler to its clients, and from a request to its handler.
import type { Snapshot } from "../../index/snapshot.js";
import { loadFamily } from "../../languages/catalog.js";
import type { FileModel } from "../../model/model.js";
import { ModelStore } from "../../resolve/store.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { clip } from "../../text/lines.js";
import { mayBeHandler, toRoute } from "../routes/handlers.js";
import { linksFrom, linksTo, partialListGap, type Link } from "../routes/clients/links.js";
import { listEndpoints, type Endpoint } from "../routes/list.js";
import { unreadFrameworkGap, unreadFrameworks } from "../routes/unread-frameworks.js";
import type { CallSite } from "./caller-search.js";
import { surestFirst } from "./direct-callers.js";
import { SNIPPET_LENGTH, type Site, type SymbolPlace } from "./places.js";

interface Clients {
  readonly sites: readonly CallSite[];
  readonly gaps: readonly string[];
}

async function modelAt(files: Snapshot, path: string, signal?: AbortSignal): Promise<FileModel | undefined> {
  const rules = await loadFamily(files.file(path)?.language);
  return rules && (await ModelStore.open(files, rules, signal)).summaryOf(path);
}

const siteOfLink = ({ request: { file, line }, text }: Link): Site => ({
  path: file,
  line,
  column: text.search(/\S/) + 1,
  snippet: clip(text, SNIPPET_LENGTH),
});

/** The requests that these routes serve, as calls of their handlers. */
export async function clientsOf(
  files: Snapshot,
  endpoints: readonly Endpoint[],
  signal?: AbortSignal,
): Promise<Clients> {
  const sites = new Map<string, CallSite>();
  const { links, gaps } = await linksTo(files, endpoints, signal);
  for (const link of links) {
    const site = siteOfLink(link);
    const around = (await modelAt(files, site.path, signal))?.symbols.filter(
      ({ kind, range }) => kind !== "module" && range.start <= site.line && site.line <= range.end,
    );
    const caller = around?.findLast(({ kind }) => kind === "function" || kind === "method") ?? around?.at(-1);
    const { confidence, endpoint } = link;
    sites.set(`${site.path}:${site.line}`, {
      ...site,
      caller,
      closureLines: [],
      relation: "requests",
      route: toRoute(endpoint),
      confidence,
    });
  }
  return { sites: surestFirst([...sites.values()]), gaps };
}

/** None, and at little cost, for a function that handles no route. `uses` are its calls in code. */
export async function clientsOfHandler(
  files: Snapshot,
  { path, symbol }: SymbolPlace,
  uses: readonly CallSite[],
  signal?: AbortSignal,
): Promise<Clients> {
  const rules = await loadFamily(files.file(path)?.language);
  if (!rules || !(await mayBeHandler(files, path, symbol, uses))) return { sites: [], gaps: [] };
  const { endpoints, gaps } = await listEndpoints(files, { languages: rules.languages, signal });
  const handled = endpoints.filter(({ handler }) => handler.file === path && handler.line === symbol.line);
  const clients = await clientsOf(files, handled, signal);
  return { ...clients, gaps: [...clients.gaps, ...partialListGap(gaps)] };
}

/** An inline handler is no symbol, so it goes by its route. */
function symbolOfHandler({ symbols, scopes, positionOf }: FileModel, endpoint: Endpoint): CodeSymbol | undefined {
  const { line = 0 } = endpoint.handler;
  const named = symbols.find((symbol) => symbol.line === line);
  const closure = scopes.find(({ owner, start }) => owner?.kind === "function" && positionOf(start).line === line);
  if (named || !closure) return named;
  const name = `${endpoint.method} ${endpoint.path}`;
  const range = { start: line, end: positionOf(closure.end).line };
  return {
    name,
    qualifiedName: name,
    kind: "function",
    line,
    column: 0,
    range,
    signature: "",
    exported: false,
    depth: 0,
    local: true,
  };
}

/** The handlers of the requests that a function makes. */
export async function handlersCalledBy(
  files: Snapshot,
  { path, symbol: { range } }: SymbolPlace,
  signal?: AbortSignal,
) {
  const { links, unlinked, gaps } = await linksFrom(files, [path], signal);
  const isInside = ({ line }: { readonly line: number }): boolean => range.start <= line && line <= range.end;
  const handlers: (SymbolPlace & Pick<Link, "confidence"> & { via: Site[] })[] = [];
  for (const link of links.filter(({ request }) => isInside(request))) {
    const model = await modelAt(files, link.endpoint.handler.file ?? "", signal);
    const symbol = model && symbolOfHandler(model, link.endpoint);
    if (!model || !symbol) continue;
    const known = handlers.find((each) => each.path === model.path && each.symbol.line === symbol.line);
    if (known) known.via.push(siteOfLink(link));
    else handlers.push({ path: model.path, symbol, confidence: link.confidence, via: [siteOfLink(link)] });
  }
  if (!unlinked.some(isInside)) return { handlers, gaps };
  const list = await listEndpoints(files, { signal });
  const reasons = [...list.gaps, ...unreadFrameworks(files, list.endpoints, list.uses).map(unreadFrameworkGap)];
  return { handlers, gaps: [...gaps, ...partialListGap(reasons)] };
}
