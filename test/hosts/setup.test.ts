import { execSync } from "node:child_process";
import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import fc from "fast-check";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { expect, it } from "vitest";
import { parse as parseYaml } from "yaml";
import { withEntry } from "../../src/features/setup/config-file.js";
import { runCli, SERVER } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

const NAME = "mentu-navigator";

function inHome(files = {}, envIn = () => ({})) {
  const home = makeFolder(files);
  const project = makeFolder();
  const setup = (...args) => runCli(project, ["setup", ...args], { HOME: home, USERPROFILE: home, ...envIn(home) });
  return { home, project, setup, read: (path) => readFileSync(join(home, path), "utf8") };
}
const actions = ({ json }) => json.changes.map((change) => change.action);

it("registers with every host and installs both skills, and a second run changes nothing", () => {
  const { setup, read, project } = inHome();
  expect(actions(setup("--target", "all"))).toEqual(Array(17).fill("created"));
  const args = [SERVER, "--tool-names", "underscore", "--toolset", "agent"];
  expect(JSON.parse(read(".claude.json")).mcpServers[NAME]).toEqual({
    type: "stdio",
    command: process.execPath,
    args,
    alwaysLoad: true,
  });
  expect(parseToml(read(".codex/config.toml")).mcp_servers[NAME].args).toEqual(args);
  expect(JSON.parse(read(".cursor/mcp.json")).mcpServers[NAME].args.at(-1)).toBe("${workspaceFolder}");
  expect(JSON.parse(read(".config/opencode/opencode.json")).mcp[NAME].command).toEqual([process.execPath, ...args]);
  expect(JSON.parse(read(".config/Code/User/mcp.json")).servers[NAME].args).toEqual(args);
  expect(JSON.parse(read(".config/zed/settings.json")).context_servers[NAME].args).toEqual(args);
  expect(JSON.parse(read(".config/amp/settings.json"))["amp.mcpServers"][NAME].args).toEqual(args);
  expect(JSON.parse(read(".copilot/mcp-config.json")).mcpServers[NAME].tools).toEqual(["*"]);
  expect(parseYaml(read(".config/goose/config.yaml")).extensions[NAME]).toMatchObject({
    cmd: process.execPath,
    args,
    enabled: true,
  });
  for (const path of [".codeium/windsurf/mcp_config.json", ".config/Claude/claude_desktop_config.json"])
    expect(JSON.parse(read(path)).mcpServers[NAME].args).toEqual([...args, "--workspace-root", project]);
  expect(read(".agents/skills/mentu-navigator/SKILL.md")).toMatch(/^---\nname: mentu-navigator\n/);
  expect(actions(setup("--target", "all"))).toEqual(Array(17).fill("unchanged"));
  expect(actions(setup("--remove"))).toEqual(Array(17).fill("removed"));
  expect(readdirSync(project)).toEqual([]);
});

it("picks the installed hosts by default", () => {
  const { json } = inHome({ ".gemini/settings.json": "" }).setup();
  expect(json.changes.map((change) => change.name)).toEqual(["Gemini CLI", "Agent skill"]);
  expect(json.agentInstructions).toContain("explore");
});

it("writes where a host's newer build reads, once that build has made its folder", () => {
  const packaged = "Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude";
  const { setup, read } = inHome({ ".config/devin/config.json": "{}", [`${packaged}/config.json`]: "{}" }, (home) => ({
    LOCALAPPDATA: home,
  }));
  setup();
  for (const path of [".config/devin/mcp_config.json", `${packaged}/claude_desktop_config.json`])
    expect(JSON.parse(read(path)).mcpServers[NAME].args).toContain(SERVER);
});

it("writes nothing for --dry-run and --print", () => {
  const { setup, home } = inHome();
  expect(setup("--target", "all", "--dry-run", "--human").stdout).toMatch(/dry run[^]*created +Codex/);
  expect(setup("--target", "codex", "--print", "--human").stdout).toContain(`[mcp_servers.${NAME}]\ncommand = `);
  expect(readdirSync(home)).toEqual([]);
});

it.each([
  [
    "cursor",
    ".cursor/mcp.json",
    '\ufeff{\r\n\t// mine\r\n\t"mcpServers": {\r\n\t\t"other": {"command":"x"} // last\r\n\t}\r\n}\r\n',
  ],
  ["cursor", ".cursor/mcp.json", '{\n  "mcpServers": {\n    "other": {},\n  },\n}\n'],
  [
    "goose",
    ".config/goose/config.yaml",
    "# mine\nGOOSE_MODE: auto\nextensions:\n  # kept\n  other:\n    args:\n    - x\n",
  ],
  [
    "codex",
    ".codex/config.toml",
    `# mine\nnote = """\n[mcp_servers.${NAME}]\n"""\n[mcp_servers.other] # kept\ncommand = "x"\n`,
  ],
])("gives back the same bytes after adding and removing: %s", (target, path, text) => {
  const { setup, read } = inHome({ [path]: text });
  expect(actions(setup("--target", target))).toEqual(["updated"]);
  expect(read(path)).toContain("underscore");
  setup("--target", target, "--remove");
  expect(read(path)).toBe(text);
});

it("updates a stale entry and keeps what the user added to it", () => {
  const table = `[mcp_servers."${NAME}"]\ncommand = "old"\nargs = [\n  "x",\n]\ntool_timeout_sec = 9\n[mcp_servers.${NAME}.env]\nA = "1"\n# next\n[other]\n`;
  const { setup, read } = inHome({ ".codex/config.toml": table });
  setup("--target", "codex");
  expect(parseToml(read(".codex/config.toml")).mcp_servers[NAME]).toMatchObject({
    command: process.execPath,
    tool_timeout_sec: 9,
    env: { A: "1" },
  });
  setup("--target", "codex", "--remove");
  expect(read(".codex/config.toml")).toBe("# next\n[other]\n");
});

it.each([
  ["cursor", ".cursor/mcp.json", '{"mcpServers": {'],
  ["cursor", ".cursor/mcp.json", '{"mcpServers": []}'],
  ["codex", ".codex/config.toml", "model = "],
  ["codex", ".codex/config.toml", `mcp_servers = { ${NAME} = { command = "old" } }`],
  ["agents", ".agents/skills/mentu-navigator/SKILL.md", "my own skill"],
])("refuses a file that it cannot edit safely: %s %s %s", (target, path, text) => {
  const { setup, read } = inHome({ [path]: text });
  const run = setup("--target", target);
  expect([run.status, ...actions(run), read(path)]).toEqual([1, "refused", text]);
});

it("keeps a symlinked config a symlink, with its mode", () => {
  const { setup, home, read } = inHome({ "dotfiles/claude.json": "{}" });
  chmodSync(join(home, "dotfiles/claude.json"), 0o600);
  symlinkSync("dotfiles/claude.json", join(home, ".claude.json"));
  setup("--target", "claude");
  expect(read("dotfiles/claude.json")).toContain(NAME);
  expect([
    lstatSync(join(home, ".claude.json")).isSymbolicLink(),
    statSync(join(home, ".claude.json")).mode & 0o777,
  ]).toEqual([true, 0o600]);
});

it("pins the root in a folder's own files, and follows no symlink out of it", () => {
  const { setup, project, home } = inHome();
  setup(".", "--target", "vscode");
  expect(JSON.parse(readFileSync(join(project, ".vscode/mcp.json"), "utf8")).servers[NAME].args.at(-1)).toBe(project);
  symlinkSync(home, join(project, ".cursor"));
  expect(actions(setup(".", "--target", "cursor"))).toEqual(["refused"]);
  expect(readdirSync(home)).toEqual([]);
});

it("gives Navi a file of its own, with absolute paths and tool groups", () => {
  const { setup, project } = inHome();
  const navi = makeFolder();
  const file = join(navi, "mcp_servers.d", `${NAME}.json`);
  expect(setup("--target", "navi").status).toBe(2);
  setup(navi, "--target", "navi");
  const entry = JSON.parse(readFileSync(file, "utf8"));
  expect([entry.transport, isAbsolute(entry.command), entry.cwd, entry.args.at(-1)]).toEqual([
    "stdio",
    true,
    project,
    project,
  ]);
  expect(entry.groups.default).toContain("grep");
  setup(navi, "--target", "navi", "--remove");
  expect(existsSync(file)).toBe(false);
});

it("keeps every other value and comment of a JSON config", () => {
  const member = fc.tuple(fc.constantFrom("a", "b", NAME), fc.constantFrom("", " /* c */", " // d\n", "\n"));
  const members = fc.uniqueArray(member, { selector: ([key]) => key });
  const comments = (text) => text.match(/\/\* c \*\/|\/\/ d/g);
  const property = fc.property(members, fc.boolean(), (servers, trailingComma) => {
    const body = servers.map(([key, gap]) => `${gap}"${key}": {}${gap}`).join(",");
    const text = `{"s": {${body}${trailingComma && body ? "," : ""}}}`;
    const added = withEntry("c.json", text, ["s", NAME], { command: "x" });
    const removed = withEntry("c.json", added, ["s", NAME], undefined);
    expect(parseJson(added).s[NAME]).toEqual({ command: "x" });
    expect(Object.keys(parseJson(removed).s)).toEqual(servers.map(([key]) => key).filter((key) => key !== NAME));
    expect([comments(added), comments(removed)]).toEqual([comments(text), comments(text)]);
  });
  fc.assert(property, { seed: 11, numRuns: 300 });
});

it.each([
  ["gemini", "GEMINI_CLI_HOME", "moved/.gemini/settings.json"],
  ["cline", "CLINE_DIR", "moved/data/settings/cline_mcp_settings.json"],
  ["kiro", "KIRO_HOME", "moved/settings/mcp.json"],
  ["copilot", "COPILOT_HOME", "moved/mcp-config.json"],
  ["goose", "GOOSE_PATH_ROOT", "moved/config/config.yaml"],
  ["amp", "AMP_SETTINGS_FILE", "moved"],
])("follows the variable that moves %s's file", (target, variable, path) => {
  const { setup, read } = inHome({}, (home) => ({ [variable]: join(home, "moved") }));
  setup("--target", target);
  expect(read(path)).toContain(NAME);
});

it.each([
  [
    [
      "/old/node",
      "--max-old-space-size=900",
      "/old/bin/mentu-navigator-mcp.js",
      "--no-cache",
      "--toolset=all",
      "--workspace-root",
      "/",
    ],
    [
      "--max-old-space-size=900",
      SERVER,
      "--no-cache",
      "--toolset=all",
      "--workspace-root",
      "/",
      "--tool-names",
      "underscore",
    ],
  ],
  [
    ["npx", "-y", "mentu-navigator", "--tool-names", "dotted"],
    [SERVER, "--tool-names", "dotted"],
  ],
  [
    ["mentu-navigator-mcp", "--workspace-root", "${workspaceFolder}"],
    [SERVER, "--tool-names", "underscore"],
  ],
])("keeps the user's arguments and environment in %j", ([command, ...args], wanted) => {
  const path = ".config/Code/User/mcp.json";
  const { setup, read } = inHome({
    [path]: JSON.stringify({ servers: { [NAME]: { command, args, env: { A: "1" } } } }),
  });
  setup("--target", "vscode");
  expect(JSON.parse(read(path)).servers[NAME]).toEqual({
    type: "stdio",
    command: process.execPath,
    args: wanted,
    env: { A: "1" },
  });
  setup("--target", "vscode", "--toolset", "core");
  expect(
    JSON.parse(read(path))
      .servers[NAME].args.join(" ")
      .match(/--toolset.\w+/g),
  ).toEqual(["--toolset core"]);
});

it("tells Claude Code's subagents of the tools, beside the user's hooks, and takes that back", () => {
  const mine = { hooks: { SubagentStart: [{ hooks: [{ type: "command", command: "true" }] }] }, model: "x" };
  const { setup, read } = inHome({ ".claude/settings.json": JSON.stringify(mine) });
  setup("--target", "claude");
  const { hooks } = JSON.parse(read(".claude/settings.json"));
  expect(Object.keys(hooks)).toEqual(["SubagentStart"]);
  expect(JSON.parse(execSync(hooks.SubagentStart[1].hooks[0].command, { encoding: "utf8" }))).toEqual({
    hookSpecificOutput: { hookEventName: "SubagentStart", additionalContext: expect.stringContaining("explore") },
  });
  setup("--target", "claude", "--remove");
  expect(JSON.parse(read(".claude/settings.json"))).toEqual(mine);

  const fresh = inHome();
  fresh.setup("--target", "claude", "--no-hooks");
  expect(readdirSync(join(fresh.home, ".claude"))).toEqual(["skills"]);
  fresh.setup("--target", "claude");
  fresh.setup("--target", "claude", "--remove");
  expect(existsSync(join(fresh.home, ".claude/settings.json"))).toBe(false);
});
