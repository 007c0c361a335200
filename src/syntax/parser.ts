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

function parseInTime({ wasm, source, respell, ranges }: ParserInput, timeLimitMs: number): Tree | null {
  if (source.length > MAX_PARSED_LENGTH) return null;
  const parser = parserFor(wasm);
  const deadline = performance.now() + timeLimitMs;
  // The tree asks the same function for the text of its nodes.
  let shown = respell?.(source) ?? source;
  const tree = parser.parse((index) => shown.slice(index), null, {
    includedRanges: ranges,
    progressCallback: () => performance.now() > deadline,
  });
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
  const tree = parseInTime(input, timeLimitMs);
  if (!tree) return { status: "timed-out" };
  try {
    const { wasm, source, respell, hasBraces } = input;
    const second = input.retry?.(tree.rootNode);
    if (second !== undefined && second !== source)
      return readTree({ wasm, source: second, respell, hasBraces }, use, timeLimitMs);
    const derails = (trial: string): boolean =>
      readTree({ wasm, source: trial, respell }, isDerailed, timeLimitMs).value ?? true;
    const leftOut = hasBraces && isDerailed(tree.rootNode) ? derailingSpans(source, derails) : [];
    if (leftOut.length === 0)
      return { status: tree.rootNode.hasError ? "syntax-errors" : "parsed", value: use(tree.rootNode, []) };
    const outcome = readTree(
      { wasm, source: blankedAt(source, leftOut), respell },
      (root) => use(root, leftOut),
      timeLimitMs,
    );
    return outcome.status === "parsed" ? { ...outcome, status: "syntax-errors" } : outcome;
  } finally {
    tree.delete();
  }
}
