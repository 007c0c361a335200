import { InterruptedError } from "../errors.js";
import type { CallContext } from "../features/context.js";
import type { IndexKeeper, Progress } from "../index/keeper.js";
import type { Snapshot } from "../index/snapshot.js";
import { once } from "../memoise.js";
import { isTooWide, type Roots } from "../workspace/roots.js";
import { Tracker } from "../workspace/tracker.js";
import { Workspace } from "../workspace/workspace.js";

export interface SessionOptions {
  readonly frontEnd: CallContext["frontEnd"];
  /** Asked on each call, since an MCP client can change its roots. */
  readonly roots: () => Roots | Promise<Roots>;
  readonly cache?: boolean;
}

export interface CallOptions {
  readonly signal?: AbortSignal;
  /** Called while files are being indexed. */
  readonly onProgress?: (progress: Progress) => void;
  /** After this long, a call answers from what is indexed so far, marked partial, and the indexing goes on. */
  readonly patienceMs?: number;
}

interface OpenRepository {
  readonly workspace: Workspace;
  readonly tracker: Tracker;
  keeper?: IndexKeeper;
  calls: number;
}

/** Each open repository holds an index in memory, so idle ones beyond this are closed, oldest first. */
const MAX_IDLE_REPOSITORIES = 4;

/** What a front end keeps between calls: open repositories and services. */
export class Session {
  private readonly repositories = new Map<string, OpenRepository>();
  private readonly services = new Map<string, { close(): void | Promise<void> }>();

  constructor(private readonly options: SessionOptions) {}

  async withContext<T>(
    repo: string | undefined,
    options: CallOptions,
    use: (context: CallContext) => Promise<T>,
  ): Promise<T> {
    const roots = await this.options.roots();
    const signal = options.signal ?? new AbortController().signal;
    const opened: OpenRepository[] = [];
    const contextFor = (folder: string | undefined, entries?: readonly string[]): CallContext => {
      const repository = once(() => opened[opened.push(this.open(roots.select(folder), entries)) - 1]!);
      const listing: CallContext["listing"] = async () => {
        const { workspace, tracker } = repository();
        if (isTooWide(workspace.root)) throw roots.tooWide(workspace.root);
        return tracker.current();
      };
      const files = once(async (): Promise<Snapshot> => {
        const { IndexKeeper } = await import("../index/keeper.js");
        // The cache is kept by root, so a part of one has none.
        const cache = (this.options.cache ?? true) && !entries;
        const isForOneCall = this.options.frontEnd === "cli";
        const keeper = (repository().keeper ??= new IndexKeeper(repository().workspace, { cache, isForOneCall }));
        return keeper.current(listing, { ...options, signal });
      });
      return {
        frontEnd: this.options.frontEnd,
        signal,
        workspace: () => repository().workspace,
        openedRoot: () => opened[0]?.workspace.root,
        allowedRoots: () => roots.all(),
        listing,
        files,
        within: contextFor,
        service: <Service extends { close(): void | Promise<void> }>(key: string, create: () => Service) => {
          if (!this.services.has(key)) this.services.set(key, create());
          return this.services.get(key) as Service;
        },
      };
    };
    try {
      signal.throwIfAborted();
      return await use(contextFor(repo));
    } catch (error) {
      if (!(error instanceof InterruptedError)) throw error;
      await error.restored;
      return await this.withContext(repo, options, use);
    } finally {
      for (const repository of opened) repository.calls--;
      this.closeIdle();
    }
  }

  /** The roots that a call is about when it names none. Only a server takes all that it may read as such. */
  async servedRoots(): Promise<readonly string[]> {
    return this.options.frontEnd === "mcp" ? (await this.options.roots()).all() : [];
  }

  async close(): Promise<void> {
    for (const root of this.repositories.keys()) this.closeRepository(root);
    const services = [...this.services.values()];
    this.services.clear();
    await Promise.all(services.map(async (service) => service.close()));
  }

  private open(root: string, entries?: readonly string[]): OpenRepository {
    const key = [root, ...(entries ?? [])].join("\0");
    const repository = this.repositories.get(key) ?? {
      workspace: new Workspace(root),
      tracker: entries ? new Tracker(root, false, undefined, entries) : this.trackerFor(root),
      calls: 0,
    };
    repository.calls++;
    this.repositories.delete(key);
    this.repositories.set(key, repository);
    return repository;
  }

  private trackerFor(root: string): Tracker {
    const { frontEnd, cache = true } = this.options;
    if (frontEnd !== "cli" || !cache) return new Tracker(root, frontEnd !== "cli");
    return new Tracker(root, false, async () => (await import("../index/cache.js")).RepositoryCache.open(root));
  }

  private closeIdle(): void {
    const idle = [...this.repositories].filter(([, { calls }]) => calls === 0);
    for (const [root] of idle.slice(0, -MAX_IDLE_REPOSITORIES)) this.closeRepository(root);
  }

  private closeRepository(root: string): void {
    const repository = this.repositories.get(root);
    repository?.tracker.close();
    repository?.keeper?.close();
    this.repositories.delete(root);
  }
}
