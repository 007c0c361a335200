// `syntax/` reads one file and knows no language. A `Grammar` turns a file's text into `ParserInput` and has a table of
// the nodes that declare something. `readTree` parses that input, and `readTreeSymbols` walks the tree by that table.
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { gunzipSync } from "node:zlib";
import { Language, Parser, type Node, type Tree } from "web-tree-sitter";
import { builtFile } from "../installation.js";
import { memoised, once } from "../memoise.js";
import type { Span } from "../text/spans.js";
import { compile, prepareKernels } from "../webassembly.js";
import type { ParserInput } from "./grammar.js";
import { blankedAt, derailingSpans, isDerailed } from "./recovery.js";
import { respelt } from "./respelling.js";

/** Ordinary code parses at megabytes a second. Only recovery from a flood of errors takes this long. */
const PARSE_TIME_LIMIT_MS = 5_000;
/** A tree takes some fifty times its text, and WebAssembly memory never shrinks. A longer text counts as timed out. */
const MAX_PARSED_LENGTH = 8 * 1024 * 1024;

export type ParseOutcome<Value> =
  | { readonly status: "parsed" | "syntax-errors"; readonly value: Value }
  | { readonly status: "timed-out" | "unsupported"; readonly value?: undefined };

/**
 * It must have finished before `readTree` is called.
 *
 * A grammar's lexer is one huge function. V8 takes seconds to optimise it, and on Node 24 gigabytes, which can abort the
 * process. No switch covers one module alone, so tiering is turned off once the parser's own code and our kernels
 * have been loaded.
 */
export const startParser = once(async () => {
  await Parser.init();
  prepareKernels();
  setFlagsFromString("--no-wasm-tier-up");
  setFlagsFromString("--no-wasm-dynamic-tiering");
});

const parserFor = memoised((name) => {
  const bytes = gunzipSync(readFileSync(builtFile(`grammars/${name}.wasm.gz`)), { chunkSize: 1 << 20 });
  return new Parser().setLanguage(Language.loadSync(compile(bytes)));
});

/** Parses `shown`, which is as long as the input's source. */
function parseInTime({ wasm, source, ranges }: ParserInput, shown: string, timeLimitMs: number): Tree | null {
  const parser = parserFor(wasm);
  const deadline = performance.now() + timeLimitMs;
  const tree = parser.parse((index) => shown.slice(index), null, {
    includedRanges: ranges,
    progressCallback: () => performance.now() > deadline,
  });
  // The tree asks the same function for the text of its nodes.
  shown = source;
  // A parser that was stopped would otherwise resume this text on the next one.
  if (!tree) parser.reset();
  return tree;
}

/** The tree is freed when `use` returns, so no node may outlive it. `use` also gets the parts that were left out. */
export function readTree<Value>(
  input: ParserInput,
  use: (root: Node, leftOut: readonly Span[]) => Value,
  timeLimitMs = PARSE_TIME_LIMIT_MS,
): ParseOutcome<Value> {
  function withTree(shown: string, read: (root: Node) => ParseOutcome<Value>): ParseOutcome<Value> {
    const tree = parseInTime(input, shown, timeLimitMs);
    try {
      return tree ? read(tree.rootNode) : { status: "timed-out" };
    } finally {
      tree?.delete();
    }
  }

  function derails(trial: string): boolean {
    const outcome = readTree({ wasm: input.wasm, source: trial }, isDerailed, timeLimitMs);
    return outcome.value ?? true;
  }

  function recover(shown: string, root: Node): ParseOutcome<Value> {
    const leftOut = input.hasBraces && isDerailed(root) ? derailingSpans(shown, derails) : [];
    if (leftOut.length === 0) return { status: root.hasError ? "syntax-errors" : "parsed", value: use(root, []) };
    return withTree(blankedAt(shown, leftOut), (rest) => ({ status: "syntax-errors", value: use(rest, leftOut) }));
  }

  if (input.source.length > MAX_PARSED_LENGTH) return { status: "timed-out" };
  const first = respelt(input.source, input.respellings ?? []);
  return withTree(first, (root) => {
    const second = input.retry?.(first, root) ?? first;
    const retried = second === first ? undefined : withTree(second, (again) => recover(second, again));
    return retried && retried.status !== "timed-out" ? retried : recover(first, root);
  });
}
