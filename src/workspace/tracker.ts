import { MIN_LARGE_LISTING, sameStamp, type Listing } from "./listing.js";
import { Sweeper } from "./sweeper.js";
import { walkWithRecord, type RecordStore } from "./walk-record.js";
import { Walker } from "./walker.js";
import { Watcher } from "./watcher.js";

const sameItems = <T>(a: readonly T[], b: readonly T[], same: (a: T, b: T) => boolean): boolean =>
  a.length === b.length && a.every((item, at) => item === b[at] || same(item, b[at] as T));

const sameListing = (a: Listing, b: Listing): boolean =>
  sameItems(a.files, b.files, (x, y) => x.path === y.path && sameStamp(x, y)) &&
  sameItems(a.folders, b.folders, () => false) &&
  sameItems(a.skipped, b.skipped, (x, y) => x.path === y.path && x.reason === y.reason);

/** Keeps a root's listing current: by watching where that is safe, else by sweeping on every call. */
export class Tracker {
  private listing: Listing | undefined;
  private watched: { readonly walker: Walker; readonly watcher: Watcher } | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private mayWatch: boolean;
  private readonly sweeper: Sweeper | undefined;

  /** A process that will soon end does not watch, and may leave a record of its walk in a store for the next. */
  constructor(
    private readonly root: string,
    isLongLived: boolean,
    private readonly openStore?: () => Promise<RecordStore | undefined>,
    /** Only these entries of the root are listed. */
    private readonly entries?: readonly string[],
  ) {
    this.mayWatch = isLongLived && process.env.MENTU_NAV_WATCH !== "off";
    this.sweeper = isLongLived && !entries ? new Sweeper(root) : undefined;
  }

  /** The files as they are now. The same object comes back while nothing has changed. */
  current(): Promise<Listing> {
    const next = this.queue.then(() => this.refresh());
    this.queue = next.catch(() => this.stopWatching());
    return next;
  }

  close(): void {
    this.mayWatch = false;
    this.stopWatching();
    this.sweeper?.close();
  }

  private async refresh(): Promise<Listing> {
    const { watched, listing: previous } = this;
    const changed = await watched?.watcher.drain();
    if (previous && changed?.size === 0) return previous;
    changed?.forEach((folder) => watched?.walker.forget(folder));
    const listing = await (watched && changed ? watched.walker.walk() : this.sweep());
    return (this.listing = previous && (previous === listing || sameListing(previous, listing)) ? previous : listing);
  }

  private async sweep(): Promise<Listing> {
    if (this.watched?.watcher.isUsable === false) this.mayWatch = false;
    this.stopWatching();
    const store = await this.openStore?.();
    if (store) return walkWithRecord(this.root, store);
    if (!this.mayWatch && this.sweeper) return this.sweeper.sweep();
    if (!this.mayWatch || (this.listing && isSmall(this.listing)))
      return new Walker(this.root, undefined, this.entries).walk();
    const watcher = new Watcher(this.root);
    const walker = new Walker(this.root, watcher);
    this.watched = { walker, watcher };
    const listing = await walker.walk();
    if (isSmall(listing)) this.stopWatching();
    return listing;
  }

  private stopWatching(): void {
    this.watched?.watcher.close();
    this.watched = undefined;
  }
}

const isSmall = (listing: Listing): boolean => listing.files.length < MIN_LARGE_LISTING;
