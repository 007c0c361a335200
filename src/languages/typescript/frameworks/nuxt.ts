// Nuxt, and the Nitro server that it is built on.
import type { Framework, Routing, Term } from "../../../model/framework.js";
import { fileNameOf, joinPath } from "../../../workspace/paths.js";
import { ANY, methodNamed, projectOf } from "../../routes.js";
import { configurationOf, exportedRoute, projectsWith, type Project } from "./file-routing.js";

const PACKAGE = /"(?:nuxt3?|nitro(?:pack)?)"\s*:/;
const PAGE = /^(?:(?:app|src)\/)?pages(\/.*?)(?:\.(?:client|server))?\.(?:vue|[jt]sx)$/;
/** The name may end in a method, and then in an environment. */
const HANDLER =
  /^(?:src\/)?(server\/)?(?:routes|(?=api\/))(.*?)(?:\.(get|post|put|patch|delete|head|options))?(?:\.(?:dev|prod|prerender))?\.[cm]?[jt]s$/;

/** A group is not part of the URL. */
const urlOf = (stem: string): string => `/${stem}`.replace(/\/\([^/]*\)|\/index$/g, "");

/** The path that a file would have with the default folders, and outside any layer. */
function inUsualLayout(path: string, configuration: Term | undefined): string {
  for (const [option, usual] of [
    ["serverDir", "server"],
    ["srcDir", ""],
  ] as const) {
    const folder = joinPath(configuration?.get(option).text ?? "");
    if (folder !== "" && path.startsWith(`${folder}/`)) return joinPath(usual, path.slice(folder.length));
  }
  return path.replace(/^layers\/[^/]+\//, "");
}

function addProject(routing: Routing, { folder, files }: Project): void {
  const configuration = configurationOf(routing, folder, "nuxt.config");
  // A layer is served by the package that holds it.
  const host = projectOf(routing, joinPath(folder, "app.js"), "package.json");
  const served = configurationOf(routing, host, "nuxt.config") ?? configuration;
  const router = routing.router("application", { prefix: served?.get("app").get("baseURL").path });
  const isNitroAlone = files.some(({ inner }) => inner.startsWith("nitro.config."));
  for (const { file, inner } of files) {
    const usual = inUsualLayout(inner, configuration);
    const page = PAGE.exec(usual)?.[1];
    const [, server, stem, method = ""] = HANDLER.exec(usual) ?? [];
    const module = routing.file(file);
    if (page !== undefined && !isNitroAlone) {
      const handler = { name: fileNameOf(page) };
      router.add({ kind: "route", methods: ["GET"], path: urlOf(page), handler, at: { file, line: 1 } });
    } else if (stem !== undefined && (server || isNitroAlone) && module.exports("default")) {
      const methods = [methodNamed(method) ?? ANY];
      router.add(exportedRoute(file, module.get("default"), { methods, path: urlOf(stem) }));
    }
  }
}

export const nuxt: Framework = {
  name: "nuxt",
  handlerFiles: /(?:^|\/)(?:api|routes)\//,
  marker: { isInManifest: true, words: ["nuxt", "nuxt3", "nitro", "nitropack"], pattern: PACKAGE },
  open: (routing) => ({
    finish() {
      for (const project of projectsWith(routing, PACKAGE, "nuxt.config")) addProject(routing, project);
    },
  }),
};
