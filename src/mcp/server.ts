import { fileURLToPath } from "node:url";
import { ProtocolError, ProtocolErrorCode, Server, type ServerContext } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { systemCodeOf, toNavigatorError } from "../errors.js";
import { PACKAGE_NAME, VERSION } from "../installation.js";
import { callOperation } from "../operations/call.js";
import { TOOLSETS } from "../operations/operation.js";
import { Session, type CallOptions } from "../operations/session.js";
import { Roots } from "../workspace/roots.js";
import { instructionsFor } from "./instructions.js";
import { answerReply, failureReply } from "./reply.js";
import type { ServerSettings } from "./settings.js";
import { describeTool, toolOperations, withUnderscores, type ToolOperation } from "./tools.js";

const HOW_TO_SET_ROOT =
  "The person who runs this server sets its roots, with --workspace-root DIR in the host's entry or NAVIGATION_MCP_WORKSPACE_ROOT.";
/** Hosts give up on a call after about a minute. */
const DEFAULT_PATIENCE_MS = 40_000;
const ROOTS_TIMEOUT_MS = 5_000;
const PARENT_CHECK_MS = 1_000;

/** Nothing for a URI that names no path on this system, such as one on another host. */
function localPathOf(uri: string): string[] {
  try {
    return [fileURLToPath(uri)];
  } catch {
    return [];
  }
}

async function askClientForRoots(server: Server): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  try {
    const { roots } = await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS });
    return roots.flatMap(({ uri }) => localPathOf(uri));
  } catch {
    // From revision 2026-07-28 a server cannot send this request, and some clients advertise it without answering.
    return [];
  }
}

function callOptions({ mcpReq }: ServerContext): CallOptions {
  const progressToken = mcpReq._meta?.progressToken;
  return {
    signal: mcpReq.signal,
    patienceMs: Number(process.env.MENTU_NAV_PATIENCE_MS) || DEFAULT_PATIENCE_MS,
    onProgress: ({ done, total }) => {
      if (progressToken === undefined) return;
      const params = { progressToken, progress: done, total, message: "Indexing files" };
      mcpReq.notify({ method: "notifications/progress", params }).catch(() => undefined);
    },
  };
}

function findTool(name: string, settings: ServerSettings): ToolOperation {
  const isNamed = ({ tool }: ToolOperation): boolean => withUnderscores(tool.name) === withUnderscores(name);
  const served = toolOperations(settings).find(isNamed);
  if (served) return served;
  const toolset = toolOperations({ toolsets: TOOLSETS }).find(isNamed)?.tool.toolsets[0];
  const hint = toolset ? `Start the server with "${toolset}" in --toolset.` : "List the tools to see their names.";
  throw new ProtocolError(
    ProtocolErrorCode.InvalidParams,
    `No tool ${JSON.stringify(name.slice(0, 80))} is served. ${hint}`,
  );
}

function createServer(settings: ServerSettings): Server {
  const server = new Server(
    { name: PACKAGE_NAME, version: VERSION },
    { capabilities: { tools: {} }, instructions: instructionsFor(settings) },
  );
  let clientRoots: Promise<string[]> | undefined;
  const roots = async (): Promise<Roots> => {
    const chosen = settings.roots.length > 0 ? settings.roots : await (clientRoots ??= askClientForRoots(server));
    return chosen.length > 0 ? new Roots(chosen, HOW_TO_SET_ROOT) : new Roots([process.cwd()], HOW_TO_SET_ROOT, false);
  };
  const session = new Session({ door: "mcp", roots, cache: settings.cache });

  server.setNotificationHandler("notifications/roots/list_changed", () => {
    clientRoots = undefined;
  });
  server.setRequestHandler("tools/list", () => ({
    tools: toolOperations(settings).map((operation) => describeTool(operation, settings)),
  }));
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const operation = findTool(params.name, settings);
    const args = params.arguments ?? {};
    try {
      return await answerReply(await callOperation(session, operation, args, callOptions(context)), args);
    } catch (error) {
      return failureReply(operation, toNavigatorError(error), args);
    }
  });
  return server;
}

/** Someone else may hold our standard input open after the host has died. */
function exitWithParent(): void {
  const parent = process.ppid;
  setInterval(() => {
    try {
      if (process.ppid !== parent) process.exit(0);
      process.kill(parent, 0);
    } catch (error) {
      if (systemCodeOf(error) === "ESRCH") process.exit(0);
    }
  }, PARENT_CHECK_MS).unref();
}

export function serve(settings: ServerSettings): void {
  // Standard output belongs to the protocol, whatever a library prints.
  console.log = console.info = console.debug = console.error;
  serveStdio(() => createServer(settings));
  process.stdin.once("close", () => process.stdout.write("", () => process.exit(0)));
  process.stdout.on("error", () => process.exit(0));
  exitWithParent();
}
