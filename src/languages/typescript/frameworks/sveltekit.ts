import type { Framework, Router, Routing } from "../../../model/framework.js";
import { ANY, HTTP_METHODS } from "../../routes.js";
import { addExport, configurationOf, projectsWith } from "./shared.js";

const PACKAGE = /"@sveltejs\/kit"\s*:/;
const ROUTE_FILE = /^(.*)\/\+(server\.[jt]s|page(?:@[^/]*)?\.(?:svelte|svx|md)|page\.server\.[jt]s)$/;

function addFile(routing: Routing, router: Router, file: string, folder: string, name: string): void {
  // A group is not part of the URL, and neither is a parameter's matcher.
  const path = folder.replace(/\/\([^/]*\)|=\w+(?=\])/g, "");
  const module = routing.file(file);
  if (name.startsWith("server")) {
    for (const method of [...HTTP_METHODS, "fallback"].filter((each) => module.exports(each)))
      addExport(router, file, module.get(method), {
        kind: "rest",
        methods: [method === "fallback" ? ANY : method],
        path,
      });
  } else if (name.startsWith("page.server")) {
    for (const [action, handler] of module.exports("actions") ? module.get("actions").entries : [])
      addExport(router, file, handler, {
        kind: "route",
        methods: ["POST"],
        path: action === "default" ? path : `${path}?/${action}`,
      });
  } else {
    const loader = ["server.ts", "server.js", "ts", "js"]
      .map((ending) => file.replace(/[^/]*$/, `+page.${ending}`))
      .find((each) => routing.has(each) && routing.file(each).exports("load"));
    const handler = loader ? routing.file(loader).get("load").handler : { name: "+page" };
    router.add({ kind: "route", methods: ["GET"], path, handler, at: { file, line: 1 } });
  }
}

export const sveltekit: Framework = {
  name: "sveltekit",
  handlerFiles: /\/\+[^/]*$/,
  marker: { isInManifest: true, words: ["sveltejs"], pattern: PACKAGE },
  open: (routing) => ({
    finish() {
      for (const { folder, files } of projectsWith(routing, PACKAGE)) {
        const kit = configurationOf(routing, folder, "svelte.config")?.get("kit");
        const router = routing.router("application", { prefix: kit?.get("paths").get("base").path });
        const routes = kit?.get("files").get("routes").text ?? "src/routes";
        for (const { file, inner } of files.filter((each) => each.inner.startsWith(`${routes}/`))) {
          const [, path = "", name] = ROUTE_FILE.exec(inner.slice(routes.length)) ?? [];
          if (name) addFile(routing, router, file, path, name);
        }
      }
    },
  }),
};
