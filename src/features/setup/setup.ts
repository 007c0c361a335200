import { existsSync, realpathSync, rmdirSync, rmSync, statSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { messageOf, NavigatorError } from "../../errors.js";
import { PACKAGE_NAME } from "../../installation.js";
import { asFields } from "../../text/values.js";
import { wouldLieWithin } from "../../workspace/containment.js";
import { entryIn, readConfig, withEntry, writeAtomically } from "./config-file.js";
import { AGENT_INSTRUCTIONS, SKILL, SKILL_MARK } from "./guidance.js";
import { claudeFolder, fileOf, HOSTS, isInstalled, keysOf, type Host, type ToolGroups } from "./hosts.js";
import { flagValue, launchFor } from "./launch.js";
import { withoutSubagentHook, withSubagentHook } from "./subagent-hook.js";

export interface SetupRequest {
  /** A host's id, `agents` or `all`. By default, the hosts that are installed. */
  readonly target?: string;
  /** Project-level files are written here, in place of user-level ones. */
  readonly folder?: string;
  readonly toolset?: string;
  readonly dryRun?: boolean;
  readonly print?: boolean;
  readonly remove?: boolean;
  /** False leaves out the hook that tells Claude Code's subagents of the tools. */
  readonly hooks?: boolean;
  readonly groupsOf: (toolset: string | undefined) => ToolGroups;
  /** The repository for a host that cannot tell which project is open. It is undefined outside a project. */
  readonly repository: string | undefined;
}

export interface Change {
  readonly name: string;
  readonly file: string;
  readonly action: "created" | "updated" | "removed" | "unchanged" | "printed" | "refused";
  /** What to put in the file, where the entry was `printed`. */
  readonly content?: string;
  /** Why it was `refused`, and what to do. */
  readonly problem?: string;
}

/** One file that `setup` looks after. Undefined text stands for no file. */
interface Managed {
  readonly name: string;
  readonly file: string;
  install(text: string | undefined): string;
  uninstall(text: string): string | undefined;
}

function hostEntry(host: Host, file: string, folder: string | undefined, request: SetupRequest): Managed {
  const keys = keysOf(host);
  const isPinned = host.root === "pinned";
  return {
    name: host.name,
    file,
    install(text = "") {
      const existing = entryIn(file, text, keys);
      const root = isPinned ? request.repository : (folder ?? host.root);
      const movesRoot = isPinned && request.target !== undefined && request.target !== "all";
      const launch = launchFor(existing, { toolset: request.toolset, root, movesRoot });
      const details = {
        root: flagValue(launch, "--workspace-root"),
        groups: request.groupsOf(flagValue(launch, "--toolset")),
      };
      const missing = Object.entries(host.defaults ?? {}).filter(([key]) => !(key in asFields(existing)));
      return withEntry(file, text, keys, {
        ...(host.entry?.(launch, details) ?? launch),
        ...Object.fromEntries(missing),
      });
    },
    uninstall: (text) => (keys.length === 0 ? undefined : withEntry(file, text, keys, undefined)),
  };
}

function subagentHook(folder: string): Managed {
  const file = join(folder, "settings.json");
  return {
    name: "Claude hook",
    file,
    install: (text = "") => withSubagentHook(file, text),
    uninstall: (text) => withoutSubagentHook(file, text),
  };
}

function skill(name: string, folder: string): Managed {
  return {
    name,
    file: join(folder, "skills", PACKAGE_NAME, "SKILL.md"),
    install(text) {
      if (text !== undefined && !text.includes(SKILL_MARK)) throw new Error("it is a skill that setup did not write");
      return SKILL;
    },
    uninstall: (text) => (text.includes(SKILL_MARK) ? undefined : text),
  };
}

/** The file of a host that was named, which has to have one of the kind that was asked for. */
function namedFile(id: string, host: Host, folder: string | undefined, { repository, remove }: SetupRequest): string {
  const file = fileOf(host, folder);
  const usage = `mentu-nav setup --target ${id}${host.userFile ? "" : " FOLDER"}${host.root === "pinned" ? " --repo PROJECT" : ""}`;
  if (!file)
    throw new NavigatorError(
      "INVALID_INPUT",
      `${host.name} has no ${folder ? "project" : "user"}-level config. Run: ${usage}`,
    );
  if (host.root === "pinned" && !repository && !remove)
    throw new NavigatorError("ROOT_NOT_SET", `${host.name} serves one project, and this folder is none. Run: ${usage}`);
  return file;
}

function chosenFile(id: string, host: Host, folder: string | undefined, request: SetupRequest): string | undefined {
  const { target, remove } = request;
  if (target !== undefined && target !== "all") return id === target ? namedFile(id, host, folder, request) : undefined;
  const file = fileOf(host, folder);
  if (!file) return undefined;
  if (!host.userFile) return existsSync(dirname(file)) ? file : undefined;
  return target === "all" || remove || isInstalled(host) || existsSync(file) ? file : undefined;
}

function managedFiles(folder: string | undefined, request: SetupRequest): Managed[] {
  const files = Object.entries(HOSTS).flatMap(([id, host]) => {
    const file = chosenFile(id, host, folder, request);
    return file ? hostEntry(host, file, folder, request) : [];
  });
  if (files.some(({ name }) => name === HOSTS.claude.name)) {
    const own = folder ? join(folder, ".claude") : claudeFolder();
    files.push(skill("Claude skill", own), ...(request.hooks === false ? [] : [subagentHook(own)]));
  }
  if ([undefined, "all", "agents"].includes(request.target)) {
    files.push(skill("Agent skill", join(folder ?? homedir(), ".agents")));
  }
  return files;
}

function removeFile(file: string): void {
  rmSync(file);
  const folder = dirname(file);
  if (folder.endsWith(PACKAGE_NAME) && readdirSync(folder).length === 0) rmdirSync(folder);
}

function apply(managed: Managed, folder: string | undefined, { print, remove, dryRun }: SetupRequest): Change {
  const { name, file } = managed;
  if (print) return { name, file, action: "printed", content: managed.install(undefined) };
  try {
    // A cloned repository must not steer a write to a file elsewhere.
    if (folder && !wouldLieWithin(folder, file)) throw new Error("a symlink leads out of the folder");
    const before = readConfig(file);
    const after = remove ? before && managed.uninstall(before) : managed.install(before);
    if (after === before) return { name, file, action: "unchanged" };
    if (!dryRun && after === undefined) removeFile(file);
    if (!dryRun && after !== undefined) writeAtomically(file, after);
    return { name, file, action: remove ? "removed" : before === undefined ? "created" : "updated" };
  } catch (error) {
    if (error instanceof NavigatorError) throw error;
    const [reason] = messageOf(error).split("\n");
    const problem = `Left as it is: ${reason}. Fix or move the file and run setup again, or edit it by hand (see --print).`;
    return { name, file, action: "refused", problem };
  }
}

function realFolder(given: string): string {
  if (existsSync(given) && statSync(given).isDirectory()) return realpathSync.native(given);
  throw new NavigatorError("FILE_NOT_FOUND", `"${given}" is not a folder. Name a project's folder, or leave it out.`);
}

export function runSetup(request: SetupRequest) {
  if (request.print && request.remove) {
    throw new NavigatorError(
      "INVALID_INPUT",
      "--print shows what to add, so it cannot go with --remove. Use --dry-run.",
    );
  }
  const folder = request.folder === undefined ? undefined : realFolder(request.folder);
  const target = request.target ?? (request.print ? "all" : undefined);
  const files = managedFiles(folder, { ...request, target });
  const foundNoHost = target === undefined && files.every(({ file }) => file.endsWith("SKILL.md"));
  return {
    dryRun: request.dryRun === true,
    changes: files.map((managed) => apply(managed, folder, request)),
    note: foundNoHost ? "Found no installed host. Name one with --target." : undefined,
    agentInstructions: request.remove ? undefined : AGENT_INSTRUCTIONS,
  };
}
