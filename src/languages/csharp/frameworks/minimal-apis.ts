import type { Call, Framework, Responder, Term } from "../../../model/framework.js";
import { addRoutes, addStatic, ANY, methodNamed, methodsIn } from "../../routes.js";

const MAPS = ["MapGet", "MapPost", "MapPut", "MapPatch", "MapDelete", "MapMethods", "MapGroup"];
const MARKS = [...MAPS, "WebApplication", "IEndpointRouteBuilder", "RouteGroupBuilder"];

/** A module of Carter's gives the prefix of its routes to its base. */
const MODULE_PATH = /: *CarterModule\b(?:[^]*?: *base)?\("([^"]*)"\)/;

const patternOf = (call: Call) => call.arg(0, "pattern", "prefix");

/** A callback that sets up a pipeline, and is no handler. A lambda has no written type, so its calls tell. */
function isBranch({ declaration }: Term): boolean {
  if (declaration?.parameterTypes.length !== 1) return false;
  const [type] = declaration.parameterTypes;
  return (
    type === "IApplicationBuilder" || (type === "" && declaration.calls.some((name) => /^(?:Use|Run$|Map)/.test(name)))
  );
}

/** The HTTP methods of a call such as `MapGet`. Undefined for a call that maps no handler. */
function mappedMethods(call: Call): readonly string[] | undefined {
  if (call.name === "Map") return [ANY];
  if (call.name === "MapMethods") return methodsIn(call.arg(1, "httpMethods"));
  const method = call.name.startsWith("Map") && methodNamed(call.name.slice("Map".length));
  return method ? [method] : undefined;
}

const respond: Responder = (call, router) => {
  const { name, at } = call;
  if (name === "MapGroup") return router.group(patternOf(call).path);
  if (name === "UseEndpoints") call.arg(0).call(router);
  const handler = call.arg(-1, "handler");
  if (name === "Map" && isBranch(handler)) return void handler.call(router.group(patternOf(call).path));
  if (name === "MapHub" || name === "MapHealthChecks") addRoutes(router, [ANY], patternOf(call).paths, { name }, at);
  if (name === "MapIdentityApi" || (name === "MapControllers" && router.prefix !== "")) router.missMount(at);
  if (name === "MapFallback")
    addRoutes(router, [ANY], call.args.length > 1 ? patternOf(call).paths : ["{*path}"], handler.handler, at);
  if (/^MapFallbackTo(?:File|Page)$/.test(name))
    addStatic(router, call.args.length > 1 ? patternOf(call).path : "{*path}", call);
  const methods = mappedMethods(call);
  if (!methods) return router;
  // Applications often add an overload that takes the handler first.
  const [pattern, action] = patternOf(call).declaration ? [call.arg(1), call.arg(0)] : [patternOf(call), handler];
  addRoutes(router, methods, pattern.paths, action.handler, at);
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
    assume({ type = "", file }) {
      if (/\b(WebApplication|IApplicationBuilder|IEndpointRouteBuilder)$/.test(type))
        return routing.router("application", { respond, basePath: MODULE_PATH.exec(routing.read(file))?.[1] });
      return type.endsWith("RouteGroupBuilder") ? routing.router("part", { respond }) : undefined;
    },
  }),
};
