// Bundles the doors into dist/. One bundled chunk loads several times faster than a package's many small files.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";
import { buildWasm } from "./build-wasm.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const workers = readdirSync(join(root, "src"), { recursive: true }).filter((path) => path.endsWith(".worker.ts"));
const entries = {
  index: "src/index.ts",
  cli: "src/cli/main.ts",
  mcp: "src/mcp/main.ts",
  ...Object.fromEntries(workers.map((path) => [basename(path, ".ts"), join("src", path)])),
};

/**
 * esbuild turns a module's `const` into `var`, which V8 cannot fold into a loop: indexing then takes half as long again.
 * This turns our own capitalised ones back. Each module of a bundle starts with its path in a comment.
 */
const withConstants = (bundle) =>
  bundle
    .split(/^(?=\/\/ \S+$)/m)
    .map((module) => (module.startsWith("// src/") ? module.replace(/^var (?=[A-Z]\w* = )/gm, "const ") : module))
    .join("");

rmSync(join(root, "dist", "chunks"), { recursive: true, force: true });
// Each entry is built alone: chunks shared between them would be more, and would hold code that only another one uses.
for (const [name, path] of Object.entries(entries)) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: { [name]: path },
    outdir: "dist",
    chunkNames: `chunks/${name}/[name]-[hash]`,
    bundle: true,
    splitting: true,
    write: false,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    target: "node20",
    // These find their own files on disk, or are loaded so rarely that a second copy would not pay.
    external: ["typescript", "@vue/*", "@volar/*", "web-tree-sitter", "@vscode/ripgrep", "@modelcontextprotocol/sdk"],
    // Bundled CommonJS packages call `require` for Node's own modules.
    banner: {
      js: 'import { createRequire as createBundleRequire } from "node:module"; const require = createBundleRequire(import.meta.url);',
    },
    logLevel: "warning",
  });
  for (const { path: file, text } of outputFiles) {
    const { code } = await transform(withConstants(text), { minifyWhitespace: true, target: "node20" });
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, code);
  }
}
await buildWasm(root);
