// The seeds of a search: the files that hold a framework's marker, and so may declare routes.
import { present } from "../../collections.js";
import { PACKAGE_MANIFEST } from "../../index/file-roles.js";
import { derived, memoised } from "../../memoise.js";
import type { Framework, Marker } from "../../model/framework.js";
import { readSource } from "../../resolve/scans.js";
import type { FileSet, IndexedFile, LanguageId } from "../../workspace/file-set.js";
import { isBundle, isInstalledCopy } from "./copies.js";

export interface Seeds {
  /** The frameworks in use, each with the files that hold its markers. */
  readonly seedsOf: ReadonlyMap<Framework, ReadonlySet<string>>;
  /** The seeds whose code has to be run. */
  readonly running: Set<string>;
  /** The files that name a framework itself. */
  readonly uses: readonly FrameworkUse[];
}

export interface FrameworkUse {
  readonly framework: string;
  readonly file: string;
}

/** Any other file that is taken for a test may still be mounted by the application. */
const NEVER_IMPORTED = /[._](?:test|spec)\.\w+$/;

const verdictsOn = derived<IndexedFile, Map<Marker, boolean>>(() => new Map());

function holdsMarker(
  files: FileSet,
  file: IndexedFile,
  marker: Marker,
  read = (path: string) => readSource(files, path),
): boolean {
  const verdicts = verdictsOn(file);
  if (!verdicts.has(marker)) verdicts.set(marker, marker.pattern.test(read(file.path)));
  return verdicts.get(marker)!;
}

/** The markers of a framework that a file holds. */
export function markersIn(files: FileSet, path: string, { marker, furtherMarker }: Framework): Marker[] {
  const file = files.file(path);
  return present([marker, furtherMarker]).filter((each) => file && holdsMarker(files, file, each));
}

/** The scripts that name a framework, and are not read because of their size. */
export const bundlesUsing = (
  files: FileSet,
  frameworks: readonly Framework[],
  languages: readonly LanguageId[],
): string[] =>
  files.files
    .filter((file) => isBundle(file) && languages.includes(file.language ?? ""))
    .filter((file) => frameworks.some(({ marker }) => !marker.isInManifest && holdsMarker(files, file, marker)))
    .map(({ path }) => path);

/** A manifest, too, can show that a framework is in use. */
export function findSeeds(
  files: FileSet,
  frameworks: readonly Framework[],
  languages: readonly LanguageId[],
  isWanted: (path: string) => boolean = () => true,
): Seeds {
  const isOurs = ({ language }: IndexedFile): boolean => language !== undefined && languages.includes(language);
  const read = memoised((path) => readSource(files, path));
  const holding = (marker: Marker): IndexedFile[] =>
    [...new Set(marker.words.flatMap((word) => files.filesWithIdentifier(word)))].filter(
      (file) =>
        ((isOurs(file) && !marker.isInManifest) || PACKAGE_MANIFEST.test(file.path)) &&
        (isWanted(file.path) || !NEVER_IMPORTED.test(file.path)) &&
        !isInstalledCopy(files, file.path) &&
        holdsMarker(files, file, marker, read),
    );
  const seedsOf = new Map<Framework, Set<string>>();
  const running = new Set<string>();
  const uses: FrameworkUse[] = [];
  for (const framework of frameworks) {
    const users = holding(framework.marker);
    if (users.length === 0) continue;
    for (const { path } of users.filter(isOurs)) uses.push({ framework: framework.name, file: path });
    const paths = present([framework.marker, framework.furtherMarker]).flatMap((marker) => {
      const found = holding(marker).flatMap((file) => (isOurs(file) ? [file.path] : []));
      if (!marker.isDeclarative) for (const path of found) running.add(path);
      return found;
    });
    seedsOf.set(framework, new Set(paths.sort()));
  }
  return { seedsOf, running, uses };
}
