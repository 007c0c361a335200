import type { Responder } from "../../../model/framework.js";
import { addRoutes, ANY, methodNamed, methodsIn } from "../../routes.js";
import { addFiles, routerLibrary } from "./shared.js";

/** Middleware follows the handler. */
const respond: Responder = (call, router) => {
  const { name, at } = call;
  const method = methodNamed(name);
  if (name === "Group") return router.group(call.arg(0).path);
  if (name === "Host") return router.group("");
  if (method) addRoutes(router, [method], call.arg(0).paths, call.arg(1).handler, at);
  if (name === "Add" || name === "Match")
    addRoutes(router, methodsIn(call.arg(0)), call.arg(1).paths, call.arg(2).handler, at);
  if (/^(Static|File)(FS)?$/.test(name)) addFiles(router, call);
  if (name === "RouteNotFound")
    router.add({ kind: "route", methods: [ANY], path: call.arg(0).path, handler: call.arg(1).handler, at });
  if (name === "AddRoute") {
    const route = call.arg(0);
    addRoutes(router, methodsIn(route.get("Method")), route.get("Path").paths, route.get("Handler").handler, at);
  }
  return undefined;
};

export const echo = routerLibrary({
  name: "echo",
  word: "labstack",
  importPath: String.raw`github\.com/labstack/echo`,
  constructors: ["New"],
  applicationTypes: ["Echo"],
  partTypes: ["Group"],
  concatenates: true,
  respond,
});
