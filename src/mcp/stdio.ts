// Gives this process's standard streams to a server, and ends the process when its host has gone.
import type { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { systemCodeOf } from "../errors.js";

const PARENT_CHECK_MS = 1_000;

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

/** The SDK tells only `onerror` of a message that it drops, or of one so long that it hangs up. */
export function serve(createServer: () => Server, onerror: (error: Error) => void): void {
  // Standard output belongs to the protocol, whatever a library prints.
  console.log = console.info = console.debug = console.error;
  serveStdio(createServer, { onerror });
  process.stdin.once("close", () => process.stdout.write("", () => process.exit(0)));
  process.stdout.on("error", () => process.exit(0));
  exitWithParent();
}
