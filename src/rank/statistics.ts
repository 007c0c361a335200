// What ranking needs to know of every file, in typed arrays. It is worked out once for each snapshot.
import { Trait, VERSION_FOLDER } from "../index/file-roles.js";
import { COLUMN, FILE_COLUMNS } from "../index/segment-format.js";
import type { SegmentFile } from "../index/segment.js";
import type { Snapshot } from "../index/snapshot.js";
import { FILE_KINDS, type FileKind } from "../workspace/file-set.js";

const TRAIT_SETS = 256;
const SOURCE = FILE_KINDS.indexOf("source");

/** A class stands for a file's traits, its kind and whether it is Spanish. */
export const CLASS_COUNT = TRAIT_SETS * FILE_KINDS.length * 2;

/** Those of `slots` that are in `v1/` where there is a `v2/` beside it. */
function olderVersions(files: readonly SegmentFile[], slots: readonly number[]): number[] {
  const versioned = slots.flatMap((slot) => {
    const { path } = files[slot]!;
    const match = VERSION_FOLDER.exec(path);
    return match ? [{ slot, parent: path.slice(0, match.index), version: Number(match[1]) }] : [];
  });
  const newest = new Map<string, number>();
  for (const { parent, version } of versioned) newest.set(parent, Math.max(version, newest.get(parent) ?? 0));
  return versioned.filter(({ parent, version }) => version < newest.get(parent)!).map(({ slot }) => slot);
}

function measure({ files, segments }: Snapshot) {
  const column = (): Float32Array => new Float32Array(files.length);
  const flags = (): Uint8Array => new Uint8Array(files.length);
  const lengths = {
    bodyLengths: column(),
    definitionLengths: column(),
    nameLengths: column(),
    folderLengths: column(),
  };
  const [isSpanish, isProse, isPrimary, traits] = [flags(), flags(), flags(), flags()];
  const sizes = column();
  const classes = new Uint16Array(files.length);
  const kindCounts = FILE_KINDS.map(() => 0);
  const documentLanguages = { declared: { en: 0, es: 0 }, detected: { en: 0, es: 0 } };
  const versioned: number[] = [];
  let passages = 0;
  let passageWords = 0;
  let primaryCount = 0;
  // A command runs this once, before the compiler has warmed to it, so it reads the rows itself.
  for (let slot = 0; slot < files.length; slot++) {
    const file = files[slot]!;
    const rows = file.segment.sections.files;
    const row = file.number * FILE_COLUMNS.length;
    const kind = rows[row + COLUMN.kind]!;
    const own = (traits[slot] = rows[row + COLUMN.traits]!);
    kindCounts[kind]!++;
    if (own & Trait.Prose) {
      const { lang } = file;
      if (lang) documentLanguages[rows[row + COLUMN.isLangDeclared] ? "declared" : "detected"][lang]++;
      isProse[slot] = 1;
      if (lang === "es") isSpanish[slot] = 1;
    }
    if (kind === SOURCE && !(own & (Trait.Example | Trait.Foreign))) primaryCount += isPrimary[slot] = 1;
    if (own & Trait.Versioned) versioned.push(slot);
    classes[slot] = (kind * 2 + isSpanish[slot]!) * TRAIT_SETS + own;
    sizes[slot] = Math.log1p(rows[row + COLUMN.words]!) / 10;
    lengths.bodyLengths[slot] = rows[row + COLUMN.words]!;
    lengths.definitionLengths[slot] = rows[row + COLUMN.definedWords]!;
    lengths.nameLengths[slot] = rows[row + COLUMN.nameWords]!;
    lengths.folderLengths[slot] = rows[row + COLUMN.folderWords]!;
    passages += rows[row + COLUMN.passageCount]!;
    passageWords += rows[row + COLUMN.passageWords]!;
  }
  for (const slot of olderVersions(files, versioned)) {
    traits[slot]! |= Trait.Outdated;
    classes[slot]! |= Trait.Outdated;
  }
  return {
    kinds: Object.fromEntries(FILE_KINDS.map((kind, at) => [kind, kindCounts[at]])) as Record<FileKind, number>,
    documentLanguages,
    spanishSegments: isSpanish.includes(1)
      ? segments.filter(({ slots }) => slots.some((slot) => isSpanish[slot] === 1))
      : [],
    isSpanish,
    isProse,
    /** The project's own source: not tests, documents, examples or copies. */
    isPrimary,
    primaryCount,
    sizes,
    traits,
    classes,
    passages,
    meanPassageWords: passageWords / passages || 1,
    /** In words. */
    lengths,
  };
}

export type Statistics = ReturnType<typeof measure>;

const measured = new WeakMap<Snapshot, Statistics>();

export function statisticsOf(snapshot: Snapshot): Statistics {
  if (!measured.has(snapshot)) measured.set(snapshot, measure(snapshot));
  return measured.get(snapshot)!;
}
