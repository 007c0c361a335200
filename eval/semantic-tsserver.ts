// A small client for tsserver: the baseline of the semantic comparisons.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

export interface Place {
  /** Absolute. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

interface Response {
  readonly request_seq?: number;
  readonly body?: { readonly refs?: readonly { file: string; start: { line: number; offset: number } }[] };
}

export interface TsserverOptions {
  /** A folder whose `node_modules` holds `@vue/typescript-plugin`, which tsserver needs to read `.vue` files. */
  readonly vuePlugin?: string;
  readonly nodeArguments?: readonly string[];
}

export function startTsserver(root: string, { vuePlugin, nodeArguments = [] }: TsserverOptions = {}) {
  const program = createRequire(import.meta.url).resolve("typescript/lib/tsserver.js");
  const plugin = vuePlugin ? ["--globalPlugins", "@vue/typescript-plugin", "--pluginProbeLocations", vuePlugin] : [];
  const child = spawn(process.execPath, [...nodeArguments, program, "--disableAutomaticTypingAcquisition", ...plugin], {
    cwd: root,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const waiting = new Map<number | undefined, (response: Response | undefined) => void>();
  createInterface({ input: child.stdout }).on("line", (line) => {
    const response = line.startsWith("{") ? (JSON.parse(line) as Response) : {};
    waiting.get(response.request_seq)?.(response);
  });
  const exited = new Promise((resolve) => child.on("exit", resolve));
  void exited.then(() => waiting.forEach((settle) => settle(undefined)));

  let seq = 0;
  async function request(command: string, args: object): Promise<Response> {
    child.stdin.write(`${JSON.stringify({ seq: ++seq, type: "request", command, arguments: args })}\n`);
    const response = await new Promise<Response | undefined>((resolve) => waiting.set(seq, resolve));
    if (!response) throw new Error(`tsserver exited during "${command}".`);
    return response;
  }

  let open: string | undefined;
  return {
    /** As an editor asks with this one file open. */
    async references({ file, line, column }: Place): Promise<Place[]> {
      if (open === undefined && vuePlugin) {
        const extraFileExtensions = [{ extension: "vue", isMixedContent: false, scriptKind: 7 }];
        await request("configure", { extraFileExtensions });
      }
      if (open !== file) await request("updateOpen", { openFiles: [{ file }], closedFiles: open ? [open] : [] });
      open = file;
      const { body } = await request("references", { file, line, offset: column });
      return (body?.refs ?? []).map(({ file, start }) => ({ file, line: start.line, column: start.offset }));
    },
    async close(): Promise<void> {
      child.stdin.end();
      await exited;
    },
  };
}
