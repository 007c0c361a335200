import { execFileSync } from "node:child_process";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { IndexKeeper } from "../../src/index/keeper.js";
import { IgnoreRules } from "../../src/workspace/ignore-rules.js";
import { isPlainSourceName, isSecretPath } from "../../src/workspace/secret-paths.js";
import { Walker } from "../../src/workspace/walker.js";
import { Workspace } from "../../src/workspace/workspace.js";
import { openNavigator } from "../support/front-ends.js";
import { check, textOf } from "../support/property.js";
import { commitAll, git, makeFolder, makeGitRepository, writeFiles } from "../support/repository.js";

const listed = async (root) => (await new Walker(root).walk()).files.map(({ path }) => path);
const withText = (...paths) => Object.fromEntries(paths.map((path) => [path, "needle\n"]));

it("takes no secret for plain source", () => {
  const piece = fc.constantFrom(".env", "secrets", "id_rsa", ".go", ".MD", ".key", ".bak", "~", ".", " ", "a");
  const name = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(""));
  return check(
    fc.property(fc.constantFrom("", "src/", "secrets/", ".docker/"), name, (folder, own) => {
      expect(isPlainSourceName(own) && isSecretPath(folder + own)).toBe(false);
    }),
    2_000,
  );
});

describe("ignore rules", () => {
  it("match a decomposed name only where git composes accents", () => {
    const verdict = (composeAccents) =>
      new IgnoreRules(Buffer.from("caf\u00e9\n"), { composeAccents }).verdict("cafe\u0301", false);
    expect([verdict(true), verdict(false)]).toEqual(["ignore", undefined]);
  });

  it("agree with git ls-files", () => {
    const folder = fc
      .array(fc.constantFrom("a/", "b/", "ab/", "c d/"), { maxLength: 3 })
      .map((names) => names.join(""));
    const path = fc
      .tuple(folder, fc.constantFrom("x", "x.js", "Y.JS", "y.log", "#z", "!z", "é", "[x]"))
      .map((parts) => parts.join(""));
    const pieces = [
      "a",
      "b",
      "x",
      "y",
      "/",
      "/",
      "*",
      "**",
      "**/",
      "/**",
      "?",
      ".js",
      ".log",
      "[a-c]",
      "[!x]",
      "[[:upper:]]",
      "\\#",
      "\\!",
      "\\[",
      "#",
      " ",
      "c d",
      "é",
      "z",
      "[",
    ];
    const rules = fc
      .array(fc.tuple(fc.constantFrom("", "", "!"), textOf(pieces, 3)), { maxLength: 5 })
      .map((lines) => lines.map((line) => line.join("")).join("\n"));
    const setup = fc.record({
      paths: fc.array(path, { minLength: 12, maxLength: 20 }),
      ignores: fc.array(fc.tuple(folder, rules), { maxLength: 3 }),
      top: rules,
      exclude: rules,
      global: rules,
      ignoreCase: fc.boolean(),
    });
    return check(
      fc.asyncProperty(setup, async ({ paths, ignores, top, exclude, global, ignoreCase }) => {
        const root = makeFolder({
          ...withText(...paths),
          ...Object.fromEntries(ignores.map(([at, text]) => [`${at}.gitignore`, text])),
          ".gitignore": top,
        });
        git(root, "init", "-q");
        git(root, "config", "core.excludesFile", join(makeFolder({ global }), "global"));
        git(root, "config", "core.ignoreCase", String(ignoreCase));
        git(root, "--literal-pathspecs", "add", "-f", "--", paths[0]);
        writeFiles(root, { ".git/info/exclude": exclude });
        const expected = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
          .split("\0")
          .filter(Boolean);
        expect((await listed(root)).sort()).toEqual(expected.sort());
      }),
      120,
    );
  });

  it("hold without git, with .ignore and .mentuignore above them", async () => {
    const root = makeFolder({
      ...withText("kept.js", "a.log", "b.tmp", "c.bak", "gen/api.ts", "gen/other.ts", "node_modules/x/index.js"),
      ".gitignore": "*.log\ngen/\n",
      ".ignore": "*.tmp\n",
      ".mentuignore": "*.bak\n!gen/api.ts\n",
    });
    expect(await listed(root)).toEqual([".gitignore", ".ignore", ".mentuignore", "gen/api.ts", "kept.js"]);
  });

  it("use git's default global file", async () => {
    writeFiles(process.env.HOME, { ".config/git/ignore": "*.mine\n" });
    onTestFinished(() => rmSync(join(process.env.HOME, ".config"), { recursive: true }));
    expect(await listed(writeFiles(makeGitRepository(), withText("a.mine", "b.js")))).toEqual(["b.js"]);
  });

  it("hide no tracked folder for its name", async () => {
    const paths = ["build/a.js", "node_modules/b.js", "target/c.rs", "vendor/d.go"];
    expect(await listed(makeGitRepository(withText(...paths)))).toEqual(paths);
  });

  it("reach a root that is a subfolder", async () => {
    const root = makeGitRepository({ ".gitignore": "*.log\n", ...withText("pkg/a.js", "pkg/b.log") });
    expect(await listed(join(root, "pkg"))).toEqual(["a.js"]);
  });
});

describe("several repositories", () => {
  it("enters a submodule, and leaves out a nested clone or worktree and says so", async () => {
    const root = makeGitRepository(withText("main.js"));
    const library = makeGitRepository({ ".gitignore": "*.log\n", ...withText("lib.js") });
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", "-q", library, "sub");
    commitAll(root);
    git(root, "clone", "-q", library, "clone");
    git(root, "worktree", "add", "-q", "tree");
    writeFiles(root, withText("sub/skip.log"));
    const { hits, diagnostics } = await openNavigator(root).locate({ query: "needle" });
    expect(hits.map(({ path }) => path).sort()).toEqual(["main.js", "sub/lib.js"]);
    expect(diagnostics).toMatchObject({
      nestedRepositories: ["clone", "tree"],
      notes: [expect.stringContaining("nested")],
    });
    expect(await listed(join(root, "tree"))).toEqual([".gitmodules", "main.js"]);
  });

  it("walks a plain folder of clones, each by its own rules", async () => {
    const root = makeFolder();
    git(root, "clone", "-q", makeGitRepository({ ".gitignore": "*.log\n" }), "one");
    git(root, "clone", "-q", makeGitRepository(withText("a.js")), "two");
    writeFiles(root, withText("one/x.log", "two/x.log"));
    expect(await listed(root)).toEqual(["one/.gitignore", "two/a.js", "two/x.log"]);
  });
});

describe("odd files", () => {
  it("are counted by why they are not ranked, and refused when read", async () => {
    const root = makeFolder({
      ...withText("a.md", "yarn.lock", "app.min.js", ".env"),
      "bundle.js": "needle();".repeat(900),
      "data.bin": Buffer.from("needle\0\0\0\x01\x02\0\0\0\0\0\0\x03"),
    });
    symlinkSync("loop", join(root, "loop"));
    symlinkSync(".", join(root, "self"));
    execFileSync("mkfifo", [join(root, "pipe.md")]);
    const navigator = openNavigator(root);
    const { hits, diagnostics } = await navigator.locate({ query: "needle" });
    expect(hits.map(({ path }) => path)).toEqual(["a.md"]);
    expect(diagnostics.skipped).toEqual({ binary: 1, lockfile: 1, minified: 2, secret: 1, special: 1, symlink: 2 });
    await expect(navigator.readRange({ path: "pipe.md" })).rejects.toThrow(/pipe, socket or device/);
    await expect(navigator.readRange({ path: "loop" })).rejects.toThrow(/symlink loop/);
    await expect(navigator.readRange({ path: "data.bin" })).rejects.toThrow(/binary/);
  });

  it("count as unreadable when they vanish between the walk and the read", async () => {
    const root = makeFolder(withText("a.md", "b.md"));
    const listing = await new Walker(root).walk();
    rmSync(join(root, "a.md"));
    const keeper = new IndexKeeper(new Workspace(root), { cache: false });
    const { files, skipped } = await keeper.current(async () => listing, { signal: new AbortController().signal });
    expect(files.map(({ path }) => path)).toEqual(["b.md"]);
    expect(skipped).toEqual([{ path: "a.md", reason: "unreadable" }]);
  });
});
