// Builds the package. A global install from a git URL gets here without the development dependencies.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const node = (...args) => execFileSync(process.execPath, args, { cwd: root, stdio: ["ignore", 2, 2] });

if (!existsSync(join(root, "node_modules", "esbuild"))) {
  node(process.env.npm_execpath, "ci", "--global=false", "--prefix", ".", "--include=dev", "--ignore-scripts");
}
node("scripts/build.js");
node("node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json");

// Only the declarations that the library's entry point leads to are shipped.
const { default: ts } = await import("typescript");
const types = join(root, "dist", "types");
const program = ts.createProgram([join(types, "index.d.ts")], { module: ts.ModuleKind.NodeNext, types: [] });
const prune = (folder) => {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) prune(path);
    else if (!program.getSourceFile(path)) rmSync(path);
  }
};
prune(types);
