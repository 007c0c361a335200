import type { Call, Framework, Responder } from "../../../model/framework.js";
import { addRoutes, ANY, methodNamed, methodsIn } from "../../routes.js";

const MAPS = ["MapGet", "MapPost", "MapPut", "MapPatch", "MapDelete", "MapMethods", "MapGroup"];
const MARKS = [...MAPS, "WebApplication", "IEndpointRouteBuilder", "RouteGroupBuilder"];

const patternOf = (call: Call) => call.arg(0, "pattern", "prefix");

const respond: Responder = (call, router) => {
  const { name, at } = call;
  if (name === "MapGroup") return router.group(patternOf(call).path);
  if (name === "UseEndpoints") call.arg(0).call(router);
  const handler = call.arg(-1, "handler");
  const isPlain = name === "Map" && handler.declaration?.parameterTypes[0] !== "IApplicationBuilder";
  const method = isPlain ? ANY : name.startsWith("Map") ? methodNamed(name.slice(3)) : undefined;
  const methods = name === "MapMethods" ? methodsIn(call.arg(1, "httpMethods")) : method && [method];
  if (!methods) return router;
  // Applications often add an overload that takes the handler first.
  const isReversed = patternOf(call).declaration !== undefined;
  addRoutes(
    router,
    methods,
    (isReversed ? call.arg(1) : patternOf(call)).paths,
    (isReversed ? call.arg(0) : handler).handler,
    at,
  );
  return undefined;
};

export const minimalApis: Framework = {
  name: "aspnetcore",
  marker: { words: MARKS, pattern: new RegExp(String.raw`\b(?:${MARKS.join("|")})\b`) },
  open: (routing) => ({
    call(call) {
      if (/(^|\.)WebApplication\.(Create|Create\w*Builder\(\)\.Build)$/.test(call.target))
        return routing.router("application", { respond });
      return MAPS.includes(call.name) ? respond(call, routing.router("part", { respond })) : undefined;
    },
    assume({ type = "" }) {
      if (/\b(WebApplication|IApplicationBuilder|IEndpointRouteBuilder)$/.test(type))
        return routing.router("application", { respond });
      return type.endsWith("RouteGroupBuilder") ? routing.router("part", { respond }) : undefined;
    },
  }),
};
