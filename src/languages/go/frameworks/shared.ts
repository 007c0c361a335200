import { firstOf } from "../../../collections.js";
import type { Call, Marker, Framework, Responder, Router, Routing, Term } from "../../../model/framework.js";
import { addStatic, isUntold } from "../../routes.js";

const VERBS = ["GET", "POST", "PUT", "PATCH", "DELETE", "Handle", "HandleFunc", "Group", "Route", "Mount"];

/** A call that may be a router's, whatever its path is made of. A context's `Get` has one argument. */
const USES_ROUTER = String.raw`(?:${VERBS.join("|")}|Path\w*)\(|(?:Get|Post|Put|Patch|Delete|Any|All|Add|Match|Method\w*)\(.*,`;

/** A handler that is written by hand, and passes requests on with less of their path. */
export const HANDS_ON = /\bStripPrefix\("[^"]+", [\w.]+\)\.ServeHTTP\(/;

/** For a file that reaches its router through a field or another package. */
const ROUTE_CALL: Marker = {
  words: [...VERBS, "StripPrefix"],
  pattern: new RegExp(
    String.raw`\.(?:${VERBS.join("|")}|Get|Post|Put|Patch|Delete)\("(?:/|[A-Z]+ /)|${HANDS_ON.source}`,
  ),
};

interface Library {
  readonly name: string;
  /** A word of its import path. */
  readonly word: string;
  /** Matches its import path, less any version. */
  readonly importPath: string;
  readonly constructors: readonly string[];
  /** Types of a whole application, and of a router that may have a prefix. */
  readonly applicationTypes: readonly string[];
  readonly partTypes: readonly string[];
  readonly ignoresTrailingSlash?: boolean;
  readonly concatenates?: boolean;
  /** The same constructor makes an application and a router to mount in one. */
  readonly mountsItsOwn?: boolean;
  readonly respond: Responder;
}

export function routerLibrary(library: Library): Framework {
  const { name, importPath, constructors, applicationTypes, partTypes, respond } = library;
  const qualified = new RegExp(String.raw`^${importPath}(?:/v\d+)?\.(\w+)$`);
  const memberOf = (target: string): string => qualified.exec(target)?.[1] ?? "";
  // Most files that import the library only handle requests.
  const types = [...applicationTypes, ...partTypes].join("|");
  const uses = String.raw`(?:${types})\b|(?:${constructors.join("|")})\((?!")|${USES_ROUTER}`;
  return {
    name,
    marker: { words: [library.word], pattern: new RegExp(String.raw`"${importPath}(?:/v\d+)?"[^]*\.(?:${uses})`) },
    furtherMarker: ROUTE_CALL,
    keepsTrailingSlash: !library.ignoresTrailingSlash,
    concatenates: library.concatenates,
    open(routing) {
      const create = (isApplication: boolean): Router =>
        routing.router(isApplication ? (library.mountsItsOwn ? "either" : "application") : "part", {
          respond,
          aliases: ["RouterGroup", "ServeHTTP"],
        });
      return {
        call: ({ target }: Call) => (constructors.includes(memberOf(target)) ? create(true) : undefined),
        observe: (call) => dispatch(routing, call, name),
        assume({ type = "" }) {
          const isApplication = applicationTypes.includes(memberOf(type));
          return isApplication || partTypes.includes(memberOf(type)) ? create(isApplication) : undefined;
        },
      };
    },
  };
}

/** `Static("/assets", folder)` serves a folder, and `File("/robots.txt", file)` one file. */
export const addFiles = (router: Router, call: Call): void =>
  addStatic(router, call.arg(0).path + (call.name.includes("File") ? "" : "/*"), call);

/** The router in a handler such as `logged(http.StripPrefix("/api", mux))`, with the prefixes that are stripped on the way. */
export function routerWithin(
  handler: Term,
  seen = new Set<Call | string>(),
): { readonly router: Router; readonly stripped: string } | undefined {
  const { router, origin, returned, declaration } = handler;
  // A handler may be made from itself, through a variable or a field.
  const identity = origin ?? `${declaration?.file}:${declaration?.line}`;
  if (seen.has(identity)) return router && { router, stripped: "" };
  if (origin ?? declaration) seen.add(identity);
  const firstIn = (terms: readonly Term[]) => firstOf(terms, (each) => routerWithin(each, seen));
  const inner = firstIn(returned ? [returned] : []) ?? firstIn(origin?.args ?? []);
  if (inner)
    return origin?.target === "net/http.StripPrefix"
      ? { ...inner, stripped: origin.arg(0).path + inner.stripped }
      : inner;
  if (router) return { router, stripped: "" };
  // A type of the application's own may embed a handler, or pass its requests on to a field.
  const fields = handler.entries.filter(
    ([name, field]) => name === "Handler" || (field.router && handler.get("ServeHTTP").declaration),
  );
  return firstIn(fields.map(([, field]) => field));
}

/** `http.StripPrefix("/api", users).ServeHTTP(w, r)` mounts a router of this framework, or something that may be one. */
export function dispatch(routing: Routing, { name, receiver, at }: Call, framework: string): void {
  if (name !== "ServeHTTP" || receiver.origin?.target !== "net/http.StripPrefix") return;
  const inner = routerWithin(receiver);
  if (inner?.router.framework === framework) routing.router("application").mount(inner.stripped, inner.router);
  if (!inner && stripsForUntold(receiver)) routing.router("application").missMount(at);
}

/** Whether a prefix is stripped for a handler that may be a router. */
export const stripsForUntold = ({ origin }: Term): boolean =>
  origin?.target === "net/http.StripPrefix" && isUntold(origin.arg(1));

/** A pattern may start with a method and a host, as in `GET example.com/a`. */
export function splitPattern(pattern: string): { readonly method: string | undefined; readonly path: string } {
  const [, method, rest = ""] = /^(?:([A-Z]+)\s+)?([^]*)$/.exec(pattern) ?? [];
  return { method, path: rest.replace(/^[\w.:-]+(?=\/)/, "").replace(/\{\$\}$/, "") };
}
