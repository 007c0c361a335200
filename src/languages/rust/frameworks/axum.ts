import type { Call, Framework, Responder, Router, Term } from "../../../model/framework.js";
import {
  addFallback,
  addRoutes,
  addStatic,
  ANY,
  isOpaqueValue,
  methodNamed,
  methodsIn,
  routerIn,
} from "../../routes.js";
import { usesCrate } from "./shared.js";

const ROUTER = /^(?:(?:axum|aide|utoipa_axum)\.(?:\w+\.)*)?(?:(?:Open)?Api)?Router(\.(?:new|default|with_openapi))?$/;
const METHOD_FUNCTION = /^(?:(?:axum|aide)\.(?:\w+\.)*)?\w+$/;
const TAKES_CHILD = /^((api_)?route(_with|_with_tsr|_service)?|nest(_service|_api_service)?|merge)$/;

const methodOfCall = ({ name }: Call): string | undefined => methodNamed(name.replace(/_(service|with)$/, ""));

/** `MethodFilter::GET.or(MethodFilter::POST)` */
const filteredMethods = (filter: Term): readonly string[] =>
  filter.origin?.name === "or"
    ? [filter.origin.receiver, filter.origin.arg(0)].flatMap(filteredMethods)
    : methodsIn(filter);

/** utoipa's `routes!(show)` takes a handler's method and path from its `#[utoipa::path]`. */
function addDocumented(router: Router, { declaration }: Term): void {
  if (!declaration) return;
  for (const attribute of declaration.annotations("path")) {
    const written = attribute.args.flatMap(({ word }) => methodNamed(word ?? "") ?? []);
    const methods = methodsIn(attribute.arg(undefined, "method"), written.length > 0 ? written : [ANY]);
    addRoutes(router, methods, attribute.arg(undefined, "path").paths, declaration.handler, declaration);
  }
}

/** What `get(handler)` gives, which may go on with `.post(other)`. */
const respondWithMethods: Responder = (call, router) => {
  const method = methodOfCall(call);
  if (method) addRoutes(router, [method], [""], call.arg(0).handler, call.at);
  if (call.name === "on") addRoutes(router, filteredMethods(call.arg(0)), [""], call.arg(1).handler, call.at);
  const merged = call.name === "merge" ? call.arg(0).router : undefined;
  if (merged) router.mount("", merged);
  return router;
};

/** What `route`, `nest` or `merge` is given is a router, a handler or a service. */
function addChild(router: Router, call: Call): void {
  const { name, at } = call;
  const [path, child] = [call.arg(0), call.arg(name === "merge" ? 0 : 1)];
  const inner = name.endsWith("_service") ? routerIn(child) : child.router;
  if (inner) router.mount(name === "merge" ? "" : path.path, inner);
  else if (name.startsWith("route")) addRoutes(router, methodsIn(call.arg(2)), path.paths, child.handler, at);
  else if (/\bServeDir\b/.test(child.foreignName ?? "")) addStatic(router, `${path.path}/*`, { name: "ServeDir", at });
  else if ((name === "nest" || name === "merge") && isOpaqueValue(child)) router.missMount(at);
}

const respond: Responder = (call, router) => {
  if (call.name === "routes") for (const handler of call.arg(0).items) addDocumented(router, handler);
  if (/^fallback(_service)?$/.test(call.name) && !call.arg(0).router) addFallback(router, call.arg(0).handler, call.at);
  if (TAKES_CHILD.test(call.name)) addChild(router, call);
  return call.name === "split_for_parts" ? [router] : router;
};

export const axum: Framework = {
  name: "axum",
  marker: { words: ["axum", "utoipa_axum"], pattern: /\baxum\b[^]*\b(?:Router|routing)\b|\butoipa_axum\b/ },
  furtherMarker: {
    words: ["route", "routes", "nest", "merge"],
    pattern: /\.(?:route|nest)\(\s*["&A-Z]|\b(?:OpenApi)?Router::new\(/,
  },
  open: (routing) => ({
    call(call) {
      const isMethod = METHOD_FUNCTION.test(call.target) && (call.name === "on" || methodOfCall(call));
      if (!(ROUTER.exec(call.target)?.[1] ?? isMethod) || !usesCrate(routing, call.at.file, /axum\b/)) return undefined;
      return isMethod
        ? respondWithMethods(call, routing.router("fragment", { respond: respondWithMethods }))
        : routing.router("either", { respond });
    },
    assume: ({ type = "" }) => (ROUTER.test(type) ? routing.router("part", { respond }) : undefined),
  }),
};
