// Spring's functional endpoints: `route().GET("/a", handler)` in Java, and `router { GET("/a") { … } }` in Kotlin.
import type { Call, Framework, Place, Reply, Router, Routing, Term } from "../../../model/framework.js";
import { addRoutes, ANY, blockOf, methodNamed, methodsIn, RunningBlock } from "../../routes.js";
import { contextPathOf, settingsReader } from "./settings.js";

interface Predicate {
  readonly methods?: readonly string[];
  readonly path: string;
}

const CHAINED = /^(?:build|route|filter|before|after|onError|with\w+)$/;

const verbNamed = (name: string): string | undefined => (/^[A-Z]+$/.test(name) ? methodNamed(name) : undefined);

const both = (a: Predicate, b: Predicate): Predicate => ({ methods: b.methods ?? a.methods, path: a.path + b.path });

/** The requests that a predicate such as `GET("/a").and(accept(JSON))` lets through. It has several after `or`. */
function predicatesOf(term: Term): Predicate[] {
  const { origin, text } = term;
  if (!origin) return [{ path: text ?? "" }];
  const method = verbNamed(origin.name);
  if (method || origin.name === "path") return [{ methods: method ? [method] : undefined, path: origin.arg(0).path }];
  if (origin.name === "method") return [{ methods: methodsIn(origin.arg(0)), path: "" }];
  if (origin.name !== "and" && origin.name !== "or") return [{ path: "" }];
  const [left, right] = [predicatesOf(origin.receiver), predicatesOf(origin.arg(0))];
  return origin.name === "or" ? [...left, ...right] : left.flatMap((a) => right.map((b) => both(a, b)));
}

/** A second media type, as in `accept(JSON, XML)`, is no handler. */
const CONSTANT = /\b[A-Z][A-Z_]+$/;

const isFunction = (term: Term): boolean => term.declaration?.is === "function";

/** With no handler, a call such as `GET("/a")` is a predicate, and gives no router. */
function addVerb(router: Router, method: string, args: readonly Term[], at: Place): Router | undefined {
  const [first, last] = [args[0], args.at(-1)];
  if (!first || !last || (args.length === 1 && first.text !== undefined)) return undefined;
  // springdoc's builder takes the operation's documentation after the handler.
  const beforeLast = args.length > 2 ? args.at(-2) : undefined;
  const { handler } = beforeLast && isFunction(beforeLast) ? beforeLast : last;
  const hasPath = args.length > 1 && !first.origin && !isFunction(first);
  addRoutes(router, [method], hasPath ? first.paths : [""], handler, at);
  return router;
}

function open(routing: Routing) {
  const settingsFor = settingsReader(routing);
  const running = new RunningBlock<Router>();

  /** The methods that the predicate of a `nest` lets through. */
  const limits = new Map<Router, readonly string[] | undefined>();

  function addMatching(router: Router, predicate: Term, handler: Term, at: Place): void {
    for (const { methods, path } of predicatesOf(predicate))
      addRoutes(router, methods ?? limits.get(router) ?? [ANY], [path], handler.handler, at);
  }

  function fill(router: Router, routes: Term): Router {
    const given = isFunction(routes) ? running.run(router, routes, router) : routes;
    if (given.router && given.router.root !== router.root) router.mount("", given.router);
    return router;
  }

  function nest(router: Router, predicate: Term, routes: Term): void {
    for (const { methods, path } of predicatesOf(predicate)) {
      const group = router.group(path);
      limits.set(group, methods ?? limits.get(router));
      fill(group, routes);
    }
  }

  function respond(call: Call, router: Router): Reply {
    const { name, at } = call;
    const args = blockOf(call).isGiven ? [...call.args, blockOf(call)] : call.args;
    const [first = call.arg(0), last = first] = [args[0], args.at(-1)];
    const method = verbNamed(name);
    if (method) return addVerb(router, method, args, at);
    if (/^(?:route|andRoute)$/.test(name) && args.length === 2) {
      addMatching(router, first, last, at);
    } else if ((name === "" || name === "invoke") && args.length === 1) {
      // In Kotlin, a predicate or a path is itself called with the handler.
      addMatching(router, name === "" ? call.callee : call.receiver, last, at);
    } else if (/^(?:accept|contentType|method)$/.test(name) && args.length === 2 && !CONSTANT.test(last.spelling)) {
      addRoutes(router, name === "method" ? methodsIn(first) : (limits.get(router) ?? [ANY]), [""], last.handler, at);
    } else if (name === "nest" || name === "andNest" || (name === "path" && args.length > 1)) {
      nest(router, args.length > 1 ? first : call.receiver, last);
    } else if (/^(?:add|and|andOther)$/.test(name) && first.router) router.mount("", first.router);
    else if (!CHAINED.test(name)) return undefined;
    return router;
  }

  return {
    call(call: Call): Reply {
      const { name, at } = call;
      const isBlock = name === "router" || name === "coRouter";
      const isStart =
        (name === "route" || name === "nest") &&
        !call.receiver.text &&
        /^(?:.*(?:RouterFunctions|SpringdocRouteBuilder)\.)?\w+$/.test(call.target);
      if (running.scope && !isBlock && !(name === "route" && isStart)) return respond(call, running.scope);
      if (!isBlock && !isStart) return undefined;
      // Only a bean is served as it is. Any other function's routes may be nested by code that collects them.
      const role = /@Bean\b|\bbeans \{/.test(routing.read(at.file)) ? "application" : "part";
      const router = routing.router(role, { respond, basePath: contextPathOf(settingsFor(at.file)) });
      return isBlock ? fill(router, blockOf(call)) : respond(call, router);
    },
  };
}

export const springFunctional: Framework = {
  name: "spring",
  marker: {
    words: ["function"],
    pattern: /^import (?:static )?org\.springframework\.web\.(?:reactive|servlet)\.function\.(?!client)/m,
  },
  open,
};
