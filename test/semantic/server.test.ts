import { execFileSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { parse } from "yaml";
import { TOOL_NAMES } from "../../src/features/compiler/answers/envelope.js";
import { toYaml } from "../../src/operations/shapes/yaml-text.js";
import { Session } from "../../src/operations/session.js";
import { SELF_CHECK_FILES, SELF_CHECKS } from "../../src/features/compiler/self-check.js";
import { verifySites } from "../../src/features/compiler/verify.js";
import { showControlsInLines } from "../../src/text/controls.js";
import { Roots } from "../../src/workspace/roots.js";
import { connectServer, runCli } from "../support/front-ends.js";
import { makeFolder, PROJECT } from "../support/repository.js";
import { makeProject, openProject } from "./fixture.js";

afterEach(() => vi.unstubAllEnvs());

describe("the server", () => {
  it("lists the fifteen tools, and passes the self-check", async () => {
    const root = makeFolder(SELF_CHECK_FILES);
    const { client, call } = await connectServer(root, { args: ["--toolset", "semantic"] });
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([...TOOL_NAMES]);
    for (const check of SELF_CHECKS) await check.run(async (name, input) => (await call(name, input)).data, root);
    await expect(SELF_CHECKS[0].run(async () => ({ result: {} }), root)).rejects.toThrow("verifiedTotal");
  });

  it("gives each bad input a coded error", async () => {
    const outside = makeFolder({ "x.ts": "export {};" });
    const { root } = makeProject({ "a.ts": "const a = 1;\n", "a.py": "", "b/tsconfig.json": "{ nope", "b/b.ts": "b;" });
    const { call } = await connectServer(root);
    const at = { file: "a.ts", line: 1, column: 1 };
    const cases = [
      ["lsp_hover", { ...at, line: 9 }, "INVALID_INPUT", "1 line"],
      ["lsp_definition", { ...at, column: 99 }, "INVALID_INPUT", "12 characters"],
      ["lsp_references", { ...at, column: 9 }, "SYMBOL_NOT_FOUND", "identifier"],
      ["lsp_diagnostics", { file: "a.py" }, "UNSUPPORTED_FILE", ".vue"],
      ["lsp_diagnostics", { file: join(outside, "x.ts") }, "PATH_OUTSIDE_WORKSPACE_BOUNDARY", "--workspace-root"],
      ["lsp_count_text_matches", { symbol: "x", root: outside }, "PATH_OUTSIDE_WORKSPACE_BOUNDARY", "--workspace-root"],
      ["lsp_diagnostics", { file: "b/b.ts" }, "TOOL_EXECUTION_FAILED", "b/tsconfig.json is broken"],
      ["lsp_reference_page", { referenceSetId: "x" }, "REFERENCE_SET_NOT_FOUND_OR_EXPIRED", "lsp_references"],
    ];
    for (const [tool, input, code, advice] of cases) {
      const reply = await call(tool, input);
      expect(reply.isError).toBe(true);
      expect(reply.data).toMatchObject({
        error: { code, message: expect.stringContaining(advice) },
        collection: { status: "failed" },
      });
      expect(parse(reply.text)).toEqual(reply.data);
    }
  });

  it("answers for a file in a second root", async () => {
    const first = makeFolder();
    const { root, at } = makeProject({ "a.ts": "export const <|>n = 1;", "b.ts": `import { n } from "./a";` });
    const { call } = await connectServer(first, {
      args: ["--toolset", "semantic", "--workspace-root", first, "--workspace-root", root],
    });
    const { referenceSetId } = (await call("lsp_count_references", { ...at, file: join(root, "a.ts") })).data.result;
    const { referenceGroups } = (await call("lsp_reference_page", { referenceSetId })).data.result;
    expect(referenceGroups.map(({ file }) => file)).toEqual([join(root, "a.ts"), join(root, "b.ts")]);
  });

  it("writes YAML that parses back, whatever the text", () => {
    fc.assert(
      fc.property(fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: "binary-ascii" }), fc.json()), (text) => {
        const body = { name: text, items: [{ text, range: { start: { line: text.length } }, cycles: [[0, 1], []] }] };
        expect(parse(showControlsInLines(toYaml(body)))).toEqual(body);
      }),
      { seed: 7, numRuns: 500 },
    );
  });
});

describe("the compiler's reach", () => {
  it("ends at the roots and at secrets", async () => {
    const outside = makeFolder({ "x.ts": `export const x = "private";` });
    const { navigator, root } = openProject({
      "tsconfig.json": `{ "compilerOptions": { "module": "preserve", "resolveJsonModule": true } }`,
      "secrets.json": `{ "private": 1 }`,
      "a.ts": `import { x } from "${outside}/x";\nimport { x as y } from "./link";\nimport z from "./secrets.json";\nconst all = { x, y, z } as const;`,
    });
    symlinkSync(join(outside, "x.ts"), join(root, "link.ts"));
    const { result } = await navigator.hover({ file: "a.ts", line: 4, column: 7 });
    expect(result.typeAndDocumentation.match(/: any/g)).toHaveLength(3);
  });

  it("runs no plugin, and the repository's TypeScript only when allowed", () => {
    const leaveMark = (name) => `require("node:fs").writeFileSync(__dirname + "/../../../${name}", "");`;
    const plugins = [{ name: "plug/lib/index.js" }];
    const { root } = makeProject({
      "tsconfig.json": JSON.stringify({ compilerOptions: { plugins }, vueCompilerOptions: { plugins } }),
      "node_modules/plug/lib/index.js": leaveMark("plugin-ran"),
      "node_modules/typescript/lib/typescript.js": `${leaveMark("compiler-ran")}
        module.exports = require(${JSON.stringify(createRequire(import.meta.url).resolve("typescript"))});`,
      "A.vue": `<script setup lang="ts">const n = 1;</script>`,
    });
    const marksAfter = (env) => {
      expect(runCli(root, ["hover", "A.vue", "1", "31"], env).json.result.typeAndDocumentation).toBe("const n: 1");
      return ["plugin-ran", "compiler-ran"].filter((name) => existsSync(join(root, name)));
    };
    expect(marksAfter({})).toEqual([]);
    expect(marksAfter({ SEMANTIC_JS_MCP_ALLOW_WORKSPACE_TYPESCRIPT: "1" })).toEqual(["compiler-ran"]);
  });
});

describe("the worker", () => {
  it.each([
    ["MENTU_NAV_SEMANTIC_TIMEOUT_MS", "1"],
    ["MENTU_NAV_SEMANTIC_MEMORY_MB", "8"],
  ])("is stopped at %s, and starts again", async (name, value) => {
    const { navigator, at } = openProject({ "a.ts": "export const <|>n = 1;" });
    vi.stubEnv(name, value);
    await expect(navigator.hover(at)).rejects.toMatchObject({
      code: "TOOL_EXECUTION_FAILED",
      message: expect.stringContaining(name),
    });
    vi.unstubAllEnvs();
    expect((await navigator.hover(at)).result.typeAndDocumentation).toBe("const n: 1");
  });

  it("does not keep a process alive", () => {
    const { root, at } = makeProject({ "a.ts": "export const <|>n = 1;" });
    const script = `const { createNavigator } = await import(${JSON.stringify(pathToFileURL(join(PROJECT, "dist/index.js")))});
      console.log((await createNavigator().hover(${JSON.stringify(at)})).result.typeAndDocumentation);`;
    const options = { cwd: root, encoding: "utf8", timeout: 60_000 };
    expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], options)).toBe("const n: 1\n");
  });

  it("is dropped when idle, and its sets outlast it", async () => {
    vi.stubEnv("MENTU_NAV_SEMANTIC_IDLE_MS", "1");
    const { navigator, at } = openProject({ "a.ts": "export const <|>n = 1;" });
    const { referenceSetId } = (await navigator.countReferences(at)).result;
    await sleep(100);
    expect(process.report.getReport().workers).toEqual([]);
    expect((await navigator.referencePage({ referenceSetId })).result.references.verifiedTotal).toBe(1);
  });
});

it("verifies sites for the other commands", async () => {
  const { root } = makeProject({
    "a.ts": "export class Cart {\n  async total() {}\n}\nexport class Bill { total() {} }",
    "b.ts": `import { Cart, Bill } from "./a";\nnew Cart().total();\nnew Bill().total();\n(0 as any).total();\nnew Bill().total(); new Cart().total();`,
  });
  const session = new Session({ frontEnd: "library", roots: () => new Roots([root], "") });
  onTestFinished(() => session.close());
  const sites = [[2], [3], [4], [5, 12], [5, 32], [99]].map(([line, column]) => ({ path: "b.ts", line, column }));
  const verdicts = await session.withContext(undefined, {}, (context) =>
    verifySites(context, { path: "a.ts", line: 2, column: 9 }, [...sites, { path: "c.py", line: 1 }]),
  );
  expect(verdicts).toEqual([
    "confirmed",
    "another-symbol",
    "unknown",
    "another-symbol",
    "confirmed",
    "unknown",
    "unknown",
  ]);
});
