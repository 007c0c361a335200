import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { runCli } from "../support/front-ends.js";
import { writeFiles } from "../support/repository.js";
import { makeProject, openProject } from "./fixture.js";

const codesOf = ({ result }) => result.diagnosticsForCurrentDocument.items.map(({ code }) => code);

describe("diagnostics", () => {
  it("answer for the file and its imports as they are now", async () => {
    const { navigator, root } = openProject({ "a.ts": `import { n } from "./b";\nexport const m: number = n;` });
    const check = async () => codesOf(await navigator.diagnostics({ file: "a.ts" }));
    expect(await check()).toEqual([2307]);
    writeFiles(root, { "b.ts": "export const n = 123;" });
    expect(await check()).toEqual([]);
    writeFiles(root, { "b.ts": "export const n = '1';" });
    expect(await check()).toEqual([2322]);
  });

  it("name the package that a missing entry of types comes from", async () => {
    const { navigator } = openProject({
      "package.json": `{ "devDependencies": { "@types/jest": "1" } }`,
      "tsconfig.json": `{ "compilerOptions": { "types": ["node", "jest", "vite/client"] } }`,
      "a.ts": "export const n = 1;",
    });
    const { result } = await navigator.diagnostics({ file: "a.ts" });
    expect(result.missingDependencies).toEqual(["@types/jest", "@types/node", "vite"]);
  });

  it("name missing dependencies, and are verified once they are installed", async () => {
    const { navigator, root } = openProject({
      "package.json": `{ "dependencies": { "pad": "1" } }`,
      "a.ts": `import { width } from "./b";\nexport const m: string = width;`,
      "b.ts": `export { width } from "pad";`,
    });
    expect(await navigator.diagnostics({ file: "a.ts" })).toMatchObject({
      collection: { status: "partial" },
      result: {
        evidence: { status: "untrusted", reason: "missing-dependencies" },
        missingDependencies: ["pad"],
        diagnosticsForCurrentDocument: null,
      },
    });
    writeFiles(root, { "node_modules/pad/index.d.ts": "export const width: number;" });
    expect(codesOf(await navigator.diagnostics({ file: "a.ts" }))).toEqual([2322]);
  });

  it("never show an unchecked file as clean", async () => {
    const files = {
      "plain.js": "export const n = (1).nope;",
      "off.ts": "// @ts-nocheck\nexport const n: string = 1;",
      "Pug.vue": `<script setup lang="ts"></script><template lang="pug">b {{ nope }}</template>`,
    };
    const { navigator } = openProject(files);
    for (const file of Object.keys(files)) {
      const { result } = await navigator.diagnostics({ file });
      expect(result).toMatchObject({ evidence: { status: "untrusted" }, diagnosticsForCurrentDocument: null });
    }
  });

  it("place a template's errors in the component", async () => {
    const { navigator } = openProject({
      "A.vue": `<script setup lang="ts">\nconst n: string = 1;\n</script>\n<template>\n<b></template>`,
    });
    const { items } = (await navigator.diagnostics({ file: "A.vue" })).result.unconfirmedDiagnostics;
    expect(items.map(({ code, range }) => `${range.start.line} ${code}`)).toEqual(["2 2322", "5 vue"]);
  });

  it("keep the defaults of the TypeScript that the repository was written for", async () => {
    const { navigator } = openProject({
      "package.json": `{ "devDependencies": { "typescript": "^5.4.0" } }`,
      "tsconfig.json": `{ "compilerOptions": { "baseUrl": ".", "moduleResolution": "node", "module": "commonjs" } }`,
      "a.ts": "export const id = (x) => x;",
    });
    expect(codesOf(await navigator.diagnostics({ file: "a.ts" }))).toEqual([]);
  });
});

describe("the command line", () => {
  const files = {
    "good.ts": '/** Doc. */\nexport const n = 1;\nn; // n\n["n"];',
    "bad.ts": "export const n: string = 1;",
  };

  it("evaluates JSON and YAML to an exit code", () => {
    const { root } = makeProject(files);
    const saved = (...args) => runCli(root, args).json;
    const good = saved("diagnostics", "good.ts");
    writeFiles(root, {
      "pass.json": JSON.stringify(good),
      "fail.yaml": stringify(saved("diagnostics", "bad.ts")),
      "partial.json": JSON.stringify(saved("references", "good.ts", "2", "14")),
      "failed.json": JSON.stringify(saved("diagnostics", "none.ts")),
      "foreign.json": JSON.stringify({ ...good, producer: { ...good.producer, name: "other" } }),
      "garbage.yaml": "a: [",
    });
    const expected = {
      "pass.json": 0,
      "fail.yaml": 1,
      "partial.json": 2,
      "failed.json": 3,
      "foreign.json": 3,
      "garbage.yaml": 3,
    };
    for (const [file, code] of Object.entries(expected))
      expect([file, runCli(root, ["evaluate", file]).status]).toEqual([file, code]);
    for (const args of [[], ["none.json"], ["pass.json", "--nope"]])
      expect(runCli(root, ["evaluate", ...args]).status).toBe(3);
  });

  it("shows each command to a person", () => {
    const { root } = makeProject(files);
    const shown = (...args) => runCli(root, [...args, "--human"]).stdout;
    expect(shown("definition", "good.ts", "3", "1")).toBe("good.ts:2:14  const  n\n");
    expect(shown("hover", "good.ts", "3", "1")).toBe("const n: 1\n\nDoc.\n");
    expect(shown("references", "good.ts", "3", "1")).toMatch(/good.ts:2:14 +declaration[^]*good.ts:3:7 +in-comment/);
    expect(shown("diagnostics", "bad.ts")).toMatch(/bad.ts:1:14 +error 2322[^]*1 error in bad.ts/);
  });
});
