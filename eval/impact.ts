// Replays real commits without their tests, and checks that `impact` names the tests that each commit changed.
// Usage: npx tsx eval/impact.ts [--commits N] [--skip N] [--misses] CLONE...   (after `npm run build`)
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { sum } from "../src/collections.js";
import { nameLikeness } from "../src/features/impact/test-names.js";
import { createNavigator } from "../src/index.js";
import { isTestCode, fileKindOf } from "../src/index/file-roles.js";
import { languageIdOf } from "../src/languages/catalog.js";
import { splitLines } from "../src/text/lines.js";

const TOP = 5;
/** A larger commit is a sweep, and one with more than five tests could not fit the top five. */
const MAX_SOURCES = 10;

interface Commit {
  readonly id: string;
  readonly sources: readonly string[];
  /** Only tests that existed before: nobody could name a new one. */
  readonly tests: readonly string[];
}

const git = (folder: string, ...args: string[]): string =>
  execFileSync("git", ["-c", "core.quotePath=false", ...args], {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: "pipe",
  });

/** Newest first. */
function commitsWithTests(clone: string): Commit[] {
  const log = git(clone, "log", "--no-merges", "--no-renames", "--name-status", "--format=%x00%H");
  const commits = log.split("\0").map((entry) => {
    const [id = "", ...rows] = splitLines(entry).filter(Boolean);
    const changes = rows.map((row) => ({ status: row[0], path: row.slice(2) }));
    const sources = changes.filter(({ path }) => fileKindOf(path) === "source" && languageIdOf(path));
    const tests = changes.filter(({ status, path }) => status === "M" && isTestCode(path));
    return { id, sources: sources.map(({ path }) => path), tests: tests.map(({ path }) => path) };
  });
  return commits.filter(
    ({ sources, tests }) =>
      sources.length > 0 && sources.length <= MAX_SOURCES && tests.length > 0 && tests.length <= TOP,
  );
}

function byNameAlone(folder: string, sources: readonly string[]): string[] {
  return splitLines(git(folder, "ls-files"))
    .filter(isTestCode)
    .map((path) => ({ path, likeness: Math.max(...sources.map((source) => nameLikeness(source, path))) }))
    .filter(({ likeness }) => likeness > 0)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, TOP)
    .map(({ path }) => path);
}

/** The share of all changed tests that were named; then the shares of commits with all, and with any, of theirs named. */
function scores(commits: readonly Commit[], answers: readonly (readonly string[])[]): string {
  const found = commits.map(({ tests }, at) => tests.filter((test) => answers[at]?.includes(test)).length);
  const shares = [
    sum(found) / sum(commits.map(({ tests }) => tests.length)),
    found.filter((count, at) => count === commits[at]?.tests.length).length / commits.length,
    found.filter((count) => count > 0).length / commits.length,
  ];
  return shares.map((share) => share.toFixed(3)).join(" / ");
}

async function replay(clone: string, commits: readonly Commit[], showMisses: boolean) {
  const folder = mkdtempSync(join(tmpdir(), "impact-eval-"));
  git(folder, "clone", "--quiet", "--shared", "--no-checkout", clone, ".");
  const navigator = createNavigator({ root: folder, cache: false });
  const ours: string[][] = [];
  const byName: string[][] = [];
  try {
    for (const { id, sources, tests } of commits) {
      // With the parent checked out, neither the new tests nor the commit itself can be seen.
      git(folder, "checkout", "--quiet", "--force", "--detach", `${id}~1`);
      git(folder, "restore", "--source", id, "--staged", "--worktree", "--", ...sources);
      const { relatedTests } = await navigator.impact({ staged: true, limit: TOP });
      const named = relatedTests.map(({ path }) => path);
      ours.push(named);
      byName.push(byNameAlone(folder, sources));
      const missed = tests.filter((test) => !named.includes(test));
      if (showMisses && missed.length > 0) console.error(id.slice(0, 8), { sources, missed, named });
    }
    return { ours, byName };
  } finally {
    await navigator.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    commits: { type: "string", default: "100" },
    skip: { type: "string", default: "0" },
    misses: { type: "boolean", default: false },
  },
});
if (positionals.length === 0) {
  console.error("Name one or more git clones that have their history.");
  process.exit(2);
}
process.env.MENTU_NAV_TELEMETRY = "off";
console.log("repository | commits | tests | impact: tests / all of a commit / any | by name alone");
for (const clone of positionals.map((path) => resolve(path))) {
  const commits = commitsWithTests(clone).slice(Number(values.skip)).slice(0, Number(values.commits));
  const { ours, byName } = await replay(clone, commits, values.misses);
  const testCount = sum(commits.map(({ tests }) => tests.length));
  console.log([basename(clone), commits.length, testCount, scores(commits, ours), scores(commits, byName)].join(" | "));
}
