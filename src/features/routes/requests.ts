// The HTTP requests that code makes. They are told by the shape of a call, so that any client counts, a wrapper too.
import { groupBy } from "../../collections.js";
import { loadFamily, ROUTED_LANGUAGES } from "../../languages/catalog.js";
import { HTTP_METHODS } from "../../languages/routes.js";
import type { Call, Framework, Place, Term } from "../../model/framework.js";
import { ModelStore } from "../../resolve/store.js";
import type { FileSet } from "../../workspace/file-set.js";
import { runPass } from "./pass.js";
import { GAP } from "./values.js";

export interface Request extends Place {
  /** Undefined where it is known only at run time. */
  readonly method: string | undefined;
  /** With `{?name}` for a part that is not known, and with its client's base URL where that is. */
  readonly url: string;
}

/** Such as `get`, `$post`, `PostAsJsonAsync`, `getForObject` and `deleteJson`. */
const VERB =
  /^\$?(get|post|put|patch|delete|del|head)(?:(?:As|From)?Json|Form|For(?:Object|Entity)|String|Stream)?(?:Async)?$/i;
/** These take a URL, and then options that may hold the method. */
const FETCH =
  /fetch$|^(?:axios|ky|got|api|request|urlopen|Request|useSWR|EventSource)$|(?:api|Api|API)(?:Request|Call|Client)$/i;
const TAKES_OPTIONS = /fetch|request|ajax|axios|query|mutation|^(?:api|http|client)$/i;
const BASE_OPTIONS = ["baseURL", "baseUrl", "base_url", "prefixUrl"];
const PATH_LIKE = /^(?:https?:\/\/\S+|[\w{}?.()$-]*\/\S*)$/;

function methodIn(term: Term): string | undefined {
  const word = term.word?.replace(/^Method/, "").toUpperCase();
  return HTTP_METHODS.find((method) => method === word);
}

const isUrl = (term: Term): boolean => term.text !== undefined && PATH_LIKE.test(term.text);

/** The base URL that the client was made with, as by `axios.create({ baseURL })`. */
function baseOf({ origin, returned }: Term, depth = 3): string | undefined {
  if (!origin || depth === 0) return undefined;
  const options = [origin.arg(undefined, ...BASE_OPTIONS), ...BASE_OPTIONS.map((key) => origin.arg(0).get(key))];
  return options.find(({ text }) => text !== undefined)?.text ?? (returned && baseOf(returned, depth - 1));
}

function methodOption(call: Call, options: Term): string | undefined {
  const given = [
    call.arg(undefined, "method"),
    ...(options.isGiven ? [options.get("method"), options.get("type")] : []),
  ];
  const written = given.find(({ isGiven }) => isGiven);
  return written ? methodIn(written) : "GET";
}

function methodAndUrlOf(call: Call): readonly [method: string | undefined, url: Term] | undefined {
  const { name, args } = call;
  const first = call.arg(0, "url", "path");
  const verb = VERB.exec(name)?.[1]?.toUpperCase().replace(/^DEL$/, "DELETE");
  // A route's declaration and a mock look the same, and end in a function.
  if (args.length > 1 && call.arg(-1).declaration?.is === "function") return undefined;
  if (verb) return [verb, first.entries.length > 0 ? first.get("url") : first];
  const at = args.slice(0, 3).findIndex((each, index) => index + 1 < args.length && methodIn(each));
  if (at !== -1) return [methodIn(args[at]!), args[at + 1]!];
  if (FETCH.test(name) && isUrl(first)) return [methodOption(call, call.arg(1)), first];
  const options = TAKES_OPTIONS.test(name) ? args.find(({ entries }) => entries.length > 0) : undefined;
  const url = options?.entries.find(([key]) => key === "url" || key === "path")?.[1];
  return options && url && [methodOption(call, options), url];
}

function requestOf(call: Call): Request | undefined {
  const [method, url] = methodAndUrlOf(call) ?? [];
  // A bare word is a path only for a client that has a base URL.
  const base =
    url?.text === undefined || /^https?:|^\{\?/.test(url.text)
      ? undefined
      : baseOf(call.receiver.isGiven ? call.receiver : call.callee);
  if (!url || !(isUrl(url) || (base !== undefined && /^[\w-]+$/.test(url.path)))) return undefined;
  return { ...call.at, method, url: base === undefined ? url.path : `${base}/${url.path}` };
}

const found = new WeakMap<FileSet, Map<string, readonly Request[]>>();

async function search(files: FileSet, paths: readonly string[], signal?: AbortSignal): Promise<Request[]> {
  const requests = new Map<string, Request>();
  const observer: Framework = {
    name: "",
    marker: { words: [], pattern: /$/ },
    open: () => ({
      observe(call) {
        const request = paths.includes(call.at.file) ? requestOf(call) : undefined;
        if (request) requests.set(JSON.stringify(request), request);
      },
    }),
  };
  for (const { ids, load } of ROUTED_LANGUAGES) {
    const own = new Set(paths.filter((path) => ids.some((id) => id === files.file(path)?.language)));
    const callRules = own.size > 0 && (await loadFamily(ids[0]));
    if (!callRules) continue;
    const [store, { routingRules: rules }] = await Promise.all([ModelStore.open(files, callRules, signal), load()]);
    const seedsOf = new Map([[observer, own]]);
    const plan = { store, rules, seedsOf, running: own, builderNames: new Set<string>(), triesEveryFunction: true };
    await runPass({ ...plan, read: () => undefined, isVendored: () => false }, { isWanted: () => true });
  }
  // A function runs once with nothing known of its parameters, and once for each call of it that was seen.
  return [...groupBy([...requests.values()], ({ file, line }) => `${file}:${line}`).values()].flatMap((same) =>
    same.filter(
      ({ url }) => same.length === 1 || !url.startsWith(GAP) || same.every((other) => other.url.startsWith(GAP)),
    ),
  );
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
