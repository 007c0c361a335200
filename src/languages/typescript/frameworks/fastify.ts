import type { Call, Framework, Responder, Router, Routing, Term } from "../../../model/framework.js";
import { addFallback, addRoutes, addStatic, anyMethodNamed, isUntold, methodsIn } from "../../routes.js";
import { fileNameOf, folderOf, foldersAbove, joinPath } from "../../../workspace/paths.js";
import { dependsOn, isRoutePath, packageMarker, ROUTE_CALL } from "./shared.js";

const CHAINED = /^(withTypeProvider|addHook|decorate\w*|set\w+|addSchema|after)$/;
const INDEX = /^index\.\w+$/;
const IGNORED = /\.d\.ts$|^\.?auto_?hooks\./;

/** `fastify-plugin` lifts a plugin into its parent, which also drops the prefix. A function may return its result. */
function liftedBy({ origin, returned }: Term): Term | undefined {
  return origin?.target.startsWith("fastify-plugin") ? origin.arg(0) : returned && liftedBy(returned);
}

function register(router: Router, plugin: Term, options: Term, prefix: string): void {
  const lifted = liftedBy(plugin);
  if (lifted) lifted.call(router, options);
  else plugin.call(router.group(prefix), options);
}

/** `@fastify/autoload` registers a folder's files, each under the path of the folders that lead to it. */
function autoload(routing: Routing, router: Router, call: Call): void {
  const settings = call.arg(1);
  const folder = joinPath(folderOf(call.at.file), settings.get("dir").path.replace(/.*\}/, ""));
  const files = routing.paths.filter(
    (path) => path.startsWith(`${folder}/`) && /\.[cm]?[jt]s$/.test(path) && !IGNORED.test(fileNameOf(path)),
  );
  const indexed = new Set(files.filter((path) => INDEX.test(fileNameOf(path))).map(folderOf));
  const options = settings.get("options");
  for (const path of files.filter(
    (each) => routing.isWanted(each) && (INDEX.test(fileNameOf(each)) || !indexed.has(folderOf(each))),
  )) {
    const folders = settings.get("dirNameRoutePrefix").text === "false" ? "" : folderOf(path).slice(folder.length);
    const named = settings.get("routeParams").text === "true" ? folders.replace(/__|(?<=\/)_/g, ":") : folders;
    const file = routing.file(path);
    const own =
      file.get("prefixOverride").text ?? `${options.get("prefix").path}/${file.get("autoPrefix").text ?? named}`;
    register(router, file, options, own);
  }
  // The command line starts an application from the plugin that loads the rest.
  if (!foldersAbove(call.at.file).includes(folder) && router.prefix === "") router.role = "application";
}

function mountProcedures(router: Router, options: Term): void {
  const procedures = options.get("trpcOptions").get("router").router;
  if (procedures) router.mount(`/${options.get("prefix").path}/`, procedures);
}

function responder(routing: Routing): Responder {
  return (call, router) => {
    const first = call.arg(0);
    const method = anyMethodNamed(call.name);
    if (method) {
      if (call.args.length < 2 || !isRoutePath(first)) return undefined;
      const option = call.arg(-1).entries.find(([name]) => name === "handler")?.[1];
      const isSocket = call.arg(1).entries.some(([name, { text }]) => name === "websocket" && text === "true");
      const { handler } = option ?? call.arg(-1);
      addRoutes(router, [isSocket ? "WEBSOCKET" : method], first.paths, handler, call.at);
    } else if (call.name === "route") {
      const url = first.get("url").isGiven ? first.get("url") : first.get("path");
      addRoutes(router, methodsIn(first.get("method")), url.paths, first.get("handler").handler, call.at);
    } else if (call.name === "register") {
      if (/fastify[/-]autoload/.test(first.foreignName ?? "")) autoload(routing, router, call);
      else if (/fastify[/-]static/.test(first.foreignName ?? ""))
        addStatic(router, `${call.arg(1).get("prefix").path}/*`, { name: "static", at: call.at });
      else if (first.foreignName?.endsWith(".fastifyTRPCPlugin")) mountProcedures(router, call.arg(1));
      else if (isUntold(first) && call.arg(1).get("prefix").isGiven) router.missMount(call.at);
      else register(router, first, call.arg(1), call.arg(1).get("prefix").path);
    } else if (call.name === "setNotFoundHandler") addFallback(router, call.arg(-1).handler, call.at);
    else if (!CHAINED.test(call.name)) return undefined;
    return router;
  };
}

export const fastify: Framework = {
  name: "fastify",
  marker: packageMarker(
    ["fastify"],
    String.raw`fastify|fastify-plugin|@fastify/type-provider-\w+|fastify-type-provider-\w+`,
  ),
  furtherMarker: ROUTE_CALL,
  open(routing) {
    const respond = responder(routing);
    return {
      call: ({ target }) =>
        /^fastify(\.[Ff]astify)?$/.test(target) ? routing.router("application", { respond }) : undefined,
      assume({ type, name = "", file }) {
        const isNamedSo =
          name === "fastify" || (/^(app|server|instance)$/.test(name) && dependsOn(routing, file, /"fastify"\s*:/));
        return type === "fastify.FastifyInstance" || isNamedSo ? routing.router("part", { respond }) : undefined;
      },
    };
  },
};
