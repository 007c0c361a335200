// The HTTP requests that some files make.
import { groupBy, preferring } from "../../../collections.js";
import { loadFamily, ROUTED_LANGUAGES } from "../../../languages/catalog.js";
import { derived } from "../../../memoise.js";
import { PLACEHOLDER, type Framework, type Place, type RoutingRules } from "../../../model/framework.js";
import { readSource } from "../../../resolve/scans.js";
import { ModelStore } from "../../../resolve/store.js";
import type { FileSet } from "../../../workspace/file-set.js";
import { moduleFinder } from "../copies.js";
import type { Plan } from "../interpreter/interpreter.js";
import { runPass } from "../interpreter/pass.js";
import { mayRequest } from "./client-files.js";
import { targetsOf, type Target } from "./request-calls.js";
import { speltRequests } from "./spelt-requests.js";

export interface Request extends Place, Target {
  /** Only the text shows it. */
  readonly isSpelt?: boolean;
}

interface Observed extends Request {
  /** A helper made the request, of a path that this place gave. */
  readonly isInHelper: boolean;
}

const lastWordOf = (url: string): string =>
  /([a-z][\w-]*)\W*$/i.exec(url.replace(/\{[^}]*\}|:\w+|\?.*/g, ""))?.[1] ?? "";

/**
 * A helper knows more of a request than its caller writes. Since its every branch is taken, it is believed only where it
 * keeps to the caller's path, and to one method.
 */
function withBestMethod(observed: readonly Observed[]): readonly Request[] {
  const written = observed.filter(({ isInHelper }) => !isInHelper);
  const keepsToCaller = ({ method, url }: Observed): boolean =>
    written.length === 0 || (method !== undefined && written.some((each) => url.includes(lastWordOf(each.url))));
  const inHelpers = observed.filter((each) => each.isInHelper && keepsToCaller(each));
  const agreeing = inHelpers.filter(({ method }) => written.some((each) => each.method === method));
  if (agreeing.length > 0) return agreeing;
  if (new Set(inHelpers.map(({ method }) => method)).size === 1) return inHelpers;
  // A helper may choose among several methods, and every branch is taken.
  return written.length > 0 ? written : inHelpers.map((each) => ({ ...each, method: undefined }));
}

/** A line is observed once with nothing known of its function's parameters, once for each call, and again within each helper. */
function mostComplete(ofOneLine: readonly Observed[]): readonly Request[] {
  const requests = withBestMethod(ofOneLine);
  const longest = requests.filter(({ url }) => !requests.some((other) => other.url !== url && other.url.endsWith(url)));
  return preferring(longest, ({ url }) => !url.startsWith(PLACEHOLDER));
}

interface FileRequests {
  readonly path: string;
  readonly requests: readonly Request[];
  /** A limit or a syntax error may hide some. */
  readonly isCut: boolean;
}

interface Observations {
  readonly requests: Map<string, Observed>;
  /** For each `file:line`, the URLs of its calls, whether or not those are requests. */
  readonly urls: Map<string, string>;
}

const unobservedIn = (files: FileSet, path: string, { urls }: Observations): Request[] =>
  speltRequests(readSource(files, path)).flatMap(({ lines, ...target }) =>
    lines.some((line) => urls.get(`${path}:${line}`)?.includes(lastWordOf(target.url)))
      ? []
      : { file: path, line: lines[0]!, ...target, isSpelt: true },
  );

/** A framework that declares no routes, and keeps each request that the `wanted` files make. */
const observerOf = (wanted: ReadonlySet<string>, { requests, urls }: Observations): Framework => ({
  name: "",
  marker: { words: [], pattern: /$/ },
  open: () => ({
    observe(call, written) {
      if (!wanted.has(call.at.file)) return;
      const place = `${call.at.file}:${call.at.line}`;
      for (const { url, target } of targetsOf(call)) {
        if (!urls.get(place)?.includes(url)) urls.set(place, `${urls.get(place) ?? ""} ${url}`);
        if (!target) continue;
        const request = { ...call.at, ...target, isInHelper: call.at !== written };
        requests.set(JSON.stringify(request), request);
      }
    },
  }),
});

const planFor = (store: ModelStore, rules: RoutingRules, observer: Framework, paths: ReadonlySet<string>): Plan => ({
  store,
  rules,
  seedsOf: new Map([[observer, paths]]),
  running: paths,
  builderNames: new Set(),
  seeksRequests: true,
  isWanted: () => true,
  summaryOf: (path) => store.summaryOf(path),
  moduleOf: moduleFinder(store, rules),
  // A constructor may set the base URL.
  isWorthTrying: ({ node, frame: { model } }) =>
    node.name === store.rules.constructorName || (!!model && !!node.inner && mayRequest(model, node.inner)),
});

async function search(files: FileSet, paths: readonly string[], signal?: AbortSignal): Promise<FileRequests[]> {
  const cut = new Set<string>();
  const seen: Observations = { requests: new Map(), urls: new Map() };
  const observer = observerOf(new Set(paths), seen);
  const spelt: Request[] = [];
  for (const { ids, load } of ROUTED_LANGUAGES) {
    const own = new Set(paths.filter((path) => ids.some((id) => id === files.file(path)?.language)));
    const family = own.size > 0 && (await loadFamily(ids[0]));
    if (!family) continue;
    const [store, { routingRules }] = await Promise.all([ModelStore.open(files, family, signal), load()]);
    const { unread } = await runPass(planFor(store, routingRules, observer, own));
    for (const path of unread) cut.add(path);
    for (const path of own) spelt.push(...unobservedIn(files, path, seen));
  }
  const byLine = groupBy(seen.requests.values(), ({ file, line }) => `${file}:${line}`);
  const byFile = groupBy([...[...byLine.values()].flatMap(mostComplete), ...spelt], ({ file }) => file);
  return paths.map((path) => ({ path, requests: byFile.get(path) ?? [], isCut: cut.has(path) }));
}

const foundIn = derived<FileSet, Map<string, FileRequests>>(() => new Map());

/** The requests that these files make. They are kept until a file changes. */
export async function requestsIn(
  files: FileSet,
  paths: readonly string[],
  signal?: AbortSignal,
): Promise<FileRequests[]> {
  const found = foundIn(files);
  const missing = paths.filter((path) => !found.has(path));
  for (const each of await search(files, missing, signal)) found.set(each.path, each);
  return paths.map((path) => found.get(path)!);
}
