import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import { Language, Parser, type Node, type Tree } from "web-tree-sitter";
import { languageIdOf } from "../languages/catalog.js";
import { loadGrammar } from "../languages/grammars.js";
import { prepareKernels } from "../webassembly.js";
import type { Grammar, ParserInput, TreeGrammar } from "./grammar.js";

/** Ordinary code parses at megabytes a second. Only recovery from a flood of errors takes this long. */
const PARSE_TIME_LIMIT_MS = 5_000;
/** A tree takes some fifty times its text, and WebAssembly memory never shrinks. A longer text counts as timed out. */
const MAX_PARSED_LENGTH = 8 * 1024 * 1024;

export type ParseOutcome<Value> =
  | { readonly status: "parsed" | "syntax-errors"; readonly value: Value }
  | { readonly status: "timed-out" | "unsupported"; readonly value?: undefined };

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/**
 * A grammar's lexer is one huge function. V8 takes seconds to optimise it, and on Node 24 gigabytes, which can abort the
 * process. No switch covers one module alone, so tiering is turned off once the parser's own code and our kernels
 * have been loaded.
 */
async function startRuntime(): Promise<void> {
  await Parser.init();
  prepareKernels();
  setFlagsFromString("--no-wasm-tier-up");
  setFlagsFromString("--no-wasm-dynamic-tiering");
}

async function createParser(wasm: string): Promise<Parser> {
  await (runtime ??= startRuntime());
  const bytes = readFileSync(createRequire(import.meta.url).resolve(wasm));
  return new Parser().setLanguage(await Language.load(bytes));
}

function parserFor(wasm: string): Promise<Parser> {
  let parser = parsers.get(wasm);
  if (!parser) parsers.set(wasm, (parser = createParser(wasm)));
  return parser;
}

function parseInTime(parser: Parser, { source, ranges }: ParserInput, timeLimitMs: number): Tree | null {
  if (source.length > MAX_PARSED_LENGTH) return null;
  const deadline = performance.now() + timeLimitMs;
  const tree = parser.parse(source, null, {
    includedRanges: ranges,
    progressCallback: () => performance.now() > deadline,
  });
  // A parser that was stopped would otherwise resume this text on the next one.
  if (!tree) parser.reset();
  return tree;
}

export async function grammarOf(path: string): Promise<Grammar | undefined> {
  const language = languageIdOf(path);
  return language === undefined ? undefined : loadGrammar(language);
}

function readTree<Value>(
  parser: Parser,
  input: ParserInput,
  use: (root: Node) => Value,
  timeLimitMs = PARSE_TIME_LIMIT_MS,
): ParseOutcome<Value> {
  const tree = parseInTime(parser, input, timeLimitMs);
  if (!tree) return { status: "timed-out" };
  try {
    return { status: tree.rootNode.hasError ? "syntax-errors" : "parsed", value: use(tree.rootNode) };
  } finally {
    tree.delete();
  }
}

/** Parses `text` as the language of `path`. The tree is freed when `use` returns, so no node may outlive it. */
export async function withTree<Value>(
  path: string,
  text: string,
  use: (root: Node, grammar: TreeGrammar) => Value,
  timeLimitMs?: number,
): Promise<ParseOutcome<Value>> {
  const grammar = await grammarOf(path);
  if (!grammar || "scan" in grammar) return { status: "unsupported" };
  const input = grammar.input(path, text);
  return readTree(await parserFor(input.wasm), input, (root) => use(root, grammar), timeLimitMs);
}

export type TreeReader = <Value>(input: ParserInput, use: (root: Node) => Value) => ParseOutcome<Value>;

/** Loads these grammars now, for a caller that learns which files to parse in the middle of synchronous work. */
export async function openTreeReader(wasms: readonly string[]): Promise<TreeReader> {
  const loaded = new Map<string, Parser>();
  for (const wasm of wasms) loaded.set(wasm, await parserFor(wasm));
  return (input, use) => {
    const parser = loaded.get(input.wasm);
    return parser ? readTree(parser, input, use) : { status: "unsupported" };
  };
}
