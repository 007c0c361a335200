import type { Framework, Responder, Term } from "../../../model/framework.js";
import { addFallback, addRoutes, addStatic, ANY, isUntold, methodNamed, methodsIn } from "../../routes.js";
import { packageMarker, ROUTE_CALL } from "./shared.js";

const APPLICATION = /^(hono(\/\w+)?\.Hono|@hono\/zod-openapi\.OpenAPIHono)$/;

/** A call that gives no path uses that of the call before it. */
function responder(): Responder {
  let paths: readonly string[] = ["/"];
  return (call, router) => {
    const [first, second] = [call.arg(0), call.arg(1)];
    const method = methodNamed(call.name);
    const addDescribed = (route: Term, { handler }: Term) =>
      addRoutes(router, methodsIn(route.get("method")), route.get("path").paths, handler, call.at);
    if (method) {
      if (call.args.length > 1 && !first.declaration && (first.text !== undefined || !first.origin))
        paths = first.paths;
      addRoutes(router, [method], paths, call.arg(-1).handler, call.at);
    } else if (call.name === "on") addRoutes(router, methodsIn(first), second.paths, call.arg(-1).handler, call.at);
    else if (call.name === "openapi") addDescribed(first, second);
    else if (call.name === "openapiRoutes")
      for (const each of first.items) addDescribed(each.get("route"), each.get("handler"));
    else if (/^doc(?:31)?$/.test(call.name)) addStatic(router, first.path, call);
    else if (call.name === "notFound") addFallback(router, first.handler, call.at);
    else if (call.name === "use" && second.origin?.name === "serveStatic") addStatic(router, first.path, second.origin);
    else if (call.name === "use" && call.args.length > 1 && first.text !== undefined) paths = first.paths;
    else if (call.name === "mount") addRoutes(router, [ANY], [`${first.path}/*`], second.handler, call.at);
    else if (call.name === "basePath") return router.group(first.path, responder());
    else if (call.name === "route" && second.router) router.mount(first.path, second.router.root);
    else if (call.name === "route" && isUntold(second)) router.missMount(call.at);
    return router;
  };
}

export const hono: Framework = {
  name: "hono",
  marker: packageMarker(["hono"], String.raw`hono(?:/\w+)?|@hono/zod-openapi`),
  furtherMarker: {
    words: [...ROUTE_CALL.words, "openapi"],
    pattern: new RegExp(String.raw`${ROUTE_CALL.pattern.source}|\.openapi\(\w*[.,]`),
  },
  open: (routing) => ({
    call(call) {
      if (/^@hono\/zod-openapi\.(?:createRoute|defineOpenAPIRoute)$/.test(call.target)) return call.arg(0);
      const isMade = APPLICATION.test(call.target) || call.target === "hono/factory.createFactory().createApp";
      return isMade ? routing.router("either", { respond: responder() }) : undefined;
    },
    assume: ({ type = "" }) => (APPLICATION.test(type) ? routing.router("part", { respond: responder() }) : undefined),
  }),
};
