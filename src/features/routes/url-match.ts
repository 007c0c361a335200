// Whether a route serves a request, however each spells its parameters.
import { ANY, HTTP_METHODS } from "../../languages/routes.js";
import type { Endpoint } from "./list.js";
import { GAP } from "./values.js";

/** A parameter, in any framework's spelling, that stands for the rest of a path. */
const REST = /^(?:\*.*|\{\*.*\}|\{\w+(?:\.\.\.|:path|:\.[*+])\}|<(?:path:.*|.*\.\.)>|\[+\.\.\..*|:\w+[*+])$/;
const PARAMETER = /:\w+(?:\([^)]*\))?\??|\{(?:[^{}]|\{[^{}]*\})*\}|<[^<>]*>|\[+[^\]]*\]+/g;
const OPTIONAL = /^(?::\w+\?|\{[^?].*\?\}|\[\[.*\]\])$/;
const HOLE = "\0";

interface Segment {
  /** With `HOLE` for each parameter. */
  readonly shape: string;
  readonly isRest: boolean;
  readonly isOptional: boolean;
}

export const segmentsOfRoute = (path: string): Segment[] =>
  (path.match(/(?:\{(?:[^{}]|\{[^{}]*\})*\}|[^/])+/g) ?? []).map((text) => ({
    shape: text.replace(PARAMETER, HOLE).toLowerCase(),
    isRest: REST.test(text),
    isOptional: OPTIONAL.test(text),
  }));

/** A request's path, with `HOLE` for each part that is known only at run time. */
export const segmentsOfUrl = (url: string): string[] =>
  url
    .replaceAll(GAP, "{")
    .replace(/\{[^{}]*\}|(?<=\/):\w+/g, HOLE)
    .replace(/^\w+:\/\/[^/]*|[?#].*/g, "")
    .toLowerCase()
    .split("/")
    .filter((segment) => segment !== "");

export const isUnknown = (segment: string): boolean => segment.replaceAll(HOLE, "") === "";

function fitsShape(shape: string, text: string): boolean {
  const [head = "", ...others] = shape.split(HOLE);
  const tail = others.at(-1);
  return tail === undefined ? text === head : text.startsWith(head) && text.endsWith(tail);
}

/** How a route's segments fit a request's. */
export interface Fit {
  /** How many of the route's first segments the request leaves out. */
  readonly skipped: number;
  /** How many characters outside parameters it shares. */
  readonly literals: number;
  /** Lower is better: a literal in the request was taken by a parameter, or by a wildcard. */
  readonly looseness: number;
  readonly isWildcard: boolean;
  /** It leaves out a parameter, which no base URL holds, or starts with one. */
  readonly startsInside: boolean;
}

function fitFrom(route: readonly Segment[], skipped: number, request: readonly string[]): Fit | undefined {
  const start = { skipped, startsInside: route.slice(0, skipped + 1).some(({ shape }) => isUnknown(shape)) };
  let [literals, looseness] = [0, 0];
  for (const [at, { shape, isRest, isOptional }] of route.slice(skipped).entries()) {
    const text = request[at];
    if (isRest) return { ...start, literals, looseness: looseness + 1 + request.length - at, isWildcard: true };
    if (text === undefined ? !isOptional : !fitsShape(shape, text)) return undefined;
    if (!isUnknown(shape)) literals += shape.replaceAll(HOLE, "").length;
    else if (text === undefined || !isUnknown(text)) looseness++;
  }
  return request.length > route.length - skipped ? undefined : { ...start, literals, looseness, isWildcard: false };
}

/** The request may lack a prefix, which a base URL or a proxy adds. Parameters alone would then match anything. */
export function fitOf(route: readonly Segment[], request: readonly string[]): Fit | undefined {
  for (let skipped = 0; skipped <= route.length; skipped++) {
    const fit = fitFrom(route, skipped, request);
    if (fit && (fit.literals > 0 || skipped === 0)) return fit;
  }
  return undefined;
}

export const servesMethod = ({ method }: Endpoint, wanted: string | undefined): boolean =>
  wanted === undefined || method === wanted || method === ANY;

/** The items whose routes fit best: with the most literals, then with the fewest parameters in place of one. */
export function bestFits<Item extends { readonly fit: Fit }>(items: readonly Item[]): Item[] {
  const compare = ({ fit: a }: Item, { fit: b }: Item): number =>
    b.literals - a.literals ||
    Math.sign(a.skipped) - Math.sign(b.skipped) ||
    Number(a.startsInside) - Number(b.startsInside) ||
    a.looseness - b.looseness;
  const [best] = items.toSorted(compare);
  return items.filter((item) => compare(best!, item) === 0);
}

/** `url` is text that a path holds, or a request such as `GET /users/7/posts?page=2`, which finds the routes that serve it. */
export function urlFilter(url: string, endpoints: readonly Endpoint[]): (endpoint: Endpoint) => boolean {
  if (url === "") return () => true;
  const [, word = "", rest = url] = /^\s*(\w+)\s+(\S+)/.exec(url) ?? [];
  const method = HTTP_METHODS.find((each) => each === word.toUpperCase());
  const path = method ? rest : url;
  const request = segmentsOfUrl(path);
  const fitting = endpoints.flatMap((endpoint) => {
    const fit = servesMethod(endpoint, method) && fitOf(segmentsOfRoute(endpoint.path), request);
    return fit && (fit.literals > 0 || path.includes("/")) ? [{ endpoint, fit }] : [];
  });
  const serving = new Set(bestFits(fitting).map(({ endpoint }) => endpoint));
  if (method && serving.size > 0) return (endpoint) => serving.has(endpoint);
  return (endpoint) => serving.has(endpoint) || (servesMethod(endpoint, method) && endpoint.path.includes(path));
}
