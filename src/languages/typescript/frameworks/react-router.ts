import { memoised } from "../../../memoise.js";
import type { Call, Framework, Place, Reply, Router, Routing, Term } from "../../../model/framework.js";
import { globMatcher } from "../../../workspace/glob.js";
import { folderOf, joinPath, withoutExtension } from "../../../workspace/paths.js";
import { projectOf } from "../../routes.js";
import { addRouteElements } from "./route-elements.js";
import { configurationOf, dependsOn, exportedRoute } from "./shared.js";

const HELPER =
  /^@(?:react-router\/dev\/routes|remix-run\/route-config)\.(?:relative\(\)\.)?(route|index|layout|prefix)$/;
const FILE_ROUTES = /(?:routes|adapter)\.(flatRoutes|autoRoutes|remixRoutesOptionAdapter)$/;
const PACKAGES = /"(react-router|@react-router\/[\w-]+|@remix-run\/[\w-]+)"\s*:/;
const CONFIG = /(^|\/)routes\.[cm]?[jt]s$/;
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

function addModule(routing: Routing, router: Router, file: string, path: string, isLayout = false): void {
  const module = routing.file(file);
  for (const [method, names] of Object.entries(EXPORTS)) {
    const name = names.find(
      (each) =>
        (module.exports(each) || (each === "default" && file.endsWith(".mdx"))) && !(isLayout && each === "default"),
    );
    if (name === undefined) continue;
    router.add(exportedRoute(file, module.get(name), { kind: "route", methods: [method], path }));
  }
}

/**
 * The stock convention looks one folder deep, at its `route` file. Community ones nest folders. Where it is not known
 * which is in use, a folder with a `route` file is taken to be of the stock kind.
 */
function addFolder(
  routing: Routing,
  router: Router,
  folder: string,
  convention: "stock" | "nested" | "either",
  ignored: readonly string[] = [],
): void {
  const ignoring = ignored.map((glob) => globMatcher(glob));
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

/** The route objects that `createBrowserRouter` takes. A child's path may be written whole. */
function addObjects(router: Router, routes: Term, above: string, at: Place): void {
  for (const route of routes.items.filter(({ entries }) => entries.length > 0)) {
    const own = route.get("path");
    const path = own.path.startsWith("/") ? own.path : `${above}/${own.path}`;
    const children = route.get("children");
    const isPage =
      (own.isGiven || route.get("index").isGiven) && !children.items.some((each) => each.get("index").isGiven);
    const [page] = ["loader", "Component", "element", "lazy"]
      .map((key) => route.get(key))
      .filter(({ isGiven }) => isGiven);
    if (page && isPage) router.add({ kind: "route", methods: ["GET"], path, handler: page.handler, at });
    if (route.get("action").isGiven)
      router.add({ kind: "route", methods: ["POST"], path, handler: route.get("action").handler, at });
    addObjects(router, children, path, at);
  }
}

function answer(routing: Routing, call: Call): Reply {
  if (/^react-router(?:-dom)?\.(?:createBrowserRouter|useRoutes)$/.test(call.target))
    addObjects(routing.router("application", { prefix: call.arg(1).get("basename").path }), call.arg(0), "", call.at);
  const helper = HELPER.exec(call.target)?.[1];
  const convention = FILE_ROUTES.exec(call.target)?.[1];
  if (!helper && !convention) return undefined;
  // Files are named from the folder of `routes.ts`, which may be put together from others below it.
  const inApp = (path: string): string =>
    [folderOf(call.at.file), joinPath(projectOf(routing, call.at.file, "package.json"), "app")]
      .map((folder) => joinPath(folder, path))
      .find((each) => routing.has(each)) ?? joinPath(folderOf(call.at.file), path);
  const hasPath = helper === "route" || helper === "prefix";
  const router = routing.router("fragment", { prefix: hasPath ? call.arg(0).path : "" });
  if (convention)
    addFolder(
      routing,
      router,
      inApp(call.arg(0).get("rootDirectory").text ?? "routes"),
      call.target.startsWith("@react-router/fs-routes") ? "stock" : "nested",
      call
        .arg(0)
        .get("ignoredRouteFiles")
        .items.map(({ path }) => path),
    );
  const file = helper && helper !== "prefix" ? call.arg(hasPath ? 1 : 0).text : undefined;
  const children = call.arg(-1).routers;
  if (file !== undefined) addModule(routing, router, inApp(file), "", helper === "layout" || children.length > 0);
  for (const child of children) router.mount("", child);
  return router;
}

export const reactRouter: Framework = {
  name: "react-router",
  handlerFiles: /(?:^|\/)routes\//,
  marker: {
    words: ["router", "remix"],
    pattern: new RegExp(
      String.raw`${PACKAGES.source}|["']@react-router/(?:dev/routes|fs-routes)["']|["']@remix-run/route-config["']|\b(?:createBrowserRouter|useRoutes)\(|<Route\s`,
    ),
  },
  open: (routing) => ({
    call: (call) => answer(routing, call),
    finish() {
      const applicationIn = memoised((folder) => {
        const project = projectOf(routing, `${folder}/root.tsx`, "package.json");
        const prefix = configurationOf(routing, project, "react-router.config")?.get("basename").path;
        return routing.router("application", { prefix });
      });
      const isInProject = memoised(
        (folder) => routing.isWanted(`${folder}/root.tsx`) && dependsOn(routing, `${folder}/root.tsx`, PACKAGES),
      );
      for (const path of routing.seeds) addRouteElements(routing.router("application"), path, routing.read(path));
      const configured = new Set<string>();
      for (const path of routing.paths.filter((each) => CONFIG.test(each) && isInProject(folderOf(each)))) {
        for (const route of routing.file(path).routers) {
          if (route.framework !== reactRouter.name) continue;
          applicationIn(folderOf(path)).mount("", route);
          configured.add(folderOf(path));
        }
      }
      const apps = new Set(routing.paths.flatMap((path) => /^(?:.*\/)?app(?=\/routes\/)/.exec(path)?.[0] ?? []));
      for (const app of apps)
        if (!configured.has(app) && isInProject(app)) addFolder(routing, applicationIn(app), `${app}/routes`, "either");
    },
  }),
};
