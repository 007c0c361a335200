// Starts a door's bundle from the bytecode that the build left beside it. Compiling it takes a fifth of a short call.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

type Door = "cli" | "mcp";

/** See `scripts/build.js`. */
type Bundle = (require: NodeJS.Require, url: string, importPackage: (name: string) => Promise<unknown>) => void;

/** Bytecode suits one build of Node. Any other finds none, and compiles the bundle as usual. */
const bytecodeOf = (door: Door): URL =>
  new URL(`${door}-${process.version}-${process.platform}-${process.arch}.bytecode`, import.meta.url);

function readBytecode(door: Door): Buffer | undefined {
  try {
    return readFileSync(bytecodeOf(door));
  } catch {
    return undefined;
  }
}

export function launch(door: Door): Script {
  const bundle = new URL(`${door}.cjs`, import.meta.url);
  const script = new Script(readFileSync(bundle, "latin1"), {
    filename: fileURLToPath(bundle),
    cachedData: readBytecode(door),
  });
  (script.runInThisContext() as Bundle)(createRequire(bundle), bundle.href, (name) => import(name));
  return script;
}

/** For the build: runs a door once, and keeps the bytecode of all that it used. */
export function rehearse(door: Door): void {
  const script = launch(door);
  process.on("exit", () => writeFileSync(bytecodeOf(door), script.createCachedData()));
}
