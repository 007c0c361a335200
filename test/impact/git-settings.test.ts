import { appendFileSync, chmodSync, existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { Checkout } from "../../src/git/checkout.js";
import { readGitState } from "../../src/git/state.js";
import { openNavigator } from "../support/doors.js";
import { makeFolder, makeGitRepository, writeFiles } from "../support/repository.js";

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
