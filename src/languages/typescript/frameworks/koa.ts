import type { Call, Framework, Reply, Responder, Routing } from "../../../model/framework.js";
import { addRoutes, ANY, anyMethodNamed, methodsIn } from "../../routes.js";
import { mountAll, packageMarker, ROUTE_CALL } from "./shared.js";

const ROUTER = /^(?:@koa\/router|koa-router)(?:\.Router)?$/;

const respond: Responder = (call, router) => {
  const { name, at } = call;
  const method = anyMethodNamed(name.replace(/^del$/, "delete"));
  // A route may be given a name before its path.
  const path = call.arg(call.arg(1).text === undefined ? 0 : 1);
  if (method) addRoutes(router, [method], path.paths, call.arg(-1).handler, at);
  if (name === "register") addRoutes(router, methodsIn(call.arg(1)), call.arg(0).paths, call.arg(2).handler, at);
  if (name === "redirect") addRoutes(router, [ANY], call.arg(0).paths, { name }, at);
  if (name === "prefix") router.prefix = call.arg(0).path;
  if (name === "use") mountAll(router, call);
  return /^(?:allowedMethods|listen|callback|url)$/.test(name) ? undefined : router;
};

function create(routing: Routing, call: Call): Reply {
  const { target } = call;
  if (target === "koa") return routing.router("application", { respond });
  if (ROUTER.test(target)) return routing.router("part", { respond, prefix: call.arg(0).get("prefix").path });
  if (target.startsWith("koa-route.")) return respond(call, routing.router("part"));
  if (target !== "koa-mount" && target !== "koa-compose") return undefined;
  const wrapper = routing.router("part");
  mountAll(wrapper, call);
  return wrapper;
}

export const koa: Framework = {
  name: "koa",
  marker: packageMarker(["koa"], "koa|@koa/router|koa-router?|koa-mount"),
  furtherMarker: ROUTE_CALL,
  open: (routing) => ({
    call: (call) => create(routing, call),
    assume: ({ type = "" }) =>
      type === "koa" || ROUTER.test(type)
        ? routing.router(type === "koa" ? "application" : "part", { respond })
        : undefined,
  }),
};
