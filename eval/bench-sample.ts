// What the benchmark asks, drawn evenly from the repository itself.
import type { Snapshot } from "../src/index/snapshot.js";
import { isCallableKind } from "../src/syntax/symbol.js";
import { symbolsOf } from "../src/syntax/symbols.js";

export interface BenchSample {
  /** Functions whose name is in fewer than 20 files. */
  readonly symbols: readonly { name: string; path: string }[];
  /** Half names, half runs of six words from comments and prose. */
  readonly queries: readonly string[];
  /** Of median size. */
  readonly typicalFile: string;
}

const SAMPLED_FILES = 150;
const MAX_HOLDERS = 20;

export async function sampleOf(snapshot: Snapshot): Promise<BenchSample> {
  const sources = snapshot.files.filter(({ kind, language }) => kind === "source" && language);
  const pool = sources.length > 0 ? sources : snapshot.files;
  if (pool.length === 0) throw new Error("The folder holds no text files. Name a repository.");
  const symbols: { name: string; path: string }[] = [];
  const sentences: string[] = [];
  const step = Math.ceil(pool.length / SAMPLED_FILES);
  for (const file of pool.filter((_, at) => at % step === 0)) {
    const text = snapshot.textOf(file);
    const runs = text.match(/\b(?:[a-z]{2,} ){5}[a-z]{2,}\b/g) ?? [];
    sentences.push(...runs.slice(runs.length >> 1, (runs.length >> 1) + 1));
    const symbol = (await symbolsOf(file.path, text)).symbols.find(
      ({ name, kind }) =>
        isCallableKind(kind) && /^\w{4,}$/.test(name) && snapshot.filesWithIdentifier(name).length < MAX_HOLDERS,
    );
    if (symbol) symbols.push({ name: symbol.name, path: file.path });
  }
  const queries = sentences.flatMap((sentence, at) => [sentence, ...symbols.slice(at, at + 1).map(({ name }) => name)]);
  const typicalFile = pool.toSorted((a, b) => a.size - b.size)[pool.length >> 1]!.path;
  return { symbols, queries: queries.length > 0 ? queries : [typicalFile], typicalFile };
}
