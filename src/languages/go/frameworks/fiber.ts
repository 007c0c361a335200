import type { Responder } from "../../../model/framework.js";
import { addRoutes, methodNamed, methodsIn } from "../../routes.js";
import { addFiles, routerLibrary } from "./shared.js";

/** The path is fixed, so each method takes only handlers. */
const respondInChain: Responder = (call, chain) => {
  if (/^Route(Chain)?$/.test(call.name)) return chain.group(call.arg(0).path);
  // Here `All` adds middleware.
  const method = call.name === "All" ? undefined : methodNamed(call.name);
  if (method || call.name === "Add")
    addRoutes(chain, method ? [method] : methodsIn(call.arg(0)), [""], call.arg(-1).handler, call.at);
  return chain;
};

const respond: Responder = (call, router) => {
  const { name, at } = call;
  const [first, last] = [call.arg(0), call.arg(-1)];
  const method = methodNamed(name);
  if (name === "RouteChain" || (name === "Route" && call.args.length === 1))
    return router.group(first.path, respondInChain);
  if (name === "Group" || name === "Route") {
    const group = router.group(first.path);
    if (name === "Route") call.arg(1).call(group);
    return group;
  }
  if (method) addRoutes(router, [method], first.paths, last.handler, at);
  if (name === "Add") addRoutes(router, methodsIn(first), call.arg(1).paths, last.handler, at);
  if (name === "Static") addFiles(router, call);
  if ((name === "Mount" || name === "Use") && last.router)
    router.mount(call.args.length > 1 ? first.path : "", last.router);
  return router;
};

export const fiber = routerLibrary({
  name: "fiber",
  word: "gofiber",
  importPath: String.raw`github\.com/gofiber/fiber`,
  constructors: ["New"],
  applicationTypes: ["App"],
  partTypes: ["Router", "Group"],
  ignoresTrailingSlash: true,
  respond,
});
