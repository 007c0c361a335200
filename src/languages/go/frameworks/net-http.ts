import type { Framework, Responder, Role } from "../../../model/framework.js";
import { addRoutes, ANY } from "../../routes.js";
import { mountHandedOn, routerWithin, stripsForUntold } from "./handlers.js";
import { ROUTE_CALL, splitPattern } from "./shared.js";

const respond: Responder = (call, router) => {
  if (!/^Handle(Func)?$/.test(call.name) || call.args.length !== 2) return undefined;
  const { method = call.helperMethod ?? ANY, path } = splitPattern(call.arg(0).path);
  const inner = routerWithin(call.arg(1));
  if (!inner && stripsForUntold(call.arg(1))) router.missMount(call.at);
  // An inner router sees the whole path, less what is stripped from it.
  if (inner) router.mount(inner.stripped, inner.router);
  else addRoutes(router, [method], [path], call.arg(1).handler, call.at);
  return router;
};

export const netHttp: Framework = {
  name: "net/http",
  marker: {
    words: ["ServeMux", "NewServeMux", "HandleFunc", "Handle"],
    pattern: /\bhttp\.(?:(?:New|Default)?ServeMux\b|Handle(?:Func)?\()/,
  },
  furtherMarker: ROUTE_CALL,
  keepsTrailingSlash: true,
  open(routing) {
    const create = (role: Role) => routing.router(role, { respond, aliases: ["ServeHTTP"] });
    return {
      call(call) {
        if (call.target === "net/http.NewServeMux") return create("either");
        return /^net\/http\.(DefaultServeMux\.)?Handle(Func)?$/.test(call.target)
          ? respond(call, create("application"))
          : undefined;
      },
      observe: (call) => mountHandedOn(routing, call, "net/http"),
      assume: ({ type }) => (type === "net/http.ServeMux" ? create("either") : undefined),
    };
  },
};
