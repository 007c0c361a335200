import type { Framework, Responder } from "../../../model/framework.js";
import { addStatic } from "../../routes.js";
import { AttributedHandlers, routeMarker } from "./shared.js";

export const rocket: Framework = {
  name: "rocket",
  marker: { words: ["rocket"], pattern: /\brocket::|\bcrate rocket\b/ },
  furtherMarker: routeMarker(["mount"]),
  open(routing) {
    const handlers = new AttributedHandlers(routing, /\brocket\b/);
    const respond: Responder = (call, router) => {
      if (call.name !== "mount") return router;
      if (/\bFileServer\b/.test(call.arg(1).foreignName ?? ""))
        addStatic(router, `${call.arg(0).path}/*`, { name: "FileServer", at: call.at });
      handlers.mount(router, call.arg(0).path, call);
      return router;
    };
    const create = () => routing.router("application", { respond });
    return {
      call(call) {
        if (/^rocket\.(Rocket\.)?(build|ignite|custom)$/.test(call.target)) return create();
        // A fairing is handed the instance in a closure with no types.
        return call.name === "mount" && call.args.length === 2 ? respond(call, create()) : undefined;
      },
      assume: ({ type = "" }) => (/^(rocket\.)?Rocket$/.test(type) ? create() : undefined),
      finish: () => handlers.addUnmounted(),
    };
  },
};
