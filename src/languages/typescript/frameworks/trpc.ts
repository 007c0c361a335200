import type { Call, Framework, Reply, Router, Routing, Term } from "../../../model/framework.js";
import { mountAll, packageMarker } from "./shared.js";

const BUILT = /^@trpc\/server\.initTRPC\b.*\.(router|mergeRouters|query|mutation|subscription)$/;
const ADAPTER = /^@(?:trpc\/server\/adapters\/.*|hono\/trpc-server)\.(?:create\w+|\w+RequestHandler|trpcServer)$/;

/** The router that `lazy` is given: a module's only export, or the one that `then` picks. */
function loaded(module: Term): Term | undefined {
  const { origin } = module;
  if (origin?.name === "then") return origin.arg(0).call(origin.receiver);
  return module.router ? module : module.exported.find(({ router }) => router);
}

function open(routing: Routing) {
  const procedures = new Set<Router>();

  /** A plain object nests as a router does. */
  function mountMembers(parent: Router, members: Term, above: string): void {
    for (const [key, member] of members.entries) {
      const child = member.router;
      if (child) parent.mount(above + key + (procedures.has(child) ? "" : "."), child);
      else if (!member.declaration) mountMembers(parent, member, `${above}${key}.`);
    }
  }

  /** Without an endpoint of its own, an adapter is served where its file lies, or where another framework mounts it. */
  function adapter(call: Call): Router | undefined {
    const options = call.arg(0);
    const served = options.get("router").router;
    const inPages = /(?:^|\/)pages(\/api\/.*)\[[^/]*$/.exec(call.at.file)?.[1];
    const endpoint = options.get("endpoint").text ?? options.get("basePath").text ?? inPages;
    const isServer = endpoint !== undefined || /HTTP(?:Server|Handler)$/.test(call.target);
    const router = served && routing.router(isServer ? "application" : "part", { prefix: `${endpoint ?? ""}/` });
    if (served) router?.mount("", served);
    return router;
  }

  return {
    call(call: Call): Reply {
      if (ADAPTER.test(call.target)) return adapter(call);
      if (/^@trpc\/server\.(?:experimental_)?lazy$/.test(call.target)) return loaded(call.arg(0).call());
      const kind = BUILT.exec(call.target)?.[1];
      if (!kind) return undefined;
      const router = routing.router(kind.includes("outer") ? "part" : "fragment");
      if (kind === "router") mountMembers(router, call.arg(0), "");
      else if (kind === "mergeRouters") mountAll(router, call);
      else {
        router.add({ kind: "rpc", methods: [kind.toUpperCase()], path: "", handler: call.arg(0).handler, at: call.at });
        procedures.add(router);
      }
      return router;
    },
  };
}

export const trpc: Framework = {
  name: "trpc",
  marker: packageMarker(["trpc"], String.raw`@trpc/server(?:/adapters/[\w/-]+)?|@hono/trpc-server`),
  furtherMarker: {
    words: ["router", "createTRPCRouter", "createRouter", "mergeRouters", "query", "mutation"],
    pattern:
      /(?:\brouter|\bcreate(?:TRPC)?Router)\(\{[^]*trpc|trpc[^]*(?:\brouter|Router)\(\{|\bmergeRouters\(|[pP]rocedure\s*\.\s*(?:input|query|mutation|use)\(/,
  },
  concatenates: true,
  open,
};
