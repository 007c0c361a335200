import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { Sweeper } from "../../src/workspace/sweeper.js";
import { Walker } from "../../src/workspace/walker.js";
import { makeFolder, writeFiles } from "../support/repository.js";

it("lists what a new walk lists, after a change to either thread's files", async () => {
  const root = makeFolder(Object.fromEntries(Array.from({ length: 2_100 }, (_, at) => [`d${at % 10}/${at}.txt`, "a"])));
  const sweeper = new Sweeper(root);
  onTestFinished(() => sweeper.close());
  const changes = [
    () => writeFiles(root, { "d0/0.txt": "b" }),
    () => writeFiles(root, { "d9/9.txt": "b" }),
    () => writeFiles(root, { "d1/new.txt": "b" }),
    () => rmSync(join(root, "d0/10.txt")),
    () => renameSync(join(root, "d2"), join(root, "e2")),
    () => writeFiles(root, { ".gitignore": "d3\n" }),
    () => writeFiles(root, { ".gitignore": "d4\n" }),
  ];
  for (const change of changes) {
    // A record is kept only once the clock has ticked.
    await sleep(60);
    await sweeper.sweep();
    expect(await sweeper.sweep()).toBe(await sweeper.sweep());
    change();
    expect(await sweeper.sweep()).toEqual(await new Walker(root).walk());
  }
});
