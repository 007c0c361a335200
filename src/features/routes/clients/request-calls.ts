// Whether a call makes an HTTP request. It is told by its shape, so that any client counts.
import { firstOf } from "../../../collections.js";
import { HTTP_METHODS } from "../../../languages/routes.js";
import { PLACEHOLDER, type Call, type Term } from "../../../model/framework.js";
import { isFirstVisit } from "../interpreter/values.js";

export interface Target {
  /** Undefined where it is known only at run time. */
  readonly method: string | undefined;
  /** With `{?name}` for a part that is not known, and with its client's base URL where that is. */
  readonly url: string;
}

/** Such as `get`, `$post`, `fetchPut`, `PostAsJsonAsync`, `getForObject` and `deleteJson`. */
const VERB =
  /^(?:\$|fetch|api)?(get|post|put|patch|delete|del|head)(?:(?:As|From)?Json|Form|For(?:Object|Entity)|String|Stream)?(?:Async)?$/i;
/** These take a URL, and then options that may hold the method. */
const FETCH = /fetch$|^(?:axios|ky|got|api|request|urlopen|Request|ajax)$|(?:api|Api|API)(?:Request|Call|Client)$/i;
const TAKES_OPTIONS = /fetch|request|ajax|axios|query|mutation|^(?:api|http|client|inject)$/i;
const SOCKET = /^(?:\w*WebSocket|websocket_connect|ws_connect)$/;
/** These speak of a request that something else makes. */
const STAND_IN = /intercept|mock|stub|called|respon|^(?:on|when|add|route|match|handle\w*)$/i;
/** These are given a method and a path to record, check or report. */
const SPEAKS_OF_ROUTE =
  /register|lookup|polic|allow|permi|authori|assert|equal|^(?:log|fatal|error|s?print|warn|info|debug)/i;
const MAY_BE_METHOD = /^$|method|verb|\b(?:get|post|put|patch|delete|head)$/i;
const BASE_OPTIONS = ["baseURL", "baseUrl", "base_url", "prefixUrl"];
const PATH_LIKE = /^(?:(?:http|ws)s?:\/\/\S+|[\w{}?.()$:-]*\/\S*)$/;
const BARE_WORD = /^[a-z][\w-]*(?:\?\S*)?$/;
const HAS_HOST = /^(?:http|ws)s?:|^\{\?/;
/** The names of a client that has its base URL from elsewhere. */
const CLIENT = /(?:^|\.)[$_]?(?:api|http|axios|ky|useSWR)(?:_?(?:client|instance|service))?$/i;
/** The names of a table, or of the class that it was made with. Its `get` may take a path as a key. */
const TABLE = /(?:paths|routes|map(?:ping)?s?|dict|cache|table|registry|counts|by_?(?:path|url))$/i;
/** What a client's callback is given first. */
const RESPONSE = /^(?:err(?:or)?|data|json|body|res(?:p|ponse|ult)?)$/;
const MAKES_ROUTER = /^(?:New|Default|Group|r|engine)$/;
/** These have a client's verbs, and send nothing. Spring's `MockMvc` does send. */
const NO_CLIENT = /mock(?!mvc)|nock|respx|^responses$|intercept|router$/i;

function methodIn(term: Term): string | undefined {
  const word = term.word?.replace(/^Method/, "").toUpperCase();
  return HTTP_METHODS.find((method) => method === word);
}

export const verbOf = (name: string): string | undefined =>
  VERB.exec(name)?.[1]?.toUpperCase().replace(/^DEL$/, "DELETE");

/** A function that cannot be worked out, and is given a path, is taken to put a base before it. */
function urlsIn({ choices, origin }: Term): string[] {
  const written = choices.filter((text) => PATH_LIKE.test(text));
  if (written.length > 0) return written;
  const path = origin && !FETCH.test(origin.name) ? origin.arg(0).text : undefined;
  return path?.startsWith("/") && PATH_LIKE.test(path) ? [`${PLACEHOLDER}${origin?.name}}${path}`] : [];
}

/** The base URL that the client was made with, as by `axios.create({ baseURL })`. */
function baseOf({ origin, returned }: Term, seen = new Set<Call>()): string | undefined {
  if (!origin || !isFirstVisit(seen, origin)) return undefined;
  const options = [origin.arg(undefined, ...BASE_OPTIONS), ...BASE_OPTIONS.map((key) => origin.arg(0).get(key))];
  return options.find(({ text }) => text !== undefined)?.text ?? baseOf(returned ?? origin.receiver, seen);
}

function methodOption(call: Call, options: Term): string | undefined {
  const given = [
    call.arg(undefined, "method"),
    ...(options.isGiven ? [options.get("method"), options.get("type")] : []),
  ];
  const written = given.find(({ isGiven }) => isGiven);
  return written ? methodIn(written) : "GET";
}

/** The method of a builder, as in `client.put().uri(url)` or `builder().method("PUT").uri(url)`. */
const builtMethod = ({ origin }: Term): string | undefined =>
  origin &&
  (origin.name === "method" ? methodIn(origin.arg(0)) : (verbOf(origin.name) ?? builtMethod(origin.receiver)));

export const sendsNothing = (name: string): boolean => STAND_IN.test(name) || SPEAKS_OF_ROUTE.test(name);

type MethodAndUrl = readonly [method: string | undefined, url: Term];

/** As in `send("PUT", url)`. */
function besideMethod({ name, args }: Call): MethodAndUrl | undefined {
  if (SPEAKS_OF_ROUTE.test(name)) return undefined;
  return firstOf(args.entries(), ([at, each]) => {
    const url = args[at + 1];
    const method = url && MAY_BE_METHOD.test(each.spelling) && methodIn(each);
    return method ? [method, url] : undefined;
  });
}

/** As in `ajax({ method: "PUT", url })`. */
function inOptions(call: Call): MethodAndUrl | undefined {
  const options = call.args.find(({ entries }) => entries.length > 0);
  if (!options) return undefined;
  // RTK Query takes a function that gives the URL, or the options.
  const query = options.entries.find(([key]) => key === "query")?.[1];
  const made = query?.declaration?.is === "function" ? query.call() : undefined;
  if (made) return made.entries.length > 0 ? [methodOption(call, made), made.get("url")] : ["GET", made];
  const url = options.entries.find(([key]) => key === "url" || key === "path")?.[1];
  return url && [methodOption(call, options), url];
}

/** Looking at an argument may parse a file, so the call's name and the argument's spelling go first. */
function methodAndUrlOf(call: Call): MethodAndUrl | undefined {
  const { name } = call;
  const first = call.arg(0, "url", "path");
  // A hook takes a function that gives the URL, so as to ask again when that changes.
  if (/^use(?:\w*Fetch|SWR\w*)$/.test(name) && first.declaration?.is === "function")
    return [name.endsWith("Fetch") ? methodOption(call, call.arg(1)) : "GET", first.call()];
  const verb = verbOf(name);
  if (verb) return [verb, first.entries.length > 0 ? first.get("url") : first];
  if (STAND_IN.test(name)) return undefined;
  if (/^(?:useSWR\w*|EventSource)$/.test(name)) return ["GET", first];
  if (SOCKET.test(name)) return ["WEBSOCKET", first];
  if (name === "uri") return [builtMethod(call.receiver), first];
  if (name === "exchange") return [methodIn(call.arg(1)), first];
  const beside = besideMethod(call);
  if (beside) return beside;
  if (FETCH.test(name) && urlsIn(first).length > 0) return [methodOption(call, call.arg(1)), first];
  return TAKES_OPTIONS.test(name) ? inOptions(call) : undefined;
}

/** A route's declaration and a mock look like a request for a bare path, and end in a function that takes a request. */
function declares(call: Call, url: string): boolean {
  const { name, args, receiver } = call;
  if (args.length < 2 || HAS_HOST.test(url) || /^(?:useSWR|getJSON)/.test(name)) return false;
  const last = call.arg(-1).declaration;
  if (last?.is !== "function")
    return /^[A-Z]+$/.test(name) && MAKES_ROUTER.test(receiver.origin?.name ?? receiver.spelling);
  return !RESPONSE.test(last.parameterNames[0] ?? "") && args.slice(0, 2).some(({ choices }) => choices.includes(url));
}

/** A table is told by its name, or by being a literal that has no such method. */
const isLookup = ({ name, receiver }: Call): boolean =>
  [receiver.spelling, receiver.origin?.name ?? ""].some((each) => TABLE.test(each)) ||
  (receiver.entries.length > 0 && !receiver.declaration && !receiver.get(name).isGiven);

function targetOf(call: Call, method: string | undefined, url: string): Target | undefined {
  if (declares(call, url) || isLookup(call) || NO_CLIENT.test(call.receiver.spelling)) return undefined;
  const base = HAS_HOST.test(url) ? undefined : baseOf(call.receiver.isGiven ? call.receiver : call.callee);
  // A bare word is a path only for a client that has a base URL.
  const isPath = PATH_LIKE.test(url) || (BARE_WORD.test(url) && CLIENT.test(call.receiver.spelling || call.name));
  if (base === undefined) return isPath ? { method, url } : undefined;
  return /\s/.test(url) ? undefined : { method, url: `${base}/${url}` };
}

/** Each URL that a condition may choose, and its target unless the call only looks like a request. */
export function targetsOf(call: Call): { url: string; target: Target | undefined }[] {
  const [method, given] = methodAndUrlOf(call) ?? [];
  const paths = given ? urlsIn(given) : [];
  return (paths.length > 0 ? paths : (given?.choices ?? [])).map((url) => ({
    url,
    target: targetOf(call, method, url),
  }));
}
