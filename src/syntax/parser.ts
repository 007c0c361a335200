// `syntax/` reads one file and knows no language. A `Grammar` turns a file's text into `ParserInput` and has a table of
// the nodes that declare something. `readTree` parses that input into `Node`s, and `readTreeSymbols` walks the tree by that table.
import type { Span } from "../text/spans.js";
import type { ParserInput } from "./grammar.js";
import { withParser } from "./instance.js";
import { blankedAt, derailingSpans, isDerailed } from "./recovery.js";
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
const parse = ({ wasm, source, ranges }: ParserInput, shown: string, timeLimitMs: number): Node | undefined =>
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
