import type { Framework, Responder, Role, Router } from "../../../model/framework.js";
import { addRoutes, anyMethodNamed } from "../../routes.js";
import { dependsOn, hasPathAndHandler, mountAll, packageMarker, ROUTE_CALL } from "./shared.js";

/** What `router.route(path)` gives. */
const respondOnPath =
  (paths: readonly string[]): Responder =>
  (call, router) => {
    const method = anyMethodNamed(call.name);
    if (method) addRoutes(router, [method], paths, call.arg(-1).handler, call.at);
    return router;
  };

const respond: Responder = (call, router) => {
  const first = call.arg(0);
  const method = call.name === "ws" ? "WEBSOCKET" : anyMethodNamed(call.name.replace(/^del$/, "delete"));
  if (method) {
    if (!hasPathAndHandler(call)) return undefined;
    addRoutes(router, [method], first.paths, (call.arg(-1).items.at(-1) ?? first).handler, call.at);
    return router;
  }
  if (call.name === "route") return router.group("", respondOnPath(first.paths));
  if (call.name !== "use") return ["set", "param", "disable", "enable"].includes(call.name) ? router : undefined;
  mountAll(router, call);
  return router;
};

export const express: Framework = {
  name: "express",
  marker: packageMarker(["express"], "express|express-promise-router"),
  furtherMarker: ROUTE_CALL,
  open(routing) {
    const create = (role: Role): Router => routing.router(role, { respond, aliases: ["app"] });
    return {
      call({ target, args }) {
        // `express-ws` gives an object whose `app` is the application.
        if (target === "express-ws") return args[0];
        if (target === "express") return create("application");
        return target === "express.Router" || target === "express-promise-router" ? create("part") : undefined;
      },
      assume({ type = "", name = "", file }) {
        if (/^express\.(Express|Application)$/.test(type)) return create("application");
        const isRouter =
          /^express\.I?Router$/.test(type) ||
          (/^(app|router)$/.test(name) && dependsOn(routing, file, /"express"\s*:/));
        return isRouter ? create("part") : undefined;
      },
    };
  },
};
