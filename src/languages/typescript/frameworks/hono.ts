import type { Call, Framework, Place, Responder, Router, Term } from "../../../model/framework.js";
import { addFallback, addRoutes, addStatic, ANY, isOpaqueValue, methodNamed, methodsIn } from "../../routes.js";
import { packageMarker, ROUTE_CALL } from "./shared.js";

const APPLICATION = /^(hono(\/\w+)?\.Hono|@hono\/zod-openapi\.OpenAPIHono)$/;

/** `route` is an object with a `method` and a `path`, as `createRoute` takes it. */
function addOperation(router: Router, route: Term, { handler }: Term, at: Place): void {
  addRoutes(router, methodsIn(route.get("method")), route.get("path").paths, handler, at);
}

/** A handler or a middleware may stand first, and is a function or the result of a call. */
const startsWithPath = ({ args: [first, second] }: Call): boolean =>
  !!first && !!second && !first.declaration && (first.text !== undefined || !first.origin);

/** A call that gives no path uses that of the call before it. */
function responder(): Responder {
  let paths: readonly string[] = ["/"];
  return (call, router) => {
    const { name, at } = call;
    const [first, second, last] = [call.arg(0), call.arg(1), call.arg(-1)];
    const method = methodNamed(name);
    if (method && startsWithPath(call)) paths = first.paths;
    if (method) addRoutes(router, [method], paths, last.handler, at);
    switch (name) {
      case "basePath":
        return router.group(first.path, responder());
      case "on":
        addRoutes(router, methodsIn(first), second.paths, last.handler, at);
        break;
      case "openapi":
        addOperation(router, first, second, at);
        break;
      case "openapiRoutes":
        for (const each of first.items) addOperation(router, each.get("route"), each.get("handler"), at);
        break;
      case "doc":
      case "doc31":
        addStatic(router, first.path, call);
        break;
      case "notFound":
        addFallback(router, first.handler, at);
        break;
      case "use":
        if (second.origin?.name === "serveStatic") addStatic(router, first.path, second.origin);
        else if (call.args.length > 1 && first.text !== undefined) paths = first.paths;
        break;
      case "mount":
        if (second.router) router.mount(first.path, second.router.root);
        else addRoutes(router, [ANY], [`${first.path}/*`], second.handler, at);
        break;
      case "route":
        if (second.router) router.mount(first.path, second.router.root);
        else if (isOpaqueValue(second)) router.missMount(at);
    }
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
      return isMade ? routing.router("either", { respond: responder(), aliases: ["fetch"] }) : undefined;
    },
    assume: ({ type = "" }) => (APPLICATION.test(type) ? routing.router("part", { respond: responder() }) : undefined),
  }),
};
