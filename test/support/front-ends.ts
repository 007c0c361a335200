import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { onTestFinished } from "vitest";
import { createNavigator } from "../../src/index.js";
import { PROJECT } from "./repository.js";

export const CLI = join(PROJECT, "bin/mentu-nav.js");
export const SERVER = join(PROJECT, "bin/mentu-navigator-mcp.js");

/** The library, closed when the test ends. */
export function openNavigator(root, options = {}) {
  const navigator = createNavigator({ root, ...options });
  onTestFinished(() => navigator.close());
  return navigator;
}

export function runCli(root, args, env = {}, input = undefined) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd: root,
    input,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return {
    status,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}

/** A real client on a real server, closed when the test ends. */
export async function connectServer(
  root,
  { args = ["--toolset", "all"], env = {}, client = new Client({ name: "test", version: "1" }) } = {},
) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [SERVER, ...args],
    cwd: root,
    env: { ...process.env, ...env },
  });
  await client.connect(transport);
  onTestFinished(() => client.close());
  async function call(name, input = {}) {
    const reply = await client.callTool({ name, arguments: input });
    const { text } = reply.content[0];
    return {
      isError: reply.isError === true,
      text,
      get data() {
        return reply.structuredContent ?? JSON.parse(text);
      },
    };
  }
  return { client, call, pid: transport.pid };
}
