// What the frameworks of several languages share.
import { firstOf } from "../collections.js";
import { TRAILING } from "../model/expressions.js";
import type { Call, Declaration, Handler, Place, Reply, Route, Router, Routing, Term } from "../model/framework.js";
import { foldersAbove, joinPath, nearestTo } from "../workspace/paths.js";

export const ANY = "ANY";
export const HTTP_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "CONNECT"];

/** The HTTP method that a function such as `get` or `Post` is named for. */
export function methodNamed(name: string): string | undefined {
  const upper = name.toUpperCase();
  return upper === "ALL" || upper === ANY ? ANY : HTTP_METHODS.find((method) => method === upper);
}

const RARE_METHODS =
  /^(?:QUERY|SEARCH|M-SEARCH|PURGE|(?:UN)?LINK|(?:UN)?LOCK|PROPFIND|PROPPATCH|MKCOL|COPY|MOVE|REPORT)$/;

/** Also one of WebDAV and the like, for a router that has a function for each. */
export const anyMethodNamed = (name: string): string | undefined =>
  methodNamed(name) ?? RARE_METHODS.exec(name.toUpperCase())?.[0];

/** The methods in a list of texts or constants, such as `"get"` and `http.MethodGet`. */
export function methodsIn(term: Term, otherwise: readonly string[] = [ANY]): readonly string[] {
  if (!term.isGiven) return otherwise;
  const words = term.items.flatMap(({ text = "", word = "" }) =>
    /^[a-z][a-z, -]*$/i.test(text)
      ? text.toUpperCase().split(/, */)
      : (anyMethodNamed(word.replace(/^METHOD_/, "")) ?? ANY),
  );
  return words.length > 0 ? words : otherwise;
}

export function addRoutes(
  router: Router,
  methods: readonly string[],
  paths: readonly string[],
  handler: Handler,
  at: Place,
): Route[] {
  return paths.map((path) => router.add({ methods, path, handler, at }));
}

/** Files that the framework serves as they are, like pages. `path` ends in `/*` for a folder. */
export const addStatic = (router: Router, path: string, { name, at }: Pick<Call, "name" | "at">): void =>
  void router.add({ kind: "route", methods: ["GET"], path, handler: { name }, at });

/** What answers the requests that no other route of this router takes. */
export const addFallback = (router: Router, handler: Handler, at: Place): void =>
  void router.add({ kind: "route", methods: [ANY], path: "/*", handler, at });

/** A value, then the arguments of the call that made it, and so on, as of `logged(cached(view))`. */
export function* unwrapped(term: Term, seen = new Set<Call>()): Generator<Term> {
  yield term;
  const { origin } = term;
  // A value may be made from itself, through a variable.
  if (!origin || seen.has(origin)) return;
  seen.add(origin);
  for (const argument of origin.args) yield* unwrapped(argument, seen);
}

/** The router that a value is, or that its middleware wraps, as in `WSGIMiddleware(app)`. */
export const routerIn = (term: Term): Router | undefined =>
  firstOf(unwrapped(term), ({ router, origin }) => router ?? origin?.arg(undefined, "app").router);

export const hasAnnotation = (declaration: Declaration, ...names: string[]): boolean =>
  declaration.annotations(...names).length > 0;

/** The annotations of the first of these declarations to have any. */
export const firstAnnotations = (
  declarations: readonly Declaration[],
  ...names: string[]
): ReturnType<Declaration["annotations"]> =>
  declarations.map((each) => each.annotations(...names)).find((found) => found.length > 0) ?? [];

/** Each method that a type has or inherits, as its declarations from the nearest to the farthest. */
export function methodChainsOf(type: Declaration): (readonly [Declaration, ...Declaration[]])[] {
  const chains = new Map<string, [Declaration, ...Declaration[]]>();
  for (const ancestor of type.lineage) {
    const seen = new Map<string, number>();
    for (const method of ancestor.methods) {
      const signature = `${method.name}/${method.parameterTypes.length}`;
      // Overloads with as many parameters are told apart by their order.
      const key = `${signature}/${seen.get(signature) ?? 0}`;
      seen.set(signature, (seen.get(signature) ?? 0) + 1);
      chains.set(key, [...(chains.get(key) ?? []), method] as [Declaration, ...Declaration[]]);
    }
  }
  return [...chains.values()];
}

export const methodOf = (type: Declaration | undefined, name: string): Declaration | undefined =>
  type?.lineage.flatMap((each) => each.methods).find((method) => method.name === name);

/** The nearest folder above `path` that holds a file with one of these names; else the root. */
export const projectOf = (routing: Routing, path: string, ...manifests: string[]): string =>
  foldersAbove(path).find((folder) => manifests.some((manifest) => routing.has(joinPath(folder, manifest)))) ?? "";

/** Of several applications in one repository, those whose file shares the most folders with `path`. */
export const nearest = <Item extends { readonly file: string }>(items: readonly Item[], path: string): Item[] =>
  nearestTo(path, items, ({ file }) => file);

/** The block or closure that follows a call's arguments. */
export const blockOf = (call: Call): Term => call.arg(undefined, TRAILING);

/** For a framework whose calls have no receiver, and add to whichever block is running. */
export class RunningBlock<Scope> {
  scope: Scope | undefined;

  run(scope: Scope, block: Term, ...args: readonly Reply[]): Term {
    const outer = this.scope;
    this.scope = scope;
    try {
      return block.call(...args);
    } finally {
      this.scope = outer;
    }
  }
}

/** Whether nothing is known of a value but that it is given: it is no function, object or library's result. */
export const isOpaqueValue = ({ isGiven, declaration, foreignName, origin, entries }: Term): boolean =>
  isGiven && !declaration && !foreignName && !origin?.target && entries.length === 0;
