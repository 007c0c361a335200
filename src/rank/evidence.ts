// One pass over each term's postings gives the BM25 of every passage, and of every file in each field.
import { Field } from "../index/fields.js";
import { nameTermOf } from "../index/file-names.js";
import { COLUMN } from "../index/segment-format.js";
import type { Snapshot } from "../index/snapshot.js";
import { CODE_FILE_BM25, FILE_BM25, inverseFrequency, PASSAGE_BM25, saturation } from "./bm25.js";
import { statisticsOf, type Statistics } from "./statistics.js";
import type { Form, QueryTerm } from "./terms.js";

const FIELD_COUNT = Field.Title + 1;

/** `weights.ts` says what each one is. */
export const FILE_MEASURES = [
  "file",
  "comments",
  "definitions",
  "file-name",
  "folder",
  "title",
  "coverage",
  "name-share",
  "named",
  "defines",
  "defines-type",
] as const;

export type FileMeasure = (typeof FILE_MEASURES)[number];

/** Valid until the next query: the arrays are reused. */
export interface Evidence {
  /** Positions of the files that hold any term, in order. */
  readonly slots: readonly number[];
  readonly files: Record<FileMeasure, Float32Array>;
  /** For each file, the score of its best passage, and how many of its passages hold a term. */
  readonly bestPassages: Float32Array;
  readonly matchedPassages: Uint32Array;
  /** By snapshot-wide passage number. */
  readonly passageScores: Float32Array;
  /** How well the names that a passage defines fit the query. */
  readonly passageNames: Float32Array;
  /** Each term's rarity among passages; 0 for one that no file holds. */
  readonly rarities: readonly number[];
}

/** What a passage gains for defining a word of the query, a name in it, or a type in it. */
const NAME_FIT = { [Field.DefinedWord]: 0.1, [Field.DefinedMember]: 1, [Field.DefinedType]: 2 } as Record<
  number,
  number
>;

/** Clearing these is far cheaper than allocating them again on a large repository. */
function createScratch(fileLimit: number, passageLimit: number) {
  return {
    fileLimit,
    passageLimit,
    files: Object.fromEntries(FILE_MEASURES.map((name) => [name, new Float32Array(fileLimit)])) as Evidence["files"],
    bestPassages: new Float32Array(fileLimit),
    matchedPassages: new Uint32Array(fileLimit),
    isMatched: new Uint8Array(fileLimit),
    passageScores: new Float32Array(passageLimit),
    passageNames: new Float32Array(passageLimit),
    /** The passages that have a score, and those that have a name: all that the next query has to clear. */
    scored: new Int32Array(passageLimit),
    scoredCount: 0,
    named: [] as number[],
    // The rest is of the current term, and is left cleared.
    /** A row of fields for each file. */
    fileCounts: new Float32Array(fileLimit * FIELD_COUNT),
    /** A bit for each field that holds it. */
    heldIn: new Uint16Array(fileLimit),
    touchedFiles: new Int32Array(fileLimit),
    passageCounts: new Float32Array(passageLimit),
    /** Each passage's number, file and length. */
    touchedPassages: new Int32Array(passageLimit * 3),
  };
}

let scratch = createScratch(0, 0);

class Gatherer {
  private fileCount = 0;
  private passageCount = 0;
  private readonly statistics: Statistics;
  totalRarity = 0;

  constructor(private readonly snapshot: Snapshot) {
    this.statistics = statisticsOf(snapshot);
  }

  /** Returns the term's rarity among passages. */
  addTerm(term: QueryTerm): number {
    term.forms.forEach((form, at) => this.count(form, term.isName && at === 0));
    const rarity = this.scorePassages(term);
    this.scoreFiles(term);
    return rarity;
  }

  private count({ entries, weight, language, isPathPrefix }: Form, isAskedName: boolean): void {
    const { fileCounts, heldIn, touchedFiles, passageCounts, touchedPassages, passageNames, isMatched } = scratch;
    const { isSpanish } = this.statistics;
    const unwanted = language === undefined ? -1 : language === "es" ? 0 : 1;
    for (const { live, term } of entries) {
      const { slots, passageBase, segment } = live;
      const { passageFiles, passageWords } = segment.sections;
      for (const posting = segment.postingsOf(term); posting.next();) {
        const { passage: local, field } = posting;
        const isWholeName = field === Field.DefinedMember || field === Field.DefinedType;
        if ((isPathPrefix && field < Field.FileName) || (isWholeName && !isAskedName)) continue;
        const slot = slots[passageFiles[local]!]!;
        if (slot < 0 || isSpanish[slot] === unwanted) continue;
        const count = posting.count * weight;
        const passage = passageBase + local;
        if (heldIn[slot] === 0) touchedFiles[this.fileCount++] = slot;
        heldIn[slot]! |= 1 << field;
        fileCounts[slot * FIELD_COUNT + field]! += count;
        if (!isPathPrefix) isMatched[slot] = 1;
        if (field <= Field.Comment || field === Field.Trail) {
          if (passageCounts[passage] === 0) {
            const at = this.passageCount++ * 3;
            touchedPassages[at] = passage;
            touchedPassages[at + 1] = slot;
            touchedPassages[at + 2] = passageWords[local]!;
          }
          passageCounts[passage]! += count;
        } else if (field <= Field.DefinedType) {
          if (passageNames[passage] === 0) scratch.named.push(passage);
          passageNames[passage]! += NAME_FIT[field]!;
        }
      }
    }
  }

  private scorePassages({ weight }: QueryTerm): number {
    const { passageCounts, passageScores, touchedPassages, bestPassages, matchedPassages } = scratch;
    const { passages, meanPassageWords } = this.statistics;
    const rarity = this.passageCount === 0 ? 0 : weight * inverseFrequency(this.passageCount, passages);
    for (let at = 0; at < this.passageCount * 3; at += 3) {
      const passage = touchedPassages[at]!;
      const slot = touchedPassages[at + 1]!;
      if (passageScores[passage] === 0) {
        matchedPassages[slot]!++;
        scratch.scored[scratch.scoredCount++] = passage;
      }
      passageScores[passage]! +=
        rarity * saturation(passageCounts[passage]!, touchedPassages[at + 2]! / meanPassageWords, PASSAGE_BM25);
      if (passageScores[passage]! > bestPassages[slot]!) bestPassages[slot] = passageScores[passage]!;
      passageCounts[passage] = 0;
    }
    this.passageCount = 0;
    return rarity;
  }

  /** For each field, the term's rarity among the files. */
  private fieldRarities({ weight }: QueryTerm): { rarities: number[]; isHeld: boolean } {
    const { fileCounts, touchedFiles, heldIn } = scratch;
    const holders = new Int32Array(FIELD_COUNT);
    for (let at = 0; at < this.fileCount; at++) {
      const slot = touchedFiles[at]!;
      const row = slot * FIELD_COUNT;
      fileCounts[row + Field.Body]! += fileCounts[row + Field.Comment]!;
      for (let field = 0; heldIn[slot]! >> field !== 0; field++) if (fileCounts[row + field]! > 0) holders[field]!++;
    }
    const rarities = Array.from(holders, (count) => weight * inverseFrequency(count, this.snapshot.files.length));
    return { rarities, isHeld: holders[Field.Body]! > 0 };
  }

  private scoreFiles(term: QueryTerm): void {
    const { fileCounts, heldIn, touchedFiles, files } = scratch;
    const { lengths, isProse } = this.statistics;
    const { rarities, isHeld } = this.fieldRarities(term);
    const rarity = rarities[Field.Body]!;
    const coverage = term.origin !== "joined" && isHeld ? rarity : 0;
    this.totalRarity += coverage;
    for (let at = 0; at < this.fileCount; at++) {
      const slot = touchedFiles[at]!;
      const row = slot * FIELD_COUNT;
      const body = fileCounts[row + Field.Body]!;
      if (body > 0) {
        files.file[slot]! +=
          rarity * saturation(body, lengths.body.relative(slot), isProse[slot] ? FILE_BM25 : CODE_FILE_BM25);
        files.coverage[slot]! += coverage;
      }
      const comments = fileCounts[row + Field.Comment]!;
      if (comments > 0)
        files.comments[slot]! +=
          rarities[Field.Comment]! * saturation(comments, lengths.comments.relative(slot), FILE_BM25);
      fileCounts[row + Field.Body] = fileCounts[row + Field.Comment] = 0;
      if (heldIn[slot]! >> Field.DefinedWord !== 0) this.scoreNames(slot, term, rarities);
      heldIn[slot] = 0;
    }
    this.fileCount = 0;
  }

  /** The fields past the text itself, which few files hold a term in. */
  private scoreNames(slot: number, term: QueryTerm, rarities: readonly number[]): void {
    const { fileCounts, files } = scratch;
    const { lengths } = this.statistics;
    const row = slot * FIELD_COUNT;
    const rarity = rarities[Field.Body]!;
    const scoreOf = (field: Field, length: number): number => {
      const count = fileCounts[row + field]!;
      return count > 0 ? rarities[field]! * saturation(count, length, FILE_BM25) : 0;
    };
    files.definitions[slot]! += scoreOf(Field.DefinedWord, lengths.definitions.relative(slot));
    files.folder[slot]! += scoreOf(Field.Folder, lengths.folder.relative(slot));
    files.title[slot]! += scoreOf(Field.Title, 1);
    const [inName, asType] = [fileCounts[row + Field.FileName]!, fileCounts[row + Field.DefinedType]!];
    if (inName > 0) this.scoreFileName(slot, term, inName, rarity);
    if (asType > 0) files["defines-type"][slot] = Math.max(files["defines-type"][slot]!, rarity);
    if (asType + fileCounts[row + Field.DefinedMember]! > 0) files.defines[slot]! += rarity;
    for (let field: number = Field.DefinedWord; field < FIELD_COUNT; field++) fileCounts[row + field] = 0;
  }

  /** `rarity` is the term's in the files' text: a word that is rare in names alone, such as "the", says little. */
  private scoreFileName(slot: number, term: QueryTerm, count: number, rarity: number): void {
    const { files } = scratch;
    const file = this.snapshot.files[slot]!;
    const strength = Math.min(1, count);
    files["file-name"][slot]! += rarity * saturation(count, this.statistics.lengths.name.relative(slot), FILE_BM25);
    files["name-share"][slot] = Math.min(1, files["name-share"][slot]! + strength / file.read(COLUMN.nameWords));
    if (term.isName && nameTermOf(file.path) === term.text) files.named[slot] = 1;
  }
}

export function gatherEvidence(snapshot: Snapshot, terms: readonly QueryTerm[]): Evidence {
  const { length } = snapshot.files;
  if (scratch.fileLimit < length || scratch.passageLimit < snapshot.passageLimit) {
    // With room to spare, since a repository grows a little at a time.
    scratch = createScratch(Math.ceil(length * 1.1), Math.ceil(snapshot.passageLimit * 1.1));
  } else {
    const { files, bestPassages, matchedPassages, isMatched, passageScores, passageNames } = scratch;
    for (const array of [...Object.values(files), bestPassages, matchedPassages, isMatched]) array.fill(0, 0, length);
    for (let at = 0; at < scratch.scoredCount; at++) passageScores[scratch.scored[at]!] = 0;
    for (const passage of scratch.named) passageNames[passage] = 0;
    scratch.scoredCount = scratch.named.length = 0;
  }
  const gatherer = new Gatherer(snapshot);
  const rarities = terms.map((term) => gatherer.addTerm(term));
  const { files, bestPassages, matchedPassages, isMatched, passageScores, passageNames } = scratch;
  const slots: number[] = [];
  for (let slot = 0; slot < length; slot++) {
    if (!isMatched[slot]) continue;
    slots.push(slot);
    files.coverage[slot]! /= gatherer.totalRarity || 1;
  }
  return { slots, files, bestPassages, matchedPassages, passageScores, passageNames, rarities };
}
