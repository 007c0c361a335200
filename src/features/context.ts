// A feature is a folder that answers one kind of question. It gets what it may read from a `CallContext`, and returns
// plain data, such as a `CodeAnswer`, that its operation's `Budget` can cut.
import type { Snapshot } from "../index/snapshot.js";
import type { Listing } from "../workspace/listing.js";
import type { Workspace } from "../workspace/workspace.js";

/** What one call may use. Each part is opened when it is first asked for. */
export interface CallContext {
  readonly frontEnd: "cli" | "mcp" | "library";
  readonly signal: AbortSignal;
  /** The repository that the call names with `repo`, else the default root. */
  workspace(): Workspace;
  /** The root of `workspace`, if this call has asked for it. */
  openedRoot(): string | undefined;
  /** Real paths of every folder that this caller may read, the default root first. */
  allowedRoots(): readonly string[];
  /** The files on disk now. It reads none of them, so it is cheaper than `files`. */
  listing(): Promise<Listing>;
  /** The index, brought up to date. */
  files(): Promise<Snapshot>;
  /** The same call with another allowed folder as its root, or with only these `entries` of that folder. */
  within(folder: string, entries?: readonly string[]): CallContext;
  /** State that outlives the call, such as a worker. It is closed with the server or the navigator. */
  service<Service extends { close(): void | Promise<void> }>(key: string, create: () => Service): Service;
}
