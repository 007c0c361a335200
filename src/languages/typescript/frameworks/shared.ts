import type { Call, Marker, Handler, Place, Routing, Term } from "../../../model/framework.js";
import { projectOf } from "../../routes.js";
import { joinPath } from "../../../workspace/paths.js";

const VERBS = ["get", "post", "put", "patch", "delete", "all", "use", "route", "register"];

/** Something like `router.get("/…", …)`, in a file that may be handed its router. */
export const ROUTE_CALL: Marker = {
  words: VERBS,
  pattern: new RegExp(
    String.raw`(?:[Rr]outer|[Rr]outes|\b(?:app|api|server|fastify))\s*\.\s*(?:${VERBS.join("|")})\s*[(<]`,
  ),
};

/** An import of one of these packages, or its entry in a manifest. */
export const packageMarker = (words: readonly string[], packages: string): Marker => ({
  words,
  pattern: new RegExp(String.raw`(?:from|require\(|import\()\s*["'](?:${packages})["']|"(?:${packages})"\s*:`),
});

export const lastArgument = (call: Call): Term => call.arg(-1);

/** `app.get("port")` reads a setting, and a cache has `get(key, callback)`. */
export const isRoutePath = (term: Term): boolean =>
  term.isGiven && term.paths.every((path) => /^(\/|\*|:|\{\?|$)/.test(path));

export function dependsOn(routing: Routing, path: string, packages: RegExp): boolean {
  return packages.test(routing.read(joinPath(projectOf(routing, path, "package.json"), "package.json")) ?? "");
}

export const withoutExtension = (path: string): string => path.replace(/\.\w+$/, "");

/** A route that a file declares by exporting its handler is placed at that handler, or else at the file's top. */
export const placeOfExport = (file: string, handler: Handler): Place => ({
  file,
  line: handler.file === file ? (handler.line ?? 1) : 1,
});
