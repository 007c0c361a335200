import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { createNavigator } from "../../src/index.js";
import { bulkyFiles } from "../support/bulky.js";
import { connectServer, openNavigator, runCli } from "../support/front-ends.js";
import { commitAll, git, makeFolder, makeGitRepository, writeFiles } from "../support/repository.js";

const WORDS = ["amber", "birch", "cedar", "delta"];
const QUERY = WORDS.join(" ");
const word = fc.constantFrom(...WORDS);
const folder = fc.constantFrom("src", "src/deep", "docs", "new", "new/inner");
const path = fc.tuple(folder, fc.constantFrom("a.ts", "b.md")).map((parts) => parts.join("/"));
const sourceWith = (name) => `export function ${name}() {}\n`;

function move(root, from, to) {
  if (!existsSync(join(root, from)) || `${to}/`.startsWith(`${from}/`) || from.startsWith(`${to}/`)) return;
  rmSync(join(root, to), { recursive: true, force: true });
  mkdirSync(dirname(join(root, to)), { recursive: true });
  renameSync(join(root, from), join(root, to));
}

const EDITS = {
  write: (root, edit) => writeFiles(root, { [edit.path]: sourceWith(edit.word).repeat(edit.count) }),
  // The size and the modification time stay as they were.
  rewrite(root, edit) {
    const file = join(root, edit.path);
    if (!existsSync(file)) return EDITS.write(root, edit);
    const { atime, mtime } = statSync(file);
    writeFileSync(file, readFileSync(file, "utf8").replace(new RegExp(WORDS.join("|"), "g"), edit.word));
    utimesSync(file, atime, mtime);
  },
  rename: (root, edit) => move(root, edit.path, edit.otherPath),
  moveFolder: (root, edit) => move(root, edit.folder, edit.otherFolder),
  delete: (root, edit) => rmSync(join(root, edit.path), { force: true }),
  deleteFolder: (root, edit) => rmSync(join(root, edit.folder), { force: true, recursive: true }),
  ignore: (root, edit) => writeFiles(root, { ".gitignore": `${edit.folder}/\n` }),
  exclude: (root, edit) => writeFiles(root, { ".git/info/exclude": `${edit.path}\n` }),
  switchBranch(root) {
    commitAll(root);
    git(root, "checkout", "-q", "-f", git(root, "branch", "--show-current").trim() === "main" ? "other" : "main");
  },
};

const edit = fc.record({
  kind: fc.constantFrom("write", "write", "rewrite", ...Object.keys(EDITS)),
  ...{ path, otherPath: path, folder, otherFolder: folder, word, count: fc.integer({ min: 1, max: 3 }) },
});

const essence = ({ hits, matchedCount }) => ({
  hits: hits.map(({ path, line, range, snippet, score }) => ({ path, line, range, snippet, score })),
  matchedCount,
});

async function freshAnswer(root) {
  const navigator = createNavigator({ root, cache: false });
  return essence(await navigator.locate({ query: QUERY, k: 40 }).finally(navigator.close));
}

it.each([
  ["watches", "on", 50],
  ["sweeps", "off", 20],
])("a server that %s, and a cached CLI call, answer as a fresh index after each edit", async (_, watch, count) => {
  const root = makeGitRepository({ ...bulkyFiles(), "src/a.ts": sourceWith("amber"), "docs/b.md": "birch\n" });
  git(root, "branch", "other");
  const cache = { MENTU_NAV_CACHE_DIR: makeFolder() };
  const { call } = await connectServer(root, { env: { ...cache, MENTU_NAV_WATCH: watch } });
  const answers = new Set();
  for (const each of fc.sample(edit, { seed: Number(process.env.FC_SEED ?? count), numRuns: count })) {
    EDITS[each.kind](root, each);
    const served = call("locate", { query: QUERY, k: 40 });
    const printed = essence(runCli(root, ["locate", QUERY, "--k", "40"], cache).json);
    const fresh = await freshAnswer(root);
    expect(essence((await served).data), JSON.stringify(each)).toEqual(fresh);
    expect(printed, JSON.stringify(each)).toEqual(fresh);
    answers.add(JSON.stringify(fresh));
  }
  expect(answers.size).toBeGreaterThan(count / 4);
  expect(runCli(root, ["status", "--json"], cache).json.cache.bytes).toBeGreaterThan(0);
});

it("sees each of many same-size writes made as fast as it answers", async () => {
  const root = makeFolder(bulkyFiles());
  const navigator = openNavigator(root);
  for (let round = 1_000; round < 1_200; round++) {
    writeFileSync(join(root, "hot.md"), `marker ${round}`);
    expect((await navigator.locate({ query: String(round) })).hits).toMatchObject([{ snippet: `marker ${round}` }]);
  }
});
