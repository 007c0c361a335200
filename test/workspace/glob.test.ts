import { spawnSync } from "node:child_process";
import { rgPath } from "@vscode/ripgrep";
import fc from "fast-check";
import { expect, it } from "vitest";
import { globMatcher } from "../../src/workspace/glob.js";
import { isInScope } from "../../src/workspace/paths.js";
import { check } from "../support/property.js";
import { makeFolder } from "../support/repository.js";

const folder = fc.array(fc.constantFrom("a", "b", "ab", ".c"), { maxLength: 3 });
const file = fc.constantFrom("a.ts", "b.js", "ab.ts", ".d", "c", "[a].ts");
const tree = fc.uniqueArray(
  fc.tuple(folder, file).map(([folders, name]) => [...folders, name].join("/")),
  { minLength: 25, maxLength: 40 },
);
const NAMES = String.raw`a b ab c * ** a* *.ts ?.js [!a].ts [a-b] [^b]* *.{ts,js} {a,b/a} \[a\].ts .* a**`.split(" ");
const glob = fc
  .tuple(
    fc.constantFrom("", "", "!", "/", "!/"),
    fc.array(fc.constantFrom(...NAMES), { minLength: 1, maxLength: 3 }),
    fc.constantFrom("", "", "", "/"),
  )
  .map(([start, names, end]) => start + names.join("/") + end);

it("selects the files that ripgrep selects", () =>
  check(
    fc.property(
      tree,
      fc.array(glob, { minLength: 20, maxLength: 20 }),
      fc.constantFrom("", "a"),
      (some, globs, scope) => {
        const paths = [...new Set([...some, "a/c"])].sort();
        const cwd = makeFolder(Object.fromEntries(paths.map((path) => [path, ""])));
        for (const each of globs) {
          const args = [
            "--no-config",
            "--files",
            "--hidden",
            "--no-ignore",
            `--glob=${each}`,
            ...(scope ? [scope] : []),
          ];
          const listed = spawnSync(rgPath, args, { cwd, encoding: "utf8" }).stdout.split("\n").filter(Boolean);
          const selected = paths.filter((path) => isInScope(path, scope)).filter(globMatcher(each, scope));
          expect(selected, each).toEqual(listed.sort());
        }
      },
    ),
    12,
  ));

it.each(["[a", "{a,b", "a}", "a\\", "{a,b}".repeat(20)])("refuses %s", (bad) => {
  expect(() => globMatcher(bad)).toThrow("Bad glob");
});
