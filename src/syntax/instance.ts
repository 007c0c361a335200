// The one running copy of tree-sitter. Some long runs of errors take memory in the square of their length, within a step
// that cannot be stopped. That aborts the copy for good, so the text is set aside and a new copy is started.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import { gunzipSync } from "node:zlib";
import type * as TreeSitter from "web-tree-sitter";
import { InterruptedError } from "../errors.js";
import { builtFile } from "../installation.js";
import { memoised, once } from "../memoise.js";
import { compile, memoryOf, prepareKernels } from "../webassembly.js";
import type { Runtime } from "./tree.js";

/** In MiB. The longest text that is parsed takes some 400. */
const MEMORY = { initial: 32, maximum: 1024 };

interface Instance {
  readonly runtime: Runtime;
  readonly parserFor: (grammar: string) => TreeSitter.Parser;
}

let running: Instance | undefined;
const fatalTexts = new Set<string>();

/**
 * A grammar's lexer is one huge function. V8 takes seconds to optimise it, and on Node 24 gigabytes, which can abort the
 * process. No switch covers one module alone, so tiering is turned off once the parser's own code and our kernels
 * have been loaded.
 */
async function start(): Promise<void> {
  const load = createRequire(import.meta.url);
  // The module keeps its instance, so a new one needs a new module.
  delete load.cache[load.resolve("web-tree-sitter")];
  const { Language, Parser } = load("web-tree-sitter") as typeof TreeSitter;
  // Emscripten puts a module's functions on the options that it is started with.
  const runtime = { wasmMemory: memoryOf(MEMORY), printErr: () => undefined } as unknown as Runtime;
  await Parser.init(runtime);
  prepareKernels();
  setFlagsFromString("--no-wasm-tier-up");
  setFlagsFromString("--no-wasm-dynamic-tiering");
  const parserFor = memoised((name) => {
    const bytes = gunzipSync(readFileSync(builtFile(`grammars/${name}.wasm.gz`)), { chunkSize: 1 << 20 });
    return new Parser().setLanguage(Language.loadSync(compile(bytes)));
  });
  running = { runtime, parserFor };
}

let startOnce = once(start);

/** It must have finished before anything is parsed. */
export const startParser = (): Promise<void> => startOnce();

/** Undefined for a text that has aborted the parser. The call in which it does so is interrupted. */
export function withParser<Value>(text: string, use: (instance: Instance) => Value): Value | undefined {
  if (!running) throw new InterruptedError(startParser());
  if (fatalTexts.size > 0 && fatalTexts.has(text)) return undefined;
  try {
    return use(running);
  } catch (error) {
    if (!(error instanceof Error && error.name === "RuntimeError")) throw error;
    fatalTexts.add(text);
    [running, startOnce] = [undefined, once(start)];
    throw new InterruptedError(startParser());
  }
}
