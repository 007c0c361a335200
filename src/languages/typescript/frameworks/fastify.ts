import type { Call, Framework, Place, Responder, Router, Routing, Term } from "../../../model/framework.js";
import { fileNameOf, folderOf, foldersAbove, joinPath } from "../../../workspace/paths.js";
import { addFallback, addRoutes, addStatic, anyMethodNamed, isOpaqueValue, methodsIn } from "../../routes.js";
import { dependsOn, hasPathAndHandler, packageMarker, ROUTE_CALL } from "./shared.js";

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
  // What is not known at the start is taken for the file's own folder. With nothing after it, the folder is not known.
  const below = settings.get("dir").path.replace(/.*\}/, "");
  const folder = joinPath(folderOf(call.at.file), below);
  const files = routing.paths.filter(
    (path) => path.startsWith(`${folder}/`) && /\.[cm]?[jt]s$/.test(path) && !IGNORED.test(fileNameOf(path)),
  );
  if (below === "" || files.length === 0) return router.missMount(call.at);
  const indexed = new Set(files.filter((path) => INDEX.test(fileNameOf(path))).map(folderOf));
  const options = settings.get("options");
  // A folder's index file stands for the whole folder.
  const isLoaded = (path: string): boolean => INDEX.test(fileNameOf(path)) || !indexed.has(folderOf(path));
  for (const path of files.filter((each) => routing.isWanted(each) && isLoaded(each))) {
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

/** Some of Fastify's own plugins serve routes of their options. */
function addPlugin(routing: Routing, router: Router, call: Call): void {
  const [plugin, given] = [call.arg(0), call.arg(1)];
  const options = given.declaration?.is === "function" ? given.call(router) : given;
  const library = plugin.foreignName ?? "";
  if (/fastify[/-]autoload/.test(library)) return autoload(routing, router, call);
  const prefix = options.get("prefix");
  if (/fastify[/-]static/.test(library)) addStatic(router, `${prefix.path}/*`, { name: "static", at: call.at });
  else if (library.endsWith(".fastifyTRPCPlugin")) {
    const procedures = options.get("trpcOptions").get("router").router;
    if (procedures) router.mount(`/${prefix.path}/`, procedures);
  } else if (isOpaqueValue(plugin) && prefix.isGiven) router.missMount(call.at);
  else register(router, plugin, options, prefix.path);
}

/** In `get(path, options, handler)`, the options may hold the handler, or make the route a socket. */
function addShorthand(router: Router, method: string, call: Call): void {
  const option = call.arg(-1).entries.find(([name]) => name === "handler")?.[1];
  const isSocket = call.arg(1).entries.some(([name, { text }]) => name === "websocket" && text === "true");
  const { handler } = option ?? call.arg(-1);
  addRoutes(router, [isSocket ? "WEBSOCKET" : method], call.arg(0).paths, handler, call.at);
}

function addDeclared(router: Router, route: Term, at: Place): void {
  const url = route.get("url").isGiven ? route.get("url") : route.get("path");
  addRoutes(router, methodsIn(route.get("method")), url.paths, route.get("handler").handler, at);
}

function responder(routing: Routing): Responder {
  return (call, router) => {
    const { name, at } = call;
    const method = anyMethodNamed(name);
    if (method && hasPathAndHandler(call)) addShorthand(router, method, call);
    else if (name === "route") addDeclared(router, call.arg(0), at);
    else if (name === "register") addPlugin(routing, router, call);
    else if (name === "setNotFoundHandler") addFallback(router, call.arg(-1).handler, at);
    else if (!CHAINED.test(name)) return undefined;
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
