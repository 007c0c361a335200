// Which routes serve a request, however each spells its parameters.
import { ANY, HTTP_METHODS } from "../../languages/routes.js";
import { derived } from "../../memoise.js";
import { PLACEHOLDER } from "../../model/framework.js";
import type { Endpoint } from "./list.js";

/** A parameter, in any framework's spelling, that stands for the rest of a path. */
const REST = /^(?:\*.*|\{\*.*\}|\{\w+(?:\.\.\.|:path|:\.[*+])\}|<(?:path:.*|.*\.\.)>|\[+\.\.\..*|:\w+[*+])$/;
const PARAMETER = /:\w+(?:\([^)]*\))?\??|\{(?:[^{}]|\{[^{}]*\})*\}|<[^<>]*>|\[+[^\]]*\]+/g;
const OPTIONAL = /^(?::\w+\?|\{[^?].*\?\}|\[\[.*\]\])$/;
const NUMERIC = /^<int:|:(?:int|long)\b|[:({] ?(?:\\d|\[0-9\])\+[)}]+$/;
/** The last innermost part that may be left out, as in `/about(/:page)` or `/orders{/:id}`. */
const OPTIONAL_GROUP = /^(.*)(?:\(([/.][^()]*)\)|\{([/.][^{}]*)\})/;
/** What is not known at the end of a URL is its query, if it is named so or is chosen by a condition. */
const QUERY_AT_END = /(?<=[\w}])\{\?(?:[^{}]*(?:quer|search|param|qs)[^{}]*|q)?\}$/i;
/** A proxy often takes these off the start of a path. */
const PROXIED = /^(?:api|backend|v\d+)$/;
/** Stands for a parameter, or a placeholder, in a segment. */
const HOLE = "\0";

interface Segment {
  /** The text in lower case, with `HOLE` for each parameter. */
  readonly shape: string;
  readonly isRest: boolean;
  readonly isOptional: boolean;
  readonly isNumeric: boolean;
}

/** A path with all its optional groups, and then with one fewer each time. */
function spellingsOf(path: string): string[] {
  const opened = (text: string): string =>
    OPTIONAL_GROUP.test(text) ? opened(text.replace(OPTIONAL_GROUP, "$1$2$3")) : text;
  return OPTIONAL_GROUP.test(path) ? [opened(path), ...spellingsOf(path.replace(OPTIONAL_GROUP, "$1"))] : [path];
}

/** A slash inside a parameter's braces ends no segment. */
const SEGMENT = /(?:\{(?:[^{}]|\{[^{}]*\})*\}|[^/])+/g;

const segmentsOfPath = (path: string): Segment[] =>
  (path.match(SEGMENT) ?? []).map((text) => ({
    shape: text.replace(PARAMETER, HOLE).toLowerCase(),
    isRest: REST.test(text),
    isOptional: OPTIONAL.test(text),
    isNumeric: NUMERIC.test(text),
  }));

/** A prefix that is not known may have any number of segments, so it is left out. */
const formsOf = derived(({ path, framework }: Endpoint): Segment[][] => {
  const known = path.replace(/^(?:\/?\{\?[^{}]*\})+/, "");
  const isSubtree = framework === "net/http" && known.endsWith("/");
  return [...spellingsOf(known), ...(isSubtree ? [`${known}*`] : [])].map(segmentsOfPath);
});

const isUnknown = (segment: string): boolean => segment.replaceAll(HOLE, "") === "";

/** A request's path, with `HOLE` for each part that is known only at run time. What is not known at its start is its base. */
const segmentsOfUrl = (url: string): string[] =>
  url
    .replace(QUERY_AT_END, "")
    .replace(/^(?:\{\?[^{}]*\})+/, "")
    .replaceAll(PLACEHOLDER, "{")
    .replace(/\{[^{}]*\}|(?<=\/):\w+/g, HOLE)
    .replace(/^(?:\w*:\/\/|\/\/\0)[^/]*|[?#].*/g, "")
    .toLowerCase()
    .split("/")
    .filter((segment) => segment !== "");

function fitsSegment({ shape, isNumeric }: Segment, text: string): boolean {
  const [head = "", ...others] = shape.split(HOLE);
  const tail = others.at(-1);
  if (isNumeric && !/[\d\0]/.test(text)) return false;
  return tail === undefined ? text === head : text.startsWith(head) && text.endsWith(tail);
}

/** How a route's segments fit a request's. */
export interface Fit {
  readonly endpoint: Endpoint;
  /** How many of the route's first segments the request leaves out. */
  readonly skipped: number;
  /** How many of the request's first segments the route leaves out. */
  readonly dropped: number;
  /** How many characters outside parameters they share. */
  readonly literals: number;
  /** Lower is better: a literal in the request was taken by a parameter, or by a wildcard. */
  readonly looseness: number;
  /** A wildcard took a literal. */
  readonly isWildcard: boolean;
  /** The request leaves out a parameter, which no base URL holds, or starts with one. */
  readonly startsInside: boolean;
}

type Match = Pick<Fit, "literals" | "looseness" | "isWildcard">;

function matchOf(route: readonly Segment[], request: readonly string[]): Match | undefined {
  let [literals, looseness] = [0, 0];
  for (const [at, segment] of route.entries()) {
    const text = request[at];
    if (segment.isRest) {
      const isWildcard = request.length !== at + 1 || !isUnknown(text ?? "");
      return { literals, looseness: looseness + 1 + request.length - at, isWildcard };
    }
    if (text === undefined ? !segment.isOptional : !fitsSegment(segment, text)) return undefined;
    if (!isUnknown(segment.shape)) literals += segment.shape.replaceAll(HOLE, "").length;
    else if (text === undefined || !isUnknown(text)) looseness += segment.isNumeric ? 0.5 : 1;
  }
  return request.length > route.length ? undefined : { literals, looseness, isWildcard: false };
}

/** The request may lack a prefix, which a base URL or a proxy adds. Parameters alone would then match anything. */
function fitsOf(endpoint: Endpoint, request: readonly string[], dropped: number): Fit[] {
  return formsOf(endpoint).flatMap((route) => {
    for (let skipped = 0; skipped <= route.length; skipped++) {
      const match = matchOf(route.slice(skipped), request);
      if (!match || (match.literals === 0 && skipped + dropped > 0)) continue;
      const startsInside = route.slice(0, skipped + 1).some(({ shape, isRest }) => isRest || isUnknown(shape));
      return { ...match, endpoint, skipped, dropped, startsInside };
    }
    return [];
  });
}

const servesMethod = ({ method }: Endpoint, wanted: string | undefined): boolean =>
  wanted === undefined || method === wanted || method === ANY || (wanted === "HEAD" && method === "GET");

const compareFits = (a: Fit, b: Fit): number =>
  b.literals - a.literals ||
  Math.sign(a.skipped) - Math.sign(b.skipped) ||
  Number(a.startsInside) - Number(b.startsInside) ||
  a.looseness - b.looseness;

/**
 * The routes that fit best: with the most literals, then with the fewest parameters in place of one. Where none fits, the
 * request may have a prefix that the route lacks.
 */
export function bestFits(endpoints: readonly Endpoint[], method: string | undefined, url: string): Fit[] {
  const request = segmentsOfUrl(url);
  const serving = endpoints.filter((endpoint) => servesMethod(endpoint, method));
  let fits = serving.flatMap((endpoint) => fitsOf(endpoint, request, 0));
  for (let dropped = 1; dropped < request.length && fits.every(({ literals }) => literals === 0); dropped++) {
    const isProxied = request.slice(0, dropped).every((segment) => PROXIED.test(segment));
    const open = serving.filter(({ note }) => isProxied || note);
    fits = [...fits, ...open.flatMap((endpoint) => fitsOf(endpoint, request.slice(dropped), dropped))];
  }
  const [best] = fits.toSorted(compareFits);
  return best ? fits.filter((fit) => compareFits(best, fit) === 0) : [];
}

/** `url` is text that a path holds, or a request such as `GET /users/7/posts?page=2`, which finds the routes that serve it. */
export function urlFilter(url: string, endpoints: readonly Endpoint[]): (endpoint: Endpoint) => boolean {
  if (url === "") return () => true;
  const [, word = "", rest = url] = /^\s*(\w+)\s+(\S+)/.exec(url) ?? [];
  const method = HTTP_METHODS.find((each) => each === word.toUpperCase());
  const path = method ? rest : url;
  const fits = bestFits(endpoints, method, path).filter(({ literals }) => literals > 0 || path.includes("/"));
  const serving = new Set(fits.map(({ endpoint }) => endpoint));
  if (method && serving.size > 0) return (endpoint) => serving.has(endpoint);
  return (endpoint) => serving.has(endpoint) || (servesMethod(endpoint, method) && endpoint.path.includes(path));
}
