// What the benchmark asks, drawn evenly from the repository itself.
import type { Snapshot } from "../src/index/snapshot.js";
import { isCallableKind } from "../src/syntax/symbol.js";
import { symbolsOf } from "../src/languages/symbols.js";

export interface BenchSample {
  /** Functions whose name is in fewer than 20 files. */
  readonly symbols: readonly { name: string; path: string }[];
  /** Methods whose name is in 100 files or more, each with a different name. */
  readonly commonMethods: readonly { name: string; path: string }[];
  /** The middle function or method of each sampled file, however common its name. */
  readonly functions: readonly { name: string; path: string }[];
  /** An interface of each sampled file, or else its first class. */
  readonly types: readonly { name: string; path: string }[];
  /** Half names, half runs of six words from comments and prose. */
  readonly queries: readonly string[];
  /** Of median size. */
  readonly typicalFile: string;
}

const SAMPLED_FILES = 150;
const MAX_RARE_FILES = 20;
const MIN_COMMON_FILES = 100;

export async function sampleOf(snapshot: Snapshot): Promise<BenchSample> {
  const sources = snapshot.files.filter(({ kind, language }) => kind === "source" && language);
  const pool = sources.length > 0 ? sources : snapshot.files;
  if (pool.length === 0) throw new Error("The folder holds no text files. Name a repository.");
  const symbols: { name: string; path: string }[] = [];
  const commonMethods = new Map<string, { name: string; path: string }>();
  const [functions, types]: [typeof symbols, typeof symbols] = [[], []];
  const sentences: string[] = [];
  const step = Math.ceil(pool.length / SAMPLED_FILES);
  for (const file of pool.filter((_, at) => at % step === 0)) {
    const text = snapshot.textOf(file);
    const runs = text.match(/\b(?:[a-z]{2,} ){5}[a-z]{2,}\b/g) ?? [];
    sentences.push(...runs.slice(runs.length >> 1, (runs.length >> 1) + 1));
    const declared = (await symbolsOf(file.path, text)).symbols;
    const callables = declared.filter(({ kind, local }) => isCallableKind(kind) && !local);
    const middle = callables[callables.length >> 1];
    if (middle) functions.push({ name: middle.qualifiedName, path: file.path });
    const type = declared.find(({ kind }) => kind === "interface") ?? declared.find(({ kind }) => kind === "class");
    if (type) types.push({ name: type.qualifiedName, path: file.path });
    const [method] = declared
      .filter(({ name, kind }) => kind === "method" && !commonMethods.has(name))
      .map((each) => ({ ...each, fileCount: snapshot.filesWithIdentifier(each.name).length }))
      .filter(({ fileCount }) => fileCount >= MIN_COMMON_FILES)
      .sort((a, b) => b.fileCount - a.fileCount);
    if (method) commonMethods.set(method.name, { name: method.qualifiedName, path: file.path });
    const symbol = declared.find(
      ({ name, kind }) =>
        isCallableKind(kind) && /^\w{4,}$/.test(name) && snapshot.filesWithIdentifier(name).length < MAX_RARE_FILES,
    );
    if (symbol) symbols.push({ name: symbol.name, path: file.path });
  }
  const queries = sentences.flatMap((sentence, at) => [sentence, ...symbols.slice(at, at + 1).map(({ name }) => name)]);
  const typicalFile = pool.toSorted((a, b) => a.size - b.size)[pool.length >> 1]!.path;
  return {
    symbols,
    functions,
    types,
    commonMethods: [...commonMethods.values()],
    queries: queries.length > 0 ? queries : [typicalFile],
    typicalFile,
  };
}
