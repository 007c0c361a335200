// Starts the CLI's bundle from the bytecode that the build left beside it. Compiling it takes a fifth of a short call.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

const BUNDLE = new URL("cli.cjs", import.meta.url);
/** Bytecode suits one build of Node. Any other finds none, and compiles the bundle as usual. */
const BYTECODE = new URL(`cli-${process.version}-${process.platform}-${process.arch}.bytecode`, BUNDLE);

/** See `scripts/build.js`. */
type Bundle = (require: NodeJS.Require, url: string, importPackage: (name: string) => Promise<unknown>) => void;

function readBytecode(): Buffer | undefined {
  try {
    return readFileSync(BYTECODE);
  } catch {
    return undefined;
  }
}

export function launch(): Script {
  const script = new Script(readFileSync(BUNDLE, "latin1"), {
    filename: fileURLToPath(BUNDLE),
    cachedData: readBytecode(),
  });
  (script.runInThisContext() as Bundle)(createRequire(BUNDLE), BUNDLE.href, (name) => import(name));
  return script;
}

/** For the build: runs one command, and keeps the bytecode of all that it used. */
export function rehearse(): void {
  const script = launch();
  process.on("exit", () => writeFileSync(BYTECODE, script.createCachedData()));
}
