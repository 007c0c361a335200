// One pass over each term's postings gives the BM25 of every passage, and of every file in each field.
import { Field } from "../index/fields.js";
import { nameTermOf } from "../index/file-names.js";
import type { Snapshot } from "../index/snapshot.js";
import { RankKernel, type MeasureColumn } from "./kernel.js";
import type { Form, QueryTerm } from "./terms.js";

/** `weights.ts` says what each one is. */
const MEASURE_COLUMNS = {
  file: "file",
  definitions: "definitions",
  "file-name": "fileName",
  folder: "folder",
  title: "title",
  coverage: "coverage",
  named: "named",
  "defines-query": "defines",
  "defines-type": "definesType",
} satisfies Record<string, MeasureColumn>;

export type FileMeasure = keyof typeof MEASURE_COLUMNS;

export const FILE_MEASURES = Object.keys(MEASURE_COLUMNS) as FileMeasure[];

/** Valid until the next query: the arrays are the kernel's. */
export interface Evidence {
  /** Positions of the files that hold any term, in order. */
  readonly slots: Int32Array;
  readonly files: Record<FileMeasure, Float32Array>;
  /** For each file, the score of its best passage, and how many of its passages hold a term. */
  readonly bestPassages: Float32Array;
  readonly matchedPassages: Int32Array;
  /** By snapshot-wide passage number. */
  readonly passageScores: Float32Array;
  /** How well the names that a passage defines fit the query. */
  readonly passageNames: Float32Array;
  /** Each term's rarity among passages; 0 for one that no file holds. */
  readonly rarities: readonly number[];
}

/** Sets of fields, a bit for each. */
const ALL_FIELDS = -1;
const PATH_FIELDS = ALL_FIELDS << Field.FileName;
const WHOLE_NAME_FIELDS = (1 << Field.DefinedMember) | (1 << Field.DefinedType);

function countForm(kernel: RankKernel, { entries, weight, language, isPathPrefix }: Form, isAskedName: boolean): void {
  const fields = isPathPrefix ? PATH_FIELDS : isAskedName ? ALL_FIELDS : ~WHOLE_NAME_FIELDS;
  const unwanted = language === undefined ? -1 : language === "es" ? 0 : 1;
  for (const entry of entries)
    kernel.wasm.countPostings(
      kernel.loadPostings(entry),
      entry.live.passageBase,
      weight,
      fields,
      unwanted,
      !isPathPrefix,
    );
}

/** Returns the term's rarity among passages. */
function addTerm(
  kernel: RankKernel,
  files: Snapshot["files"],
  { text, forms, weight, origin, isName }: QueryTerm,
): number {
  forms.forEach((form, at) => countForm(kernel, form, isName && at === 0));
  kernel.scoreFiles(weight, origin !== "joined", isName ? (slot) => nameTermOf(files[slot]!.path) === text : undefined);
  return kernel.wasm.scorePassages(weight);
}

export function gatherEvidence(snapshot: Snapshot, terms: readonly QueryTerm[]): Evidence {
  const { files, passageLimit } = snapshot;
  const kernel = RankKernel.for(snapshot);
  kernel.wasm.startQuery();
  const rarities = terms.map((term) => addTerm(kernel, files, term));
  const measures = FILE_MEASURES.map((name) => [name, kernel.floats(MEASURE_COLUMNS[name], files.length)]);
  return {
    slots: kernel.integers("matched", kernel.wasm.finishQuery()),
    files: Object.fromEntries(measures) as Evidence["files"],
    bestPassages: kernel.floats("bestPassages", files.length),
    matchedPassages: kernel.integers("matchedPassages", files.length),
    passageScores: kernel.floats("passageScores", passageLimit),
    passageNames: kernel.floats("passageNames", passageLimit),
    rarities,
  };
}

/** A copy that outlives the next query. */
export function kept(evidence: Evidence): Evidence {
  return {
    slots: evidence.slots.slice(),
    files: Object.fromEntries(FILE_MEASURES.map((name) => [name, evidence.files[name].slice()])) as Evidence["files"],
    bestPassages: evidence.bestPassages.slice(),
    matchedPassages: evidence.matchedPassages.slice(),
    passageScores: evidence.passageScores.slice(),
    passageNames: evidence.passageNames.slice(),
    rarities: evidence.rarities,
  };
}
