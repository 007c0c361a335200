import { firstOf } from "../../../collections.js";
import { derived } from "../../../memoise.js";
import type { Call, Framework, Place, Reply, Router, Routing, Term } from "../../../model/framework.js";
import { addRoutes, methodsIn } from "../../routes.js";
import { packageMarker } from "./shared.js";

const BUILT = /^@trpc\/server\.initTRPC\b.*\.(router|mergeRouters|query|mutation|subscription)$/;
const ADAPTER =
  /^(?:@trpc\/server\/adapters\/|@hono\/trpc-server|trpc-).*\.(?:create\w+|\w+RequestHandler|trpcServer)$/;
const REST_ADAPTER = /\btrpc-(?:to-)?openapi\.createOpenApi\w+$/;

/** The `openapi` entry that `meta` gave a procedure, anywhere in the chain of calls that built it. */
function operationOf({ name, args, receiver }: Call): Term | undefined {
  const operation = name === "meta" ? args[0]?.get("openapi") : undefined;
  return operation?.get("path").isGiven ? operation : receiver.origin && operationOf(receiver.origin);
}

/** The router that `lazy` is given: a module's only export, or the one that `then` picks. */
function loaded(module: Term): Term | undefined {
  const { origin } = module;
  if (origin?.name === "then") return origin.arg(0).call(origin.receiver);
  return module.router ? module : module.exported.find(({ router }) => router);
}

function open(routing: Routing) {
  const procedures = new Set<Router>();
  /** Each router's twin holds the REST routes of its procedures, whose paths take nothing from their names. */
  const restOf = derived<Router, Router>(() => routing.router("part"));

  function nest(parent: Router, prefix: string, child: Router): void {
    parent.mount(prefix, child);
    restOf(parent).mount("", restOf(child));
  }

  function addProcedure(router: Router, kind: string, call: Call): void {
    const [{ handler }, { at }] = [call.arg(0), call];
    router.add({ kind: "rpc", methods: [kind.toUpperCase()], path: "", handler, at });
    procedures.add(router);
    const operation = operationOf(call);
    if (operation && operation.get("enabled").text !== "false")
      addRoutes(restOf(router), methodsIn(operation.get("method")), operation.get("path").paths, handler, at);
  }

  /** A plain object nests as a router does. */
  function mountMembers(parent: Router, members: Term, above: string, at: Place): void {
    for (const [key, member] of members.entries) {
      const child = member.router;
      if (child) nest(parent, above + key + (procedures.has(child) ? "" : "."), child);
      else if (member.entries.length === 0) parent.missMount(at);
      else if (!member.declaration) mountMembers(parent, member, `${above}${key}.`, at);
    }
  }

  /** Without an endpoint of its own, an adapter is served where its file lies, or where another framework mounts it. */
  function adapter(call: Call): Router | undefined {
    const options = call.arg(0);
    const served = options.get("router").router;
    const inPages = /(?:^|\/)pages(\/api\/.*)\[[^/]*$/.exec(call.at.file)?.[1];
    const endpoint = firstOf(["endpoint", "basePath", "url"], (key) => options.get(key).text) ?? inPages;
    const isServer = endpoint !== undefined || /HTTP(?:Server|Handler)$/.test(call.target);
    const router = served && routing.router(isServer ? "application" : "part", { prefix: `${endpoint ?? ""}/` });
    if (served) router?.mount("", REST_ADAPTER.test(call.target) ? restOf(served) : served);
    return router;
  }

  return {
    call(call: Call): Reply {
      if (ADAPTER.test(call.target) || REST_ADAPTER.test(call.target)) return adapter(call);
      if (/^@trpc\/server\.(?:experimental_)?lazy$/.test(call.target)) return loaded(call.arg(0).call());
      const kind = BUILT.exec(call.target)?.[1];
      if (!kind) return undefined;
      const router = routing.router(kind === "router" || kind === "mergeRouters" ? "part" : "fragment");
      if (kind === "router") mountMembers(router, call.arg(0), "", call.at);
      else if (kind === "mergeRouters")
        for (const child of call.args.flatMap(({ routers }) => routers)) nest(router, "", child);
      else addProcedure(router, kind, call);
      return router;
    },
  };
}

export const trpc: Framework = {
  name: "trpc",
  marker: packageMarker(["trpc"], String.raw`@trpc/server(?:/adapters/[\w/-]+)?|(?:@[\w-]+/)?trpc-[\w/-]+`),
  furtherMarker: {
    words: ["router", "createTRPCRouter", "createRouter", "mergeRouters", "query", "mutation"],
    pattern:
      /(?:\brouter|\bcreate(?:TRPC)?Router)\(\{[^]*trpc|trpc[^]*(?:\brouter|Router)\(\{|\bmergeRouters\(|[pP]rocedure\s*\.\s*(?:input|query|mutation|use)\(/,
  },
  concatenates: true,
  open,
};
