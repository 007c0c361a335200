// React Router's route modules, and the conventions that give them a path by their file's name.
import type { Router, Routing } from "../../../model/framework.js";
import { folderOf, withoutExtension } from "../../../workspace/paths.js";
import { exportedRoute } from "./file-routing.js";

const EXPORTS = { GET: ["loader", "clientLoader", "default"], POST: ["action", "clientAction"] };
const STOCK_ROUTE = /^[^/]+(\/(route|index)\.\w+)?$/;
/** A `+` marks a folder that only groups routes. */
const ROUTE_FOLDER = /^[^/]*[^/+]\/route\.\w+$/;
const PATHLESS_LAYOUT = /(^|[./])_(?!index)[^./]*(\/route)?\.\w+$/;
const COLOCATED = /\.(server|client|test|spec|d)\.\w+$|(^|\/)(__|\+|\.)/;

/** `users.$id_.edit` as `users/:id/edit`. Brackets make their content literal. */
function urlOfRouteFile(stem: string): string {
  const segments = stem.match(/(?:\[[^[\]]*\]|[^./])+/g) ?? [];
  return segments
    .map((segment) => segment.replace(/\+$/, ""))
    .filter(
      (segment, at) => !segment.startsWith("_") && !(at === segments.length - 1 && /^(route|index)$/.test(segment)),
    )
    .map((segment) =>
      segment
        .replace(/_$/, "")
        .replace(/^\((.*)\)$/, "$1?")
        .replace(/^\$$/, "*")
        .replace(/^\$/, ":")
        .replace(/\[([^\]]*)\]/g, "$1"),
    )
    .join("/");
}

export function addModule(routing: Routing, router: Router, file: string, path: string, isLayout = false): void {
  const module = routing.file(file);
  // A layout's component is no page, and an MDX file is its own component.
  const serves = (name: string): boolean =>
    name === "default" ? !isLayout && (module.exports(name) || file.endsWith(".mdx")) : module.exports(name);
  for (const [method, names] of Object.entries(EXPORTS)) {
    const name = names.find(serves);
    if (name) router.add(exportedRoute(file, module.get(name), { kind: "route", methods: [method], path }));
  }
}

/**
 * The stock convention looks one folder deep, at its `route` file. Community ones nest folders. Where it is not known
 * which is in use, a folder with a `route` file is taken to be of the stock kind.
 */
export function addFolder(
  routing: Routing,
  router: Router,
  folder: string,
  convention: "stock" | "nested" | "either",
  ignoring: readonly ((name: string) => boolean)[] = [],
): void {
  const names = routing.paths
    .filter((path) => path.startsWith(`${folder}/`) && /\.(?:[jt]sx?|mdx)$/.test(path))
    .map((path) => path.slice(folder.length + 1))
    .filter((name) => !ignoring.some((matches) => matches(name)));
  const routeFolders = new Set(names.filter((name) => ROUTE_FOLDER.test(name)).map(folderOf));
  for (const name of names) {
    const mayNest = convention === "either" ? !routeFolders.has(name.split("/")[0] ?? "") : convention === "nested";
    if (!(mayNest || STOCK_ROUTE.test(name)) || COLOCATED.test(name)) continue;
    addModule(routing, router, `${folder}/${name}`, urlOfRouteFile(withoutExtension(name)), PATHLESS_LAYOUT.test(name));
  }
}
