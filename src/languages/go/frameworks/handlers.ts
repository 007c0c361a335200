// Any router is an `http.Handler`, so a handler may hold a router of any framework.
import { firstOf } from "../../../collections.js";
import type { Call, Router, Routing, Term } from "../../../model/framework.js";
import { isOpaqueValue } from "../../routes.js";

const STRIP_PREFIX = "net/http.StripPrefix";

/** These make a framework's own handler of a standard one. */
const ADAPTERS = /^(?:WrapH|WrapHandler|HTTPHandler)$/;

/** A handler that is written by hand, and passes requests on with less of their path. */
export const HANDS_ON = /\bStripPrefix\("[^"]+", [\w.]+\)\.ServeHTTP\(/;

/** The router in a handler such as `logged(http.StripPrefix("/api", mux))`, with the prefixes that are stripped on the way. */
export function routerWithin(
  handler: Term,
  seen = new Set<Call | string>(),
): { readonly router: Router; readonly stripped: string } | undefined {
  const { router, origin, returned, declaration } = handler;
  // A handler may be made from itself, through a variable or a field.
  const identity = origin ?? `${declaration?.file}:${declaration?.line}`;
  if (seen.has(identity)) return router && { router, stripped: "" };
  if (origin ?? declaration) seen.add(identity);
  const firstIn = (terms: readonly Term[]) => firstOf(terms, (each) => routerWithin(each, seen));
  const inner = firstIn(returned ? [returned] : []) ?? firstIn(origin?.args ?? []);
  if (inner)
    return origin?.target === STRIP_PREFIX ? { ...inner, stripped: origin.arg(0).path + inner.stripped } : inner;
  if (router) return { router, stripped: "" };
  if (declaration?.is === "function") return firstIn(declaration.receiversOf("ServeHTTP"));
  // A type of the application's own may embed a handler, or pass its requests on to a field.
  const fields = handler.entries.filter(
    ([name, field]) => name === "Handler" || (field.router && handler.get("ServeHTTP").declaration),
  );
  return firstIn(fields.map(([, field]) => field));
}

/** `http.StripPrefix("/api", users).ServeHTTP(w, r)` mounts a router of this framework, or something that may be one. */
export function mountHandedOn(routing: Routing, call: Call, framework: string): void {
  const { name, at } = call;
  const handler = name === "ServeHTTP" ? call.receiver : ADAPTERS.test(name) ? call.arg(0) : undefined;
  if (handler?.origin?.target !== STRIP_PREFIX) return;
  const inner = routerWithin(handler);
  // An adapted handler that is merely given the application's router, to dispatch to, does not serve it.
  if (inner && name !== "ServeHTTP" && inner.router !== handler.origin.arg(1).router) return;
  if (inner?.router.framework === framework) routing.router("application").mount(inner.stripped, inner.router);
  if (!inner && stripsForUntold(handler)) routing.router("application").missMount(at);
}

/** Whether a prefix is stripped for a handler that may be a router. */
export const stripsForUntold = ({ origin }: Term): boolean =>
  origin?.target === STRIP_PREFIX && isOpaqueValue(origin.arg(1));
