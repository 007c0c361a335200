import { expect, it } from "vitest";
import { mayHoldWord } from "../../src/workspace/content.js";
import { Walker } from "../../src/workspace/walker.js";
import { Workspace } from "../../src/workspace/workspace.js";
import { makeFolder } from "../support/repository.js";

it("rules a word out only of a file that cannot hold it", async () => {
  const root = makeFolder({
    "absent.h": "needl eedle\n".repeat(50_000),
    "across-a-step.h": `${" ".repeat(256 * 1024 - 3)}needle`,
    "last.h": `${" ".repeat(600_000)}needle`,
    "utf16.h": Buffer.from("\ufeffneedle", "utf16le"),
  });
  const { files } = await new Walker(root).walk();
  expect(files.map((file) => mayHoldWord(new Workspace(root), file, "needle"))).toEqual([false, true, true, true]);
});
