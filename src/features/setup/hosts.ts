// Where each agent host keeps its MCP servers, and what our entry there looks like. A new host is one more row.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { PACKAGE_NAME } from "../../installation.js";
import type { Fields } from "../../text/values.js";
import type { HostId } from "./host-ids.js";
import type { Launch } from "./launch.js";

export type ToolGroups = Readonly<Record<string, readonly string[]>>;

export interface Host {
  readonly name: string;
  /** The key of its table of servers. It has none when the whole file is our entry. */
  readonly table?: string;
  readonly userFile?: () => string;
  /** Its presence shows that the host is installed. By default, the folder of `userFile`. */
  readonly userFolder?: () => string;
  /** Its file in a project, by the path from there. */
  readonly projectFile?: string;
  /** How a user-level entry finds the project, where the host neither starts servers in it nor sends MCP roots. */
  readonly root?: "pinned" | "${workspaceFolder}";
  /** The fields that `setup` keeps up to date. By default, `command` and `args`. */
  readonly entry?: (launch: Launch, details: { root: string | undefined; groups: ToolGroups }) => Fields;
  /** The fields that are the user's to change, and are written only where they are missing. */
  readonly defaults?: Fields;
}

const { env, platform } = process;
const inHome = (...names: string[]): string => join(homedir(), ...names);
const configHome = (): string => env.XDG_CONFIG_HOME || inHome(".config");
const appData = (): string => env.APPDATA || inHome("AppData", "Roaming");

/** Where desktop applications keep their settings. */
const desktopHome = (): string =>
  platform === "darwin" ? inHome("Library", "Application Support") : platform === "win32" ? appData() : configHome();

export const claudeFolder = (): string => env.CLAUDE_CONFIG_DIR || inHome(".claude");
const clineFolder = (): string => env.CLINE_DATA_DIR || join(env.CLINE_DIR || inHome(".cline"), "data");

const vscodeFolder = (): string =>
  env.VSCODE_PORTABLE ? join(env.VSCODE_PORTABLE, "user-data") : join(env.VSCODE_APPDATA || desktopHome(), "Code");

function zedFolder(): string {
  if (platform === "win32") return join(appData(), "Zed");
  return join(platform === "darwin" ? inHome(".config") : configHome(), "zed");
}

function gooseFolder(): string {
  if (env.GOOSE_PATH_ROOT) return join(env.GOOSE_PATH_ROOT, "config");
  return platform === "win32" ? join(appData(), "Block", "goose", "config") : join(configHome(), "goose");
}

/** Windsurf became Devin Desktop, whose builds read another folder. */
function windsurfFolder(): string {
  const renamed = join(platform === "win32" ? appData() : configHome(), "devin");
  return existsSync(renamed) ? renamed : inHome(".codeium", "windsurf");
}

/** The build from the Windows Store keeps its own copy of `%APPDATA%`. */
function claudeDesktopFolder(): string {
  const packaged =
    env.LOCALAPPDATA && join(env.LOCALAPPDATA, "Packages", "Claude_pzs8sxrjxfjjc", "LocalCache", "Roaming");
  return join(packaged && existsSync(packaged) ? packaged : desktopHome(), "Claude");
}

const typed = (launch: Launch): Fields => ({ type: "stdio", ...launch });

export const HOSTS: Readonly<Record<HostId, Host>> = {
  claude: {
    name: "Claude Code",
    table: "mcpServers",
    userFile: () => join(env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"),
    userFolder: claudeFolder,
    projectFile: ".mcp.json",
    entry: typed,
    // Without it, the model has to search for the tools before it can call them.
    defaults: { alwaysLoad: true },
  },
  codex: {
    name: "Codex",
    table: "mcp_servers",
    userFile: () => join(env.CODEX_HOME || inHome(".codex"), "config.toml"),
    projectFile: ".codex/config.toml",
  },
  cursor: {
    name: "Cursor",
    table: "mcpServers",
    userFile: () => inHome(".cursor", "mcp.json"),
    projectFile: ".cursor/mcp.json",
    root: "${workspaceFolder}",
    entry: typed,
  },
  gemini: {
    name: "Gemini CLI",
    table: "mcpServers",
    userFile: () => join(env.GEMINI_CLI_HOME || homedir(), ".gemini", "settings.json"),
    projectFile: ".gemini/settings.json",
  },
  opencode: {
    name: "OpenCode",
    table: "mcp",
    userFile: () => join(configHome(), "opencode", "opencode.json"),
    projectFile: "opencode.json",
    entry: ({ command, args }) => ({ type: "local", command: [command, ...args] }),
  },
  vscode: {
    name: "VS Code",
    table: "servers",
    userFile: () => join(vscodeFolder(), "User", "mcp.json"),
    userFolder: vscodeFolder,
    projectFile: ".vscode/mcp.json",
    entry: typed,
  },
  windsurf: {
    name: "Windsurf",
    table: "mcpServers",
    userFile: () => join(windsurfFolder(), "mcp_config.json"),
    root: "pinned",
  },
  zed: {
    name: "Zed",
    table: "context_servers",
    userFile: () => join(zedFolder(), "settings.json"),
    projectFile: ".zed/settings.json",
  },
  cline: {
    name: "Cline",
    table: "mcpServers",
    userFile: () => env.CLINE_MCP_SETTINGS_PATH || join(clineFolder(), "settings", "cline_mcp_settings.json"),
    userFolder: clineFolder,
  },
  kiro: {
    name: "Kiro",
    table: "mcpServers",
    userFile: () => join(env.KIRO_HOME || inHome(".kiro"), "settings", "mcp.json"),
    userFolder: () => env.KIRO_HOME || inHome(".kiro"),
    projectFile: ".kiro/settings/mcp.json",
  },
  copilot: {
    name: "Copilot CLI",
    table: "mcpServers",
    userFile: () => join(env.COPILOT_HOME || inHome(".copilot"), "mcp-config.json"),
    projectFile: ".github/mcp.json",
    entry: typed,
    defaults: { tools: ["*"] },
  },
  "claude-desktop": {
    name: "Claude Desktop",
    table: "mcpServers",
    userFile: () => join(claudeDesktopFolder(), "claude_desktop_config.json"),
    root: "pinned",
  },
  amp: {
    name: "Amp",
    table: "amp.mcpServers",
    userFile: () => env.AMP_SETTINGS_FILE || join(configHome(), "amp", "settings.json"),
    projectFile: ".amp/settings.json",
  },
  goose: {
    name: "Goose",
    table: "extensions",
    userFile: () => join(gooseFolder(), "config.yaml"),
    entry: ({ command, args }) => ({ type: "stdio", cmd: command, args }),
    defaults: {
      name: PACKAGE_NAME,
      description: "Finds the lines that answer a question.",
      enabled: true,
      timeout: 300,
    },
  },
  navi: {
    name: "Navi",
    projectFile: `mcp_servers.d/${PACKAGE_NAME}.json`,
    root: "pinned",
    entry: (launch, { root, groups }) => ({ transport: "stdio", ...launch, cwd: root, groups }),
  },
};

/** The keys that lead to our entry in its file. */
export const keysOf = ({ table }: Host): string[] => (table === undefined ? [] : [table, PACKAGE_NAME]);

/** Its file in `folder`, or with none its user-level file. Hosts that read a `.jsonc` file prefer it. */
export function fileOf({ projectFile, userFile }: Host, folder: string | undefined): string | undefined {
  const file = folder === undefined ? userFile?.() : projectFile && join(folder, projectFile);
  return file && /(?:opencode|amp[\\/]settings)\.json$/.test(file) && existsSync(`${file}c`) ? `${file}c` : file;
}

export function isInstalled(host: Host): boolean {
  const file = fileOf(host, undefined);
  return file !== undefined && (existsSync(file) || existsSync(host.userFolder?.() ?? dirname(file)));
}
