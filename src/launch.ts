// Starts a front end's bundle from the bytecode that the build left beside it. Compiling it takes a fifth of a short call.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

type FrontEnd = "cli" | "mcp";

/** See `scripts/build.js`. */
type Bundle = (require: NodeJS.Require, url: string, importPackage: (name: string) => Promise<unknown>) => void;

/** Bytecode suits one build of Node. Any other finds none, and compiles the bundle as usual. */
const bytecodeOf = (frontEnd: FrontEnd): URL =>
  new URL(`${frontEnd}-${process.version}-${process.platform}-${process.arch}.bytecode`, import.meta.url);

function readBytecode(frontEnd: FrontEnd): Buffer | undefined {
  try {
    return readFileSync(bytecodeOf(frontEnd));
  } catch {
    return undefined;
  }
}

export function launch(frontEnd: FrontEnd): Script {
  const bundle = new URL(`${frontEnd}.cjs`, import.meta.url);
  const script = new Script(readFileSync(bundle, "latin1"), {
    filename: fileURLToPath(bundle),
    cachedData: readBytecode(frontEnd),
  });
  (script.runInThisContext() as Bundle)(createRequire(bundle), bundle.href, (name) => import(name));
  return script;
}

/** For the build: runs a front end once, and keeps the bytecode of all that it used. */
export function rehearse(frontEnd: FrontEnd): void {
  const script = launch(frontEnd);
  process.on("exit", () => writeFileSync(bytecodeOf(frontEnd), script.createCachedData()));
}
