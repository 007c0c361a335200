// Builds the package. A global install from a git URL gets here without the development dependencies.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const node = (...args) => execFileSync(process.execPath, args, { cwd: root, stdio: ["ignore", 2, 2] });

if (!existsSync(join(root, "node_modules", "esbuild"))) {
  node(process.env.npm_execpath, "ci", "--global=false", "--prefix", ".", "--include=dev", "--ignore-scripts");
}
node("scripts/build.js");
node("node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json");
