import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { messageOf, NavigatorError } from "../../errors.js";

export interface RipgrepOutput {
  /** 0 with matches, 1 without, 2 after an error. */
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface RipgrepOptions {
  readonly cwd?: string;
  /** Searched when the arguments name no file. */
  readonly input?: string;
  readonly signal?: AbortSignal;
}

const unavailable = (error: unknown): NavigatorError =>
  new NavigatorError(
    "TOOL_EXECUTION_FAILED",
    `Cannot start ripgrep: ${messageOf(error).split(/\.(?:\s|$)/)[0]}. Reinstall mentu-navigator on this machine, with its optional dependencies. Until then, use locate.`,
  );

/** Runs the bundled ripgrep on bytes as they are: no config file, no decoding and no test for binaries. */
export async function runRipgrep(
  args: readonly string[],
  { cwd, input, signal }: RipgrepOptions,
): Promise<RipgrepOutput> {
  try {
    const { rgPath } = await import("@vscode/ripgrep");
    const child = spawn(rgPath, ["--no-config", "--text", "--encoding=none", ...args], {
      cwd,
      signal,
      windowsHide: true,
    });
    // ripgrep exits without reading when it rejects the pattern; its status reports that.
    child.stdin.on("error", () => {}).end(input);
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { status: child.exitCode, stdout, stderr };
  } catch (error) {
    throw signal?.aborted ? error : unavailable(error);
  }
}
