import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { nameKey } from "./names.js";
import { gitText } from "./run.js";

/** Reads one of git's one-line files that hold a path. */
function readPointer(file: string): string | undefined {
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > 4_096) return undefined;
    const written = readFileSync(file, "utf8").replace(/^gitdir:/, "");
    return realpathSync.native(resolve(dirname(file), written.trim()));
  } catch {
    return undefined;
  }
}

/** The nearest folder, from `folder` upwards, that has a `.git`. */
export function findCheckoutTop(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : findCheckoutTop(dirname(folder));
}

/** Git for Windows prefers `HOME`, which Node does not read there. */
const gitHome = (): string => process.env.HOME || homedir();

/** Each path is a `nameKey`. */
interface Tracked {
  readonly files: ReadonlySet<string>;
  readonly folders: ReadonlySet<string>;
}

/** What a walk needs to know of one git work tree. Without the git program, nothing counts as tracked. */
export class Checkout {
  readonly gitFolder: string;
  /** Shared by a clone and its linked worktrees. */
  readonly commonFolder: string;
  private tracked: Tracked | undefined;
  private config: readonly string[] | undefined;
  private foldsCase: boolean | undefined;

  constructor(readonly top: string) {
    this.gitFolder = readPointer(join(top, ".git")) ?? join(top, ".git");
    this.commonFolder = readPointer(join(this.gitFolder, "commondir")) ?? this.gitFolder;
  }

  /** Checked from both ends, since anyone can write a `.git` file that points at a clone. */
  isWorktreeOf(other: Checkout): boolean {
    if (this.commonFolder !== other.commonFolder) return false;
    const isMain = this.gitFolder === join(this.top, ".git") && this.gitFolder === this.commonFolder;
    const isRegistered = dirname(this.gitFolder) === join(this.commonFolder, "worktrees");
    return isMain || (isRegistered && readPointer(join(this.gitFolder, "gitdir")) === join(this.top, ".git"));
  }

  /** `excludeFiles` are `info/exclude` and the global file, strongest first. `sources` is all that these answers rest on. */
  ignoreSettings(): { excludeFiles: string[]; ignoreCase: boolean; sources: string[] } {
    const fields = this.readConfig();
    const userFolder = join(process.env.XDG_CONFIG_HOME || join(gitHome(), ".config"), "git");
    const global = this.pathSetting("core.excludesfile") ?? join(userFolder, "ignore");
    const excludeFiles = [join(this.commonFolder, "info", "exclude"), resolve(this.top, global)];
    const configFiles = fields
      .filter((field) => field.startsWith("file:"))
      .map((field) => resolve(this.top, field.slice(5)));
    const sources = [
      ...excludeFiles,
      ...configFiles,
      join(gitHome(), ".gitconfig"),
      join(userFolder, "config"),
      join(this.gitFolder, "index"),
    ];
    return { excludeFiles, ignoreCase: this.ignoreCase, sources: [...new Set(sources)] };
  }

  get ignoreCase(): boolean {
    return (this.foldsCase ??= this.isOn("core.ignorecase"));
  }

  /** The tracked files that a sparse checkout leaves off the disk, relative to the top. */
  sparseFiles(): string[] {
    if (!this.isOn("core.sparsecheckout")) return [];
    const tagged = gitText(this.top, ["ls-files", "-t", "-z"])?.split("\0") ?? [];
    return tagged.filter((entry) => entry.startsWith("S ")).map((entry) => entry.slice(2));
  }

  /** Paths are relative to the top. A submodule counts as a file. */
  tracksFile(path: string): boolean {
    return this.readTracked().files.has(nameKey(path, this.ignoreCase));
  }

  tracksSomethingIn(folder: string): boolean {
    return this.readTracked().folders.has(nameKey(folder, this.ignoreCase));
  }

  /** A key with no value is true. */
  private isOn(key: string): boolean {
    const field = this.readConfig().findLast((each) => each === key || each.startsWith(`${key}\n`));
    return field !== undefined && /^(?:\n(?:true|yes|on|1))?$/i.test(field.slice(key.length));
  }

  private pathSetting(key: string): string | undefined {
    const field = this.readConfig().findLast((each) => each.startsWith(`${key}\n`));
    const path = field?.slice(key.length + 1).replace(/^~(?=\/)/, gitHome);
    // Only git knows another user's home, and the folder that it is installed in.
    const needsGit = path?.startsWith("~") || path?.startsWith("%(prefix)/");
    return needsGit ? gitText(this.top, ["config", "--null", "--type=path", "--get", key])?.slice(0, -1) : path;
  }

  /** Each setting's origin, then its key and value. */
  private readConfig(): readonly string[] {
    return (this.config ??= gitText(this.top, ["config", "--null", "--show-origin", "--list"])?.split("\0") ?? []);
  }

  private readTracked(): Tracked {
    if (this.tracked) return this.tracked;
    const listed = nameKey(gitText(this.top, ["ls-files", "-z"]) ?? "", this.ignoreCase);
    const files = new Set(listed.split("\0").filter(Boolean));
    const folders = new Set<string>();
    const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));
    for (const file of files)
      for (let folder = parentOf(file); folder && !folders.has(folder); folder = parentOf(folder)) folders.add(folder);
    return (this.tracked = { files, folders });
  }
}
