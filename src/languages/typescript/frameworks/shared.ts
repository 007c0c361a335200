import { firstOf, groupBy } from "../../../collections.js";
import type { Call, Marker, Route, Router, Routing, Term } from "../../../model/framework.js";
import { fileNameOf, folderOf, foldersAbove, joinPath } from "../../../workspace/paths.js";
import { addStatic, isUntold, projectOf, unwrapped } from "../../routes.js";

const SCRIPT_EXTENSIONS = ["js", "mjs", "ts", "mts", "cjs"];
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

/** `app.get("port")` reads a setting, and a cache has `get(key, callback)`. */
export const isRoutePath = (term: Term): boolean =>
  term.isGiven && term.paths.every((path) => /^(\/|\*|:|\{\?|$)/.test(path));

export function dependsOn(routing: Routing, path: string, packages: RegExp): boolean {
  return packages.test(routing.read(joinPath(projectOf(routing, path, "package.json"), "package.json")));
}

/** A path or a middleware may stand before a router. Where its value is not known, only its name tells which. */
const isPrefix = (term: Term): boolean =>
  term.text !== undefined ||
  (!term.router &&
    !term.declaration &&
    /prefix|path|base|ur[li]|root|endpoint|version|config|\benv\b|setting/i.test(term.path));

/** So too with a router and a middleware. */
const mayBeRouter = (term: Term): boolean =>
  term.text === undefined &&
  /(?:route[rs]?|controller)(?:\(\))?$|^require\(/i.test(term.spelling) &&
  (isUntold(term) || term.origin?.name === "require");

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

/** A route that a file declares by exporting its handler is placed at that handler, or else at the file's top. */
export const exportedRoute = (file: string, { handler }: Term, route: Omit<Route, "handler" | "at">): Route => ({
  ...route,
  handler,
  at: { file, line: handler.file === file ? (handler.line ?? 1) : 1 },
});

interface Project {
  readonly folder: string;
  /** Each with its path below the folder. */
  readonly files: readonly { readonly file: string; readonly inner: string }[];
}

/** The wanted projects whose `package.json` matches `dependency`. A file such as `next.config.js` marks one too. */
export function projectsWith(routing: Routing, dependency: RegExp, configuration?: string): Project[] {
  const marks = configuration === undefined ? [] : SCRIPT_EXTENSIONS.map((each) => `${configuration}.${each}`);
  const folders = new Set(
    routing.paths.filter((path) => ["package.json", ...marks].includes(fileNameOf(path))).map(folderOf),
  );
  const isUsing = (folder: string): boolean =>
    marks.some((mark) => routing.has(joinPath(folder, mark))) ||
    dependency.test(routing.read(joinPath(folder, "package.json")));
  const byProject = groupBy(routing.paths, (path) => foldersAbove(path).find((folder) => folders.has(folder)) ?? "");
  return [...byProject]
    .filter(([folder]) => routing.isWanted(joinPath(folder, "app.js")) && isUsing(folder))
    .map(([folder, paths]) => ({
      folder,
      files: paths.map((file) => ({ file, inner: folder === "" ? file : file.slice(folder.length + 1) })),
    }));
}

/** The object that a configuration file exports, also through wrappers such as `defineConfig(…)` or from a function. */
export function configurationOf(routing: Routing, folder: string, stem: string): Term | undefined {
  const objectIn = (exported: Term): Term | undefined =>
    firstOf(unwrapped(exported), (term) => (term.entries.length > 0 ? term : undefined));
  const file = SCRIPT_EXTENSIONS.map((each) => joinPath(folder, `${stem}.${each}`)).find((path) => routing.has(path));
  const exported = file === undefined ? [] : unwrapped(routing.file(file).get("default"));
  return firstOf(exported, (term) => objectIn(term.declaration?.is === "function" ? term.call() : term));
}
