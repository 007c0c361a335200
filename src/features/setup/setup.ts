import { existsSync, realpathSync, rmdirSync, rmSync, statSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { messageOf, NavigatorError } from "../../errors.js";
import { PACKAGE_NAME } from "../../installation.js";
import { wouldLieWithin } from "../../workspace/containment.js";
import { readConfig, withEntry, writeAtomically } from "./config-file.js";
import { AGENT_INSTRUCTIONS, SKILL, SKILL_MARK } from "./guidance.js";
import { claudeFolder, HOSTS, launchFor, type Host, type ToolGroups } from "./hosts.js";

export interface SetupRequest {
  /** A host's id, `agents` or `all`. By default, the hosts that are installed. */
  readonly target?: string;
  /** Project-level files are written here, in place of user-level ones. */
  readonly folder?: string;
  readonly toolset?: string;
  readonly dryRun?: boolean;
  readonly print?: boolean;
  readonly remove?: boolean;
  readonly groups: ToolGroups;
  /** The repository for Navi to serve, since its folder is its own and not a project's. */
  readonly repository: () => string;
}

export interface Change {
  readonly name: string;
  readonly file: string;
  readonly action: "created" | "updated" | "removed" | "unchanged" | "printed" | "refused";
  /** With `printed`: what to put in the file. */
  readonly content?: string;
  /** With `refused`: why, and what to do. */
  readonly problem?: string;
}

/** One file that `setup` looks after. Undefined text stands for no file. */
interface Managed {
  readonly name: string;
  readonly file: string;
  install(text: string | undefined): string;
  uninstall(text: string): string | undefined;
}

function hostEntry(host: Host, folder: string | undefined, request: SetupRequest): Managed {
  const file = folder ? host.fileIn(folder) : host.userFile?.();
  if (!file) {
    throw new NavigatorError(
      "INVALID_INPUT",
      `${host.name} has no user-level config. Give its folder: mentu-nav setup --target ${host.id} FOLDER --repo PROJECT.`,
    );
  }
  const ownsFile = host.keys.length === 0;
  return {
    name: host.name,
    file,
    install(text) {
      const root = ownsFile ? request.repository() : (folder ?? host.rootVariable);
      const entry = host.entry(launchFor(root, request.toolset), { root, groups: request.groups });
      return withEntry(file, text ?? "", host.keys, entry);
    },
    uninstall: (text) => (ownsFile ? undefined : withEntry(file, text, host.keys, undefined)),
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

function isChosen(host: Host, folder: string | undefined, { target, remove }: SetupRequest): boolean {
  if (target !== undefined && target !== "all") return host.id === target;
  if (!host.userFolder) return folder !== undefined && existsSync(dirname(host.fileIn(folder)));
  const signs = [host.userFolder(), host.userFile?.(), folder && host.fileIn(folder)];
  return target === "all" || remove === true || signs.some((path) => path && existsSync(path));
}

function managedFiles(folder: string | undefined, request: SetupRequest): Managed[] {
  const hosts = HOSTS.filter((host) => isChosen(host, folder, request));
  const files = hosts.map((host) => hostEntry(host, folder, request));
  if (hosts.some((host) => host.id === "claude")) {
    files.push(skill("Claude skill", folder ? join(folder, ".claude") : claudeFolder()));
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
  const foundNoHost = target === undefined && files.length === 1;
  return {
    dryRun: request.dryRun === true,
    changes: files.map((managed) => apply(managed, folder, request)),
    note: foundNoHost ? "Found no installed host. Name one with --target." : undefined,
    agentInstructions: request.remove ? undefined : AGENT_INSTRUCTIONS,
  };
}
