// Links each request to the route that serves it, by method and path, across languages. `client-files.ts` picks the files
// worth reading, `requests.ts` has the interpreter follow them, and `request-calls.ts` says which calls are `Request`s.
import { preferring } from "../../../collections.js";
import { fileKindOf, packageOf } from "../../../index/file-roles.js";
import type { Snapshot } from "../../../index/snapshot.js";
import type { Confidence } from "../../../resolve/binder.js";
import { readSource } from "../../../resolve/scans.js";
import { firstFew, splitLines } from "../../../text/lines.js";
import { isInScope } from "../../../workspace/paths.js";
import { listEndpoints, type Endpoint } from "../list.js";
import { bestFits, type Fit } from "../url-match.js";
import { filesSpelling, unreadClients } from "./client-files.js";
import { requestsIn, type Request } from "./requests.js";

export interface Link {
  readonly request: Request;
  readonly endpoint: Endpoint;
  /** `resolved` where the whole path fits one route, `probable` where its end does, and otherwise `ambiguous`. */
  readonly confidence: Confidence;
  /** The request's line. */
  readonly text: string;
}

interface Links {
  readonly links: readonly Link[];
  /** A sentence for each reason why some may be missing. */
  readonly gaps: readonly string[];
}

/** An address with any other host is another service's. A name with no dot is a container's or a test's. */
const OTHER_HOST = /^(?:http|ws)s?:\/\/(?!127\.|0\.0\.0\.0|(?:www\.)?example\.|[^/]*\{\?|[^/.]*(?:\/|$))/;
/** An annotation declares a route. */
const ANNOTATION = /^\s*(?:@[\w.]+\((?!\))|#\[|\[[A-Z])/;
/** A stub, a test's interceptor or its assertion is told of a request that something else makes. */
const STUB =
  /\b(?:stub\w*|givenThat|nock|intercept|\w*Responder|\w*CalledWith|(?:verify|when)(?=\(\w))\(|\b(?:responses|respx)\.(?:add|get|post)/;

/** An annotation declares a route, unless it gives a test its cases. */
function isClient({ file, url, isSpelt, method }: Request, text: string): boolean {
  const declares =
    ANNOTATION.test(text) && !file.endsWith(".rb") && !(isSpelt && method === undefined && fileKindOf(file) === "test");
  return !OTHER_HOST.test(url) && !STUB.test(text) && !declares;
}

function confidenceOf({ skipped, dropped, isWildcard, startsInside, endpoint }: Fit): Confidence {
  if (isWildcard || (skipped > 0 && (startsInside || dropped > 0))) return "ambiguous";
  // One word at the end of a longer URL says little.
  if (dropped > 0 && endpoint.note && !/[^/]\/[^/]/.test(endpoint.path)) return "ambiguous";
  return skipped + dropped > 0 || endpoint.note ? "probable" : "resolved";
}

/** A request with no path from the root of its host, or one that fits only in part, may be for any service. */
const isLoose = ({ request, confidence }: Link): boolean => confidence === "probable" || !request.url.startsWith("/");

/** A test that names no host asks its own project's server, though another may have the same route. */
function inOwnProject(files: Snapshot, { file, url }: Request, fits: readonly Fit[]): readonly Fit[] {
  const project = fileKindOf(file) === "test" && url.startsWith("/") && packageOf(files, file);
  return project ? preferring(fits, ({ endpoint }) => isInScope(endpoint.file, project)) : fits;
}

function linksOfRequest(files: Snapshot, request: Request, text: string, routes: readonly Endpoint[]): Link[] {
  const all = bestFits(routes, request.method, request.url).filter(
    ({ literals, isWildcard, skipped }) => literals > 0 && !(isWildcard && (skipped > 0 || request.isSpelt)),
  );
  const fits = inOwnProject(files, request, all);
  const handlers = new Set(fits.map(({ endpoint }) => JSON.stringify(endpoint.handler)));
  const isOne = request.method !== undefined && !request.isSpelt && handlers.size === 1;
  return fits.map((fit) => ({
    request,
    endpoint: fit.endpoint,
    text,
    confidence: isOne ? confidenceOf(fit) : "ambiguous",
  }));
}

/** Where most of a file's requests fit no route, the file is some other service's client. */
function linksOfFile(
  files: Snapshot,
  requests: readonly Pick<Link, "request" | "text">[],
  routes: readonly Endpoint[],
): Link[] {
  const byRequest = requests.map(({ request, text }) => linksOfRequest(files, request, text, routes));
  const observed = byRequest.filter((_, at) => !requests[at]?.request.isSpelt);
  const isForeign = 2 * observed.filter((links) => links.length === 0).length >= observed.length;
  return byRequest.flat().map((link) => (isForeign && isLoose(link) ? { ...link, confidence: "ambiguous" } : link));
}

/** What a trace says of the reasons why a list of routes is partial. */
export const partialListGap = (reasons: readonly string[]): string[] =>
  reasons.slice(0, 1).map((first) => `The list of routes is partial, so a request may lack its link. ${first}`);

/** The links of the requests that these files make, and the requests that have no link but an ambiguous one. */
export async function linksFrom(
  files: Snapshot,
  paths: readonly string[],
  signal?: AbortSignal,
): Promise<Links & { readonly unlinked: readonly Request[] }> {
  const found = await requestsIn(files, paths, signal);
  const cut = found.filter(({ isCut }) => isCut).map(({ path }) => path);
  const gaps =
    cut.length > 0 ? [`${firstFew(cut)} could not be followed to the end. Read there for further requests.`] : [];
  const requesting = found.filter(({ requests }) => requests.length > 0);
  if (requesting.length === 0) return { links: [], unlinked: [], gaps };
  const { endpoints } = await listEndpoints(files, { signal });
  const routes = endpoints.filter(({ kind, method }) => kind === "rest" || (kind === "route" && method === "POST"));
  const declarations = new Set(endpoints.map(({ file, line }) => `${file}:${line}`));
  const made = requesting.map(({ path, requests }) => {
    const lines = splitLines(readSource(files, path));
    return requests
      .map((request) => ({ request, text: lines[request.line - 1] ?? "" }))
      .filter(({ request }) => !declarations.has(`${path}:${request.line}`))
      .filter(({ request, text }) => isClient(request, text));
  });
  const links = made.flatMap((ofFile) => linksOfFile(files, ofFile, routes));
  const linked = new Set(links.flatMap(({ request, confidence }) => (confidence === "ambiguous" ? [] : request)));
  return { links, unlinked: made.flat().flatMap(({ request }) => (linked.has(request) ? [] : request)), gaps };
}

/** A whole segment of a route's path, or one before an extension that is a parameter. */
const FIXED_PART = /(?<=\/)[\w.-]+(?=\/|$|\.[{:<])/g;

const keyOf = ({ method, path, file, line }: Endpoint): string => `${method} ${path} ${file}:${line}`;

/** The links to these routes. Only the files that may spell the last fixed part of a route's path are read. */
export async function linksTo(files: Snapshot, wanted: readonly Endpoint[], signal?: AbortSignal): Promise<Links> {
  const wordOf = (path: string): string[] => path.match(FIXED_PART)?.slice(-1) ?? [];
  const words = new Set(wanted.flatMap(({ path }) => wordOf(path)));
  const paths = new Set([...words].flatMap((word) => filesSpelling(files, word)));
  const keys = new Set(wanted.map(keyOf));
  const { links, gaps } = await linksFrom(files, [...paths], signal);
  const unread = [
    ...new Set(wanted.flatMap(({ path }) => wordOf(path).flatMap((word) => unreadClients(files, word, path)))),
  ];
  const elsewhere = `Requests are not read in the form or the language of ${firstFew(unread)}, where the route's path is spelt. Check there.`;
  return {
    links: links.filter(({ endpoint }) => keys.has(keyOf(endpoint))),
    gaps: unread.length > 0 ? [...gaps, elsewhere] : gaps,
  };
}
