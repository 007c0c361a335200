// A hit's score is the weighted sum of its signals, times each discount that applies. Every signal runs from 0 to
// about 1. It has one weight in source code and one in prose, and a third in source code where the query is a report.
// `npm run fit` fits them, `docs/ranking.md` has what each is worth, and a change here shows in `test/golden/`.
import { DEMOTION_FACTOR } from "./demotions.js";

export interface Weight {
  readonly code: number;
  readonly prose: number;
}

const SIGNAL_WEIGHTS = {
  /** BM25 of the whole file. */
  file: { code: 0.65, prose: 0.8, report: 0.27 },
  /** BM25 of the names that the file defines. */
  definitions: { code: 0.28, prose: 0, report: 0.19 },
  "file-name": { code: 0.85, prose: 0.1, report: 0 },
  folder: { code: 0.56, prose: 0, report: 0 },
  title: { code: 0, prose: 0.05, report: 0 },
  /** The share of the query that the file holds. */
  coverage: { code: 0.33, prose: 0.3, report: 0 },
  /** The file is named after an identifier in the query. */
  named: { code: 0.45, prose: 0.12, report: 0 },
  /** The query gives the file's path, or the end of it. */
  path: { code: 3, prose: 3, report: 0.25 },
  /** The query is that path alone, which outweighs every mention of it, whatever the discounts. */
  "path-query": { code: 25, prose: 25, report: 0 },
  "defines-type": { code: 0.22, prose: 0, report: 0 },
  /** The query is one identifier, and the file defines it. */
  "defines-query": { code: 0.49, prose: 0, report: 0 },
  /** A long file is more often the place where something is done. */
  size: { code: 1.51, prose: 0, report: 0 },
  /** How many source files mention the file's name. */
  mentions: { code: 0.7, prose: 0, report: 0 },
  /** BM25 of the passage. */
  passage: { code: 0.28, prose: 0.8, report: 0 },
  /** The share of the query that the passage's definition or heading holds. */
  label: { code: 0, prose: 0, report: 0.24 },
  /** The share of that definition's name or heading that the query holds. */
  "label-share": { code: 0.66, prose: 0, report: 0 },
  /** The passage defines the queried identifier, as it was written. */
  "label-exact": { code: 0.29, prose: 0, report: 0 },
  /** Neighbours in the query are neighbours in the passage. */
  pairs: { code: 0, prose: 0.7, report: 0 },
  /** They are within a few words, in either order. */
  near: { code: 0, prose: 0.53, report: 0 },
  /** The share of the query in the passage's best line or sentence. */
  dense: { code: 0, prose: 0.7, report: 0 },
  /** The passage holds the query's punctuated tokens as written. */
  literal: { code: 0.39, prose: 0.14, report: 0.4 },
  /** The passage holds the quoted text, or the query's one token where that is no name. */
  verbatim: { code: 3, prose: 3, report: 3 },
  /** It holds a frame of a trace, over the root of how many frames of this repository lie further in. */
  frame: { code: 1, prose: 1, report: 0.63 },
  /** It holds a line that the query gives alone, as a compiler's message does. */
  place: { code: 1, prose: 1, report: 0.59 },
  /** It holds the format string of a message in the query. */
  printed: { code: 1, prose: 0, report: 0.34 },
  /** The query is output and little else, and this is among its first frames, places or messages. */
  pinned: { code: 400, prose: 400, report: 400 },
  /** The rest are for reports. This one is 1 for a function. */
  function: { code: 0, prose: 0, report: 0.45 },
  /** The share of it that is no comment. */
  "code-share": { code: 0, prose: 0, report: 0.33 },
  /** A `text-` signal goes by the report's whole text, where its namesake above goes by the title. */
  "text-file": { code: 0, prose: 0, report: 0.22 },
  "text-file-name": { code: 0, prose: 0, report: 0.22 },
  "text-folder": { code: 0, prose: 0, report: 0.16 },
  "text-coverage": { code: 0, prose: 0, report: 0.42 },
  "text-passage": { code: 0, prose: 0.8, report: 0.37 },
  "text-path": { code: 0, prose: 0, report: 0.38 },
  /** The file is named as one of the tests that fit the report best. */
  tested: { code: 0, prose: 0, report: 0.18 },
  /** Its fit over that of its file's best definition. */
  "best-in-file": { code: 0, prose: 0, report: 0.3 },
  /** How rare the words of its name are that the text holds, and the same for the type around it. */
  "text-name": { code: 0, prose: 0, report: 0.14 },
  "text-owner": { code: 0, prose: 0, report: 0.36 },
  /** The text names the function, and names it with its type or module. */
  identifier: { code: 0, prose: 0, report: 0.27 },
  qualified: { code: 0, prose: 0, report: 0.23 },
  /** The title names the type around it. */
  "title-owner": { code: 0, prose: 0, report: 0.18 },
  /** One of the best candidates calls it. */
  called: { code: 0, prose: 0, report: 0.19 },
  /** It shares runs of four words with the text. */
  quoted: { code: 0, prose: 0, report: 0.12 },
  /** Code with many branches has more to get wrong. */
  branches: { code: 0, prose: 0, report: 0.33 },
} satisfies Record<string, Weight & { report: number }>;

/** What is left of a score. */
const DISCOUNTS = {
  test: { question: 0.6, report: 0.53 },
  example: { question: 0.66, report: 0.8 },
  config: { question: 0.75, report: 0.83 },
  /** Generated or vendored. */
  foreign: { question: 0.71, report: 0.73 },
  /** An index, header or other file that mostly re-exports. */
  shim: { question: 1, report: 0.95 },
  outdated: { question: 0.78, report: 0.9 },
  /** A port to a less common system that the query does not name. */
  port: { question: 0.75, report: 1 },
  /** A document, when source code fits the query as well. */
  document: { question: 0.92, report: 0.5 },
  /** Source code, when a document fits the query far better. */
  "weak-source": { question: 0.5, report: 0.5 },
  /** The query asks for another kind of file, such as tests. */
  "other-kind": { question: 0.75, report: 0.75 },
  /** A document that is not in the language given with `lang`. */
  "other-language": { question: 0.8, report: 0.8 },
  /** For each better hit in the same file. */
  "repeat-code": { question: 0.5, report: 0.985 },
  "repeat-prose": { question: 0.96, report: 0.9 },
  demoted: { question: DEMOTION_FACTOR, report: DEMOTION_FACTOR },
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
  /** In a report, what each use of a word counts for by where it stands. */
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

const mapValues = <Value, Mapped>(
  table: Record<string, Value>,
  map: (value: Value) => Mapped,
): Record<string, Mapped> => Object.fromEntries(Object.entries(table).map(([name, value]) => [name, map(value)]));

export const WEIGHTS: Weights = {
  words: WORD_WEIGHTS,
  signals: SIGNAL_WEIGHTS,
  discounts: mapValues(DISCOUNTS, ({ question }) => question),
};

/** A report's words are in no order of importance, and an identifier in it was meant as a whole. */
export const REPORT_WEIGHTS: Weights = {
  words: { ...WORD_WEIGHTS, fading: 0, whole: 1 },
  signals: mapValues(SIGNAL_WEIGHTS, ({ report, prose }) => ({ code: report, prose })),
  discounts: mapValues(DISCOUNTS, ({ report }) => report),
};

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
