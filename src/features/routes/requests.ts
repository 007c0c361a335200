// The HTTP requests that some files make.
import { groupBy } from "../../collections.js";
import { loadFamily, ROUTED_LANGUAGES } from "../../languages/catalog.js";
import type { Framework, Place } from "../../model/framework.js";
import { ModelStore } from "../../resolve/store.js";
import type { FileSet } from "../../workspace/file-set.js";
import { mayRequest } from "./client-files.js";
import { moduleFinder } from "./copies.js";
import { runPass } from "./pass.js";
import { targetOf, type Target } from "./request-calls.js";
import { GAP } from "./values.js";

export interface Request extends Place, Target {}

interface Seen extends Request {
  /** A helper made it, of a path that this place gave. */
  readonly isInHelper: boolean;
}

/** A line is seen once with nothing known of its function's parameters, once for each call, and again within each helper. */
function mostTelling(same: readonly Seen[]): Request[] {
  const written = same.filter(({ isInHelper }) => !isInHelper);
  const inHelpers = same.filter(({ isInHelper, method }) => isInHelper && (method ?? written.length === 0));
  const agreeing = inHelpers.filter(({ method }) => written.some((each) => each.method === method));
  // A helper may choose among several methods, and every branch is taken.
  const isChoice = agreeing.length === 0 && new Set(inHelpers.map(({ method }) => method)).size > 1;
  const chosen = isChoice ? inHelpers.map((each) => ({ ...each, method: undefined })) : inHelpers;
  const told =
    [agreeing, isChoice && written.length > 0 ? written : chosen, written].find((each) => each.length > 0) ?? [];
  const longest = told.filter(({ url }) => !told.some((other) => other.url !== url && other.url.endsWith(url)));
  const whole = longest.filter(({ url }) => !url.startsWith(GAP));
  return whole.length > 0 ? whole : longest;
}

const found = new WeakMap<FileSet, Map<string, readonly Request[]>>();

async function search(files: FileSet, paths: readonly string[], signal?: AbortSignal): Promise<Request[]> {
  const requests = new Map<string, Seen>();
  const wanted = new Set(paths);
  const observer: Framework = {
    name: "",
    marker: { words: [], pattern: /$/ },
    open: () => ({
      observe(call, written) {
        const target = wanted.has(call.at.file) ? targetOf(call) : undefined;
        const request = target && { ...call.at, ...target, isInHelper: call.at !== written };
        if (request) requests.set(JSON.stringify(request), request);
      },
    }),
  };
  for (const { ids, load } of ROUTED_LANGUAGES) {
    const own = new Set(paths.filter((path) => ids.some((id) => id === files.file(path)?.language)));
    const callRules = own.size > 0 && (await loadFamily(ids[0]));
    if (!callRules) continue;
    const [store, { routingRules: rules }] = await Promise.all([ModelStore.open(files, callRules, signal), load()]);
    await runPass(
      {
        store,
        rules,
        seedsOf: new Map([[observer, own]]),
        running: own,
        builderNames: new Set(),
        seeksRequests: true,
        summaryOf: (path) => store.summaryOf(path),
        read: () => undefined,
        moduleOf: moduleFinder(store, rules),
        // A constructor may set the base URL.
        isWorthTrying: ({ node, frame: { model } }) =>
          node.name === callRules.constructorName || (!!model && !!node.inner && mayRequest(model, node.inner)),
      },
      { isWanted: () => true },
    );
  }
  return [...groupBy([...requests.values()], ({ file, line }) => `${file}:${line}`).values()].flatMap(mostTelling);
}

/** The requests that these files make. They are kept until a file changes. */
export async function requestsIn(files: FileSet, paths: readonly string[], signal?: AbortSignal): Promise<Request[]> {
  const known = found.get(files) ?? new Map<string, readonly Request[]>();
  found.set(files, known);
  const missing = paths.filter((path) => !known.has(path));
  const byFile = groupBy(missing.length > 0 ? await search(files, missing, signal) : [], ({ file }) => file);
  for (const path of missing) known.set(path, byFile.get(path) ?? []);
  return paths.flatMap((path) => known.get(path)!);
}
