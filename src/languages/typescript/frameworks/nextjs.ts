import type { Framework, Router, Routing, Term } from "../../../endpoints/framework.js";
import { ANY, HTTP_METHODS, projectOf } from "../../routes.js";
import { folderOf, joinPath } from "../../scans.js";
import { dependsOn, withoutExtension } from "./shared.js";

const ROUTE_FILE = /^(?:src\/)?(app|pages)\/(.+\.(?:[jt]sx?|mjs|mdx))$/;
const CONFIGS = ["js", "mjs", "ts", "cjs"].map((extension) => `next.config.${extension}`);
const NOT_PAGES = /^(_app|_document|_error|404|500)$|\.(d|test|spec|stories)$/;

/** Route groups and parallel slots are not part of the URL. */
const urlOfFolder = (folder: string): string =>
  folder
    .split("/")
    .filter((segment) => !/^\(.*\)$|^@/.test(segment))
    .join("/")
    .replace(/%5F/gi, "_");

function basePathOf(routing: Routing, project: string): string {
  const config = CONFIGS.map((name) => routing.read(joinPath(project, name))).find((text) => text !== undefined) ?? "";
  const written = /^\s*(?:[^/\n]*[{,]\s*)?basePath\s*:\s*([^,}\n]+)/m.exec(config)?.[1]?.trim();
  return written === undefined ? "" : (/^["'`]([^"'`$]*)["'`]$/.exec(written)?.[1] ?? "{?basePath}");
}

function addExport(
  router: Router,
  file: string,
  exported: Term,
  route: { method: string; path: string; isPage?: boolean },
): void {
  const { handler } = exported;
  const at = { file, line: handler.file === file ? (handler.line ?? 1) : 1 };
  router.add({ methods: [route.method], path: route.path, kind: route.isPage ? "route" : "rest", handler, at });
}

function addFile(routing: Routing, router: Router, file: string, folder: string, inner: string): void {
  const module = routing.file(file);
  const stem = withoutExtension(inner);
  if (folder === "pages") {
    const isApi = /^api(\/|$)/.test(stem);
    const path = stem.replace(/(^|\/)index$/, "");
    if (!NOT_PAGES.test(stem) && (module.exports("default") || inner.endsWith(".mdx"))) {
      addExport(router, file, module.get("default"), { method: isApi ? ANY : "GET", path, isPage: !isApi });
    }
    return;
  }
  // A private folder holds no routes, and an intercepting route repeats another.
  if (/(^|\/)(_|\(\.+\))/.test(folderOf(inner))) return;
  const path = urlOfFolder(folderOf(inner));
  if (/(^|\/)page$/.test(stem)) addExport(router, file, module.get("default"), { method: "GET", path, isPage: true });
  if (!/(^|\/)route$/.test(stem)) return;
  for (const method of HTTP_METHODS)
    if (module.exports(method)) addExport(router, file, module.get(method), { method, path });
}

export const nextjs: Framework = {
  name: "nextjs",
  clue: { isDeclarative: true, words: ["next"], pattern: /"next"\s*:\s*"/ },
  open: (routing) => ({
    finish() {
      const routers = new Map<string, Router | undefined>();
      for (const file of routing.paths.filter((path) => /(^|\/)(app|pages)\//.test(path))) {
        const project = projectOf(routing, file, "package.json", ...CONFIGS);
        const [, folder, inner] = ROUTE_FILE.exec(project === "" ? file : file.slice(project.length + 1)) ?? [];
        if (!folder || !inner) continue;
        if (!routers.has(project)) {
          const isNext =
            CONFIGS.some((name) => routing.has(joinPath(project, name))) || dependsOn(routing, file, /"next"\s*:/);
          const isWanted = isNext && routing.isWanted(joinPath(project, "app.js"));
          routers.set(
            project,
            isWanted ? routing.router("application", { prefix: basePathOf(routing, project) }) : undefined,
          );
        }
        const router = routers.get(project);
        if (router) addFile(routing, router, file, folder, inner);
      }
    },
  }),
};
