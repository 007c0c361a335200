import { firstOf } from "../../../collections.js";
import type { Call, Declaration, Marker, Place, Route, Router, Term } from "../../../model/framework.js";
import { HTTP_METHODS, isOpaqueValue, methodOf, unwrapped } from "../../routes.js";

const ADDERS = [
  "include_router",
  "add_api_route",
  "add_api_websocket_route",
  "register_blueprint",
  "add_url_rule",
  "add_resource",
  "add_namespace",
];
const DECORATORS = ["route", "api_route", "get", "post", "put", "patch", "delete", "websocket", "endpoint", "resource"];

/** For a file that imports its router from another. */
export const ROUTE_CALL: Marker = {
  words: [...ADDERS, ...DECORATORS],
  pattern: new RegExp(String.raw`^[ \t]*@[\w.]+\.(?:${DECORATORS.join("|")})\(|\.(?:${ADDERS.join("|")})\(`, "m"),
};

/** Most files that import a framework only handle requests, so a seed must also spell one of `uses`. */
export const importMarker = (packages: readonly string[], uses: RegExp): Marker => ({
  words: packages,
  pattern: new RegExp(String.raw`^[ \t]*(?:from|import) +(?:${packages.join("|")})\b[^]*(?:${uses.source})`, "m"),
});

/** What a call such as `router.get("/")` gives: something that takes the function below it. */
export const decorator = (router: Router, use: (decorated: Term) => void): Router =>
  router.group("", (call: Call) => {
    use(call.arg(0));
    return call.arg(0);
  });

/** A library's own part is not in the repository. Any other that is not known may be. */
export function mountPart(parent: Router, prefix: string, part: Term, at: Place, replacesPrefix = false): void {
  if (part.router) parent.mount(prefix, part.router, replacesPrefix);
  else if (isOpaqueValue(part)) parent.missMount(at);
}

/** The handlers of a class whose methods are named `get`, `post` and so on. */
export const verbMethodsOf = (type: Declaration | undefined): Pick<Route, "methods" | "handler">[] =>
  HTTP_METHODS.flatMap((method) => {
    const declared = methodOf(type, method.toLowerCase());
    return declared ? [{ methods: [method], handler: declared.handler }] : [];
  });

/** The call `View.as_view()` that made a view, even inside wrappers. */
export const asViewCallOf = (view: Term): Call | undefined =>
  firstOf(unwrapped(view), ({ origin }) => (origin?.name === "as_view" ? origin : undefined));
