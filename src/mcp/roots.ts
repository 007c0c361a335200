import { fileURLToPath } from "node:url";
import type { Server } from "@modelcontextprotocol/server";
import { Roots } from "../workspace/roots.js";

const HOW_TO_SET_ROOT =
  "The person who runs this server sets its roots, with --workspace-root DIR in the host's entry or NAVIGATION_MCP_WORKSPACE_ROOT.";
const ROOTS_TIMEOUT_MS = 5_000;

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

/** The roots for each call: those that were named, else the client's, else the working directory. */
export function followRoots(server: Server, named: readonly string[]): () => Promise<Roots> {
  let clientRoots: Promise<string[]> | undefined;
  server.setNotificationHandler("notifications/roots/list_changed", () => {
    clientRoots = undefined;
  });
  return async () => {
    const chosen = named.length > 0 ? named : await (clientRoots ??= askClientForRoots(server));
    return chosen.length > 0 ? new Roots(chosen, HOW_TO_SET_ROOT) : new Roots([process.cwd()], HOW_TO_SET_ROOT, false);
  };
}
