import { readFileSync, statSync, watch, type FSWatcher } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { systemCodeOf } from "../errors.js";
import { isOnLocalDisk } from "./file-systems.js";
import { RULE_NAMES } from "./ignore-scope.js";
import type { WalkListener } from "./walker.js";
import { isInScope } from "./paths.js";

/** Past this many, checking them on each call costs as much as a sweep. */
const MAX_POLLED_FILES = 2_000;

/** The kernel drops events silently once its queue is full, so a burst that could have filled it is not trusted. */
function trustedBurst(): number {
  return Math.min(2_000, Number(readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8")) / 4);
}

function stampOf(file: string, identityOnly = false): string {
  try {
    const { dev, ino, size, mtimeMs, ctimeMs } = statSync(file);
    return identityOnly ? `${dev}:${ino}` : `${ino}:${size}:${mtimeMs}:${ctimeMs}`;
  } catch {
    return "";
  }
}

/** Tells which folders changed since a walk. It serves one `Walker`, and both are replaced when it loses track. */
export class Watcher implements WalkListener {
  /** False once some folder cannot be watched: every later call must sweep. */
  isUsable = process.platform === "linux";
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly polled = new Map<string, string>();
  private readonly rootIdentity: string;
  private events: { folder: string; name: string | null }[] = [];
  private burstLimit = 0;

  constructor(private readonly root: string) {
    this.rootIdentity = stampOf(root, true);
  }

  onFolder(folder: string): void {
    if (!this.isUsable || this.watchers.has(folder)) return;
    const absolute = join(this.root, folder);
    try {
      this.burstLimit ||= trustedBurst();
      if (!isOnLocalDisk(absolute)) return this.close();
      const watcher = watch(absolute, { persistent: false }, (_type, name) => {
        if (this.events.length <= this.burstLimit) this.events.push({ folder, name });
      });
      this.watchers.set(
        folder,
        watcher.on("error", () => this.close()),
      );
    } catch (error) {
      // The parent's watch reports a folder that vanished, or that becomes readable.
      if (!/^(?:ENOENT|EACCES|ENOTDIR)$/.test(systemCodeOf(error) ?? "") || folder === "") this.close();
    }
  }

  readonly onSource = (file: string): void => {
    if (!this.polled.has(file)) this.polled.set(file, stampOf(file));
    if (this.polled.size > MAX_POLLED_FILES) this.close();
  };

  onHardLink(file: string): void {
    if (this.isUsable) this.onSource(file);
  }

  /** The folders to scan again, or undefined when everything must be. */
  async drain(): Promise<Set<string> | undefined> {
    // Two turns make sure that the event loop has polled the kernel since this call began.
    await nextTurn();
    await nextTurn();
    const { events } = this;
    this.events = [];
    if (!this.isUsable || events.length > this.burstLimit || stampOf(this.root, true) !== this.rootIdentity)
      return undefined;
    for (const [file, stamp] of this.polled) if (stampOf(file) !== stamp) return undefined;
    const changed = new Set<string>();
    for (const { folder, name } of events) {
      if (name === null || RULE_NAMES.includes(name)) return undefined;
      const path = folder ? `${folder}/${name}` : name;
      changed.add(folder).add(path);
      if (this.watchers.has(path)) for (const dropped of this.unwatchTree(path)) changed.add(dropped);
    }
    return changed;
  }

  close(): void {
    this.isUsable = false;
    for (const watcher of this.watchers.values()) watcher.close();
    this.watchers.clear();
  }

  /** A folder that was moved or replaced keeps its old watches, which now describe some other place. */
  private unwatchTree(top: string): string[] {
    const folders = [...this.watchers.keys()].filter((folder) => isInScope(folder, top));
    for (const folder of folders) {
      this.watchers.get(folder)?.close();
      this.watchers.delete(folder);
    }
    return folders;
  }
}
