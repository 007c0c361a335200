import type { EndpointKind, Framework, Route, Routing, Term } from "../../../model/framework.js";
import { fileNameOf, folderOf } from "../../../workspace/paths.js";
import { ANY, HTTP_METHODS, unwrapped } from "../../routes.js";
import { configurationOf, exportedRoute, projectsWith, type Project } from "./file-routing.js";
import { rewritten } from "./nextjs-rewrites.js";

const PACKAGE = /"next"\s*:\s*"/;
const ROUTE_FILE = /^(?:src\/)?(app|pages)\/(.+)$/;
const USUAL_EXTENSIONS = ["tsx", "ts", "jsx", "js", "mjs", "mdx"];
/** Files of `app/` that are route handlers by their names, with the names that they are served under. */
const METADATA = new Map(
  ["sitemap.xml", "robots.txt", "manifest.webmanifest", "icon", "apple-icon", "opengraph-image", "twitter-image"].map(
    (served) => [served.replace(/\..*/, ""), served],
  ),
);
const NOT_PAGES = /^(_app|_document|_error|404|500)$|\.(d|test|spec|stories)$/;

/** Route groups and parallel slots are not part of the URL. */
const urlOfFolder = (folder: string): string =>
  folder
    .split("/")
    .filter((segment) => !/^\(.*\)$|^@/.test(segment))
    .join("/")
    .replace(/%5F/gi, "_");

/** An API route takes every method, unless it is made of a table of them, as by `dispatch({ GET: list, POST: create })`. */
function handlersByMethod(exported: Term): Term["entries"] {
  const tables = [...unwrapped(exported)].map(({ entries }) => entries.filter(([key]) => HTTP_METHODS.includes(key)));
  return tables.find((table) => table.length > 0) ?? [[ANY, exported]];
}

/** `stem` is the file's path below `pages/`, less its extension. */
function pagesRoutes(routing: Routing, file: string, stem: string): Route[] {
  const module = routing.file(file);
  const path = stem.replace(/(^|\/)index$/, "");
  if (NOT_PAGES.test(path) || !(module.exports("default") || /\.mdx?$/.test(file))) return [];
  const exported = module.get("default");
  if (!/^api(\/|$)/.test(stem)) return [exportedRoute(file, exported, { kind: "route", methods: ["GET"], path })];
  return handlersByMethod(exported).map(([method, handler]) =>
    exportedRoute(file, handler, { methods: [method], path }),
  );
}

/** `stem` is the file's path below `app/`, less its extension. */
function appRoutes(routing: Routing, file: string, stem: string): Route[] {
  const module = routing.file(file);
  const route = (exported: string, kind: EndpointKind, method: string, path: string): Route =>
    exportedRoute(file, module.get(exported), { methods: [method], path, kind });
  // A private folder holds no routes, and an intercepting route repeats another.
  if (/(^|\/)(_|\(\.+\))/.test(folderOf(stem))) return [];
  const [path, name] = [urlOfFolder(folderOf(stem)), fileNameOf(stem)];
  if (name === "page") return [route("default", "route", "GET", path)];
  if (name === "route")
    return HTTP_METHODS.filter((method) => module.exports(method)).map((method) => route(method, "rest", method, path));
  const metadata = METADATA.get(name);
  if (!metadata || !module.exports("default")) return [];
  const isSeveral = module.exports("generateSitemaps") || module.exports("generateImageMetadata");
  return [route("default", "rest", "GET", `${path}/${isSeveral ? metadata.replace(/\.xml$|$/, "/[id]$&") : metadata}`)];
}

/** The longest comes first, since `page.tsx` ends as `tsx` does. */
function pageExtensionsOf(configuration: Term | undefined): string[] {
  const written = configuration?.get("pageExtensions").items.map(({ text }) => text) ?? [];
  const isKnown = written.length > 0 && written.every((each) => each !== undefined);
  return (isKnown ? written : USUAL_EXTENSIONS).toSorted((a, b) => b.length - a.length);
}

function addProject(routing: Routing, project: Project): void {
  const configuration = configurationOf(routing, project.folder, "next.config");
  const router = routing.router("application", { prefix: configuration?.get("basePath").path });
  const extensions = pageExtensionsOf(configuration);
  const routes = project.files.flatMap(({ file, inner }) => {
    const [, folder, name = ""] = ROUTE_FILE.exec(inner) ?? [];
    const extension = extensions.find((each) => name.endsWith(`.${each}`));
    if (!folder || !extension) return [];
    const stem = name.slice(0, -extension.length - 1);
    return folder === "pages" ? pagesRoutes(routing, file, stem) : appRoutes(routing, file, stem);
  });
  for (const route of [...routes, ...rewritten(configuration, routes)]) router.add(route);
}

export const nextjs: Framework = {
  name: "nextjs",
  handlerFiles: /(?:^|\/)(?:app\/(?:.*\/)?route\.\w+$|pages\/api\/)/,
  marker: { isInManifest: true, words: ["next"], pattern: PACKAGE },
  open: (routing) => ({
    finish() {
      for (const project of projectsWith(routing, PACKAGE, "next.config")) addProject(routing, project);
    },
  }),
};
