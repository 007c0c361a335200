import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { Client as CurrentClient } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { bulkyFiles } from "../support/bulky.js";
import { connectServer, SERVER } from "../support/front-ends.js";
import { CORPUS, git, makeFolder, makeGitRepository } from "../support/repository.js";

const firstPath = async (call, input = {}) => (await call("locate", { query: "needle", ...input })).data.hits[0]?.path;

describe("the protocol", () => {
  it("serves a client on the current one", async () => {
    const client = new CurrentClient(
      { name: "test", version: "1" },
      { versionNegotiation: { mode: { pin: "2026-07-28" } } },
    );
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [SERVER], cwd: CORPUS, env: process.env }),
    );
    onTestFinished(() => client.close());
    expect(client.getNegotiatedProtocolVersion()).toBe("2026-07-28");
    const { content } = await client.callTool({ name: "locate", arguments: { query: "nextRetryDelay" } });
    expect(JSON.parse(content[0].text).hits[0].path).toBe("src/webhooks/retry-schedule.ts");
  });

  it.each(["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"])(
    "answers %s on a clean stdout, and exits when stdin closes",
    async (protocolVersion) => {
      const server = spawn(process.execPath, [SERVER], { cwd: CORPUS });
      const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
      const exit = once(server, "exit");
      send({
        id: 1,
        method: "initialize",
        params: { protocolVersion, capabilities: {}, clientInfo: { name: "test", version: "1" } },
      });
      send({ method: "notifications/initialized" });
      server.stdin.write("not JSON\n");
      send({ id: 2, method: "tools/call", params: { name: "outline", arguments: { path: "src/server.ts" } } });
      const results = {};
      for await (const line of createInterface(server.stdout)) {
        const { id, result } = JSON.parse(line);
        results[id] = result;
        if (id === 2) server.stdin.end();
      }
      expect(results).toMatchObject({ 1: { protocolVersion }, 2: { content: [{ type: "text" }] } });
      expect(await exit).toEqual([0, null]);
    },
  );

  it("exits when its parent dies, though stdin stays open", async () => {
    const script = `require("child_process").spawn(process.execPath, [process.argv[1]], { stdio: [3, "inherit", "inherit"] })`;
    const parent = spawn(process.execPath, ["-e", script, SERVER], {
      cwd: CORPUS,
      stdio: ["ignore", "pipe", "inherit", "pipe"],
    });
    parent.stdio[3].write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" })}\n`);
    await once(parent.stdout, "data");
    parent.kill("SIGKILL");
    // The pipe closes only when the server, which shares it, has gone too.
    await expect(once(parent.stdout.resume(), "close")).resolves.toBeDefined();
  });
});

describe("the tool list", () => {
  it("is small by default, described, read-only, and plain enough for strict hosts", async () => {
    const { client } = await connectServer(CORPUS, { args: [] });
    expect(Buffer.byteLength(JSON.stringify(await client.listTools()))).toBeLessThanOrEqual(13_000);
    const all = await connectServer(CORPUS);
    const { tools } = await all.client.listTools();
    expect(JSON.stringify(tools)).not.toMatch(/"(\$ref|anyOf|oneOf|allOf|\$schema)"|"type":\[/);
    for (const { description, annotations, inputSchema } of tools) {
      expect(description.length).toBeLessThanOrEqual(2_048);
      expect(annotations.readOnlyHint).toBe(true);
      for (const property of Object.values(inputSchema.properties)) expect(property.description).toMatch(/\w/);
    }
    expect(all.client.getInstructions().length).toBeLessThanOrEqual(2_048);
    expect(all.client.getInstructions().split("\n\n")).toHaveLength(4);
  });

  it("follows --toolset", async () => {
    const { client, call } = await connectServer(CORPUS, { args: ["--toolset", "core"] });
    expect((await client.listTools()).tools.map(({ name }) => name).sort()).toEqual([
      "locate",
      "navigator_map",
      "outline",
      "read_range",
    ]);
    await expect(call("code.search_text", { query: "a" })).rejects.toThrow(/"code" in --toolset/);
  });
});

it("answers bad input with isError, and lives on", async () => {
  const { call } = await connectServer(makeFolder({ "a.md": "needle" }));
  for (const [input, message] of [
    [{ query: " " }, /not empty/],
    [{ query: "a", k: 41 }, /1 to 40/],
    [{ qeury: "a" }, /Did you mean query/],
    [{ query: "a", repo: "gone" }, /not a folder/],
  ])
    expect(await call("locate", input)).toMatchObject({ isError: true, text: expect.stringMatching(message) });
  expect(await firstPath(call)).toBe("a.md");
});

describe("roots", () => {
  it("come from flags and variables, and take in a linked worktree and nothing else", async () => {
    const [first, second, other] = ["a.md", "b.md", "c.md"].map((name) => makeGitRepository({ [name]: "needle" }));
    const worktree = join(makeFolder(), "tree");
    git(first, "worktree", "add", "-q", worktree);
    const { call } = await connectServer(other, {
      args: ["--workspace-root", first],
      env: { NAVIGATION_MCP_WORKSPACE_ROOT: second },
    });
    expect([
      await firstPath(call),
      await firstPath(call, { repo: second }),
      await firstPath(call, { repo: worktree }),
    ]).toEqual(["a.md", "b.md", "a.md"]);
    expect((await call("locate", { query: "needle", repo: other })).text).toMatch(
      /PATH_OUTSIDE_WORKSPACE.*--workspace-root/,
    );
    expect((await call("locate", { query: "needle", demotions: join(other, "c.md") })).text).toMatch(
      /outside the root/,
    );
  });

  it("follow the client's", async () => {
    let root = makeFolder({ "a.md": "needle" });
    const client = new Client({ name: "test", version: "1" }, { capabilities: { roots: { listChanged: true } } });
    client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(root).href }] }));
    const { call } = await connectServer(process.env.HOME, { client });
    expect(await firstPath(call)).toBe("a.md");
    root = makeFolder({ "b.md": "needle" });
    await client.sendRootsListChanged();
    expect(await firstPath(call)).toBe("b.md");
  });

  it("pass over one of the client's that names no path", async () => {
    const uris = ["file:///a%2Fb", pathToFileURL(makeFolder({ "a.md": "needle" })).href];
    const client = new Client({ name: "test", version: "1" }, { capabilities: { roots: {} } });
    client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: uris.map((uri) => ({ uri })) }));
    expect(await firstPath((await connectServer(process.env.HOME, { client })).call)).toBe("a.md");
  });

  it.each([[[]], [["--workspace-root", "${workspaceFolder}"]]])(
    "are asked for when a server starts at home with %j",
    async (args) => {
      const { call } = await connectServer(process.env.HOME, { args });
      expect(await call("locate", { query: "a" })).toMatchObject({
        isError: true,
        text: expect.stringMatching(/ROOT_NOT_SET.*--workspace-root/),
      });
    },
  );
});

describe("a long first call", () => {
  const request = { name: "locate", arguments: { query: "compute item7" } };
  const start = (env) => connectServer(makeFolder(bulkyFiles(1_000, 500)), { env: { MENTU_NAV_CACHE: "off", ...env } });

  it("reports progress, leaves the server responsive, and can be cancelled", async () => {
    const { client, call } = await start();
    const cancel = new AbortController();
    let onprogress;
    const progress = new Promise((resolve) => (onprogress = resolve));
    const slow = client.callTool(request, undefined, { signal: cancel.signal, onprogress });
    expect(await progress).toMatchObject({ total: 1_000 });
    expect(await Promise.race([slow, client.ping()])).toEqual({});
    cancel.abort();
    await expect(slow).rejects.toThrow();
    expect((await call(request.name, request.arguments)).data).toMatchObject({ resultCount: 8, truncated: false });
  });

  it("answers in part when it runs out of time, and goes on for the next call", async () => {
    const { call } = await start({ MENTU_NAV_PATIENCE_MS: "1" });
    const ask = async () => (await call(request.name, request.arguments)).data;
    const partial = await ask();
    expect(partial.truncated).toBe(true);
    expect(partial.diagnostics.notes).toEqual([expect.stringMatching(/^Partial/)]);
    await expect.poll(ask, { timeout: 60_000, interval: 300 }).toMatchObject({ resultCount: 8, truncated: false });
  });
});
