// The disposable cache: for each repository, a folder of segments, file summaries and the record of a walk. Each segment names its own
// files and their stamps, and is named by its checksum, so there is no manifest to tear and no lock to leave behind.
import { createHash } from "node:crypto";
import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  read,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { deserialize, serialize } from "node:v8";
import { PACKAGE_NAME, VERSION, workerFile } from "../installation.js";
import { wouldLieWithin } from "../workspace/containment.js";
import type { SummaryCache } from "../workspace/file-set.js";
import type { RecordStore } from "../workspace/walk-record.js";
import { withRegularFile } from "../workspace/workspace.js";
import { checksumOf } from "./checksum.js";

const MIB = 1024 * 1024;
const DEFAULT_LIMIT_MIB = 2_048;
/** Less text than this is indexed about as fast as a cache is read. */
export const MIN_CACHED_BYTES = 512 * 1024;
/** A temporary file this old was left by a process that died. */
const ABANDONED_MS = 10 * 60 * 1_000;

const SEGMENT_NAME = /^[0-9a-f]{16}\.segment$/;
/** It starts with the checksum of the rest. */
const WALK_NAME = "walk";
const CHECKSUM_LENGTH = 16;
/** Each file in it starts with the SHA-1 of its version and the rest. */
const SUMMARIES = "summaries";
const SHA1_LENGTH = 20;
const FOLDER_NAME = /^[0-9a-f]{24}$/;

/** The cache is never needed, so no failure of it fails a call. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Into shared memory, which V8 does not take as a reason to collect garbage. A short read fails its checksum. */
async function readInBackground(file: string): Promise<Uint8Array> {
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const content = new Uint8Array(new SharedArrayBuffer(fstatSync(descriptor).size));
    await new Promise((done) => read(descriptor, content, 0, content.length, 0, done));
    return content;
  } finally {
    closeSync(descriptor);
  }
}

function cacheHome(): string {
  const { MENTU_NAV_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (MENTU_NAV_CACHE_DIR) return resolve(MENTU_NAV_CACHE_DIR, PACKAGE_NAME);
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, PACKAGE_NAME);
  if (process.platform === "win32" && LOCALAPPDATA) return join(LOCALAPPDATA, PACKAGE_NAME);
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", PACKAGE_NAME);
}

const limitBytes = (): number => (Number(process.env.MENTU_NAV_CACHE_MAX_MB) || DEFAULT_LIMIT_MIB) * MIB;

function whyOff(root: string): string | undefined {
  if (/^(?:off|0|false|no)$/i.test(process.env.MENTU_NAV_CACHE ?? "")) return "MENTU_NAV_CACHE is off";
  const isInside = attempt(() => wouldLieWithin(root, cacheHome()));
  if (isInside === undefined) return "its folder cannot be reached";
  return isInside ? "its folder lies inside the repository" : undefined;
}

/** Each build has folders of its own, since any change to the code may change what a segment holds. */
function folderOf(root: string): string {
  const build = attempt(() => statSync(workerFile("index")).ctimeMs);
  const identity = [VERSION, build, process.versions.unicode, root].join("\0");
  return join(cacheHome(), createHash("sha256").update(identity).digest("hex").slice(0, 24));
}

const namesIn = (folder: string): string[] => attempt(() => readdirSync(folder)) ?? [];

const sizeOf = (folder: string): number =>
  namesIn(folder).reduce((sum, name) => {
    const path = join(folder, name);
    return sum + (name === SUMMARIES ? sizeOf(path) : (attempt(() => lstatSync(path).size) ?? 0));
  }, 0);

const summaryName = (slot: string): string => join(SUMMARIES, createHash("sha1").update(slot).digest("hex"));

const sealOf = (version: string, bytes: Uint8Array): Buffer =>
  createHash("sha1").update(version).update(bytes).digest();

const repositoryFolders = (home: string): string[] =>
  namesIn(home)
    .filter((name) => FOLDER_NAME.test(name))
    .map((name) => join(home, name));

export class RepositoryCache implements RecordStore, SummaryCache {
  constructor(
    readonly folder: string,
    readonly isForOneCall = false,
  ) {}

  static open(root: string, isForOneCall?: boolean): RepositoryCache | undefined {
    return whyOff(root) ? undefined : new RepositoryCache(folderOf(root), isForOneCall);
  }

  /** Also marks the folder as just used, and clears what dead processes left. */
  names(): string[] {
    attempt(() => utimesSync(this.folder, new Date(), new Date()));
    const names = namesIn(this.folder).sort();
    for (const name of names.filter((each) => !SEGMENT_NAME.test(each) && each !== WALK_NAME && each !== SUMMARIES)) {
      if (attempt(() => Date.now() - lstatSync(join(this.folder, name)).mtimeMs > ABANDONED_MS)) this.remove(name);
    }
    return names.filter((name) => SEGMENT_NAME.test(name));
  }

  /** Undefined for a segment that is gone or damaged; a damaged one is removed. The read is under way when this returns. */
  async read(name: string): Promise<ArrayBufferLike | undefined> {
    const bytes = await readInBackground(join(this.folder, name)).catch(() => undefined);
    if (bytes && name.startsWith(await checksumOf(bytes))) return bytes.buffer;
    this.remove(name);
    return undefined;
  }

  /** The segment's name, or undefined if it could not be stored. */
  async write(segment: ArrayBuffer): Promise<string | undefined> {
    const bytes = new Uint8Array(segment);
    const name = `${await checksumOf(bytes)}.segment`;
    return this.replace(name, bytes) ? name : undefined;
  }

  /** It decides which files are opened, so one that another user wrote is not believed. */
  async readWalk(): Promise<string | undefined> {
    const bytes = attempt(() =>
      withRegularFile(join(this.folder, WALK_NAME), (descriptor, { uid }) =>
        uid === process.geteuid?.() ? readFileSync(descriptor) : undefined,
      ),
    );
    if (!bytes) return undefined;
    const record = bytes.subarray(CHECKSUM_LENGTH);
    return bytes.toString("latin1", 0, CHECKSUM_LENGTH) === (await checksumOf(record)) ? record.toString() : undefined;
  }

  async writeWalk(record: string): Promise<void> {
    const bytes = Buffer.from(record);
    const isNewFolder = namesIn(this.folder).length === 0;
    this.replace(WALK_NAME, Buffer.concat([Buffer.from(await checksumOf(bytes)), bytes]));
    if (isNewFolder) this.evict();
  }

  readSummary(slot: string, version: string): unknown {
    const bytes = attempt(() =>
      withRegularFile(join(this.folder, summaryName(slot)), (descriptor) => readFileSync(descriptor)),
    );
    const summary = bytes?.subarray(SHA1_LENGTH);
    const isSound = bytes && summary && sealOf(version, summary).equals(bytes.subarray(0, SHA1_LENGTH));
    return isSound ? attempt<unknown>(() => deserialize(summary)) : undefined;
  }

  writeSummary(slot: string, version: string, summary: unknown): void {
    const bytes = attempt(() => serialize(summary));
    // Renaming over a file makes ext4 write it out at once.
    const file = join(this.folder, summaryName(slot));
    if (existsSync(file)) attempt(() => unlinkSync(file));
    if (bytes) this.replace(summaryName(slot), Buffer.concat([sealOf(version, bytes), bytes]));
  }

  /** Whole or not at all. */
  private replace(name: string, bytes: Uint8Array): boolean {
    const temporary = `${name}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
    try {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true, mode: 0o700 });
      writeFileSync(join(this.folder, temporary), bytes, { mode: 0o600, flag: "wx" });
      renameSync(join(this.folder, temporary), join(this.folder, name));
      return true;
    } catch {
      this.remove(temporary);
      return false;
    }
  }

  remove(name: string): void {
    attempt(() => rmSync(join(this.folder, name), { force: true, recursive: true }));
  }

  /** Removes whole repositories, least recently used first, until the cache is within its bound. */
  evict(): void {
    const folders = repositoryFolders(dirname(this.folder))
      .map((folder) => ({
        folder,
        size: sizeOf(folder),
        used: folder === this.folder ? Infinity : (attempt(() => statSync(folder).mtimeMs) ?? 0),
      }))
      .sort((a, b) => b.used - a.used);
    let kept = 0;
    for (const { folder, size } of folders) {
      if (kept + size <= limitBytes()) kept += size;
      else attempt(() => rmSync(folder, { force: true, recursive: true }));
    }
  }
}

export interface CacheStatus {
  readonly enabled: boolean;
  /** Why it is off. */
  readonly reason?: string;
  readonly folder: string;
  /** The bytes that this repository's cache takes, and that all of them do. */
  readonly bytes: number;
  readonly totalBytes: number;
  readonly limitBytes: number;
}

export function cacheStatus(root: string): CacheStatus {
  const reason = whyOff(root);
  const totalBytes = repositoryFolders(cacheHome()).reduce((sum, folder) => sum + sizeOf(folder), 0);
  return {
    enabled: !reason,
    reason,
    folder: cacheHome(),
    bytes: sizeOf(folderOf(root)),
    totalBytes,
    limitBytes: limitBytes(),
  };
}
