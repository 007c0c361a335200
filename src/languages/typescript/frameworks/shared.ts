// What the frameworks share whose routes are declared by calls on a router.
import type { Call, Marker, Router, Routing, Term } from "../../../model/framework.js";
import { joinPath } from "../../../workspace/paths.js";
import { addStatic, isOpaqueValue, projectOf } from "../../routes.js";

const VERBS = ["get", "post", "put", "patch", "delete", "all", "use", "route", "register"];

const ROUTER = String.raw`(?:[Rr]outer|[Rr]outes|\b(?:app|api|server|fastify))`;

/** Something like `router.get("/…", …)` or `add(router, "/…", …)`, in a file that may be handed its router. */
export const ROUTE_CALL: Marker = {
  words: [...VERBS, "router"],
  pattern: new RegExp(String.raw`${ROUTER}(?:\s*\.\s*(?:${VERBS.join("|")})\s*[(<]|, (?:["']\w+["'], )?["'\x60]/.*,)`),
};

/** An import of one of these packages, or its entry in a manifest. */
export const packageMarker = (words: readonly string[], packages: string): Marker => ({
  words,
  pattern: new RegExp(String.raw`(?:from|require\(|import\()\s*["'](?:${packages})["']|"(?:${packages})"\s*:`),
});

/** `app.get("port")` reads a setting, and a cache has `get(key, callback)`. */
export function hasPathAndHandler(call: Call): boolean {
  const first = call.arg(0);
  return call.args.length > 1 && first.isGiven && first.paths.every((path) => /^(\/|\*|:|\{\?|$)/.test(path));
}

/** A file with no manifest above it may use any package. */
export function dependsOn(routing: Routing, path: string, packages: RegExp): boolean {
  const manifest = joinPath(projectOf(routing, path, "package.json"), "package.json");
  return !routing.has(manifest) || packages.test(routing.read(manifest));
}

/** A path or a middleware may stand before a router. Where its value is not known, only its name tells which. */
const isPrefix = (term: Term): boolean =>
  term.text !== undefined ||
  (!term.router &&
    !term.declaration &&
    /prefix|path|base|ur[li]|root|endpoint|version|config|\benv\b|setting/i.test(term.path));

/** Where its value is not known, only its name tells a router from a middleware. */
const mayBeRouter = (term: Term): boolean =>
  term.text === undefined &&
  /(?:route[rs]?|controller)(?:\(\))?$|^require\(/i.test(term.spelling) &&
  (isOpaqueValue(term) || term.origin?.name === "require");

const SERVES_FILES = /^(?:express\.static|serve-static|koa-static)\(\)$/;

/** Mounts each router, or folder of files, among the arguments of a call such as `use("/a", middleware, router)`. */
export function mountAll(parent: Router, call: Call): void {
  const children = call.args.flatMap((argument) => argument.routers);
  // With no path before it, such a middleware is no route.
  const servesFiles = call.args.slice(1).some(({ foreignName = "" }) => SERVES_FILES.test(foreignName));
  const prefixes = (children.length > 0 || servesFiles) && call.arg(0).items.every(isPrefix) ? call.arg(0).paths : [""];
  for (const child of children) for (const prefix of prefixes) parent.mount(prefix, child);
  if (children.length === 0 && call.arg(-1).items.some(mayBeRouter)) parent.missMount(call.at);
  if (servesFiles) for (const prefix of prefixes) addStatic(parent, `${prefix}/*`, { name: "static", at: call.at });
}
