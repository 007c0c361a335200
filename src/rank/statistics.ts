// What ranking needs to know of every file, in typed arrays. It is worked out once for each snapshot.
import { COLUMN } from "../index/segment-format.js";
import type { SegmentFile } from "../index/segment.js";
import type { Snapshot } from "../index/snapshot.js";
import { Trait, VERSION_FOLDER } from "../index/traits.js";
import { FILE_KINDS, type FileKind } from "../languages/language.js";

/** A class stands for a file's traits, its kind and whether it is Spanish. */
export const CLASS_COUNT = 256 * FILE_KINDS.length * 2;

/** Divides each length by the mean of those that are not 0. */
function makeRelative(lengths: Float32Array): void {
  let total = 0;
  let holders = 0;
  for (let slot = 0; slot < lengths.length; slot++) {
    total += lengths[slot]!;
    if (lengths[slot]! > 0) holders++;
  }
  for (let slot = 0; slot < lengths.length; slot++) lengths[slot]! *= holders / (total || 1);
}

/** Files in `v1/` where there is a `v2/` beside it. */
function olderVersions(files: readonly SegmentFile[]): Set<SegmentFile> {
  const versioned = files
    .filter(({ traits }) => traits & Trait.Versioned)
    .flatMap((file) => {
      const match = VERSION_FOLDER.exec(file.path);
      return match ? [{ file, parent: file.path.slice(0, match.index), version: Number(match[1]) }] : [];
    });
  const newest = new Map<string, number>();
  for (const { parent, version } of versioned) newest.set(parent, Math.max(version, newest.get(parent) ?? 0));
  return new Set(versioned.filter(({ parent, version }) => version < newest.get(parent)!).map(({ file }) => file));
}

function measure({ files, segments }: Snapshot) {
  const column = (): Float32Array => new Float32Array(files.length);
  const flags = (): Uint8Array => new Uint8Array(files.length);
  const lengths = { body: column(), comments: column(), definitions: column(), name: column(), folder: column() };
  const [isSpanish, isProse, isPrimary, traits, sizes] = [flags(), flags(), flags(), flags(), column()];
  const classes = new Uint16Array(files.length);
  const kinds = Object.fromEntries(FILE_KINDS.map((kind) => [kind, 0])) as Record<FileKind, number>;
  const documentLanguages = { declared: { en: 0, es: 0 }, detected: { en: 0, es: 0 } };
  const older = olderVersions(files);
  let passages = 0;
  let passageWords = 0;
  let primaryCount = 0;
  for (let slot = 0; slot < files.length; slot++) {
    const file = files[slot]!;
    kinds[file.kind]++;
    if (file.lang) documentLanguages[file.read(COLUMN.isLangDeclared) ? "declared" : "detected"][file.lang]++;
    isSpanish[slot] = Number(file.lang === "es");
    isProse[slot] = Number((file.traits & Trait.Prose) !== 0);
    primaryCount += isPrimary[slot] = Number(
      file.kind === "source" && !(file.traits & (Trait.Example | Trait.Foreign)),
    );
    traits[slot] = file.traits & Trait.Versioned && older.has(file) ? file.traits | Trait.Outdated : file.traits;
    classes[slot] = (traits[slot]! * FILE_KINDS.length + file.read(COLUMN.kind)) * 2 + isSpanish[slot]!;
    sizes[slot] = Math.log1p((lengths.body[slot] = file.read(COLUMN.words))) / 10;
    lengths.comments[slot] = file.read(COLUMN.commentWords);
    lengths.definitions[slot] = file.read(COLUMN.definedWords);
    lengths.name[slot] = file.read(COLUMN.nameWords);
    lengths.folder[slot] = file.read(COLUMN.folderWords);
    passages += file.read(COLUMN.passageCount);
    passageWords += file.read(COLUMN.passageWords);
  }
  Object.values(lengths).forEach(makeRelative);
  return {
    kinds,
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
    /** In each field, over the mean of the files that have the field. */
    lengths,
  };
}

export type Statistics = ReturnType<typeof measure>;

const measured = new WeakMap<Snapshot, Statistics>();

export function statisticsOf(snapshot: Snapshot): Statistics {
  if (!measured.has(snapshot)) measured.set(snapshot, measure(snapshot));
  return measured.get(snapshot)!;
}
