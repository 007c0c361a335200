import type { Call, Framework, Responder, Router, Routing } from "../../../model/framework.js";
import { addRoutes, addStatic, methodNamed, methodsIn, routerIn } from "../../routes.js";
import { decorator, importMarker, mountPart, ROUTE_CALL } from "./shared.js";

const ROUTER = /(?:^|^(?:fastapi|starlette)\.(?:\w+\.)?)(FastAPI|APIRouter|Starlette)$/;

const LISTED = /^(?:fastapi|starlette)\.routing\.((?:API)?(?:WebSocket)?Route|Mount)$/;

function mount(router: Router, path: string, call: Call): void {
  const app = call.arg(1, "app");
  const [inner, { origin }] = [routerIn(app), app];
  if (inner) router.mount(path, inner);
  else if (origin?.name.endsWith("StaticFiles")) addStatic(router, `${path}/*`, origin);
}

const respond: Responder = (call, router) => {
  const { name, at } = call;
  const path = call.arg(0, "path");
  const given = (): readonly string[] => methodsIn(call.arg(undefined, "methods"), ["GET"]);
  const method = /^websocket(_route)?$/.test(name) ? "WEBSOCKET" : methodNamed(name);
  if (method || name === "api_route" || name === "route") {
    return decorator(router, ({ handler }) => addRoutes(router, method ? [method] : given(), path.paths, handler, at));
  }
  if (/^add_(api_)?(websocket_)?route$/.test(name)) {
    const methods = name.includes("websocket") ? ["WEBSOCKET"] : given();
    addRoutes(router, methods, path.paths, call.arg(1, "endpoint", "route").handler, at);
  }
  if (name === "include_router") mountPart(router, call.arg(undefined, "prefix").path, call.arg(0, "router"), at);
  if (name === "mount") mount(router, path.path, call);
  return undefined;
};

/** An item of a `routes` list, which is a route or a mount. */
function listed(routing: Routing, call: Call): Router | undefined {
  const kind = LISTED.exec(call.target)?.[1];
  if (!kind) return undefined;
  const router = routing.router("fragment", { prefix: call.arg(0, "path").path });
  const methods = kind.includes("WebSocket") ? ["WEBSOCKET"] : methodsIn(call.arg(undefined, "methods"), ["GET"]);
  if (kind !== "Mount") addRoutes(router, methods, [""], call.arg(1, "endpoint").handler, call.at);
  else mount(router, "", call);
  return router;
}

export const fastapi: Framework = {
  name: "fastapi",
  marker: importMarker(["fastapi"], /FastAPI|Router|\.mount\(/),
  furtherMarker: ROUTE_CALL,
  keepsTrailingSlash: true,
  concatenates: true,
  open(routing) {
    const create = (written: string, prefix?: () => string) => {
      const type = ROUTER.exec(written)?.[1];
      if (!type) return undefined;
      const role = type === "APIRouter" ? "part" : "application";
      return routing.router(role, { respond, prefix: prefix?.(), aliases: ["router"] });
    };
    return {
      call(call) {
        const made = create(call.target, () => call.arg(undefined, "prefix").path) ?? listed(routing, call);
        if (made) for (const router of call.arg(undefined, "routes").routers) made.mount("", router);
        return made;
      },
      assume: ({ type = "" }) => create(type),
    };
  },
};
