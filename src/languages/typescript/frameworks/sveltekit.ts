import { groupBy } from "../../../collections.js";
import type { Framework, Router, Routing } from "../../../model/framework.js";
import { folderOf } from "../../../workspace/paths.js";
import { ANY, HTTP_METHODS } from "../../routes.js";
import { configurationOf, exportedRoute, projectsWith, type Project } from "./file-routing.js";

const PACKAGE = /"@sveltejs\/kit"\s*:/;
const SERVER = /\/\+server\.[jt]s$/;
const PAGE = /\/\+page(?:(?:@[^/]*)?\.(?:svelte|svx|md)|(?:\.server)?\.[jt]s)$/;
const SCRIPT = /\.[jt]s$/;

/** A group is not part of the URL, and neither is a parameter's matcher. `[x+2e]` is a character's code. */
const urlOf = (folder: string): string =>
  folder
    .replace(/\/\([^/]*\)|=\w+(?=\])/g, "")
    .replace(/\[[xu]\+([\da-f]{2,5})\]/gi, (_, code: string) => String.fromCodePoint(parseInt(code, 16)));

function addServer(routing: Routing, router: Router, file: string, path: string): void {
  const module = routing.file(file);
  for (const name of [...HTTP_METHODS, "fallback"].filter((each) => module.exports(each)))
    router.add(exportedRoute(file, module.get(name), { methods: [name === "fallback" ? ANY : name], path }));
}

/** `files` are the page's component and scripts. One that only redirects has no component. */
function addPage(routing: Routing, router: Router, files: readonly string[], path: string): void {
  const scripts = files.filter((file) => SCRIPT.test(file));
  const loader = scripts.find((file) => routing.file(file).exports("load"));
  const handler = loader ? routing.file(loader).get("load").handler : { name: "+page" };
  const file = files.find((each) => !SCRIPT.test(each)) ?? loader;
  if (file) router.add({ kind: "route", methods: ["GET"], path, handler, at: { file, line: 1 } });
  for (const script of scripts.filter((each) => routing.file(each).exports("actions"))) {
    for (const [action, run] of routing.file(script).get("actions").entries) {
      const query = action === "default" ? "" : `?/${action}`;
      router.add(exportedRoute(script, run, { kind: "route", methods: ["POST"], path: path + query }));
    }
  }
}

function addProject(routing: Routing, { folder, files }: Project): void {
  const kit = configurationOf(routing, folder, "svelte.config")?.get("kit");
  const router = routing.router("application", { prefix: kit?.get("paths").get("base").path });
  const routes = kit?.get("files").get("routes").text ?? "src/routes";
  const inRoutes = files.filter(({ inner }) => inner.startsWith(`${routes}/`));
  for (const [inner, same] of groupBy(inRoutes, (each) => folderOf(each.inner))) {
    const [path, own] = [urlOf(inner.slice(routes.length)), same.map(({ file }) => file)];
    for (const file of own.filter((each) => SERVER.test(each))) addServer(routing, router, file, path);
    const pageFiles = own.filter((file) => PAGE.test(file));
    addPage(routing, router, pageFiles, path);
  }
}

export const sveltekit: Framework = {
  name: "sveltekit",
  handlerFiles: /\/\+[^/]*$/,
  marker: { isInManifest: true, words: ["sveltejs"], pattern: PACKAGE },
  open: (routing) => ({
    finish() {
      for (const project of projectsWith(routing, PACKAGE)) addProject(routing, project);
    },
  }),
};
