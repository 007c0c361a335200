// The server lists the `Tool`s that `ServerSettings` choose, and passes each call to its operation in one `Session`.
// `roots.ts` says where it may read, and `reply.ts` cuts an answer to the reply budget.
import { ProtocolError, ProtocolErrorCode, Server, type ServerContext } from "@modelcontextprotocol/server";
import { toNavigatorError } from "../errors.js";
import { PACKAGE_NAME, VERSION } from "../installation.js";
import { once } from "../memoise.js";
import { callOperation } from "../operations/call.js";
import { TOOLSETS, type Operation, type Tool } from "../operations/operation.js";
import { Session, type CallOptions } from "../operations/session.js";
import { toolsOf, withUnderscores } from "../operations/toolsets.js";
import { instructionsFor } from "./instructions.js";
import { risingProgress } from "./progress.js";
import { answerReply, failureReply } from "./reply.js";
import { followRoots } from "./roots.js";
import type { ServerSettings } from "./settings.js";
import { describeTool } from "./tools.js";

/** A host lists the tools straight after its handshake, and must not wait behind the warm-up. */
const IDLE_MS = 25;
/** Hosts give up on a call after about a minute. */
const DEFAULT_PATIENCE_MS = 40_000;

const V8_FLAGS = [
  // Left to itself, V8 lets garbage grow to three times the live heap.
  "--heap-growing-percent=50",
  // Less inlining makes optimised code arrive sooner, which takes about an eighth off a first large trace.
  "--max-inlined-bytecode-size-cumulative=150",
];

/** This waits until the server has started, since bytecode that was made under other flags is refused. */
const tuneV8 = once(async () => (await import("node:v8")).setFlagsFromString(V8_FLAGS.join(" ")));

function callOptions({ mcpReq }: ServerContext): CallOptions {
  const progressToken = mcpReq._meta?.progressToken;
  return {
    signal: mcpReq.signal,
    patienceMs: Number(process.env.MENTU_NAV_PATIENCE_MS) || DEFAULT_PATIENCE_MS,
    onProgress: risingProgress(({ done, total }) => {
      if (progressToken === undefined) return;
      const params = { progressToken, progress: done, total, message: "Indexing files" };
      mcpReq.notify({ method: "notifications/progress", params }).catch(() => undefined);
    }),
  };
}

function findTool(name: string, settings: ServerSettings): Tool {
  const isNamed = (tool: Tool): boolean => withUnderscores(tool.name) === withUnderscores(name);
  const served = toolsOf(settings.toolsets).find(isNamed);
  if (served) return served;
  const toolset = toolsOf(TOOLSETS).find(isNamed)?.toolsets[0];
  const hint = toolset ? `Start the server with "${toolset}" in --toolset.` : "List the tools to see their names.";
  throw new ProtocolError(
    ProtocolErrorCode.InvalidParams,
    `No tool ${JSON.stringify(name.slice(0, 80))} is served. ${hint}`,
  );
}

export function createServer(settings: ServerSettings): Server {
  const server = new Server(
    { name: PACKAGE_NAME, version: VERSION },
    { capabilities: { tools: {} }, instructions: instructionsFor(settings) },
  );
  const session = new Session({ frontEnd: "mcp", roots: followRoots(server, settings.roots), cache: settings.cache });

  const firstCall = new AbortController();
  const warmUp = once(async () => {
    await tuneV8();
    await (await import("./warm-up.js")).warmUp(session, firstCall.signal);
  });
  let idleTimer: NodeJS.Timeout | undefined;
  const warmUpWhenIdle = (): void => {
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => firstCall.signal.aborted || void warmUp(), IDLE_MS).unref();
  };
  server.oninitialized = warmUpWhenIdle;

  server.setRequestHandler("tools/list", () => {
    warmUpWhenIdle();
    return { tools: toolsOf(settings.toolsets).map((tool) => describeTool(tool, settings)) };
  });
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    firstCall.abort();
    const tool = findTool(params.name, settings);
    await tuneV8();
    let operation: Operation | undefined;
    try {
      const { args } = ({ operation } = tool.route(params.arguments ?? {}));
      return await answerReply(await callOperation(session, operation, args, callOptions(context)), args);
    } catch (error) {
      return failureReply(operation, toNavigatorError(error), params.arguments ?? {});
    }
  });
  return server;
}
