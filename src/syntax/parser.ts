// `syntax/` reads one file and knows no language. A `Grammar` turns a file's text into `ParserInput` and has a table of
// the nodes that declare something. `readTree` parses that input into `Node`s, and `readTreeSymbols` walks the tree by that table.
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { gunzipSync } from "node:zlib";
import { Language, Parser } from "web-tree-sitter";
import { builtFile } from "../installation.js";
import { memoised, once } from "../memoise.js";
import type { Span } from "../text/spans.js";
import { compile, prepareKernels } from "../webassembly.js";
import type { ParserInput } from "./grammar.js";
import { blankedAt, derailingSpans, isDerailed } from "./recovery.js";
import { respelt } from "./respelling.js";
import { copyTree, type Node, type Runtime } from "./tree.js";

/** Ordinary code parses at megabytes a second. Only recovery from a flood of errors takes this long. */
const PARSE_TIME_LIMIT_MS = 5_000;
/** A tree takes some fifty times its text, and WebAssembly memory never shrinks. A longer text counts as timed out. */
const MAX_PARSED_LENGTH = 8 * 1024 * 1024;

export type ParseOutcome<Value> =
  | { readonly status: "parsed" | "syntax-errors"; readonly value: Value }
  | { readonly status: "timed-out" | "unsupported"; readonly value?: undefined };

/** Emscripten puts a module's functions on the options that it is started with. */
const runtime = {} as Runtime;

/**
 * It must have finished before `readTree` is called.
 *
 * A grammar's lexer is one huge function. V8 takes seconds to optimise it, and on Node 24 gigabytes, which can abort the
 * process. No switch covers one module alone, so tiering is turned off once the parser's own code and our kernels
 * have been loaded.
 */
export const startParser = once(async () => {
  await Parser.init(runtime);
  prepareKernels();
  setFlagsFromString("--no-wasm-tier-up");
  setFlagsFromString("--no-wasm-dynamic-tiering");
});

const parserFor = memoised((name) => {
  const bytes = gunzipSync(readFileSync(builtFile(`grammars/${name}.wasm.gz`)), { chunkSize: 1 << 20 });
  return new Parser().setLanguage(Language.loadSync(compile(bytes)));
});

/** Parses `shown`, which is as long as the input's source. Undefined where that takes too long. */
function parse({ wasm, source, ranges }: ParserInput, shown: string, timeLimitMs: number): Node | undefined {
  const parser = parserFor(wasm);
  const deadline = performance.now() + timeLimitMs;
  const tree = parser.parse(shown, null, {
    includedRanges: ranges,
    progressCallback: () => performance.now() > deadline,
  });
  // A parser that was stopped would otherwise resume this text on the next one.
  if (!tree) return void parser.reset();
  const root = copyTree(tree, source, runtime);
  tree.delete();
  return root;
}

/** `use` gets the root, and the parts that were left out because they derail the parser. */
export function readTree<Value>(
  input: ParserInput,
  use: (root: Node, leftOut: readonly Span[]) => Value,
  timeLimitMs = PARSE_TIME_LIMIT_MS,
): ParseOutcome<Value> {
  const derails = (trial: string): boolean =>
    readTree({ wasm: input.wasm, source: trial }, isDerailed, timeLimitMs).value ?? true;

  function recover(shown: string, tried: Node | undefined): ParseOutcome<Value> | undefined {
    const leftOut = tried && input.hasBraces && isDerailed(tried) ? derailingSpans(shown, derails) : [];
    const root = leftOut.length === 0 ? tried : parse(input, blankedAt(shown, leftOut), timeLimitMs);
    return root && { status: tried?.treeHasError ? "syntax-errors" : "parsed", value: use(root, leftOut) };
  }

  if (input.source.length > MAX_PARSED_LENGTH) return { status: "timed-out" };
  const first = respelt(input.source, input.respellings ?? []);
  const root = parse(input, first, timeLimitMs);
  const second = (root && input.retry?.(first, root)) ?? first;
  const retried = second === first ? undefined : recover(second, parse(input, second, timeLimitMs));
  return retried ?? recover(first, root) ?? { status: "timed-out" };
}
