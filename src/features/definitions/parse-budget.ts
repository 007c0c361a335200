import { setImmediate } from "node:timers/promises";

const KIB = 1024;
/** The text that a search may parse, by what it has found. Text is counted, and not time, so that answers repeat. */
const LIMIT = { enough: 1_000 * KIB, some: 4_000 * KIB, nothing: 10_000 * KIB };
export const ENOUGH_PARSED = LIMIT.enough;
/** Opening a file and scanning it for a name, in the bytes that could be parsed meanwhile. */
const LOOK = { fixed: 100, share: 1 / 100 };
const BETWEEN_PAUSES = 200 * KIB;

/** Keeps a common name from costing a parse of the repository. A search that has a full reply stops early. */
export class ParseBudget {
  private spent = 0;
  private pausedAt = 0;

  constructor(private readonly signal: AbortSignal) {}

  /** Also lets a server hear a cancellation during a long search. */
  async allowsMore(found: keyof typeof LIMIT): Promise<boolean> {
    if (this.spent - this.pausedAt > BETWEEN_PAUSES) {
      this.pausedAt = this.spent;
      await setImmediate();
    }
    this.signal.throwIfAborted();
    return this.spent < LIMIT[found];
  }

  scanned(text: string): void {
    this.spent += LOOK.fixed + text.length * LOOK.share;
  }

  parsed(text: string): void {
    this.spent += text.length;
  }
}
