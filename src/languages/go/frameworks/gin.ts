import type { Responder } from "../../../model/framework.js";
import { addFallback, addRoutes, methodNamed, methodsIn } from "../../routes.js";
import { addFiles, routerLibrary } from "./shared.js";

const respond: Responder = (call, router) => {
  const { name, at } = call;
  const method = methodNamed(name);
  const handler = () => (call.arg(-1).items.at(-1) ?? call.arg(-1)).handler;
  if (name === "Group") return router.group(call.arg(0).path);
  if (method) addRoutes(router, [method], call.arg(0).paths, handler(), at);
  else if (name === "Handle" || name === "Match")
    addRoutes(router, methodsIn(call.arg(0)), call.arg(1).paths, handler(), at);
  else if (name === "NoRoute") addFallback(router, handler(), at);
  else if (/^Static(File)?(FS)?$/.test(name)) addFiles(router, call);
  else if (name !== "Use") return undefined;
  return router;
};

export const gin = routerLibrary({
  name: "gin",
  word: "gonic",
  importPath: String.raw`github\.com/gin-gonic/gin`,
  constructors: ["New", "Default"],
  applicationTypes: ["Engine"],
  partTypes: ["RouterGroup", "IRouter", "IRoutes"],
  respond,
});
