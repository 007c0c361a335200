// Where each agent host keeps its MCP servers, and what our entry there looks like.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { PACKAGE_NAME, PACKAGE_ROOT } from "../../installation.js";
import type { Fields } from "../../text/values.js";

export const SERVER_SCRIPT = join(PACKAGE_ROOT, "bin", "mentu-navigator-mcp.js");

export type ToolGroups = Readonly<Record<string, readonly string[]>>;

/** Paths are absolute, since a host started from a desktop does not have the shell's PATH. */
export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
}

export interface Host {
  readonly id: string;
  readonly name: string;
  /** The keys that lead to our entry. None when the whole file is the entry. */
  readonly keys: readonly string[];
  /** Its presence shows that the host is installed. */
  readonly userFolder?: () => string;
  readonly userFile?: () => string;
  readonly fileIn: (folder: string) => string;
  /** For a user-level entry of a host that does not start servers in the open project. */
  readonly rootVariable?: string;
  readonly entry: (launch: Launch, details: { root: string | undefined; groups: ToolGroups }) => Fields;
}

const inHome = (...names: string[]): string => join(homedir(), ...names);
const configHome = (): string => process.env.XDG_CONFIG_HOME || inHome(".config");

export const claudeFolder = (): string => process.env.CLAUDE_CONFIG_DIR || inHome(".claude");
const codexFolder = (): string => process.env.CODEX_HOME || inHome(".codex");

function vscodeFolder(): string {
  if (process.platform === "darwin") return inHome("Library", "Application Support", "Code");
  return join(
    process.platform === "win32" ? process.env.APPDATA || inHome("AppData", "Roaming") : configHome(),
    "Code",
  );
}

function opencodeFile(folder: string): string {
  const withComments = join(folder, "opencode.jsonc");
  return existsSync(withComments) ? withComments : join(folder, "opencode.json");
}

const plain = (launch: Launch): Fields => ({ ...launch });
const typed = (launch: Launch): Fields => ({ type: "stdio", ...launch });

export const HOSTS: readonly Host[] = [
  {
    id: "claude",
    name: "Claude Code",
    keys: ["mcpServers", PACKAGE_NAME],
    userFolder: claudeFolder,
    userFile: () => join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"),
    fileIn: (folder) => join(folder, ".mcp.json"),
    entry: typed,
  },
  {
    id: "codex",
    name: "Codex",
    keys: ["mcp_servers", PACKAGE_NAME],
    userFolder: codexFolder,
    userFile: () => join(codexFolder(), "config.toml"),
    fileIn: (folder) => join(folder, ".codex", "config.toml"),
    entry: plain,
  },
  {
    id: "cursor",
    name: "Cursor",
    keys: ["mcpServers", PACKAGE_NAME],
    userFolder: () => inHome(".cursor"),
    userFile: () => inHome(".cursor", "mcp.json"),
    fileIn: (folder) => join(folder, ".cursor", "mcp.json"),
    rootVariable: "${workspaceFolder}",
    entry: typed,
  },
  {
    id: "gemini",
    name: "Gemini CLI",
    keys: ["mcpServers", PACKAGE_NAME],
    userFolder: () => inHome(".gemini"),
    userFile: () => inHome(".gemini", "settings.json"),
    fileIn: (folder) => join(folder, ".gemini", "settings.json"),
    entry: plain,
  },
  {
    id: "opencode",
    name: "OpenCode",
    keys: ["mcp", PACKAGE_NAME],
    userFolder: () => join(configHome(), "opencode"),
    userFile: () => opencodeFile(join(configHome(), "opencode")),
    fileIn: opencodeFile,
    entry: ({ command, args }) => ({ type: "local", command: [command, ...args] }),
  },
  {
    id: "vscode",
    name: "VS Code",
    keys: ["servers", PACKAGE_NAME],
    userFolder: vscodeFolder,
    userFile: () => join(vscodeFolder(), "User", "mcp.json"),
    fileIn: (folder) => join(folder, ".vscode", "mcp.json"),
    rootVariable: "${workspaceFolder}",
    entry: typed,
  },
  {
    id: "navi",
    name: "Navi",
    keys: [],
    fileIn: (folder) => join(folder, "mcp_servers.d", `${PACKAGE_NAME}.json`),
    entry: (launch, { root, groups }) => ({ transport: "stdio", ...launch, cwd: root, groups }),
  },
];

export function launchFor(root: string | undefined, toolset?: string): Launch {
  const args = [SERVER_SCRIPT, "--tool-names", "underscore"];
  if (toolset) args.push("--toolset", toolset);
  if (root) args.push("--workspace-root", root);
  return { command: process.execPath, args };
}
