// A walk that can be replayed, also by a later process. While no folder and no source of ignore rules has changed, the same paths would be
// listed again, so only the files' stamps need be read. Git's untracked cache works in the same way.
import { statSync, type Stats } from "node:fs";
import { join } from "node:path";
import { Checkout, findCheckoutTop } from "../git/checkout.js";
import { stampsItsFolders } from "./file-systems.js";
import { isSettledAt, MIN_LARGE_LISTING, type Listing } from "./listing.js";
import { readStamps, STAMP_LENGTH } from "./stamps.js";
import { Walker, type WalkListener } from "./walker.js";

/** Where one repository's record is kept. */
export interface RecordStore {
  readWalk(): Promise<string | undefined>;
  writeWalk(record: string): Promise<void>;
}

/** A folder or file that the walk depended on. Any change to it, or in a folder's list of names, moves its `ctimeMs`. */
type DependencyStamp = readonly [absolute: string, ino: number, ctimeMs: number];

export interface WalkRecord extends Omit<Listing, "files"> {
  readonly settings: string;
  readonly stamps: readonly DependencyStamp[];
  readonly paths: readonly string[];
}

function statusOf(absolute: string): Stats | undefined {
  try {
    return statSync(absolute, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

const stampOf = (absolute: string, status: Stats | undefined): DependencyStamp => [
  absolute,
  status?.ino ?? 0,
  status?.ctimeMs ?? 0,
];

/** What a walk depends on that no stamp shows. */
function settingsOf(root: string): string {
  const top = findCheckoutTop(root);
  const variables = Object.entries(process.env).filter(([name]) => /^(?:HOME$|XDG_CONFIG_HOME$|GIT_CONFIG)/.test(name));
  return JSON.stringify([top, top && new Checkout(top).ignoreSettings(), variables.sort()]);
}

class Recorder implements WalkListener {
  private readonly startedAt = Date.now();
  private readonly folders: string[] = [];
  private readonly sources = new Set<string>();

  constructor(private readonly root: string) {}

  onFolder(path: string): void {
    this.folders.push(join(this.root, path));
  }

  readonly onSource = (file: string): void => void this.sources.add(file);

  /** Git's own folder changes with every lock, and what counts in it is a source. */
  onRuleName(absolute: string): void {
    if (!statusOf(absolute)?.isDirectory()) this.sources.add(absolute);
  }

  /** Undefined if one may have changed since the walk began, or could change and keep its stamp. */
  stamps(): DependencyStamp[] | undefined {
    const stamps: DependencyStamp[] = [];
    const localDevices = new Set<number>();
    for (const folder of this.folders) {
      const status = statusOf(folder);
      if (!status || !isSettledAt(status, this.startedAt)) return undefined;
      if (!localDevices.has(status.dev) && !stampsItsFolders(folder, status)) return undefined;
      localDevices.add(status.dev);
      stamps.push(stampOf(folder, status));
    }
    for (const source of this.sources) {
      const status = statusOf(source);
      if (status && !isSettledAt(status, this.startedAt)) return undefined;
      stamps.push(stampOf(source, status));
    }
    return stamps;
  }
}

export function isUnchanged([absolute, ino, ctimeMs]: DependencyStamp): boolean {
  const [, inoNow, ctimeNow] = stampOf(absolute, statusOf(absolute));
  return inoNow === ino && ctimeNow === ctimeMs;
}

/** `stamps` are those of the record's files now. */
export function listingOf({ paths, folders, skipped, notes }: WalkRecord, stamps: ArrayLike<number>): Listing {
  const files = paths.map((path, number) => {
    const at = number * STAMP_LENGTH;
    return { path, size: stamps[at]!, mtimeMs: stamps[at + 1]!, ctimeMs: stamps[at + 2]!, ino: stamps[at + 3]! };
  });
  return { files, folders, skipped, notes };
}

/** There is no record of a small tree, or of one whose stamps cannot be trusted. */
export async function recordWalk(
  root: string,
  settings: () => string,
): Promise<{ listing: Listing; record?: WalkRecord }> {
  const recorder = new Recorder(root);
  const listing = await new Walker(root, recorder).walk();
  const { files, ...rest } = listing;
  const stamps = files.length >= MIN_LARGE_LISTING ? recorder.stamps() : undefined;
  return { listing, record: stamps && { ...rest, settings: settings(), stamps, paths: files.map(({ path }) => path) } };
}

/** The same listing as a `Walker` gives. */
export async function walkWithRecord(root: string, store: RecordStore): Promise<Listing> {
  const stored = await store.readWalk();
  const last = stored === undefined ? undefined : (JSON.parse(stored) as WalkRecord);
  const stamps = last?.stamps.every(isUnchanged) ? readStamps(root, last.paths) : undefined;
  if (last && stamps && last.settings === settingsOf(root)) return listingOf(last, stamps);
  const { listing, record } = await recordWalk(root, () => settingsOf(root));
  if (record) await store.writeWalk(JSON.stringify(record));
  return listing;
}
