// Bundles the front ends into dist/. One bundled chunk loads several times faster than a package's many small files.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";
import { buildGrammars } from "./build-grammars.js";
import { buildWasm } from "./build-wasm.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");

const COMMON = {
  absWorkingDir: root,
  bundle: true,
  write: false,
  platform: "node",
  mainFields: ["module", "main"],
  target: "node20",
  // These find their own files on disk, or are loaded so rarely that a second copy would not pay.
  external: ["typescript", "@vue/*", "@volar/*", "web-tree-sitter", "@vscode/ripgrep", "@modelcontextprotocol/client"],
  logLevel: "warning",
};

/**
 * esbuild turns a module's `const` into `var`, which V8 cannot fold into a loop. This turns our own capitalised ones back.
 * Each module of a bundle starts with its path in a comment.
 */
const withConstants = (bundle) =>
  bundle
    .split(/^(?=\/\/ \S+$)/m)
    .map((module) => (module.startsWith("// src/") ? module.replace(/^var (?=[A-Z]\w* = )/gm, "const ") : module))
    .join("");

/** Each entry is built alone: chunks shared between them would be more, and would hold code that only another one uses. */
async function buildModule(name, path) {
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: { [name]: path },
    outdir: "dist",
    chunkNames: `chunks/${name}/[name]-[hash]`,
    splitting: true,
    format: "esm",
    // Bundled CommonJS packages call `require` for Node's own modules.
    banner: {
      js: 'import { createRequire as createBundleRequire } from "node:module"; const require = createBundleRequire(import.meta.url);',
    },
  });
  for (const { path: file, text } of outputFiles) {
    const { code } = await transform(withConstants(text), { minifyWhitespace: true, target: "node20" });
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, code);
  }
}

/** `child_process` loads streams and sockets too. commander and the git runner import it, and most calls start no program. */
const lazyChildProcess = {
  name: "lazy-child-process",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:child_process$/ }, ({ path }) => ({ path, namespace: "lazy" }));
    onLoad({ filter: /./, namespace: "lazy" }, () => ({
      contents: ["spawn", "spawnSync"]
        .map((name) => `export const ${name} = (...args) => require("child_process").${name}(...args);`)
        .join("\n"),
    }));
  },
};

async function bundleScript(path) {
  const define = { "import.meta.url": "bundleUrl" };
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: [path],
    format: "cjs",
    define,
    minifyWhitespace: true,
    minifyIdentifiers: true,
    plugins: [lazyChildProcess],
  });
  return outputFiles[0].text;
}

/** esbuild escapes all but regular expressions. ASCII is read with no decoding. */
const toAscii = (code) =>
  code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** A front end is one function, which `src/launch.ts` calls. Bytecode cannot hold an `import()`, so that is passed in. */
async function buildFrontEnd(frontEnd, { args = [], input }) {
  const code = (await bundleScript(`src/${frontEnd}/main.ts`)).replaceAll(
    /\bimport\((?="(?:@|node:))/g,
    "importPackage(",
  );
  writeFileSync(join(dist, `${frontEnd}.cjs`), `(function (require, bundleUrl, importPackage) {${toAscii(code)}\n})`);
  const rehearsal = ["--eval", `require("./dist/launch.cjs").rehearse("${frontEnd}")`, ...args];
  const env = { ...process.env, MENTU_NAV_CACHE: "off", MENTU_NAV_TELEMETRY: "off", MENTU_NAV_TOOLSET: "all" };
  execFileSync(process.execPath, rehearsal, { cwd: root, env, input });
}

const CLIENT = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "build", version: "1" } };
const HANDSHAKE = [
  { id: 1, method: "initialize", params: CLIENT },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/list" },
].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);

mkdirSync(dist, { recursive: true });
for (const name of readdirSync(dist))
  if (name !== "types" && name !== "grammars") rmSync(join(dist, name), { recursive: true });
buildGrammars(root);
await buildModule("index", "src/index.ts");
for (const path of readdirSync(join(root, "src"), { recursive: true }))
  if (path.endsWith(".worker.ts")) await buildModule(basename(path, ".ts"), join("src", path));
await buildWasm(root);
const launch = await bundleScript("src/launch.ts");
writeFileSync(join(dist, "launch.cjs"), `const bundleUrl = require("node:url").pathToFileURL(__filename);${launch}`);
await buildFrontEnd("cli", { args: ["locate", "when is a webhook retried", "--repo", "corpus"] });
await buildFrontEnd("mcp", { input: HANDSHAKE.join("") });
