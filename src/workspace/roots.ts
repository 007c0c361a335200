import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { NavigatorError } from "../errors.js";
import { Checkout, findCheckoutTop } from "../git/checkout.js";
import { pathWithin, withSlashes } from "./paths.js";
import { hidesSecretNames, isPrivateFolder, liesInGitDirectory } from "./secret-paths.js";
import { isOnOtherShare } from "./shares.js";

function realFolder(path: string): string | undefined {
  try {
    return statSync(path).isDirectory() ? realpathSync.native(path) : undefined;
  } catch {
    return undefined;
  }
}

const holdsSecrets = (given: string): NavigatorError =>
  new NavigatorError("SECRET_PATH", `"${given}" may hold secrets, so it cannot be a root. Name the project's folder.`);

/** Whether a walk from here would cover a whole disk or a home folder. */
export function isTooWide(root: string): boolean {
  return dirname(root) === root || pathWithin(root, realFolder(homedir()) ?? homedir()) !== undefined;
}

/** The folders that a caller may read. The first that exists is the default root. */
export class Roots {
  /** `howToSet` is a sentence for the person who runs this front end. */
  constructor(
    private readonly given: readonly string[],
    readonly howToSet: string,
    /** A working directory that nobody chose is no licence to read a home folder. */
    private readonly isChosen = true,
  ) {}

  /** Real paths. They are checked on each call, since a folder can appear or go while a server runs. */
  all(): [string, ...string[]] {
    const [first, ...others] = this.given.flatMap((path) => realFolder(path) ?? []);
    if (!first) {
      const [missing = ""] = this.given;
      if (/\$\{\w.*\}/.test(missing)) {
        throw new NavigatorError(
          "ROOT_NOT_SET",
          `The root "${missing}" is a placeholder that the host did not fill in. ${this.howToSet}`,
        );
      }
      throw new NavigatorError("ROOT_NOT_FOUND", `The root "${missing}" is not a folder. ${this.howToSet}`);
    }
    if (!this.isChosen && isTooWide(first)) throw this.tooWide(first);
    const secret = [first, ...others].find(
      (root) => isPrivateFolder(withSlashes(root)) || liesInGitDirectory(root, ""),
    );
    if (secret) throw holdsSecrets(secret);
    return [first, ...others];
  }

  /** The root for one call: the default, or `repo` where that is inside an allowed root or a linked worktree of one. */
  select(repo: string | undefined): string {
    const allowed = this.all();
    if (repo === undefined) return allowed[0];
    const written = resolve(allowed[0], repo);
    const real = isOnOtherShare(written, [...allowed, ...this.given]) ? undefined : realFolder(written);
    const candidates = real ? [...allowed, ...linkedWorktree(real, allowed)] : allowed;
    const [inner] = candidates
      .flatMap((root) => pathWithin(root, real ?? written) ?? [])
      .sort((a, b) => a.length - b.length);
    if (inner === undefined) {
      throw new NavigatorError(
        "PATH_OUTSIDE_WORKSPACE",
        `"${repo}" lies outside the allowed roots (${allowed.join(", ")}). ${this.howToSet}`,
      );
    }
    if (!real)
      throw new NavigatorError("ROOT_NOT_FOUND", `"${repo}" is not a folder. Leave it out to use ${allowed[0]}.`);
    if (hidesSecretNames(inner) || liesInGitDirectory(real.slice(0, real.length - inner.length), inner))
      throw holdsSecrets(repo);
    return real;
  }

  tooWide(root: string): NavigatorError {
    return new NavigatorError("ROOT_NOT_SET", `${root} is a home or system folder, not a project. ${this.howToSet}`);
  }
}

function linkedWorktree(folder: string, allowed: readonly string[]): string[] {
  const top = findCheckoutTop(folder);
  if (!top || allowed.includes(top)) return [];
  const checkout = new Checkout(top);
  return allowed.some((root) => checkout.isWorktreeOf(new Checkout(root))) ? [top] : [];
}
