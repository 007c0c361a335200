import type { Responder } from "../../../model/framework.js";
import { addFallback, addRoutes, ANY, isUntold, methodNamed, methodsIn } from "../../routes.js";
import { routerLibrary, routerWithin, splitPattern, stripsForUntold } from "./shared.js";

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
  else if (/^(Mount|Handle(Func)?)$/.test(name)) {
    const inner = routerWithin(last);
    const { method: written = ANY, path } = splitPattern(first.path);
    if (!inner && (stripsForUntold(last) || (name === "Mount" && isUntold(last)))) router.missMount(at);
    // Only chi's own routers know how much of the path has been matched. Any other sees it all, less what is stripped.
    const isNested = inner?.router.framework === router.framework && (name === "Mount" || !last.origin);
    if (inner && isNested) router.mount(name === "Mount" ? path : inner.stripped, inner.router);
    else if (inner) router.root.mount(inner.stripped, inner.router);
    else addRoutes(router, [written], [name === "Mount" ? `${path}/*` : path], last.handler, at);
  }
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
