import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, watch, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import fc from "fast-check";
import { beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { createNavigator } from "../../src/index.js";
import { checksumOf } from "../../src/index/checksum.js";
import { bulkyFiles } from "../support/bulky.js";
import { CLI, runCli } from "../support/front-ends.js";
import { check } from "../support/property.js";
import { makeFolder } from "../support/repository.js";

const ARGS = ["locate", "compute item7"];
/** A file written within a clock tick of being read is not trusted, and would be indexed again. */
const settle = () => sleep(100);
let root, expected;

beforeAll(async () => {
  // Large enough for worker threads and several segments.
  root = makeFolder(bulkyFiles(400, 200));
  await settle();
  expected = runCli(root, [...ARGS, "--no-cache"]).stdout;
  expect(JSON.parse(expected).hits).toHaveLength(8);
});

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((path) => join(folder, path))
    .filter((path) => statSync(path).isFile());
const locateWith = (folder, env = {}, where = root) =>
  runCli(where, ARGS, { MENTU_NAV_CACHE_DIR: folder, ...env }).stdout;

it("is reused untouched, and is readable by its owner alone", () => {
  const cache = makeFolder();
  expect(locateWith(cache)).toBe(expected);
  const stamps = () => filesIn(cache).map((path) => [path, statSync(path).mtimeMs]);
  const before = stamps();
  expect(before.length).toBeGreaterThan(1);
  expect(locateWith(cache)).toBe(expected);
  expect(stamps()).toEqual(before);
  for (const [path] of before)
    expect([statSync(path).mode & 0o777, statSync(dirname(path)).mode & 0o777]).toEqual([0o600, 0o700]);
});

it("is not written when it is off, or would lie in the repository", () => {
  const cache = makeFolder();
  const before = filesIn(root);
  expect(locateWith(cache, { MENTU_NAV_CACHE: "off" })).toBe(expected);
  expect(runCli(root, [...ARGS, "--no-cache"], { MENTU_NAV_CACHE_DIR: cache }).stdout).toBe(expected);
  expect(locateWith(join(root, "cache"))).toBe(expected);
  expect([filesIn(cache), filesIn(root)]).toEqual([[], before]);
});

it("is rebuilt after any damage", async () => {
  const cache = makeFolder();
  const small = makeFolder(bulkyFiles());
  vi.stubEnv("MENTU_NAV_CACHE_DIR", cache);
  onTestFinished(() => vi.unstubAllEnvs());
  await settle();
  async function answer() {
    const navigator = createNavigator({ root: small });
    return (await navigator.locate({ query: "compute item7" }).finally(navigator.close)).hits;
  }
  const clean = await answer();
  const damages = {
    truncate: (path, bytes, at) => writeFileSync(path, bytes.subarray(0, at)),
    flip: (path, bytes, at) => writeFileSync(path, new Uint8Array(bytes).with(at, ~bytes[at])),
    // A checksum that is right, on a layout that is not ours.
    async foreign(path, bytes, at) {
      const other = bytes.subarray(at | 1);
      writeFileSync(join(dirname(path), `${await checksumOf(other)}.segment`), other);
    },
  };
  await check(
    fc.asyncProperty(fc.constantFrom(...Object.keys(damages)), fc.nat(), async (damage, offset) => {
      const [path] = filesIn(cache);
      const bytes = readFileSync(path);
      await damages[damage](path, bytes, offset % bytes.length);
      expect(await answer()).toEqual(clean);
      expect(filesIn(cache)).toHaveLength(1);
    }),
    25,
  );
});

it("is bypassed when it cannot be made, or when the disk is full", () => {
  expect(locateWith(join(makeFolder({ file: "" }), "file"))).toBe(expected);
  const cache = makeFolder();
  const env = { ...process.env, MENTU_NAV_CACHE_DIR: cache };
  const limited = spawnSync(
    "sh",
    ["-c", 'trap "" XFSZ; ulimit -f 8; exec "$@"', "sh", process.execPath, CLI, ...ARGS],
    { cwd: root, env, encoding: "utf8" },
  );
  expect([limited.stdout, limited.stderr, filesIn(cache)]).toEqual([expected, "", []]);
});

it("survives kill -9 during a write, then eight processes at once", async () => {
  const cache = makeFolder();
  const options = { cwd: root, env: { ...process.env, MENTU_NAV_CACHE_DIR: cache } };
  locateWith(cache);
  const folder = dirname(filesIn(cache)[0]);
  for (const path of filesIn(cache)) writeFileSync(path, "");
  const child = spawn(process.execPath, [CLI, ...ARGS], options);
  const watcher = watch(folder, (_, name) => name?.includes(".segment.") && child.kill("SIGKILL"));
  const [, signal] = await once(child, "exit");
  watcher.close();
  expect(signal).toBe("SIGKILL");
  const runs = await Promise.all(
    Array.from({ length: 8 }, () => promisify(execFile)(process.execPath, [CLI, ...ARGS], options)),
  );
  expect(runs.map(({ stdout }) => stdout)).toEqual(Array(8).fill(expected));
  expect(locateWith(cache)).toBe(expected);
});

it("drops the repository used longest ago to stay within its bound", () => {
  const cache = makeFolder();
  const [older, newer] = [makeFolder(bulkyFiles()), makeFolder(bulkyFiles())];
  const bytesOf = (where) => runCli(where, ["status", "--json"], { MENTU_NAV_CACHE_DIR: cache }).json.cache.bytes;
  locateWith(cache, {}, older);
  const size = bytesOf(older);
  locateWith(cache, { MENTU_NAV_CACHE_MAX_MB: String((size * 1.5) / 2 ** 20) }, newer);
  expect([bytesOf(older), bytesOf(newer) > 0]).toEqual([0, true]);
});
