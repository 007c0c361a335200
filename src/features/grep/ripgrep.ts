import { spawn } from "node:child_process";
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

function run(rgPath: string, args: readonly string[], { cwd, input, signal }: RipgrepOptions): Promise<RipgrepOutput> {
  return new Promise((resolve, reject) => {
    const child = spawn(rgPath, ["--no-config", "--text", "--encoding=none", ...args], {
      cwd,
      signal,
      windowsHide: true,
    });
    let stdout = "";
    let stderr = "";
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => (stdout += chunk));
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => (stderr += chunk));
    child.on("error", reject);
    child.on("close", (status) => resolve({ status, stdout, stderr }));
    // ripgrep exits without reading when it rejects the pattern; its status reports that.
    child.stdin.on("error", () => {}).end(input);
  });
}

/** Runs the bundled ripgrep on bytes as they are: no config file, no decoding and no test for binaries. */
export async function runRipgrep(args: readonly string[], options: RipgrepOptions = {}): Promise<RipgrepOutput> {
  try {
    return await run((await import("@vscode/ripgrep")).rgPath, args, options);
  } catch (error) {
    throw options.signal?.aborted ? error : unavailable(error);
  }
}
