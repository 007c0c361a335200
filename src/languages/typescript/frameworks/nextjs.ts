import type { EndpointKind, Framework, Router, Routing } from "../../../model/framework.js";
import { ANY, HTTP_METHODS, projectOf } from "../../routes.js";
import { fileNameOf, folderOf, joinPath } from "../../../workspace/paths.js";
import { memoised } from "../../../memoise.js";
import { dependsOn, placeOfExport } from "./shared.js";

const ROUTE_FILE = /^(?:src\/)?(app|pages)\/(.+)$/;
const USUAL_EXTENSIONS = ["tsx", "ts", "jsx", "js", "mjs", "mdx"];
const CONFIGS = ["js", "mjs", "ts", "cjs"].map((extension) => `next.config.${extension}`);
const NOT_PAGES = /^(_app|_document|_error|404|500)$|\.(d|test|spec|stories)$/;

/** Route groups and parallel slots are not part of the URL. */
const urlOfFolder = (folder: string): string =>
  folder
    .split("/")
    .filter((segment) => !/^\(.*\)$|^@/.test(segment))
    .join("/")
    .replace(/%5F/gi, "_");

interface Application {
  readonly router: Router;
  /** The endings that make a file a page or a route, longest first. */
  readonly extensions: readonly string[];
}

/** The text after a key of the configuration, outside a comment, as far as `value` matches. */
const settingIn = (config: string, key: string, value: RegExp): string | undefined =>
  new RegExp(String.raw`^\s*(?:[^/\n]*[{,]\s*)?${key}\s*:\s*(${value.source})`, "m").exec(config)?.[1]?.trim();

function basePathIn(config: string): string {
  const written = settingIn(config, "basePath", /[^,}\n]+/);
  return written === undefined ? "" : (/^["'`]([^"'`$]*)["'`]$/.exec(written)?.[1] ?? "{?basePath}");
}

/** Only a list that is written out whole is taken. */
function extensionsIn(config: string): readonly string[] {
  const written = settingIn(config, "pageExtensions", /\[(?:\s*["'][\w.]+["']\s*,?)+\s*\](?!\s*\.)/);
  return written?.match(/[\w.]+/g)?.sort((a, b) => b.length - a.length) ?? USUAL_EXTENSIONS;
}

function applicationAt(routing: Routing, project: string): Application | undefined {
  const config = CONFIGS.map((name) => routing.read(joinPath(project, name))).find((text) => text !== undefined);
  const anyFile = joinPath(project, "app.js");
  const isNext = config !== undefined || dependsOn(routing, anyFile, /"next"\s*:/);
  if (!isNext || !routing.isWanted(anyFile)) return undefined;
  return {
    router: routing.router("application", { prefix: basePathIn(config ?? "") }),
    extensions: extensionsIn(config ?? ""),
  };
}

/** `stem` is the file's path below `app` or `pages`, less its extension. */
function addFile(routing: Routing, router: Router, file: string, folder: string, stem: string): void {
  const module = routing.file(file);
  const add = (exported: string, kind: EndpointKind, method: string, path: string): void => {
    const { handler } = module.get(exported);
    router.add({ methods: [method], path, kind, handler, at: placeOfExport(file, handler) });
  };
  if (folder === "pages") {
    const path = stem.replace(/(^|\/)index$/, "");
    if (NOT_PAGES.test(path) || !(module.exports("default") || /\.mdx?$/.test(file))) return;
    return /^api(\/|$)/.test(stem) ? add("default", "rest", ANY, path) : add("default", "route", "GET", path);
  }
  // A private folder holds no routes, and an intercepting route repeats another.
  if (/(^|\/)(_|\(\.+\))/.test(folderOf(stem))) return;
  const path = urlOfFolder(folderOf(stem));
  if (fileNameOf(stem) === "page") add("default", "route", "GET", path);
  if (fileNameOf(stem) !== "route") return;
  for (const method of HTTP_METHODS) if (module.exports(method)) add(method, "rest", method, path);
}

export const nextjs: Framework = {
  name: "nextjs",
  marker: { isDeclarative: true, words: ["next"], pattern: /"next"\s*:\s*"/ },
  open: (routing) => ({
    finish() {
      const applicationOf = memoised((project) => applicationAt(routing, project));
      for (const file of routing.paths.filter((path) => /(^|\/)(app|pages)\//.test(path))) {
        const project = projectOf(routing, file, "package.json", ...CONFIGS);
        const [, folder, inner] = ROUTE_FILE.exec(project === "" ? file : file.slice(project.length + 1)) ?? [];
        if (!folder || !inner) continue;
        const application = applicationOf(project);
        const extension = application?.extensions.find((each) => inner.endsWith(`.${each}`));
        if (application && extension)
          addFile(routing, application.router, file, folder, inner.slice(0, -extension.length - 1));
      }
    },
  }),
};
