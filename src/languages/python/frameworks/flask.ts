import { derived } from "../../../memoise.js";
import type { Call, Framework, Responder, Router, Routing, Term } from "../../../model/framework.js";
import { fileNameOf, folderOf, isInScope, joinPath } from "../../../workspace/paths.js";
import { addRoutes, addStatic, methodNamed, methodsIn } from "../../routes.js";
import { asViewCallOf, decorator, importMarker, mountPart, ROUTE_CALL, verbMethodsOf } from "./shared.js";

const EXTENSION = /^flask_(restful|restx|restplus|smorest)\./;

/** A view is a function, or a class with a method for each HTTP method. */
function addView(router: Router, call: Call, paths: readonly string[], view: Term): void {
  const named = methodNamed(call.name);
  const viewClass = asViewCallOf(view)?.receiver ?? view;
  const given = call.arg(undefined, "methods");
  const listed = given.isGiven || !viewClass.get("methods").isList ? given : viewClass.get("methods");
  const verbs = verbMethodsOf(viewClass.declaration);
  if (verbs.length === 0) addRoutes(router, named ? [named] : methodsIn(listed, ["GET"]), paths, view.handler, call.at);
  for (const { methods, handler } of verbs) {
    if (methodsIn(listed, methods).some((method) => methods.includes(method)))
      addRoutes(router, methods, paths, handler, call.at);
  }
}

/** A rule or a view, which make a route once both are known. */
interface Half {
  readonly rule?: Call;
  readonly view?: Term;
}

const halvesOf = derived<Router, Map<string, Half[]>>(() => new Map());

/** A rule and its view may be given apart, in either order, under one endpoint's name. */
function joinEndpoint(router: Router, endpoint: string, half: Half): void {
  const byName = halvesOf(router);
  const earlier = byName.get(endpoint) ?? [];
  byName.set(endpoint, [...earlier, half]);
  for (const { rule, view } of earlier.map((other) => ({ ...other, ...half })))
    if (rule && view) addView(router, rule, rule.arg(0, "rule").paths, view);
}

const pathsIn = (args: readonly Term[]): string[] => args.flatMap(({ paths }) => paths);

const respond: Responder = (call, router) => {
  const { name, args } = call;
  if (name === "route" || name === "resource" || methodNamed(name)) {
    const paths = args.length > 0 ? pathsIn(args) : call.arg(0, "rule").paths;
    return decorator(router, (view) => addView(router, call, paths, view));
  }
  if (name === "add_url_rule" && call.arg(2, "view_func").isGiven)
    addView(router, call, call.arg(0, "rule").paths, call.arg(2, "view_func"));
  else if (name === "add_url_rule") joinEndpoint(router, call.arg(1, "endpoint").path, { rule: call });
  if (name === "endpoint") return decorator(router, (view) => joinEndpoint(router, call.arg(0).path, { view }));
  if (name === "add_resource") addView(router, call, pathsIn(args.slice(1)), call.arg(0));
  if (name === "namespace") return router.group(namespacePath(call));
  if (name === "init_app") call.arg(0, "app").router?.mount("", router);
  const prefix = call.arg(1, "url_prefix", "path");
  if (name === "register_blueprint" || name === "add_namespace")
    mountPart(router, prefix.path, call.arg(0, "blueprint"), call.at, prefix.isGiven);
  return undefined;
};

const namespacePath = (call: Call): string =>
  (call.arg(2, "path").isGiven ? call.arg(2, "path") : call.arg(0, "name")).path;

/** An application serves `static/` unless it is told otherwise, and a blueprint only a folder that it names. */
function addStaticFolder(routing: Routing, router: Router, call: Call): void {
  const [named, path] = [call.arg(undefined, "static_folder"), call.arg(undefined, "static_url_path")];
  const usual = joinPath(folderOf(call.at.file), "static");
  const isServed = call.labels.includes("static_folder")
    ? named.isGiven
    : router.role === "application" && routing.paths.some((each) => isInScope(each, usual));
  const folder = fileNameOf(named.path.replace(/\/$/, "")) || "static";
  if (isServed) addStatic(router, `${path.isGiven ? path.path : folder}/*`, { name: "static", at: call.at });
}

function create(routing: Routing, call: Call): Router | undefined {
  const type = call.target.startsWith("flask") ? call.target.replace(/.*\./, "") : "";
  if (type === "Flask" || type === "Blueprint") {
    const router = routing.router(type === "Flask" ? "application" : "part", {
      respond,
      prefix: call.arg(undefined, "url_prefix").path,
      aliases: ["wsgi_app"],
    });
    addStaticFolder(routing, router, call);
    return router;
  }
  if (call.target.endsWith(".DispatcherMiddleware")) {
    const outer = call.arg(0, "app").router ?? routing.router("application");
    for (const [prefix, app] of call.arg(1, "mounts").entries)
      if (app.router && app.router !== outer) outer.mount(prefix, app.router);
    return outer;
  }
  if (!EXTENSION.test(call.target)) return undefined;
  if (type === "Namespace") return routing.router("part", { respond, prefix: namespacePath(call) });
  if (type !== "Api") return undefined;
  const api = routing.router("part", { respond, prefix: call.arg(undefined, "prefix").path });
  call.arg(0, "app").router?.mount("", api);
  return api;
}

export const flask: Framework = {
  name: "flask",
  marker: importMarker(
    ["flask", "flask_restful", "flask_restx", "flask_restplus", "flask_smorest"],
    /\b(?:Flask|Blueprint|Api|Namespace|app)\b/,
  ),
  furtherMarker: ROUTE_CALL,
  handlerMethods: /^(?:get|post|put|patch|delete|head|options)$/,
  keepsTrailingSlash: true,
  open: (routing) => ({
    call: (call) => create(routing, call),
    assume({ type, name, file }) {
      const isApplication =
        type === "flask.Flask" || (name === "app" && /\bflask\b|\.register_blueprint\(/.test(routing.read(file)));
      return isApplication || type === "flask.Blueprint"
        ? routing.router(isApplication ? "application" : "part", { respond })
        : undefined;
    },
  }),
};
