// Links each request to the route that serves it, by method and path, across languages.
import type { Snapshot } from "../../index/snapshot.js";
import type { Confidence } from "../../resolve/binder.js";
import { readSource } from "../../resolve/scans.js";
import { splitLines } from "../../text/lines.js";
import { escapeRegExp } from "../../text/regexp.js";
import { fileNameOf, folderOf, withoutExtension } from "../../workspace/paths.js";
import { isInstalledCopy } from "./copies.js";
import { listEndpoints, type Endpoint } from "./list.js";
import { requestsIn, type Request } from "./requests.js";
import { bestFits, fitOf, isUnknown, segmentsOfRoute, segmentsOfUrl, servesMethod } from "./url-match.js";

export interface Link {
  readonly request: Request;
  readonly endpoint: Endpoint;
  /** `resolved` where the whole path fits one route, `probable` where its end does, and otherwise `ambiguous`. */
  readonly confidence: Confidence;
  /** The request's line. */
  readonly text: string;
}

/** An address with any other host is another service's. A name with no dot is a container's or a test's. */
const OTHER_HOST = /^https?:\/\/(?!127\.|0\.0\.0\.0|(?:www\.)?example\.|[^/]*\{\?|[^/.]*(?:\/|$))/;
/** An annotation declares a route, and a mock answers a request. */
const NOT_A_CLIENT =
  /^\s*(?:@|#?\[)|\b\w*(?:mock|Mock|nock|respx|responses|intercept|[rR]outer)\w*(?:\([^()]*\))?\s*\.\s*\w+\(/;

function linkerFor(files: Snapshot, endpoints: readonly Endpoint[]): (request: Request) => Link[] {
  const routes = endpoints
    .filter(({ kind, method }) => kind === "rest" || (kind === "route" && method === "POST"))
    .map((endpoint) => ({ endpoint, segments: segmentsOfRoute(endpoint.path) }));
  const declarations = new Set(endpoints.map(({ file, line }) => `${file}:${line}`));
  const lines = new Map<string, string[]>();
  return (request) => {
    const { file, line, method, url } = request;
    if (!lines.has(file)) lines.set(file, splitLines(readSource(files, file)));
    const text = lines.get(file)![line - 1] ?? "";
    if (OTHER_HOST.test(url) || declarations.has(`${file}:${line}`) || NOT_A_CLIENT.test(text)) return [];
    const written = segmentsOfUrl(url);
    // What is not known at the start of a URL is its base.
    const segments =
      url.startsWith("/") || url.startsWith("http") ? written : written.slice(Number(isUnknown(written[0] ?? "-")));
    const fitting = routes.flatMap(({ endpoint, segments: own }) => {
      const fit = servesMethod(endpoint, method) && fitOf(own, segments);
      return fit && fit.literals > 0 ? [{ endpoint, fit }] : [];
    });
    const best = bestFits(fitting);
    const handlers = new Set(best.map(({ endpoint }) => JSON.stringify(endpoint.handler)));
    return best.map(({ endpoint, fit }) => {
      const isUncertain =
        handlers.size > 1 || method === undefined || fit.isWildcard || (fit.skipped > 0 && fit.startsInside);
      return {
        request,
        endpoint,
        text,
        confidence: isUncertain ? "ambiguous" : fit.skipped > 0 ? "probable" : "resolved",
      };
    });
  };
}

/** The links of the requests that these files make. */
export async function linksFrom(files: Snapshot, paths: readonly string[], signal?: AbortSignal): Promise<Link[]> {
  const requests = await requestsIn(files, paths, signal);
  if (requests.length === 0) return [];
  return requests.flatMap(linkerFor(files, (await listEndpoints(files, { signal })).endpoints));
}

const IMPORT_LINE = /^(?:import\b|\} from |export .* from |\t(?:\w+ )?"[\w./-]+"$).*/gm;
/** A constant or a function at the top of a file, through to the end of its last indented line. */
const TOP_DEFINITION =
  /^(?:export )?(?:(?:const|let|var|def|func|function) )?(\w+) ?[:=(].*(?:\n(?:[ \t].*|(?=\n[ \t])))*/gm;
const MAX_DEFINITION_LENGTH = 500;

/** The files that spell a part of a path, and those that name a constant or a short function which does. */
function filesSpelling(files: Snapshot, word: string): string[] {
  const inUrl = new RegExp(String.raw`\/${escapeRegExp(word)}(?![\w-])|["'\x60]${escapeRegExp(word)}\/`, "i");
  const holding = (name: string): string[] =>
    files
      .filesWithIdentifier(name)
      .flatMap(({ path, language }) => (language && !isInstalledCopy(files, path) ? [path] : []));
  return holding(word).flatMap((path) => {
    const text = readSource(files, path).replace(IMPORT_LINE, "");
    if (!inUrl.test(text)) return [];
    const names = [...text.matchAll(TOP_DEFINITION)].filter(
      ([whole]) => whole.length < MAX_DEFINITION_LENGTH && inUrl.test(whole),
    );
    const users = names.flatMap(([, name = ""]) => holding(name));
    const stem = withoutExtension(fileNameOf(path)).replace(/^(?:index|__init__)$/, fileNameOf(folderOf(path)));
    const importing = new Set(users.length > 0 ? holding(stem) : []);
    return [path, ...users.filter((user) => importing.has(user) || folderOf(user) === folderOf(path))];
  });
}

const keyOf = ({ method, path, file, line }: Endpoint): string => `${method} ${path} ${file}:${line}`;

/** The links to these routes. Only the files that may spell the last fixed part of a route's path are read. */
export async function linksTo(files: Snapshot, wanted: readonly Endpoint[], signal?: AbortSignal): Promise<Link[]> {
  const words = new Set(wanted.flatMap(({ path }) => path.split("/").findLast((part) => /^[\w.-]+$/.test(part)) ?? []));
  const paths = new Set([...words].flatMap((word) => filesSpelling(files, word)));
  const keys = new Set(wanted.map(keyOf));
  return (await linksFrom(files, [...paths], signal)).filter(({ endpoint }) => keys.has(keyOf(endpoint)));
}
