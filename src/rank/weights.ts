// A hit's score is the weighted sum of its signals, times each discount that applies. Every signal runs from 0 to
// about 1. `docs/ranking.md` has what each is worth; a change here shows in `test/golden/`.
import { DEMOTION_FACTOR } from "./demotions.js";

export interface Weight {
  readonly code: number;
  readonly prose: number;
}

const SIGNAL_WEIGHTS = {
  /** BM25 of the whole file. */
  file: { code: 0.6, prose: 0.52, report: 0.35 },
  /** BM25 of the file's comments. */
  comments: { code: 0.3, prose: 0, report: 0.05 },
  /** BM25 of the names that the file defines. */
  definitions: { code: 0.3, prose: 0, report: 0.15 },
  "file-name": { code: 0.6, prose: 0.1, report: 0 },
  folder: { code: 0.45, prose: 0, report: 0.1 },
  title: { code: 0, prose: 0.05, report: 0 },
  /** The share of the query that the file holds. */
  coverage: { code: 0.4, prose: 0.3, report: 0 },
  /** The share of the file's name that the query holds. */
  "name-share": { code: 0.2, prose: 0, report: 0 },
  /** As `file-name`, when the query holds all of the name. */
  "name-whole": { code: 0.22, prose: 0, report: 0 },
  /** The file is named after an identifier in the query. */
  named: { code: 0.2, prose: 0.12, report: 0 },
  /** The query gives the file's path, or the end of it. */
  path: { code: 3, prose: 3, report: 0.25 },
  /** The query is that path alone, which outweighs every mention of it, whatever the discounts. */
  "path-query": { code: 25, prose: 25, report: 0 },
  /** The file defines an identifier in the query. */
  defines: { code: 0.2, prose: 0, report: 0 },
  "defines-type": { code: 0.25, prose: 0, report: 0 },
  /** The query is one identifier, and the file defines it. */
  "defines-query": { code: 0.6, prose: 0, report: 0 },
  /** A long file is more often the place where something is done. */
  size: { code: 0.8, prose: 0, report: 0.075 },
  /** How many source files mention the file's name. */
  mentions: { code: 0.65, prose: 0, report: 0.075 },
  /** BM25 of the file's next best passages. */
  depth: { code: 0.4, prose: 0, report: 0 },
  /** BM25 of the passage. */
  passage: { code: 0.25, prose: 0.8, report: 0.075 },
  /** The share of the query that the passage's definition or heading holds. */
  label: { code: 0.28, prose: 0.1, report: 0 },
  /** The share of that definition's name or heading that the query holds. */
  "label-share": { code: 0.6, prose: 0.15, report: 0 },
  /** The passage defines the queried identifier, as it was written. */
  "label-exact": { code: 0.25, prose: 0, report: 0 },
  /** Neighbours in the query are neighbours in the passage. */
  pairs: { code: 0.2, prose: 0.65, report: 0 },
  /** They are within a few words, in either order. */
  near: { code: 0, prose: 0.53, report: 0 },
  /** The share of the query in the passage's best line or sentence. */
  dense: { code: 0.25, prose: 0.5, report: 0 },
  /** The same for a few lines. */
  window: { code: 0, prose: 0.37, report: 0.175 },
  /** The passage holds the query's punctuated tokens as written. */
  literal: { code: 0.1, prose: 0.14, report: 0.4 },
  /** The passage holds the quoted text, or the query's one token where that is no name. */
  verbatim: { code: 3, prose: 3, report: 3 },
  frame: { code: 1, prose: 1, report: 0.475 },
  place: { code: 1, prose: 1, report: 0.6 },
  printed: { code: 1, prose: 0, report: 0.15 },
  pinned: { code: 400, prose: 400, report: 400 },
  function: { code: 0, prose: 0, report: 0.4625 },
  length: { code: 0, prose: 0, report: 0.35 },
  "code-share": { code: 0, prose: 0, report: 0.35 },
  "text-file": { code: 0, prose: 0, report: 0.075 },
  "text-definitions": { code: 0, prose: 0, report: 0.025 },
  "text-defines": { code: 0, prose: 0, report: 0.025 },
  "text-named": { code: 0, prose: 0, report: 0.05 },
  "text-comments": { code: 0, prose: 0, report: 0.2125 },
  "text-file-name": { code: 0, prose: 0, report: 0.175 },
  "text-folder": { code: 0, prose: 0, report: 0.1625 },
  "text-coverage": { code: 0, prose: 0, report: 0.375 },
  "text-passage": { code: 0, prose: 0.8, report: 0.45 },
  "text-path": { code: 0, prose: 0, report: 0.25 },
  tested: { code: 0, prose: 0, report: 0.1875 },
  "best-in-file": { code: 0, prose: 0, report: 0.3 },
  "text-name": { code: 0, prose: 0, report: 0.2 },
  "text-name-share": { code: 0, prose: 0, report: 0.1125 },
  "text-owner": { code: 0, prose: 0, report: 0.225 },
  identifier: { code: 0, prose: 0, report: 0.05 },
  qualified: { code: 0, prose: 0, report: 0.3375 },
  "title-owner": { code: 0, prose: 0, report: 0.25 },
  called: { code: 0, prose: 0, report: 0.1375 },
  "called-file": { code: 0, prose: 0, report: 0.125 },
  quoted: { code: 0, prose: 0, report: 0.3 },
  branches: { code: 0, prose: 0, report: 0.2875 },
} satisfies Record<string, Weight & { report: number }>;

/** What is left of a score. */
const DISCOUNTS = {
  test: 0.55,
  example: 0.72,
  config: 0.75,
  /** Generated or vendored. */
  foreign: 0.7,
  /** An index, header or other file that mostly re-exports. */
  shim: 0.9,
  outdated: 0.75,
  /** A port to a less common system that the query does not name. */
  port: 0.8,
  /** A document, when source code fits the query as well. */
  document: 0.92,
  /** Source code, when a document fits the query far better. */
  "weak-source": 0.5,
  /** The query asks for another kind of file, such as tests. */
  "other-kind": 0.75,
  /** A document that is not in the language given with `lang`. */
  "other-language": 0.8,
  /** For each better hit in the same file. */
  "repeat-code": 0.5,
  "repeat-prose": 0.96,
  demoted: DEMOTION_FACTOR,
};

/** What a word counts for, where the word as asked counts for 1. */
const WORD_WEIGHTS = {
  inflection: 0.85,
  /** `ctx` for "context". */
  abbreviation: 0.6,
  /** The first letters of a word, in a file or folder name. */
  "path-prefix": 0.6,
  /** An identifier as one term, beside its parts. */
  whole: 0.5,
  /** Two neighbours run together: `websocket` for "web socket". */
  joined: 0.5,
  /** "Implementation", "handling" and the like. */
  filler: 0.4,
  /** How much less each later word counts, since a query tends to open with its subject. */
  fading: 0.1,
  "in-title": 2,
  "in-prose": 1,
  "in-source": 0.6,
  "in-output": 0.4,
};

export type WordWeights = Readonly<typeof WORD_WEIGHTS>;
export type WeightColumn = "code" | "prose" | "report";
export type SignalName = keyof typeof SIGNAL_WEIGHTS;
export type DiscountName = keyof typeof DISCOUNTS;

export interface Weights {
  readonly words: WordWeights;
  readonly signals: Readonly<Partial<Record<SignalName, Weight>>>;
  readonly discounts: Readonly<Partial<Record<DiscountName, number>>>;
}

export const WEIGHTS: Weights = { words: WORD_WEIGHTS, signals: SIGNAL_WEIGHTS, discounts: DISCOUNTS };

const everywhere = (weight: number): Weight => ({ code: weight, prose: weight });

/** The `exact` retriever looks at the passage's own words and nothing else. */
export const EXACT_WEIGHTS: Weights = {
  words: WORD_WEIGHTS,
  signals: {
    passage: everywhere(1),
    pairs: everywhere(1),
    dense: everywhere(1),
    literal: everywhere(1),
    verbatim: everywhere(3),
    path: everywhere(3),
    pinned: everywhere(400),
    "text-passage": everywhere(1),
  },
  discounts: { "repeat-code": 0.9, "repeat-prose": 0.9, demoted: DEMOTION_FACTOR },
};

export const REPORT_WEIGHTS: Weights = {
  words: { ...WORD_WEIGHTS, fading: 0, whole: 1 },
  signals: Object.fromEntries(
    Object.entries(SIGNAL_WEIGHTS).map(([name, { report, prose }]) => [name, { code: report, prose }]),
  ),
  discounts: {
    ...DISCOUNTS,
    test: 0.67,
    document: 0.5,
    config: 0.9,
    example: 0.85,
    foreign: 0.8,
    shim: 0.95,
    port: 1,
    outdated: 0.9,
    "repeat-code": 0.985,
    "repeat-prose": 0.9,
  },
};
