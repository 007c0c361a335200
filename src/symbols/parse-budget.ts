import { setImmediate } from "node:timers/promises";

const KIB = 1024;
/** About half a second of parsing, and about five. Counted in text, not time, so that answers repeat. */
const LIMIT = { withEnough: 1_000 * KIB, always: 12_000 * KIB };
/** Opening a file and scanning it for a name, in the bytes that could be parsed meanwhile. */
const LOOK = { fixed: 200, share: 1 / 50 };
const BETWEEN_PAUSES = 200 * KIB;

/** Keeps a common name from costing a parse of the repository. A search that has a full reply stops early. */
export class ParseBudget {
  private spent = 0;
  private pausedAt = 0;

  constructor(private readonly signal: AbortSignal) {}

  /** Also lets a server hear a cancellation during a long search. */
  async allowsMore(hasEnough: boolean): Promise<boolean> {
    if (this.spent - this.pausedAt > BETWEEN_PAUSES) {
      this.pausedAt = this.spent;
      await setImmediate();
    }
    this.signal.throwIfAborted();
    return this.spent < (hasEnough ? LIMIT.withEnough : LIMIT.always);
  }

  scanned(text: string): void {
    this.spent += LOOK.fixed + text.length * LOOK.share;
  }

  parsed(text: string): void {
    this.spent += text.length;
  }
}
