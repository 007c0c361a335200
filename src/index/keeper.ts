import { nowMs } from "../clock.js";
import { NavigatorError } from "../errors.js";
import { plural } from "../text/lines.js";
import { MAX_TOTAL_BYTES } from "../workspace/limits.js";
import type { Listing } from "../workspace/listing.js";
import type { Workspace } from "../workspace/workspace.js";
import { MIN_CACHED_BYTES, RepositoryCache } from "./cache.js";
import { totalCost } from "./cost.js";
import { Snapshot } from "./snapshot.js";
import { SegmentStore } from "./store.js";

/** Progress is counted in files. */
export interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface Waiter {
  readonly signal: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  readonly patienceMs?: number;
}

interface Update {
  /** Undefined when it was stopped. */
  readonly outcome: Promise<Snapshot | undefined>;
  readonly waiters: Set<Waiter>;
  readonly stop: AbortController;
}

/** Weighing the whole cache takes longer than indexing an edit, so after the first write it waits for this much text. */
const WEIGH_CACHE_BYTES = 8 * 1024 * 1024;

/** Keeps one repository's index current. One update runs at a time, and every call that needs it waits on it. */
export class IndexKeeper {
  private readonly cache: RepositoryCache | undefined;
  private readonly store: SegmentStore;
  /** Unset while some file in it must be read again even if its stamp stays the same. */
  private settled: Snapshot | undefined;
  private running: Update | undefined;
  private unweighedBytes = Infinity;

  constructor(
    private readonly workspace: Workspace,
    options: { cache: boolean; isForOneCall?: boolean },
  ) {
    this.cache = options.cache ? RepositoryCache.open(workspace.root, options.isForOneCall) : undefined;
    this.store = new SegmentStore(this.cache);
  }

  async current(list: () => Promise<Listing>, waiter: Waiter): Promise<Snapshot> {
    const deadline = nowMs() + (waiter.patienceMs ?? Infinity);
    for (;;) {
      const listing = this.running ? undefined : await list();
      waiter.signal.throwIfAborted();
      if (listing && this.settled?.listing === listing) return this.settled;
      // An update that another call began may have listed the files before our caller's last edit.
      const own = listing && !this.running ? this.start(listing) : undefined;
      const outcome = this.running && (await this.wait(this.running, waiter, deadline));
      if (outcome === "late") return this.partialSnapshot(listing ?? (await list()));
      if (own && outcome) return outcome;
    }
  }

  close(): void {
    this.running?.stop.abort();
  }

  private start(listing: Listing): Update {
    const waiters = new Set<Waiter>();
    const stop = new AbortController();
    const outcome = this.update(listing, waiters, stop.signal)
      .catch((error: unknown) => {
        if (!stop.signal.aborted) throw error;
        return undefined;
      })
      .finally(() => (this.running = undefined));
    // Nobody may be waiting when it fails; the next call then meets the same failure.
    outcome.catch(() => undefined);
    return (this.running = { outcome, waiters, stop });
  }

  private async update(listing: Listing, waiters: ReadonlySet<Waiter>, signal: AbortSignal): Promise<Snapshot> {
    const { workspace, store } = this;
    const bytes = totalCost(listing.files);
    if (bytes > MAX_TOTAL_BYTES) {
      throw new NavigatorError(
        "LIMIT_EXCEEDED",
        `${workspace.root} holds more than 4 GiB of files to index. Choose a smaller root, or list folders in .mentuignore.`,
      );
    }
    await store.follow(listing);
    const files = store.plan();
    const cache = bytes >= MIN_CACHED_BYTES ? this.cache : undefined;
    let done = 0;
    if (files.length > 0) {
      const { indexInBatches } = await import("./batches.js");
      await indexInBatches(files, {
        workspace,
        cache,
        signal,
        onSegment: (built) => {
          done += store.add(built);
          if (done < files.length) for (const { onProgress } of waiters) onProgress?.({ done, total: files.length });
        },
      });
    }
    store.prune();
    if (files.length > 0 && (this.unweighedBytes += totalCost(files)) > WEIGH_CACHE_BYTES) {
      this.unweighedBytes = 0;
      cache?.evict();
    }
    const snapshot = new Snapshot(workspace, listing, store.entriesFor(listing), undefined, cache);
    this.settled = store.isSettled() ? snapshot : undefined;
    return snapshot;
  }

  /** A call that runs out of patience leaves the update running; the last one to be cancelled stops it. */
  private async wait(
    { outcome, waiters, stop }: Update,
    waiter: Waiter,
    deadline: number,
  ): Promise<Snapshot | "late" | undefined> {
    const { signal } = waiter;
    let timer: NodeJS.Timeout | undefined;
    let onAbort = (): void => undefined;
    const interruption = new Promise<"late">((resolve) => {
      signal.addEventListener("abort", (onAbort = () => resolve("late")));
      if (deadline < Infinity) timer = setTimeout(onAbort, Math.max(0, deadline - nowMs()));
    });
    waiters.add(waiter);
    const first = await Promise.race([outcome, interruption]).finally(() => {
      clearTimeout(timer);
      signal.removeEventListener("abort", onAbort);
      waiters.delete(waiter);
    });
    if (signal.aborted && waiters.size === 0) stop.abort();
    signal.throwIfAborted();
    return first;
  }

  private partialSnapshot(listing: Listing): Snapshot {
    const entries = this.store.entriesFor(listing);
    const note = `Partial: only ${entries.length} of ${plural(listing.files.length, "file")} are indexed so far. Indexing goes on; call again for the rest.`;
    return new Snapshot(this.workspace, listing, entries, note);
  }
}
