import { firstOf } from "../../../collections.js";
import {
  PLACEHOLDER,
  type Call,
  type Framework,
  type FrameworkReader,
  type Reply,
  type Role,
  type Router,
  type Routing,
  type Term,
} from "../../../model/framework.js";
import { addRoutes, addStatic, ANY, blockOf, methodNamed, methodsIn, RunningBlock } from "../../routes.js";

const STREAMS: Readonly<Record<string, string>> = { webSocket: "WEBSOCKET", webSocketRaw: "WEBSOCKET", sse: "GET" };
const FILES = /^static(?:Files|Resources|Zip)$/;
const RESOURCES = ["Resource", "Location"];
const ROUTE_TYPE = /^(?:io\.ktor\.(?:server\.)?routing\.)?Rout(?:e|ing)$/;

/** A type-safe route is a class with a path, below the class that its `parent` property has. */
function resourcePath(type: Term, inside: readonly string[] = []): string | undefined {
  const { declaration } = type;
  const own = declaration?.annotations(...RESOURCES)[0]?.arg(0, "path").path;
  if (!declaration || own === undefined || inside.includes(declaration.name)) return undefined;
  const around = declaration.annotationsAround(...RESOURCES).map((each) => each.arg(0, "path").path);
  return `${resourcePath(type.get("parent"), [...inside, declaration.name]) ?? around.join("/")}/${own}`;
}

/** A verb's type argument is a resource, unless it is the body's. One that is not in the repository is generated. */
function unknownResource(routing: Routing, call: Call): string | undefined {
  const [type] = call.typeArguments;
  if (!type || type.declaration || call.arg(0, "path").text !== undefined || !methodNamed(call.name)) return undefined;
  const imported = new RegExp(
    String.raw`^import io\.ktor\.(?:server\.)?(?:resources|locations)\.(?:\*|${call.name}$)`,
    "m",
  );
  if (!imported.test(routing.read(call.at.file))) return undefined;
  routing.reportHidden(call.at.file);
  return `${PLACEHOLDER}${type.word ?? ""}}`;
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

const methodOfCall = ({ name }: Call): string | undefined =>
  STREAMS[name] ?? (name === "any" || name === "all" ? undefined : methodNamed(name));

const startsRouting = (call: Call): boolean =>
  call.name === "routing" || (call.name === "install" && call.arg(0).handler.name.startsWith("Routing"));

/** The call's own block, or the one that a wrapper passes on as its last argument. */
function bodyOf(call: Call, scope: Scope | undefined): Term | undefined {
  if (blockOf(call).isGiven) return blockOf(call);
  // A wrapper that is tried alone knows nothing of its route.
  const isPlaced = scope ?? (methodOfCall(call) && !pathIn(call.arg(0)).startsWith(PLACEHOLDER));
  return isPlaced ? functionIn(call.arg(-1)) : undefined;
}

function open(routing: Routing): FrameworkReader {
  const running = new RunningBlock<Scope>();
  const newScope = (role: Role): Scope => ({ router: routing.router(role, { respond }), methods: [ANY] });

  /** The block of a verb or of `handle` is a handler. Any other declares further routes. */
  function addBlock(call: Call, block: Term, { router, methods }: Scope): Router {
    const { name } = call;
    const method = methodOfCall(call);
    const path =
      firstOf(call.typeArguments, (type) => resourcePath(type)) ??
      unknownResource(routing, call) ??
      pathIn(call.arg(0, "path"));
    if (method || name === "handle") {
      addRoutes(router, method ? [method] : methods, [path], block.handler, call.at);
      return router;
    }
    const limit = name === "method" ? call.arg(0) : call.arg(name === "route" ? 1 : undefined, "method");
    const inner = name === "route" || name === "resource" ? router.group(path) : router;
    running.run({ router: inner, methods: methodsIn(limit, methods) }, block);
    return inner;
  }

  function respond(call: Call): Reply {
    const { name, receiver } = call;
    // What `route` returns may be kept, and added to outside its block.
    const kept = receiver.router;
    const scope = kept && kept.role !== "fragment" ? { router: kept, methods: [ANY] } : running.scope;
    if (FILES.test(name) && scope) return void addStatic(scope.router, `${call.arg(0, "remotePath").path}/*`, call);
    const block = bodyOf(call, scope);
    if (!block || receiver.isList) return name === "route" ? scope?.router.group(call.arg(0).path) : undefined;
    if (startsRouting(call)) return addBlock(call, block, newScope("application"));
    const method = methodOfCall(call);
    // A client has the same verbs, on a receiver.
    if (method && receiver.isGiven && !kept) return undefined;
    return scope || method || name === "route" ? addBlock(call, block, scope ?? newScope("part")) : undefined;
  }

  return {
    call: respond,
    assume: ({ type = "" }) => (ROUTE_TYPE.test(type) ? routing.router("fragment", { respond }) : undefined),
  };
}

export const ktor: Framework = {
  name: "ktor",
  marker: { words: ["ktor"], pattern: /^import io\.ktor\.(?:server\.)?(?:routing|resources|locations|websocket)\b/m },
  // A library, or the application, may have verbs of its own.
  furtherMarker: {
    words: ["ktor"],
    pattern: /^import io\.ktor\.server\.[^]*(?:^|=)[ \t]*(?:route|get|post|patch|delete)(?:\(\s*["{]| \{|<)/m,
  },
  keepsTrailingSlash: true,
  open,
};
