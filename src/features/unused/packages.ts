// Which package a file belongs to, and whether other repositories use that package.
import { packageOf } from "../../index/file-roles.js";
import type { Snapshot } from "../../index/snapshot.js";
import { memoised } from "../../memoise.js";
import { readSource } from "../../resolve/scans.js";
import { joinPath } from "../../workspace/paths.js";
import { runtimeOf } from "../accounting/runtimes.js";

const STARTS_PROGRAM = /(?:^|\/)(?:Main|Program|\w+Application)\.\w+$/;

export class Packages {
  /** The folders of the packages that serve routes or start a program. */
  private readonly applications: ReadonlySet<string | undefined>;

  constructor(
    private readonly files: Snapshot,
    routeFiles: ReadonlySet<string>,
  ) {
    const starts = files.files.filter(
      ({ path, kind }) => kind === "source" && (routeFiles.has(path) || STARTS_PROGRAM.test(path)),
    );
    this.applications = new Set(starts.map(({ path }) => this.folderOf(path)));
  }

  readonly folderOf = (path: string): string | undefined => packageOf(this.files, path);

  /** The text of the file called `name` at the top of the package that holds `path`, or else nothing. */
  read(path: string, name: string): string {
    const folder = this.folderOf(path);
    return folder === undefined ? "" : readSource(this.files, joinPath(folder, name));
  }

  readonly isLibrary = memoised((path): boolean => {
    const has = (name: string, pattern = /./): boolean => pattern.test(this.read(path, name));
    switch (runtimeOf(path)) {
      case "javascript":
        return has("package.json", /"(?:main|module|exports|types)" *:/) && !has("package.json", /"private" *: *true/);
      case "python":
        return has("setup.py") || has("pyproject.toml", /\[build-system\]/);
      case "rust":
        return has("src/lib.rs") || has("Cargo.toml", /\[lib\]/);
      default:
        return this.folderOf(path) !== undefined && !this.applications.has(this.folderOf(path));
    }
  });
}
