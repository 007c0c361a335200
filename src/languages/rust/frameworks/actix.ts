import type { Call, Framework, Reply, Responder, Route, Router, Term } from "../../../model/framework.js";
import { addFallback, addRoutes, addStatic, ANY, isOpaqueValue, methodNamed, methodsIn } from "../../routes.js";
import { AttributedHandlers, routeMarker, usesCrate } from "./shared.js";

const CRATE = /\bactix[-_]web\b/;
const MEMBER =
  /^(?:(?:utoipa_)?actix_web\.)?(?:web\.|scope\.)?(App\.new|Scope\.new|Resource\.new|Route\.new|scope|resource|redirect|route|to|method|get|post|put|patch|delete|head)$/;

/** The methods that a guard such as `guard::Any(guard::Get()).or(guard::Put())` lets through, if it limits them. */
function guardedMethods({ origin }: Term): string[] | undefined {
  if (!origin || origin.name === "Not") return undefined;
  const method = origin.args.length === 0 && methodNamed(origin.name);
  const inner = method ? [method] : [origin.receiver, ...origin.args].flatMap((each) => guardedMethods(each) ?? []);
  return inner.length > 0 ? inner : undefined;
}

/** The route of each router that `web::get().to(handler)` gave. */
const routes = new WeakMap<Router, Route>();

/** What `web::get()` gives. It has a route once `.to(handler)` is called. */
const respondAsRoute =
  (methods: readonly string[]): Responder =>
  (call, router) => {
    if (call.name === "method") methods = methodsIn(call.arg(0));
    if (call.name === "guard") methods = guardedMethods(call.arg(0)) ?? methods;
    if (call.name === "to")
      routes.set(router, router.add({ methods, path: "", handler: call.arg(0).handler, at: call.at }));
    return router;
  };

/** The methods that a resource's own guard lets through. */
const limits = new WeakMap<Router, readonly string[]>();
const resources = new WeakSet<Router>();

/** A default service takes what is left below a scope, or a resource's other methods, which are no routes. */
function addDefault(router: Router, call: Call): void {
  const given = call.arg(0);
  const { handler } = (given.router && routes.get(given.router)) ?? given;
  if (!resources.has(router)) addFallback(router, handler, call.at);
}

const responder =
  (handlers: AttributedHandlers): Responder =>
  (call, router) => {
    const { name } = call;
    const method = name === "to" ? undefined : methodNamed(name);
    const guarded = name === "guard" ? guardedMethods(call.arg(0)) : undefined;
    if (guarded) limits.set(router, guarded);
    if (method || name === "to")
      addRoutes(router, method ? [method] : (limits.get(router) ?? [ANY]), [""], call.arg(0).handler, call.at);
    if (name === "configure" || name === "map") call.arg(0).call(router);
    if (name === "configure" && isOpaqueValue(call.arg(0))) router.missMount(call.at);
    if (name === "service" || name === "route")
      handlers.mount(router, call.args.length > 1 ? call.arg(0).path : "", call);
    if (name === "default_service") addDefault(router, call);
    return router;
  };

export const actix: Framework = {
  name: "actix",
  marker: { words: ["actix_web"], pattern: /\bactix_web\b/ },
  furtherMarker: routeMarker(["service", "configure"]),
  keepsTrailingSlash: true,
  open(routing) {
    const handlers = new AttributedHandlers(routing, CRATE);
    const respond = responder(handlers);
    const route = (methods: readonly string[]): Router =>
      routing.router("fragment", { respond: respondAsRoute(methods) });

    function create(member: string, call: Call): Reply {
      if (member === "App.new") return routing.router("application", { respond });
      if (/^(scope|resource)(\.new)?$/i.test(member)) {
        // Its calls fill one router, which is served under each of its patterns.
        const inner = routing.router("fragment", { respond });
        if (/^resource/i.test(member)) resources.add(inner);
        const outer: Router = routing.router("part", { respond: (next) => respond(next, inner) && outer });
        for (const pattern of call.arg(0).paths) outer.mount(pattern, inner);
        return outer;
      }
      if (member === "redirect") {
        const redirect = routing.router("fragment", { respond: (_, self) => self });
        addRoutes(redirect, [ANY], call.arg(0).paths, { name: member }, call.at);
        return redirect;
      }
      if (member === "to") return respondAsRoute([ANY])(call, route([ANY]));
      if (member === "method") return route(methodsIn(call.arg(0)));
      const method = member === "route" || member === "Route.new" ? ANY : methodNamed(member);
      return method && call.args.length === 0 ? route([method]) : undefined;
    }

    return {
      call(call) {
        if (/^(?:actix_files\.)?Files\.new$/.test(call.target)) {
          const files = routing.router("fragment", { respond: (_, self) => self });
          addStatic(files, `${call.arg(0).path}/*`, { name: "Files", at: call.at });
          return files;
        }
        const member = MEMBER.exec(call.target)?.[1];
        return member && (call.target.startsWith("actix_web") || usesCrate(routing, call.at.file, CRATE))
          ? create(member, call)
          : undefined;
      },
      assume: ({ type = "" }) =>
        /^(actix_web\.)?(web\.)?(ServiceConfig|Scope)$/.test(type) ? routing.router("part", { respond }) : undefined,
      finish: () => handlers.addUnmounted(),
    };
  },
};
