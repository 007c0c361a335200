// Follows the changed symbols up through their callers.
import { findCallers, type CallSite } from "../calls/callers.js";
import { clientsOf } from "../calls/clients.js";
import type { Route } from "../routes/handlers.js";
import type { Snapshot } from "../../index/snapshot.js";
import type { IndexedFile } from "../../workspace/file-set.js";
import { folderOf } from "../../workspace/paths.js";
import { targetOf } from "../calls/target.js";
import { ignoreUntraceable } from "../calls/untraceable.js";
import { holdsValue, isCallableKind } from "../../syntax/symbol.js";
import { firstFew, plural } from "../../text/lines.js";
import type { ChangedSymbol } from "./changed-symbols.js";
import type { Edit } from "./edits.js";
import { openRouteFinder } from "./routes.js";

const MAX_SYMBOLS_TRACED = 25;
const MAX_ROUTES_LINKED = 25;
/** A route is often a few calls above a change. Without routes, two levels are enough to find the tests. */
const DEPTH = { withRoutes: 4, withoutRoutes: 2 };
/** Following a name that this many files use takes long, and says only that everything is affected. */
const MAX_FILES_FOR_DEPTH = 100;
const MAX_FILES_FOR_CALLERS = 1_500;

export interface Caller {
  readonly path: string;
  readonly line: number;
  /** Absent for code at the top of a file. */
  readonly caller?: string;
  readonly calls: string;
  /** 1 when `calls` is a changed symbol, 2 when it calls one, and so on. */
  readonly depth: number;
  readonly confidence: CallSite["confidence"];
  readonly reason?: CallSite["reason"];
}

export interface ReachedEndpoint extends Route {
  /** The changed code that it leads to. */
  readonly reaches: string;
}

/** Nothing uses a new field but code that has changed too. */
const isTraceable = ({ kind, change, isCommentOnly }: ChangedSymbol): boolean =>
  change !== "removed" &&
  !isCommentOnly &&
  (isCallableKind(kind) ||
    ["class", "constant", "variable"].includes(kind) ||
    (change === "signature-changed" && (kind === "enum" || kind === "type")) ||
    (change !== "added" && (holdsValue(kind) || kind === "macro")));

/** Far from a private symbol, its name is a namesake's. */
function isWidelyUsed({ path, change, wasExported }: ChangedSymbol, mentioning: readonly IndexedFile[]): boolean {
  const isPrivate = change === "modified" && !wasExported;
  const users = isPrivate ? mentioning.filter((file) => folderOf(file.path) === folderOf(path)) : mentioning;
  return users.length > MAX_FILES_FOR_DEPTH;
}

function toCaller({ path, line, caller, confidence, reason }: CallSite, calls: string, depth: number): Caller {
  return { path, line, caller: caller?.qualifiedName, calls, depth, confidence, reason };
}

/** `symbols` come most important first. */
export async function traceReach(
  files: Snapshot,
  symbols: readonly ChangedSymbol[],
  edits: readonly Edit[],
  signal: AbortSignal,
) {
  const finder = await openRouteFinder(
    files,
    edits.map(({ path }) => path),
    signal,
  );
  const routesOf = finder?.routesOf;
  const traceable = symbols.filter(isTraceable);
  const defined = new Set(traceable.flatMap(({ isPrototype, qualifiedName }) => (isPrototype ? [] : qualifiedName)));
  const wanted = traceable.filter(({ isPrototype, qualifiedName }) => !isPrototype || !defined.has(qualifiedName));
  const callers: Caller[] = [];
  const endpoints = new Map<string, ReachedEndpoint>();
  const gaps = new Set(finder?.gaps);
  function addRoutes(routes: readonly Route[], reaches: string): void {
    for (const route of routes) {
      const key = `${route.method} ${route.path}`;
      if (!endpoints.has(key)) endpoints.set(key, { ...route, reaches });
    }
  }
  // An interface has uses, and no callers.
  const retyped = symbols.filter((each) => each.change === "signature-changed" && !isTraceable(each));
  const untraced = [...wanted.slice(MAX_SYMBOLS_TRACED), ...retyped];
  for (const symbol of wanted.slice(0, MAX_SYMBOLS_TRACED)) {
    const mentioning = files.filesWithIdentifier(symbol.name);
    const maxDepth = isWidelyUsed(symbol, mentioning) ? 1 : routesOf ? DEPTH.withRoutes : DEPTH.withoutRoutes;
    const written = { path: symbol.path, symbol: symbol.qualifiedName };
    const target = (symbol.isPrototype && (await targetOf(files, written, signal).catch(ignoreUntraceable))) || written;
    const found =
      mentioning.length > MAX_FILES_FOR_CALLERS
        ? undefined
        : await findCallers(files, target, {
            maxDepth,
            routesOf,
            signal,
            ignoresArity: symbol.change === "signature-changed",
          }).catch(ignoreUntraceable);
    if (!found) untraced.push(symbol);
    if (found && routesOf && (found.isFull || maxDepth === 1))
      gaps.add("A widely used symbol changed, so more endpoints may be reached.");
    else if (routesOf && found?.nodes.some(({ sites, entry }) => !sites && !entry))
      gaps.add(`Callers were followed ${maxDepth} levels up, and go on. More endpoints may be reached: use callers.`);
    // No caller that was missed can be broken by a new symbol.
    if (symbol.change !== "added") for (const gap of found?.gaps ?? []) gaps.add(gap);
    if (found?.aside && symbol.change === "signature-changed") gaps.add(found.aside);
    for (const { symbol: callee, depth, sites = [], routes } of found?.nodes ?? []) {
      // Code that was written before a symbol means one of its namesakes.
      const own = sites.filter(({ confidence }) => confidence !== "ambiguous" || symbol.change !== "added");
      callers.push(...own.map((site) => toCaller(site, callee?.qualifiedName ?? "", depth + 1)));
      addRoutes(routes, symbol.qualifiedName);
    }
  }
  for (const edit of edits) addRoutes(finder?.routesEditedBy(edit) ?? [], `its handler in ${edit.path}`);
  const reached =
    finder?.endpoints.filter(({ method, path, field }) => endpoints.has(`${method} ${field ?? path}`)) ?? [];
  if (reached.length > MAX_ROUTES_LINKED)
    gaps.add(`Clients were sought for ${MAX_ROUTES_LINKED} of the endpoints. Use callers on a handler for its own.`);
  const clients = await clientsOf(files, reached.slice(0, MAX_ROUTES_LINKED), signal);
  for (const gap of clients.gaps) gaps.add(gap);
  for (const site of clients.sites) callers.push(toCaller(site, `${site.route?.method} ${site.route?.path}`, 1));
  if (untraced.length > 0) {
    gaps.add(
      `Callers of ${plural(untraced.length, "symbol")} (${firstFew(untraced.map(({ qualifiedName }) => qualifiedName))}) were not traced. Use symbol for their uses.`,
    );
  }
  return { callers, endpoints: [...endpoints.values()], served: finder?.endpoints ?? [], gaps: [...gaps] };
}
