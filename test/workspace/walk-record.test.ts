import { readFileSync, renameSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { RepositoryCache } from "../../src/index/cache.js";
import { walkWithRecord } from "../../src/workspace/walk-record.js";
import { Walker } from "../../src/workspace/walker.js";
import { bulkyFiles } from "../support/bulky.js";
import { check } from "../support/property.js";
import { git, makeFolder, makeGitRepository, writeFiles } from "../support/repository.js";

/** No record is kept of a folder that changed within a clock tick of the walk. */
const settle = () => sleep(60);
const newCache = () => new RepositoryCache(join(makeFolder(), "repository"));
const recordIn = ({ folder }) => join(folder, "walk");

function makeRoot() {
  const root = makeGitRepository({ ...bulkyFiles(220, 1), ".gitignore": "*.log\n" });
  return writeFiles(root, {
    ...{ "new/a.txt": "", "new/b.txt": "", "new/c.log": "", "new/deep/d.txt": "" },
    "new/.gitignore": ".gitignore\na.txt\n",
    ".git/info/exclude": "",
  });
}

const CHANGES = {
  "a file's text": (root) => writeFileSync(join(root, "new/b.txt"), "longer"),
  "a new file, with its folder's time put back"(root) {
    const { atime, mtime } = statSync(join(root, "new/deep"));
    writeFileSync(join(root, "new/deep/e.txt"), "");
    utimesSync(join(root, "new/deep"), atime, mtime);
  },
  "a renamed folder": (root) => renameSync(join(root, "new/deep"), join(root, "new/other")),
  "a file turned into a link"(root) {
    rmSync(join(root, "new/b.txt"));
    symlinkSync("/", join(root, "new/b.txt"));
  },
  "an ignore file that ignores itself": (root) => writeFileSync(join(root, "new/.gitignore"), ".gitignore\nb.txt\n"),
  "info/exclude": (root) => writeFileSync(join(root, ".git/info/exclude"), "b.txt\n"),
  "what git tracks": (root) => git(root, "add", "-f", "new/c.log"),
  "git's config": (root) => git(root, "config", "core.excludesFile", join(makeFolder({ all: "b.txt\n" }), "all")),
  "the environment"() {
    vi.stubEnv("XDG_CONFIG_HOME", makeFolder({ "git/ignore": "b.txt\n" }));
    onTestFinished(() => vi.unstubAllEnvs());
  },
  "a nested clone": (root) => git(join(root, "new/deep"), "init", "-q"),
};

describe.runIf(process.platform === "linux")("a recorded walk", () => {
  it.each(Object.keys(CHANGES))("is reused, and then sees a change to %s", async (change) => {
    const [root, cache] = [makeRoot(), newCache()];
    await settle();
    const before = await walkWithRecord(root, cache);
    const written = statSync(recordIn(cache)).ctimeMs;
    expect(await walkWithRecord(root, cache)).toEqual(before);
    expect(statSync(recordIn(cache)).ctimeMs).toBe(written);

    CHANGES[change](root);
    const after = await walkWithRecord(root, cache);
    expect(after).toEqual(await new Walker(root).walk());
    expect(after).not.toEqual(before);
  });

  it("sees each of many files made as fast as it walks", async () => {
    const [root, cache] = [makeFolder(bulkyFiles(220, 1)), newCache()];
    await settle();
    for (let count = 221; count < 320; count++) {
      writeFileSync(join(root, `bulk/0/new${count}.js`), "");
      expect((await walkWithRecord(root, cache)).files).toHaveLength(count);
    }
  });

  it("is not believed after any damage", async () => {
    const [root, cache] = [makeFolder(bulkyFiles(220, 1)), newCache()];
    await settle();
    const clean = await walkWithRecord(root, cache);
    const bytes = readFileSync(recordIn(cache));
    await check(
      fc.asyncProperty(fc.boolean(), fc.nat(bytes.length - 1), async (isCut, at) => {
        writeFileSync(recordIn(cache), isCut ? bytes.subarray(0, at) : new Uint8Array(bytes).with(at, bytes[at] ^ 1));
        expect(await walkWithRecord(root, cache)).toEqual(clean);
        expect(readFileSync(recordIn(cache))).toEqual(bytes);
      }),
      30,
    );
  });
});
