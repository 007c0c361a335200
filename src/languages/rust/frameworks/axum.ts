import type { Framework, Responder } from "../../../model/framework.js";
import { addRoutes, isUntold, methodNamed, methodsIn } from "../../routes.js";
import { usesCrate } from "./shared.js";

const ROUTER = /^(?:(?:axum|aide)\.(?:\w+\.)*)?(?:Api)?Router(\.(?:new|default))?$/;
const METHOD_FUNCTION = /^(?:(?:axum|aide)\.(?:\w+\.)*)?\w+$/;

/** What `get(handler)` gives, which may go on with `.post(other)`. */
const respondWithMethods: Responder = (call, router) => {
  const method = methodNamed(call.name.replace(/_(service|with)$/, ""));
  if (method) addRoutes(router, [method], [""], call.arg(0).handler, call.at);
  if (call.name === "on") addRoutes(router, methodsIn(call.arg(0)), [""], call.arg(1).handler, call.at);
  const merged = call.name === "merge" ? call.arg(0).router : undefined;
  if (merged) router.mount("", merged);
  return router;
};

const respond: Responder = (call, router) => {
  const child = /^((api_)?route(_with|_with_tsr)?|nest(_service|_api_service)?|merge)$/.test(call.name)
    ? call.arg(call.name === "merge" ? 0 : 1)
    : undefined;
  if (child?.router) router.mount(call.name === "merge" ? "" : call.arg(0).path, child.router);
  else if (child && call.name === "route")
    addRoutes(router, methodsIn(call.arg(2)), call.arg(0).paths, child.handler, call.at);
  else if (child && /^(nest|merge)$/.test(call.name) && isUntold(child)) router.missMount();
  return router;
};

export const axum: Framework = {
  name: "axum",
  marker: { words: ["axum"], pattern: /\baxum\b[^]*\b(?:Router|routing)\b/ },
  furtherMarker: { words: ["route", "nest", "merge"], pattern: /\.(?:route|nest)\(\s*["&A-Z]|\bRouter::new\(/ },
  open: (routing) => ({
    call(call) {
      const isMethod =
        METHOD_FUNCTION.test(call.target) &&
        (call.name === "on" || methodNamed(call.name.replace(/_(service|with)$/, "")));
      if (!(ROUTER.exec(call.target)?.[1] ?? isMethod) || !usesCrate(routing, call.at.file, /\baxum\b/))
        return undefined;
      return isMethod
        ? respondWithMethods(call, routing.router("fragment", { respond: respondWithMethods }))
        : routing.router("either", { respond });
    },
    assume: ({ type = "" }) => (ROUTER.test(type) ? routing.router("part", { respond }) : undefined),
  }),
};
