import type { Responder } from "../../../model/framework.js";
import { addRoutes, methodNamed, methodsIn } from "../../routes.js";
import { routerLibrary } from "./shared.js";

const respond: Responder = (call, router) => {
  const { name, at } = call;
  const [first, last] = [call.arg(0), call.arg(-1)];
  const method = methodNamed(name);
  if (name === "Group" || name === "Route") {
    const group = router.group(first.path);
    if (name === "Route") call.arg(1).call(group);
    return group;
  }
  if (method) addRoutes(router, [method], first.paths, last.handler, at);
  if (name === "Add") addRoutes(router, methodsIn(first), call.arg(1).paths, last.handler, at);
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
