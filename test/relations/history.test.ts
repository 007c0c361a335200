import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { openNavigator, runCli } from "../support/front-ends.js";
import { commitAll, git, makeFolder, makeGitRepository, writeFiles } from "../support/repository.js";
import { FAKE_TOKEN } from "../support/secrets.js";

const source = (rate, fee, indent = "  ", quote = "'") =>
  [
    `function vat(net) {`,
    `${indent}const rate = ${rate};`,
    `${indent}return net * rate;`,
    `}`,
    `function fee() {`,
    `${indent}return ${fee};`,
    `}`,
  ]
    .map((line) => `${line} // ${quote}\n`)
    .join("");

function shapedRepository() {
  const root = makeGitRepository({ "src/old.js": source(1, 1) });
  const commit = (message, files) => commitAll(writeFiles(root, files), message);
  commit("Raise the rate\n\nFixes TAX-12.", { "src/old.js": source(2, 1) });
  commit("Raise the fee", { "src/old.js": source(2, 2) });
  commit("Reformat", { "src/old.js": source(2, 2, "\t", '"') });
  commit("Ignore the reformatting", { ".git-blame-ignore-revs": `# Tabs\n${git(root, "rev-parse", "HEAD")}` });
  git(root, "mv", "src/old.js", "src/tax.js");
  commit("Rename", {});
  return commit(`Raise it again with ${FAKE_TOKEN} (#7)`, { "src/tax.js": source(3, 2, "\t", '"') });
}

const subjects = ({ history }) => history.map(({ subject }) => subject.replace(/\*+/, "*"));
const SHAPED = [expect.stringMatching(/^Raise it again with \S*\* \(#7\)$/), "Raise the rate", "first"];

it("gives the commits of a symbol, through a rename and an ignored reformatting", async () => {
  const root = shapedRepository();
  const read = await openNavigator(root).readRange({ path: "src/tax.js", symbol: "vat", history: true });
  expect(subjects(read)).toEqual(SHAPED);
  expect(read.history[1]).toMatchObject({
    ticket: "TAX-12",
    path: "src/old.js",
    date: expect.stringMatching(/^\d{4}-\d\d-\d\d$/),
  });
  expect(read.notes).toEqual([]);
  expect(
    subjects(await openNavigator(join(root, "src")).readRange({ path: "tax.js", symbol: "vat", history: true })),
  ).toEqual(SHAPED);
  expect(runCli(root, ["read-range", "src/tax.js:1-4", "--history", "--human"]).stdout).toMatch(
    /History[^]*Raise the rate.*TAX-12/,
  );
});

it("finds the committed lines under uncommitted edits", async () => {
  const root = shapedRepository();
  writeFiles(root, { "src/tax.js": `function fresh() {\n}\n\n\n\n${source(3, 2, "\t", '"')}` });
  const read = (symbol) => openNavigator(root).readRange({ path: "src/tax.js", symbol, history: true });
  expect(subjects(await read("vat"))).toEqual(SHAPED);
  expect(await read("fresh")).toMatchObject({ history: [], notes: [expect.stringContaining("not committed")] });
});

it("says when a clone is shallow, or there is none", async () => {
  const clone = makeFolder();
  git(clone, "clone", "-q", "--depth=1", pathToFileURL(shapedRepository()).href, ".");
  const notesIn = async (root) =>
    (await openNavigator(root).readRange({ path: "src/tax.js", history: true })).notes.join(" ");
  expect(await notesIn(clone)).toContain("shallow");
  expect(await notesIn(makeFolder({ "src/tax.js": source(1, 1) }))).toContain("not in a git repository");
});

it("gives the whole file's history where its lines end in CR", async () => {
  const root = makeGitRepository({ "a.py": "a = 1\rb = 2\rc = 3\r" });
  const { history, notes } = await openNavigator(root).readRange({ path: "a.py:2-3", history: true });
  expect([history.length, notes]).toEqual([1, [expect.stringContaining("whole file")]]);
});
