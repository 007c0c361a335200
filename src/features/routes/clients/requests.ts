// The HTTP requests that some files make.
import { groupBy } from "../../../collections.js";
import { loadFamily, ROUTED_LANGUAGES } from "../../../languages/catalog.js";
import { derived } from "../../../memoise.js";
import type { Framework, Place } from "../../../model/framework.js";
import { ModelStore } from "../../../resolve/store.js";
import type { FileSet } from "../../../workspace/file-set.js";
import { mayRequest } from "./client-files.js";
import { moduleFinder } from "../copies.js";
import { runPass } from "../interpreter/pass.js";
import { targetsOf, type Target } from "./request-calls.js";
import { GAP } from "../interpreter/values.js";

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

export interface FileRequests {
  readonly path: string;
  readonly requests: readonly Request[];
  /** A limit or a syntax error may hide some. */
  readonly isCut: boolean;
}

async function search(files: FileSet, paths: readonly string[], signal?: AbortSignal): Promise<FileRequests[]> {
  const cut = new Set<string>();
  const requests = new Map<string, Seen>();
  const wanted = new Set(paths);
  const observer: Framework = {
    name: "",
    marker: { words: [], pattern: /$/ },
    open: () => ({
      observe(call, written) {
        for (const target of wanted.has(call.at.file) ? targetsOf(call) : []) {
          const request = { ...call.at, ...target, isInHelper: call.at !== written };
          requests.set(JSON.stringify(request), request);
        }
      },
    }),
  };
  for (const { ids, load } of ROUTED_LANGUAGES) {
    const own = new Set(paths.filter((path) => ids.some((id) => id === files.file(path)?.language)));
    const callRules = own.size > 0 && (await loadFamily(ids[0]));
    if (!callRules) continue;
    const [store, { routingRules: rules }] = await Promise.all([ModelStore.open(files, callRules, signal), load()]);
    const { unread } = await runPass(
      {
        store,
        rules,
        seedsOf: new Map([[observer, own]]),
        running: own,
        builderNames: new Set(),
        seeksRequests: true,
        summaryOf: (path) => store.summaryOf(path),
        moduleOf: moduleFinder(store, rules),
        // A constructor may set the base URL.
        isWorthTrying: ({ node, frame: { model } }) =>
          node.name === callRules.constructorName || (!!model && !!node.inner && mayRequest(model, node.inner)),
      },
      () => true,
    );
    for (const path of unread) cut.add(path);
  }
  const byLine = groupBy(requests.values(), ({ file, line }) => `${file}:${line}`);
  const byFile = groupBy([...byLine.values()].flatMap(mostTelling), ({ file }) => file);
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
