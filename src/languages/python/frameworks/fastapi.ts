import type { Framework, Responder } from "../../../model/framework.js";
import { addRoutes, methodNamed, methodsIn } from "../../routes.js";
import { decorator, importMarker, ROUTE_CALL } from "./shared.js";

const ROUTER = /(?:^|^fastapi\.(?:\w+\.)?)(FastAPI|APIRouter)$/;

const respond: Responder = (call, router) => {
  const { name, at } = call;
  const path = call.arg(0, "path");
  const listed = (): readonly string[] => methodsIn(call.arg(undefined, "methods"), ["GET"]);
  const method = /^websocket(_route)?$/.test(name) ? "WEBSOCKET" : methodNamed(name);
  if (method || name === "api_route" || name === "route") {
    return decorator(router, ({ handler }) => addRoutes(router, method ? [method] : listed(), path.paths, handler, at));
  }
  if (/^add_(api_)?(websocket_)?route$/.test(name))
    addRoutes(
      router,
      name.includes("websocket") ? ["WEBSOCKET"] : listed(),
      path.paths,
      call.arg(1, "endpoint", "route").handler,
      at,
    );
  const included = name === "include_router" ? call.arg(0, "router").router : undefined;
  if (included) router.mount(call.arg(undefined, "prefix").path, included);
  const mounted = name === "mount" ? call.arg(1, "app").router : undefined;
  if (mounted) router.mount(path.path, mounted);
  return undefined;
};

export const fastapi: Framework = {
  name: "fastapi",
  marker: importMarker(["fastapi"], /FastAPI|Router|\.mount\(/),
  furtherMarker: ROUTE_CALL,
  keepsTrailingSlash: true,
  concatenates: true,
  open(routing) {
    const create = (written: string, prefix?: () => string) => {
      const type = ROUTER.exec(written)?.[1];
      return type
        ? routing.router(type === "FastAPI" ? "application" : "part", {
            respond,
            prefix: prefix?.(),
            aliases: ["router"],
          })
        : undefined;
    };
    return {
      call: (call) => create(call.target, () => call.arg(undefined, "prefix").path),
      assume: ({ type = "" }) => create(type),
    };
  },
};
