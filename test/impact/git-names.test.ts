// A rename behind git's back leaves what macOS and Windows do: one spelling in git, and another on the disk.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { commitAll, git, makeGitRepository, writeFiles } from "../support/repository.js";

const source = (value) => `export function price() {\n  return ${value};\n}\n`;
const rename = (root, from, to) => renameSync(join(root, from), join(root, to));
const listed = async (root) => (await openNavigator(root).searchText({ query: "price" })).data.items.map((i) => i.path);

describe.each([
  ["accents", "caf\u00e9", "cafe\u0301", "false"],
  ["letter case", "Shop", "shop", "true"],
])("where git and the disk differ in %s", (_, inGit, onDisk, ignoreCase) => {
  function repository(files) {
    const root = makeGitRepository(files);
    git(root, "config", "core.ignoreCase", ignoreCase);
    return root;
  }

  it("follows a change to its callers, tests and usual companions", async () => {
    const [code, notes] = [`${inGit}/price.ts`, `${inGit}/notes.md`];
    const root = repository({
      [code]: source(0),
      [`${inGit}/cart.ts`]: 'import { price } from "./price";\nexport const total = () => price();\n',
      [`${inGit}/sum.test.ts`]: 'import * as all from "./price";\ntest("loads", () => all);\n',
    });
    for (const value of [1, 2, 3]) commitAll(writeFiles(root, { [code]: source(value), [notes]: `${value}` }));
    commitAll(writeFiles(root, { [code]: source(4) }));
    rename(root, inGit, onDisk);
    const result = await openNavigator(root).impact();
    expect(result.changedFiles).toMatchObject([{ path: `${onDisk}/price.ts` }]);
    expect(result.callers).toMatchObject([{ path: `${onDisk}/cart.ts`, caller: "total" }]);
    expect(result.relatedTests).toMatchObject([{ why: expect.stringContaining(`imports ${onDisk}/price.ts`) }]);
    expect(result.usuallyChangedToo).toMatchObject([{ path: `${onDisk}/notes.md`, together: 3 }]);
  });

  it("lists a tracked file that a rule ignores", async () => {
    const root = repository({ [`gen/${inGit}/a.ts`]: source(1) });
    rename(root, `gen/${inGit}`, `gen/${onDisk}`);
    writeFiles(root, { ".gitignore": "gen/\n", [`gen/${onDisk}/untracked.ts`]: source(2) });
    expect(await listed(root)).toEqual([`gen/${onDisk}/a.ts`]);
  });

  it("keeps a removed name apart from its twin", async () => {
    const root = makeGitRepository({ [`${inGit}.ts`]: source(1), [`${onDisk}.ts`]: source(2) });
    git(root, "rm", "-q", `${inGit}.ts`);
    git(root, "config", "core.ignoreCase", ignoreCase);
    const { changedFiles } = await openNavigator(root).impact({ staged: true });
    expect(changedFiles).toMatchObject([{ path: `${inGit}.ts`, status: "deleted" }]);
  });
});

it("tells names apart by case where git does", async () => {
  const root = makeGitRepository({ "gen/Shop.ts": source(1) });
  writeFiles(root, { ".gitignore": "gen/\n", "gen/shop.ts": source(2) });
  expect(await listed(root)).toEqual(["gen/Shop.ts"]);
});
