// `syntax/` reads one file and knows no language. A `Grammar` turns a file's text into `ParserInput` and has a table of
// the nodes that declare something. `readTree` parses that input into `Node`s, and `readTreeSymbols` walks the tree by that table.
import type { Span } from "../text/spans.js";
import type { ParserInput } from "./grammar.js";
import { withParser } from "./instance.js";
import { blankedAt, derailingSpans, isDerailed } from "./recovery.js";
import { damageOf, MAX_REPAIRS, repaired } from "./repairs.js";
import { respelt } from "./respelling.js";
import { copyTree, type Node } from "./tree.js";

/** Ordinary code parses at megabytes a second. Only recovery from a flood of errors takes this long. */
const PARSE_TIME_LIMIT_MS = 5_000;
/** A tree takes some fifty times its text, and WebAssembly memory never shrinks. A longer text counts as timed out. */
const MAX_PARSED_LENGTH = 8 * 1024 * 1024;

export type ParseOutcome<Value> =
  | { readonly status: "parsed" | "syntax-errors"; readonly value: Value }
  | { readonly status: "timed-out" | "unsupported"; readonly value?: undefined };

/** Parses `shown`, which is as long as the input's source. Undefined where that takes too much time or memory. */
export const parse = ({ wasm, source, ranges }: ParserInput, shown: string, timeLimitMs: number): Node | undefined =>
  withParser(shown, ({ parserFor, runtime }) => {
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
  });

/** `use` gets the root, and the parts that were left out because they derail the parser. */
export function readTree<Value>(
  input: ParserInput,
  use: (root: Node, leftOut: readonly Span[]) => Value,
  timeLimitMs = PARSE_TIME_LIMIT_MS,
): ParseOutcome<Value> {
  const derails = (trial: string): boolean => {
    const root = parse({ wasm: input.wasm, source: trial }, trial, timeLimitMs);
    return !root || isDerailed(root);
  };

  function recover(written: string, tried: Node | undefined): ParseOutcome<Value> | undefined {
    if (!tried) return undefined;
    const best = repaired(written, tried, (text) => parse(input, text, timeLimitMs / MAX_REPAIRS));
    const derailing = input.hasBraces && isDerailed(best.root) ? derailingSpans(best.shown, derails) : [];
    const root = derailing.length === 0 ? best.root : parse(input, blankedAt(best.shown, derailing), timeLimitMs);
    const status = tried.treeHasError ? "syntax-errors" : "parsed";
    return root && { status, value: use(root, [...best.leftOut, ...derailing]) };
  }

  if (input.source.length > MAX_PARSED_LENGTH) return { status: "timed-out" };
  const first = respelt(input.source, input.respellings ?? []);
  const root = parse(input, first, timeLimitMs);
  const inDialect = root?.treeHasError && input.dialect && { ...input, wasm: input.dialect, dialect: undefined };
  const rival = inDialect && parse(inDialect, first, timeLimitMs);
  if (rival && damageOf(rival) <= damageOf(root) / 2) return readTree(inDialect, use, timeLimitMs);
  const second = (root && input.retry?.(first, root)) ?? first;
  const retried = second === first ? undefined : recover(second, parse(input, second, timeLimitMs));
  return retried ?? recover(first, root) ?? { status: "timed-out" };
}
