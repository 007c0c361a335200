import type { Call, Responder, Router } from "../../../model/framework.js";
import { addFallback, addRoutes, ANY, isOpaqueValue, methodNamed, methodsIn } from "../../routes.js";
import { routerWithin, stripsForUntold } from "./handlers.js";
import { routerLibrary, splitPattern } from "./shared.js";

/** The handler that `Mount` or `Handle` is given may be a router. */
function addHandler(router: Router, call: Call): void {
  const [handler, isMount] = [call.arg(-1), call.name === "Mount"];
  const inner = routerWithin(handler);
  const { method = call.helperMethod ?? ANY, path } = splitPattern(call.arg(0).path);
  if (!inner) {
    if (stripsForUntold(handler) || (isMount && isOpaqueValue(handler))) router.missMount(call.at);
    addRoutes(router, [method], [isMount ? `${path}/*` : path], handler.handler, call.at);
    return;
  }
  // Only chi's own routers know how much of the path has been matched. Any other sees it all, less what is stripped.
  const isNested = inner.router.framework === router.framework && (isMount || !handler.origin);
  if (isNested) router.mount(isMount ? path : inner.stripped, inner.router);
  else router.root.mount(inner.stripped, inner.router);
}

const respond: Responder = (call, router) => {
  const { name, at } = call;
  const [first, last] = [call.arg(0), call.arg(-1)];
  const method = name === "Query" ? "QUERY" : methodNamed(name);
  if (name === "With") return router;
  if (name === "Route" || name === "Group") {
    const group = router.group(name === "Route" ? first.path : "");
    last.call(group);
    return group;
  }
  if (method) addRoutes(router, [method], first.paths, last.handler, at);
  else if (name === "NotFound") addFallback(router, last.handler, at);
  else if (/^Method(Func)?$/.test(name)) addRoutes(router, methodsIn(first), call.arg(1).paths, last.handler, at);
  else if (/^(Mount|Handle(Func)?)$/.test(name)) addHandler(router, call);
  return undefined;
};

export const chi = routerLibrary({
  name: "chi",
  word: "chi",
  importPath: String.raw`github\.com/go-chi/chi`,
  constructors: ["NewRouter", "NewMux"],
  applicationTypes: ["Mux"],
  partTypes: ["Router"],
  ignoresTrailingSlash: true,
  mountsItsOwn: true,
  respond,
});
