import { join } from "node:path";
import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { commitAll, git, makeFolder, makeGitRepository, writeFiles } from "../support/repository.js";

const HOME = { "core/scale.ts": "export function weighCrate() {}\nexport function tareScale() {}\n" };
const CALLER = 'import { weighCrate } from "../core/scale";\nweighCrate();\n';

const messagesOf = ({ errors }) => errors.map(({ message }) => message).join(" ");

const HIDING_PLACES = {
  "ignored path": () => writeFiles(makeGitRepository({ ...HOME, ".gitignore": "dock/\n" }), { "dock/in.ts": CALLER }),
  "nested repository"() {
    const root = writeFiles(makeGitRepository(HOME), { "dock/in.ts": CALLER });
    git(join(root, "dock"), "init", "-q");
    return root;
  },
  sparse() {
    const root = makeGitRepository({ ...HOME, "dock/in.ts": CALLER });
    git(root, "sparse-checkout", "set", "core");
    return root;
  },
  "UTF-16": () => makeGitRepository({ ...HOME, "dock/in.ts": Buffer.from(CALLER, "utf16le") }),
  "over 4 MiB": () => makeGitRepository({ ...HOME, "dock/in.ts": CALLER + "// padding\n".repeat(400_000) }),
};

it.each(Object.keys(HIDING_PLACES))(
  "names what was not read only where it could change the answer: %s",
  async (why) => {
    const root = HIDING_PLACES[why]();
    const navigator = openNavigator(root);
    const named = new RegExp(`Not read: (?=.*dock).*${why}`);
    expect(messagesOf(await navigator.traceCallers({ symbol: "weighCrate" }))).toMatch(named);
    expect((await navigator.symbol({ symbol: "weighCrate" })).notes.join(" ")).toMatch(named);
    expect((await navigator.traceCallers({ symbol: "tareScale" })).status).toBe("ok");
    expect((await navigator.symbol({ symbol: "tareScale" })).notes).toEqual([]);
    expect((await navigator.findSymbol({ symbol: "weighCrate", path: "core" })).status).toBe("ok");
    writeFiles(root, { "core/scale.ts": "export function tareScale() {}\n" });
    expect((await navigator.impact({ worktree: true })).notes.join(" ")).toMatch(named);
  },
);

it("says that files were withheld when a search finds nothing, and not otherwise", async () => {
  const navigator = openNavigator(makeFolder({ ".env": "FERRY_REGION=north\n", "main.py": 'print("ready")\n' }));
  expect(messagesOf(await navigator.searchText({ query: "FERRY_REGION" }))).toMatch(/withheld file \(\.env\)/);
  expect((await navigator.searchText({ query: "ready" })).status).toBe("ok");
  expect((await navigator.searchText({ query: "FERRY_REGION", include: "*.py" })).status).toBe("ok");
});

it("obeys an ignore file of any size", async () => {
  const rules = Array.from({ length: 1_200 }, (_, n) => `# ${"-".repeat(900)}\nmade*${n}.txt\n`).join("");
  const root = makeFolder({ ...HOME, ".gitignore": `${rules}copy.ts\n`, "copy.ts": HOME["core/scale.ts"] });
  expect((await openNavigator(root).findSymbol({ symbol: "tareScale" })).data.items).toHaveLength(1);
});

it("says that a scope is ignored", async () => {
  const navigator = openNavigator(HIDING_PLACES["ignored path"]());
  const notesFor = async (scope) =>
    (await navigator.locate({ query: "weighCrate", scope })).diagnostics.notes.join(" ");
  expect(await notesFor(["dock"])).toContain("ignored path (dock)");
  expect(await notesFor(["core"])).toBe("");
});

it("names a submodule whose edits are not compared", async () => {
  const root = makeGitRepository(HOME);
  git(root, "-c", "protocol.file.allow=always", "submodule", "-q", "add", makeGitRepository({ "a.ts": "" }), "gearbox");
  const navigator = openNavigator(commitAll(root));
  const notes = async () => (await navigator.impact({ worktree: true })).notes.join(" ");
  expect(await notes()).not.toContain("gearbox");
  writeFiles(root, { "gearbox/a.ts": "export const a = 1;\n" });
  expect(await notes()).toMatch(/submodule \(gearbox\)/);
});

it("names a specification that does not parse, if it has more routes than the code", async () => {
  const app = 'from flask import Flask\napp = Flask(__name__)\n@app.get("/alive")\ndef alive(): pass\n';
  const broken = 'openapi: 3.0.3\ninfo:\n  title: "Hives\npaths:\n  /hives:\n    get: {}\n';
  const root = makeFolder({ "app.py": app, "openapi.yaml": broken });
  const navigator = openNavigator(root);
  expect((await navigator.listEndpoints({})).status).toBe("ok");
  writeFiles(root, { "openapi.yaml": `${broken}    post: {}\n    delete: {}\n` });
  expect(messagesOf(await navigator.listEndpoints({}))).toContain("openapi.yaml");
});

it("keeps a C++ header under either language", async () => {
  const navigator = openNavigator(makeFolder({ "spool.h": "namespace loom {\nclass Spool {};\n}\n" }));
  expect((await navigator.findSymbol({ symbol: "Spool", language: "cpp" })).data.count).toBe(1);
  expect((await navigator.searchText({ query: "Spool", language: "cpp" })).data.matchCount).toBe(1);
});
