// Starts the real server on a sample project and calls it as a host would.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { messageOf } from "../../errors.js";
import { runGit } from "../../git/run.js";
import { VERSION } from "../../installation.js";
import { SELF_CHECKS } from "../compiler/self-check.js";
import { asFields, asList, asText } from "../../text/values.js";
import { attempt, REINSTALL, type Check } from "./check.js";
import { launchFor } from "./launch.js";
import { IMPACT_TOOL, SAMPLE_CALLS, SAMPLE_FILES } from "./sample-calls.js";

/** Makes the sample a repository with one empty commit, so that all of it is a change. False without git. */
function startHistory(sample: string): boolean {
  const settings = ["user.name=doctor", "user.email=doctor@example.invalid", "commit.gpgSign=false"];
  const steps = [
    ["init", "--template="],
    ["commit", "--allow-empty", "--message=Start"],
  ];
  return steps.every((step) => runGit(sample, step, { settings }).status === 0);
}

async function callSamples(client: Client, listed: readonly string[], hasGit: boolean): Promise<string> {
  const calls = Object.entries(SAMPLE_CALLS).filter(
    ([name]) => listed.includes(name) && (hasGit || name !== IMPACT_TOOL),
  );
  let setId = "";
  for (const [name, [sample, expected]] of calls) {
    const input = Object.fromEntries(Object.entries(sample).map(([key, value]) => [key, value === "" ? setId : value]));
    const reply = await client.callTool({ name, arguments: input });
    const text = asText(asFields(asList(reply.content)[0]).text) ?? "";
    if (reply.isError || !text.includes(expected)) throw new Error(`${name} answered: ${text}`);
    setId = /SetId: "?([\w-]+)/.exec(text)?.[1] ?? setId;
  }
  return `${calls.length} of ${listed.length} gave the right answer on a sample${hasGit ? "" : "; impact needs git"}`;
}

async function checkServerIn(folder: string): Promise<Check[]> {
  const hasGit = startHistory(folder);
  const { command, args } = launchFor(undefined, { root: folder, toolset: "all" });
  const transport = new StdioClientTransport({
    command,
    args: [...args, "--no-cache"],
    cwd: folder,
    env: { MENTU_NAV_TELEMETRY: "off" },
    stderr: "pipe",
  });
  let complaints = "";
  transport.stderr?.on("data", (chunk: Buffer) => (complaints += chunk.toString()));
  const client = new Client({ name: "mentu-nav doctor", version: VERSION });
  try {
    let listed: string[] = [];
    const started = await attempt("server", REINSTALL, async () => {
      await client.connect(transport).catch((error) => Promise.reject(new Error(`${messageOf(error)} ${complaints}`)));
      listed = (await client.listTools()).tools.map((tool) => tool.name);
      return `started, and listed ${listed.length} tools`;
    });
    if (started.status === "failed") return [started];
    const checks = [started, await attempt("tools", REINSTALL, () => callSamples(client, listed, hasGit))];
    const call = async (name: string, input: Record<string, unknown>): Promise<unknown> =>
      (await client.callTool({ name, arguments: input })).structuredContent;
    for (const check of SELF_CHECKS) checks.push(await attempt(check.name, REINSTALL, () => check.run(call, folder)));
    return checks;
  } finally {
    await client.close();
  }
}

export async function checkServer(): Promise<Check[]> {
  let folder: string | undefined;
  try {
    folder = realpathSync.native(mkdtempSync(join(tmpdir(), "mentu-nav-doctor-")));
    for (const [name, text] of Object.entries(SAMPLE_FILES)) writeFileSync(join(folder, name), text);
    return await checkServerIn(folder);
  } catch (error) {
    const fix = "Set TMPDIR to a folder that you can write to.";
    return [{ name: "server", status: "failed", detail: messageOf(error), fix }];
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
