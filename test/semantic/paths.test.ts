import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { foldersAbove, joinPath } from "../../src/features/compiler/engine/paths.js";
import { linesOf, openProject, TSCONFIG } from "./fixture.js";

it.each(["/srv/shop", "C:/shop", "//files/team/shop"])("finds the configs of a file below %s", (root) => {
  const configs = [...foldersAbove(joinPath(root, "lib/../src/a.ts"))].map((up) => joinPath(up, "tsconfig.json"));
  expect(configs.slice(0, 2)).toEqual([`${root}/src/tsconfig.json`, `${root}/tsconfig.json`]);
});

/** The link stands for a file system that opens one file by both names, and lists it by one. */
function importedAs(imported, onDisk) {
  const project = openProject({
    "tsconfig.json": JSON.stringify({ ...JSON.parse(TSCONFIG), files: ["a.ts", "z.ts", `${onDisk}.ts`] }),
    "a.ts": `import { price } from "./${imported}";\n<|>price();\n`,
    "z.ts": `import { price } from "./${onDisk}";\n`,
    [`${onDisk}.ts`]: "export function price() {}\n",
  });
  symlinkSync(`${onDisk}.ts`, join(project.root, `${imported}.ts`));
  return project;
}

it("takes both forms of an accent in an import for one file", async () => {
  const { navigator, at } = importedAs("caf\u00e9", "cafe\u0301");
  const { result } = await navigator.references(at);
  expect(linesOf(result)).toEqual(["a.ts:1", "a.ts:2", "cafe\u0301.ts:1", "z.ts:1"]);
});

it("names a file as the disk does, whatever the case of the import", async () => {
  const { navigator, at } = importedAs("cart", "Cart");
  expect((await navigator.definition(at)).result.definitions).toMatchObject([{ file: "Cart.ts" }]);
  expect(linesOf((await navigator.references(at)).result)).toContain("Cart.ts:1");
});
