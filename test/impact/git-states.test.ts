import { existsSync, readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { commitAll, git, makeFolder, makeGitRepository, writeFiles } from "../support/repository.js";

const impact = (root, input = {}) => openNavigator(root).impact(input);
const changes = async (root, input) =>
  (await impact(root, input)).changedFiles.map(({ status, path }) => `${status} ${path}`);
const twoCommits = () => commitAll(writeFiles(makeGitRepository({ a: "1" }), { b: "2" }));

it("explains a folder with no git, and one with no commits", async () => {
  const root = makeFolder({ a: "1" });
  await expect(impact(root)).rejects.toMatchObject({
    code: "GIT_UNAVAILABLE",
    message: expect.stringContaining("not in a git"),
  });
  git(root, "init", "-q");
  await expect(impact(root)).rejects.toThrow(/no commits yet/);
  expect(await changes(root, { worktree: true })).toEqual(["untracked a"]);
  git(root, "add", "a");
  expect(await changes(root, { staged: true })).toEqual(["added a"]);
});

it("counts a first commit's files as added", async () => {
  expect(await changes(makeGitRepository({ a: "1" }))).toEqual(["added a"]);
});

it("asks for more history in a shallow clone", async () => {
  const clone = makeFolder();
  git(clone, "clone", "-q", "--depth=1", pathToFileURL(twoCommits()).href, ".");
  await expect(impact(clone)).rejects.toThrow(/git fetch --deepen/);
  expect(await changes(writeFiles(clone, { a: "3" }), { worktree: true })).toEqual(["modified a"]);
});

it("works on a detached head, and compares a branch from where it parted", async () => {
  const root = twoCommits();
  git(root, "checkout", "-q", "--detach", "HEAD~1");
  commitAll(writeFiles(root, { c: "3" }));
  for (const base of [undefined, "main", "main..HEAD", "main..."])
    expect(await changes(root, { base })).toEqual(["added c"]);
  expect((await impact(root, { head: "main" })).notes).toEqual([expect.stringContaining("files on disk")]);
});

it.each([
  { base: "absent" },
  { head: "HEAD:a" },
  { base: "--output=x" },
  { base: "HEAD..-p" },
  { staged: true, worktree: true },
  { staged: true, head: "HEAD" },
])("refuses %o", async (input) => {
  const root = twoCommits();
  await expect(impact(root, input)).rejects.toMatchObject({ code: "INVALID_INPUT" });
  expect(readdirSync(root).sort()).toEqual([".git", "a", "b"]);
});

it("follows a rename between names with spaces and accents", async () => {
  const root = makeGitRepository({ "año viejo.py": "def one():\n    return 1\n" });
  git(root, "mv", "año viejo.py", "señal\tnueva.py");
  const { changedFiles, changedSymbols } = await impact(commitAll(root));
  expect(changedFiles).toMatchObject([{ status: "renamed", from: "año viejo.py", path: "señal\tnueva.py" }]);
  expect(changedSymbols).toEqual([]);
});

it("tells staged from unstaged, and keeps to a root below the repository's top", async () => {
  const root = makeGitRepository({ "pkg/a": "1", "pkg/b": "1", other: "1" });
  git(writeFiles(root, { "pkg/a": "22", "pkg/b": "22", "pkg/new": "1", other: "22" }), "add", "pkg/a", "other");
  expect(await changes(join(root, "pkg"), { staged: true })).toEqual(["modified a"]);
  expect(await changes(join(root, "pkg"), { worktree: true })).toEqual(["modified a", "modified b", "untracked new"]);
});

it("runs no program that the repository names, and writes nothing in .git", async () => {
  const root = makeGitRepository({
    ".gitattributes": "*.ts filter=trap diff=trap\n",
    "a.ts": "1\n",
    "touched.ts": "1\n",
  });
  const trace = join(makeFolder(), "ran");
  for (const key of [
    "core.fsmonitor",
    "diff.external",
    "diff.trap.textconv",
    "diff.trap.command",
    "filter.trap.clean",
    "filter.trap.process",
  ]) {
    git(root, "config", key, `touch ${trace}; false`);
  }
  writeFiles(root, { "a.ts": "22\n" });
  utimesSync(join(root, "touched.ts"), 1000, 1000);
  const stamps = () =>
    readdirSync(join(root, ".git"), { recursive: true }).map((path) => [
      path,
      statSync(join(root, ".git", path)).mtimeMs,
    ]);
  const before = stamps();
  expect(await changes(root, { worktree: true })).toEqual(["modified a.ts"]);
  await impact(root);
  expect([existsSync(trace), stamps()]).toEqual([false, before]);
});
