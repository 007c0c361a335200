import { memoised } from "../../../memoise.js";
import type { Call, Framework, Place, Reply, Router, Routing, Term } from "../../../model/framework.js";
import { folderOf, joinPath } from "../../../workspace/paths.js";
import { projectOf } from "../../routes.js";
import { configurationOf } from "./file-routing.js";
import { addRouteElements } from "./route-elements.js";
import { addFolder, addModule } from "./route-modules.js";
import { dependsOn } from "./shared.js";

const HELPER =
  /^@(?:react-router\/dev\/routes|remix-run\/route-config)\.(?:relative\(\)\.)?(route|index|layout|prefix)$/;
const FILE_ROUTES = /(?:routes|adapter)\.(?:flatRoutes|autoRoutes|remixRoutesOptionAdapter)$/;
const PACKAGES = /"(react-router|@react-router\/[\w-]+|@remix-run\/[\w-]+)"\s*:/;
const CONFIG = /(^|\/)routes\.[cm]?[jt]s$/;

/** The route objects that `createBrowserRouter` takes. A child's path may be written whole. Of two pages at one path, the innermost is shown. */
function addObjects(router: Router, routes: Term, above: string, at: Place, shown = new Set<string>()): void {
  for (const route of routes.items.filter(({ entries }) => entries.length > 0)) {
    const own = route.get("path");
    const path = own.path.startsWith("/") ? own.path : `${above}/${own.path}`;
    const children = route.get("children");
    addObjects(router, children, path.replace(/\/?\*$/, ""), at, shown);
    const key = path.replace(/\/+(?=\/|$)/g, "");
    const isPage = (own.isGiven || route.get("index").isGiven) && !shown.has(key);
    const [page] = ["loader", "Component", "element", "lazy"]
      .map((key) => route.get(key))
      .filter(({ isGiven }) => isGiven);
    if (page && isPage) {
      shown.add(key);
      router.add({ kind: "route", methods: ["GET"], path, handler: page.handler, at });
    }
    if (route.get("action").isGiven)
      router.add({ kind: "route", methods: ["POST"], path, handler: route.get("action").handler, at });
  }
}

/** Files are named from the folder of `routes.ts`, which may be put together from others below it. */
function inApp(routing: Routing, from: string, path: string): string {
  const beside = joinPath(folderOf(from), path);
  const usual = joinPath(projectOf(routing, from, "package.json"), "app", path);
  return !routing.has(beside) && routing.has(usual) ? usual : beside;
}

/** What `route`, `index`, `layout` or `prefix` gives in `routes.ts`. */
function configuredRouter(routing: Routing, helper: string, call: Call): Router {
  const hasPath = helper === "route" || helper === "prefix";
  const router = routing.router("fragment", { prefix: hasPath ? call.arg(0).path : "" });
  const children = call.arg(-1).routers;
  if (helper !== "prefix") {
    const file = inApp(routing, call.at.file, call.arg(hasPath ? 1 : 0).path);
    if (routing.has(file)) addModule(routing, router, file, "", helper === "layout" || children.length > 0);
    else router.missMount(call.at);
  }
  for (const child of children) router.mount("", child);
  return router;
}

/** What `flatRoutes()` and its relatives give. */
function folderRouter(routing: Routing, call: Call): Router {
  const router = routing.router("fragment");
  const options = call.arg(0);
  const folder = inApp(routing, call.at.file, options.get("rootDirectory").text ?? "routes");
  const ignoring = options.get("ignoredRouteFiles").items.map(({ path }) => routing.globMatcher(path, call.at.file));
  addFolder(routing, router, folder, call.target.startsWith("@react-router/fs-routes") ? "stock" : "nested", ignoring);
  for (const child of call.arg(-1).routers) router.mount("", child);
  return router;
}

function answer(routing: Routing, call: Call): Reply {
  if (/^react-router(?:-dom)?\.(?:createBrowserRouter|useRoutes)$/.test(call.target))
    addObjects(routing.router("application", { prefix: call.arg(1).get("basename").path }), call.arg(0), "", call.at);
  const helper = HELPER.exec(call.target)?.[1];
  if (helper) return configuredRouter(routing, helper, call);
  return FILE_ROUTES.test(call.target) ? folderRouter(routing, call) : undefined;
}

/** An application serves what its `routes.ts` exports, or else the files of `app/routes/`. */
function addApplications(routing: Routing): void {
  const applicationIn = memoised((folder) => {
    const project = projectOf(routing, `${folder}/root.tsx`, "package.json");
    const prefix = configurationOf(routing, project, "react-router.config")?.get("basename").path;
    return routing.router("application", { prefix });
  });
  const isInProject = memoised(
    (folder) => routing.isWanted(`${folder}/root.tsx`) && dependsOn(routing, `${folder}/root.tsx`, PACKAGES),
  );
  const configured = new Set<string>();
  for (const path of routing.paths.filter((each) => CONFIG.test(each) && isInProject(folderOf(each)))) {
    for (const route of routing.file(path).routers.filter(({ framework }) => framework === reactRouter.name)) {
      applicationIn(folderOf(path)).mount("", route);
      configured.add(folderOf(path));
    }
  }
  const apps = new Set(routing.paths.flatMap((path) => /^(?:.*\/)?app(?=\/routes\/)/.exec(path)?.[0] ?? []));
  for (const app of apps)
    if (!configured.has(app) && isInProject(app)) addFolder(routing, applicationIn(app), `${app}/routes`, "either");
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
      addRouteElements(routing);
      addApplications(routing);
    },
  }),
};
