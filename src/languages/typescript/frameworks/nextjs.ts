import type { EndpointKind, Framework, Router, Routing, Term } from "../../../model/framework.js";
import { fileNameOf, folderOf } from "../../../workspace/paths.js";
import { ANY, HTTP_METHODS, unwrapped } from "../../routes.js";
import { addExport, configurationOf, projectsWith } from "./shared.js";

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

/** `stem` is the file's path below `app` or `pages`, less its extension. */
function addFile(routing: Routing, router: Router, file: string, folder: string, stem: string): void {
  const module = routing.file(file);
  const add = (exported: string, kind: EndpointKind, method: string, path: string): void =>
    addExport(router, file, module.get(exported), { methods: [method], path, kind });
  if (folder === "pages") {
    const path = stem.replace(/(^|\/)index$/, "");
    if (NOT_PAGES.test(path) || !(module.exports("default") || /\.mdx?$/.test(file))) return;
    if (!/^api(\/|$)/.test(stem)) return add("default", "route", "GET", path);
    for (const [method, handler] of handlersByMethod(module.get("default")))
      addExport(router, file, handler, { methods: [method], path });
    return;
  }
  // A private folder holds no routes, and an intercepting route repeats another.
  if (/(^|\/)(_|\(\.+\))/.test(folderOf(stem))) return;
  const path = urlOfFolder(folderOf(stem));
  if (fileNameOf(stem) === "page") add("default", "route", "GET", path);
  const metadata = METADATA.get(fileNameOf(stem));
  if (metadata && module.exports("default")) {
    const isSeveral = module.exports("generateSitemaps") || module.exports("generateImageMetadata");
    add("default", "rest", "GET", `${path}/${isSeveral ? metadata.replace(/\.xml$|$/, "/[id]$&") : metadata}`);
  }
  if (fileNameOf(stem) !== "route") return;
  for (const method of HTTP_METHODS) if (module.exports(method)) add(method, "rest", method, path);
}

export const nextjs: Framework = {
  name: "nextjs",
  handlerFiles: /(?:^|\/)(?:app\/(?:.*\/)?route\.\w+$|pages\/api\/)/,
  marker: { isInManifest: true, words: ["next"], pattern: PACKAGE },
  open: (routing) => ({
    finish() {
      for (const project of projectsWith(routing, PACKAGE, "next.config")) {
        const configuration = configurationOf(routing, project.folder, "next.config");
        const router = routing.router("application", { prefix: configuration?.get("basePath").path });
        const written = configuration?.get("pageExtensions").items.map(({ text }) => text) ?? [];
        const isKnown = written.length > 0 && !written.includes(undefined);
        const extensions = (isKnown ? written.map(String) : USUAL_EXTENSIONS).toSorted((a, b) => b.length - a.length);
        for (const { file, inner } of project.files) {
          const [, folder, name = ""] = ROUTE_FILE.exec(inner) ?? [];
          const extension = extensions.find((each) => name.endsWith(`.${each}`));
          if (folder && extension) addFile(routing, router, file, folder, name.slice(0, -extension.length - 1));
        }
      }
    },
  }),
};
