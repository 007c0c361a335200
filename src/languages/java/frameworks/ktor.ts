import { firstOf } from "../../../collections.js";
import {
  PLACEHOLDER,
  type Call,
  type Framework,
  type Reply,
  type Router,
  type Term,
} from "../../../model/framework.js";
import { addRoutes, addStatic, ANY, blockOf, methodNamed, methodsIn, RunningBlock } from "../../routes.js";

const SOCKETS: Readonly<Record<string, string>> = { webSocket: "WEBSOCKET", webSocketRaw: "WEBSOCKET", sse: "GET" };
const FILES = /^static(?:Files|Resources|Zip)$/;
const RESOURCES = ["Resource", "Location"];
const PACKAGE = /^(?:io\.ktor\.(?:server\.)?routing\.)?Rout(?:e|ing)$/;

/** A type-safe route is a class with a path, below the class that its `parent` property has. */
function resourcePath(type: Term, inside: readonly string[] = []): string | undefined {
  const { declaration } = type;
  const own = declaration?.annotations(...RESOURCES)[0]?.arg(0, "path").path;
  if (!declaration || own === undefined || inside.includes(declaration.name)) return undefined;
  const around = declaration.annotationsAround(...RESOURCES).map((each) => each.arg(0, "path").path);
  return `${resourcePath(type.get("parent"), [...inside, declaration.name]) ?? around.join("/")}/${own}`;
}

/** A wrapper passes its block on as an argument, perhaps inside a wrapper of its own. */
const functionIn = (term: Term): Term | undefined =>
  [term, ...(term.origin?.args ?? [])].some(({ declaration }) => declaration?.is === "function") ? term : undefined;

/** In place of a path may stand a `Regex`, or a block that documents the route. */
function pathIn(term: Term): string {
  if (term.origin?.name === "Regex") return term.origin.arg(0).path;
  return functionIn(term) ? "" : term.path;
}

/** The router that a block's calls add to, and the methods that `handle` answers there. */
interface Scope {
  readonly router: Router;
  readonly methods: readonly string[];
}

export const ktor: Framework = {
  name: "ktor",
  marker: { words: ["ktor"], pattern: /^import io\.ktor\.(?:server\.)?(?:routing|resources|locations|websocket)\b/m },
  keepsTrailingSlash: true,
  open(routing) {
    const running = new RunningBlock<Scope>();

    function respond(call: Call): Reply {
      const { name, at } = call;
      // What `route` returns may be kept, and added to outside its block.
      const kept = call.receiver.router;
      const scope = kept && kept.role !== "fragment" ? { router: kept, methods: [ANY] } : running.scope;
      if (FILES.test(name) && scope) return void addStatic(scope.router, `${call.arg(0, "remotePath").path}/*`, call);
      const method = SOCKETS[name] ?? (name === "any" || name === "all" ? undefined : methodNamed(name));
      // A wrapper that is tried alone knows nothing of its route.
      const isWrapped = !blockOf(call).isGiven && (scope ?? (method && !pathIn(call.arg(0)).startsWith(PLACEHOLDER)));
      const block = isWrapped ? functionIn(call.arg(-1)) : blockOf(call);
      if (!block?.isGiven || call.receiver.isList)
        return name === "route" ? scope?.router.group(call.arg(0).path) : undefined;
      const isRoot = name === "routing" || (name === "install" && /^Routing/.test(call.arg(0).handler.name));
      const isKnown = isRoot || name === "route" || method !== undefined;
      // A client has the same verbs, on a receiver.
      if ((method && call.receiver.isGiven && !call.receiver.router) || (!isKnown && !scope)) return undefined;
      const { router, methods } = (!isRoot && scope) || {
        router: routing.router(isRoot ? "application" : "part", { respond }),
        methods: [ANY],
      };
      const resource = firstOf(call.typeArguments, (type) => resourcePath(type));
      const path = resource ?? pathIn(call.arg(0, "path"));
      if (method || name === "handle") {
        addRoutes(router, method ? [method] : methods, [path], block.handler, at);
        return router;
      }
      const limit = name === "method" ? call.arg(0) : call.arg(name === "route" ? 1 : undefined, "method");
      const inner = name === "route" || name === "resource" ? router.group(path) : router;
      running.run({ router: inner, methods: methodsIn(limit, methods) }, block);
      return inner;
    }

    return {
      call: respond,
      assume: ({ type = "" }) => (PACKAGE.test(type) ? routing.router("fragment", { respond }) : undefined),
    };
  },
};
