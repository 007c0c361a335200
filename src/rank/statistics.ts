import { COLUMN } from "../index/segment-format.js";
import type { Snapshot } from "../index/snapshot.js";
import { Trait, VERSION_FOLDER } from "../index/traits.js";
import { FILE_KINDS, type FileKind } from "../languages/language.js";

/** Each file's length in one field, over the mean of the files that have the field. */
function relativeLengths({ files }: Snapshot, column: number): Float32Array {
  const lengths = new Float32Array(files.length);
  let total = 0;
  let holders = 0;
  for (let slot = 0; slot < files.length; slot++) {
    total += lengths[slot] = files[slot]!.read(column);
    if (lengths[slot]! > 0) holders++;
  }
  for (let slot = 0; slot < files.length; slot++) lengths[slot]! *= holders / (total || 1);
  return lengths;
}

/** Each file's traits, with those in `v1/` outdated where there is a `v2/` beside it. */
function traitsAmong({ files }: Snapshot): Uint8Array {
  const traits = Uint8Array.from(files, (file) => file.traits);
  const versioned = files.flatMap(({ path }, slot) => {
    const match = traits[slot]! & Trait.Versioned ? VERSION_FOLDER.exec(path) : null;
    return match ? [{ slot, parent: path.slice(0, match.index), version: Number(match[1]) }] : [];
  });
  const newest = new Map<string, number>();
  for (const { parent, version } of versioned) newest.set(parent, Math.max(version, newest.get(parent) ?? 0));
  for (const { slot, parent, version } of versioned) if (version < newest.get(parent)!) traits[slot]! |= Trait.Outdated;
  return traits;
}

function measure(snapshot: Snapshot) {
  const { files } = snapshot;
  const kinds = Object.fromEntries(FILE_KINDS.map((kind) => [kind, 0])) as Record<FileKind, number>;
  const documentLanguages = { declared: { en: 0, es: 0 }, detected: { en: 0, es: 0 } };
  const isSpanish = new Uint8Array(files.length);
  const isProse = new Uint8Array(files.length);
  const isPrimary = new Uint8Array(files.length);
  const sizes = new Float32Array(files.length);
  let passages = 0;
  let passageWords = 0;
  let primaryCount = 0;
  files.forEach((file, slot) => {
    kinds[file.kind]++;
    if (file.lang) documentLanguages[file.read(COLUMN.isLangDeclared) ? "declared" : "detected"][file.lang]++;
    isSpanish[slot] = Number(file.lang === "es");
    isProse[slot] = Number((file.traits & Trait.Prose) !== 0);
    primaryCount += isPrimary[slot] = Number(
      file.kind === "source" && !(file.traits & (Trait.Example | Trait.Foreign)),
    );
    sizes[slot] = Math.log1p(file.read(COLUMN.words)) / 10;
    passages += file.read(COLUMN.passageCount);
    passageWords += file.read(COLUMN.passageWords);
  });
  return {
    kinds,
    documentLanguages,
    spanishSegments: isSpanish.includes(1)
      ? snapshot.segments.filter(({ slots }) => slots.some((slot) => isSpanish[slot] === 1))
      : [],
    isSpanish,
    isProse,
    /** The project's own source: not tests, documents, examples or copies. */
    isPrimary,
    primaryCount,
    sizes,
    traits: traitsAmong(snapshot),
    passages,
    meanPassageWords: passageWords / passages || 1,
    lengths: {
      body: relativeLengths(snapshot, COLUMN.words),
      comments: relativeLengths(snapshot, COLUMN.commentWords),
      definitions: relativeLengths(snapshot, COLUMN.definedWords),
      name: relativeLengths(snapshot, COLUMN.nameWords),
      folder: relativeLengths(snapshot, COLUMN.folderWords),
    },
  };
}

export type Statistics = ReturnType<typeof measure>;

const measured = new WeakMap<Snapshot, Statistics>();

export function statisticsOf(snapshot: Snapshot): Statistics {
  if (!measured.has(snapshot)) measured.set(snapshot, measure(snapshot));
  return measured.get(snapshot)!;
}
