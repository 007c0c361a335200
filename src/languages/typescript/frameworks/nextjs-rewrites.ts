// A rewrite in `next.config.js` serves a route under a second path. One to another host is that host's route.
import type { Route, Term } from "../../../model/framework.js";

const PARAMETER = /^:(\w+)([*+])?/;
const DYNAMIC = /^\[/;
const CATCH_ALL = /^\[+\.\.\./;

const segmentsOf = (path: string): string[] => path.split("/").filter(Boolean);

interface Match {
  /** The part of the route's path that each parameter of the destination stands for. */
  readonly parts: ReadonlyMap<string, string>;
  /** How many fixed segments of the destination were taken by the route's parameters. */
  readonly looseness: number;
}

function matchOf(destination: readonly string[], route: readonly string[]): Match | undefined {
  const parts = new Map<string, string>();
  let looseness = 0;
  for (const [at, segment] of destination.entries()) {
    const [, name, repeats] = PARAMETER.exec(segment) ?? [];
    const own = route[at] ?? "";
    if (name && repeats) return { parts: parts.set(name, route.slice(at).join("/")), looseness };
    if (CATCH_ALL.test(own)) return { parts, looseness: looseness + 1 + destination.length - at };
    if (name && own !== "") parts.set(name, DYNAMIC.test(own) ? `:${name}` : own);
    else if (DYNAMIC.test(own)) looseness++;
    else if (own !== segment) return undefined;
  }
  return route.length === destination.length ? { parts, looseness } : undefined;
}

function aliasesOf(rewrite: Term, routes: readonly Route[]): Route[] {
  const [source, destination] = [rewrite.get("source").text, rewrite.get("destination").text];
  if (source === undefined || !destination?.startsWith("/")) return [];
  const wanted = segmentsOf(destination.replace(/(?<!\{)\?.*/, ""));
  const matches = routes.flatMap((route) => {
    const match = matchOf(wanted, segmentsOf(route.path));
    return match ? { ...match, route } : [];
  });
  const least = Math.min(...matches.map(({ looseness }) => looseness));
  return matches
    .filter(({ looseness }) => looseness === least)
    .map(({ route, parts }) => ({
      ...route,
      path: source
        .replaceAll("\\", "")
        .replace(/:(\w+)(?:\([^()]*\))?[*+]?/g, (whole, name: string) => parts.get(name) ?? whole),
    }));
}

/** `rewrites()` gives a list, or one list for each phase of routing. */
export function rewritten(configuration: Term | undefined, routes: readonly Route[]): Route[] {
  const given = configuration?.get("rewrites").call();
  const lists = given?.isList ? [given] : (given?.entries.map(([, list]) => list) ?? []);
  return lists.flatMap(({ items }) => items).flatMap((rewrite) => aliasesOf(rewrite, routes));
}
