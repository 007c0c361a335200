import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { risingProgress } from "../../src/mcp/progress.js";
import { SERVER } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

it("counts on when a call waits for a second update of the index", () => {
  const sent = [];
  const report = risingProgress(({ done, total }) => sent.push(`${done}/${total}`));
  for (const [done, total] of [
    [40, 100],
    [80, 100],
    [5, 20],
    [10, 20],
  ])
    report({ done, total });
  expect(sent).toEqual(["40/100", "80/100", "85/100", "90/100"]);
});

it("says on standard error why it hangs up on a message that is too long", () => {
  const input = "x".repeat(11 * 1024 * 1024);
  const { stdout, stderr } = spawnSync(process.execPath, [SERVER], { cwd: makeFolder(), input, encoding: "utf8" });
  expect(stdout).toBe("");
  expect(stderr).toMatch(/^mentu-navigator-mcp: .*maximum size/);
});
