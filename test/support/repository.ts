import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const CORPUS = join(PROJECT, "corpus");

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** A folder with these files, removed after the test file has run. */
export const makeFolder = (files = {}) => writeFiles(mkdtempSync(join(process.env.TEST_SCRATCH, "repo-")), files);

export const git = (root, ...args) => execFileSync("git", args, { cwd: root, encoding: "utf8", stdio: "pipe" });

export function commitAll(root, message = "change") {
  git(root, "add", "-A");
  git(root, "commit", "-q", "--allow-empty", "-m", message);
  return root;
}

export function makeGitRepository(files = {}) {
  const root = makeFolder(files);
  git(root, "init", "-q", "-b", "main");
  return commitAll(root, "first");
}
