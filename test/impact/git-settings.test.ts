import { appendFileSync, chmodSync, existsSync } from "node:fs";
import { userInfo } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, expect, it, vi } from "vitest";
import { Checkout } from "../../src/git/checkout.js";
import { resolveComparison } from "../../src/git/comparison.js";
import { readHistory } from "../../src/git/history.js";
import { runGit } from "../../src/git/run.js";
import { readGitState } from "../../src/git/state.js";
import { openNavigator, runCli } from "../support/front-ends.js";
import { commitAll, git, makeFolder, makeGitRepository, writeFiles } from "../support/repository.js";

afterEach(() => void vi.unstubAllEnvs());

/** The edit keeps the file's size, so git has to read it through the filter. */
function withFilter(name) {
  const root = makeGitRepository({ ".gitattributes": Buffer.from(`a filter=${name}\n`, "latin1"), a: "1" });
  appendFileSync(join(root, ".git/config"), `[filter "${name}"]\nclean = touch ran\n`, "latin1");
  return writeFiles(root, { a: "2" });
}

it.each(["a=b", "a\xff"])("never runs the filter %s, which no override can name", async (name) => {
  const root = withFilter(name);
  const navigator = openNavigator(root);
  expect((await navigator.map()).repository).toMatchObject({
    dirty: null,
    gitProblem: expect.stringMatching(/cannot be switched off/),
  });
  await expect(navigator.impact({ worktree: true })).rejects.toThrow(/cannot be switched off/);
  expect(existsSync(join(root, "ran"))).toBe(false);
});

it("shows git's problem in the map's terminal view", () => {
  const { stdout } = runCli(withFilter("a=b"), ["map", "--human"], { COLUMNS: "400" });
  expect(stdout).toMatch(/git state unknown\n.*cannot be switched off/);
  expect(runCli(makeFolder({ a: "1" }), ["map", "--human"]).stdout).toContain("not in git");
});

it("says why git has no answer, but only in a repository", () => {
  const [plain, sound, broken] = [makeFolder(), makeGitRepository(), makeGitRepository()];
  appendFileSync(join(broken, ".git/config"), "[unclosed\n");
  expect(readGitState(broken).gitProblem).toMatch(/git refuses .*bad config/);
  expect(readGitState(makeFolder({ ".git": "gitdir: gone\n" })).gitProblem).toMatch(/git refuses .*gone/);
  vi.stubEnv("PATH", plain);
  expect(readGitState(sound).gitProblem).toMatch(/could not be started/);
  expect(readGitState(plain)).toEqual({ gitHead: null, branch: null, dirty: null });
});

it("is not misled by GIT_CONFIG or a pathspec mode", () => {
  const root = withFilter("plain");
  vi.stubEnv("GIT_CONFIG", join(makeFolder({ empty: "" }), "empty"));
  vi.stubEnv("GIT_ICASE_PATHSPECS", "1");
  expect(readGitState(root)).toMatchObject({ branch: "main", dirty: true });
  expect(existsSync(join(root, "ran"))).toBe(false);
});

it("does not take a repository's own file for git", () => {
  const root = makeGitRepository({ git: "#!/bin/sh\nexit 1\n" });
  chmodSync(join(root, "git"), 0o755);
  // The order in which Windows always searches.
  vi.stubEnv("PATH", `.${delimiter}${process.env.PATH}`);
  expect(readGitState(root).branch).toBe("main");
});

it.each([
  ["ignorecase", true],
  ["ignorecase = Yes", true],
  ["ignorecase =", false],
  ["ignorecase\nignorecase = false", false],
])("reads %j as git does", (setting, ignoreCase) => {
  const root = makeGitRepository();
  appendFileSync(join(root, ".git/config"), `[core]\n${setting}\n`);
  expect(new Checkout(root).ignoreSettings()).toMatchObject({ ignoreCase });
});

it("switches the file monitor off with a value that no version of git takes for a program", () => {
  const root = makeGitRepository();
  git(root, "config", "core.fsmonitor", "watcher");
  expect(runGit(root, ["config", "--get", "core.fsmonitor"]).stdout.toString()).toBe("\n");
});

it("counts an untracked file as dirty where the config hides it", () => {
  const root = writeFiles(makeGitRepository(), { fresh: "1" });
  git(root, "config", "status.showUntrackedFiles", "no");
  expect(readGitState(root).dirty).toBe(true);
});

it("reads changes and history although diff.orderFile is missing", async () => {
  const root = commitAll(writeFiles(makeGitRepository(), { a: "1" }));
  git(root, "config", "diff.orderFile", "gone");
  expect((await openNavigator(root).impact()).changedFiles).toMatchObject([{ path: "a" }]);
  expect(readHistory(root, "HEAD", 5)).toEqual([["a"]]);
});

it("names no file of a work tree that the config puts outside the root", async () => {
  const root = makeGitRepository({ a: "1" });
  git(root, "config", "core.worktree", makeFolder({ "private.txt": "1" }));
  await expect(openNavigator(root).impact({ worktree: true })).rejects.toThrow(/not in its repository's work tree/);
});

it("expands ~user in core.excludesFile", () => {
  const root = makeGitRepository();
  const { username, homedir } = userInfo();
  git(root, "config", "core.excludesFile", `~${username}/ignored`);
  expect(new Checkout(root).ignoreSettings().excludeFiles).toContain(join(homedir, "ignored"));
});

it("finds a commit by the text of its message", () => {
  const root = commitAll(commitAll(makeGitRepository()));
  expect(resolveComparison(root, { base: ":/first" }).base).toBe(git(root, "rev-parse", "HEAD~2").trim());
});

it("says when a shallow clone lacks the commit where two branches parted", () => {
  const origin = makeGitRepository();
  git(origin, "branch", "topic");
  commitAll(writeFiles(origin, { onMain: "1" }));
  git(origin, "checkout", "-q", "topic");
  commitAll(writeFiles(origin, { onTopic: "1" }));
  const clone = makeFolder();
  git(clone, "clone", "-q", "--depth=1", "--no-single-branch", pathToFileURL(origin).href, ".");
  expect(resolveComparison(clone, { base: "origin/main" }).note).toMatch(/the two share.*--deepen/);
});
