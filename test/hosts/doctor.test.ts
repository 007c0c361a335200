import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runCli } from "../support/front-ends.js";
import { makeFolder, PROJECT } from "../support/repository.js";

const byName = ({ checks }) => Object.fromEntries(checks.map((check) => [check.name, check]));

it("passes every check after setup, even from the home folder", () => {
  const HOME = makeFolder();
  runCli(HOME, ["setup", "--target", "codex"], { HOME });
  const env = { HOME, XDG_CACHE_HOME: join(HOME, ".cache") };
  expect(runCli(HOME, ["status"], env).json).toMatchObject({ root: null, cache: { enabled: true } });
  const { status, json } = runCli(HOME, ["doctor"], env);
  expect(byName(json).cache.detail).toContain("can be written");
  expect(json.checks.filter((check) => check.status !== "ok")).toEqual([]);
  expect(Object.keys(byName(json))).toEqual(
    expect.arrayContaining(["git", "grammars", "server", "tools", "Vue template", "Codex"]),
  );
  expect(byName(json).tools.detail).toMatch(/^(\d+) of \1 gave/);
  expect(status).toBe(0);
});

it("names the fix for each thing that is wrong", () => {
  const stale = { mcpServers: { "mentu-navigator": { command: process.execPath, args: ["/moved/server.js"] } } };
  const HOME = makeFolder({
    ".cursor/mcp.json": JSON.stringify(stale),
    ".codex/config.toml": "a =",
    ".gemini/x": "",
    ".cache": "",
  });
  const { status, json } = runCli(makeFolder(), ["doctor"], { HOME, PATH: HOME });
  expect(status).toBe(1);
  expect(byName(json)).toMatchObject({
    Cursor: { status: "failed", fix: "Run: mentu-nav setup --target cursor" },
    Codex: { status: "failed", fix: expect.stringContaining("Repair") },
    "Gemini CLI": { status: "warning" },
    git: { status: "warning", fix: expect.stringContaining("Install git") },
    cache: { status: "failed", fix: expect.stringContaining("XDG_CACHE_HOME") },
    tools: { status: "ok", detail: expect.stringContaining("impact needs git") },
  });
});

it("reports the version and the settings", () => {
  const root = makeFolder();
  const { version } = JSON.parse(readFileSync(join(PROJECT, "package.json"), "utf8"));
  const env = { MENTU_NAV_TELEMETRY: "off" };
  expect(runCli(root, ["status"], env).json).toMatchObject({
    version,
    root,
    telemetry: { enabled: false },
    environment: env,
  });
  expect(runCli(root, ["status", "--human"], env).stdout).toMatch(/telemetry +off/);
});
