import type { Definition } from "../../model/model.js";
import type { Closure } from "./values.js";

/** A run of a function that nothing was seen to call, with arguments guessed from their types. */
export interface Trial {
  readonly closure: Closure;
  /** The trial in which the closure was made. */
  readonly parent: Trial | undefined;
}

const MAX_TRIALS_PER_FUNCTION = 32;

/** Every function is tried, since any may be an entry point. A trial is void once a real call to its function turns up. */
export class Trials {
  current: Trial | undefined;
  /** Functions that were made more often than they were tried. */
  readonly skipped = new Set<Definition>();
  private readonly waiting: Trial[] = [];
  private readonly called = new Set<Definition>();
  private readonly handlers = new Set<Definition>();

  /** Closures can make each other without end, so one is never tried from within its own trial, and only so often. */
  propose(closure: Closure): void {
    const { node } = closure;
    for (let trial = this.current; trial; trial = trial.parent) if (trial.closure.node === node) return;
    this.waiting.push({ closure, parent: this.current });
  }

  noteCall(node: Definition): void {
    this.called.add(node);
  }

  /** A function that answers requests does not declare routes. */
  noteHandler(node: Definition): void {
    this.handlers.add(node);
  }

  /** Includes those that are proposed along the way. */
  *untried(): Generator<Trial> {
    const timesTried = new Map<Definition, number>();
    for (const trial of this.waiting) {
      const { node } = trial.closure;
      if (!this.counts(trial) || this.handlers.has(node)) continue;
      const times = timesTried.get(node) ?? 0;
      timesTried.set(node, times + 1);
      if (times < MAX_TRIALS_PER_FUNCTION) yield trial;
      else this.skipped.add(node);
    }
  }

  counts(trial: Trial | undefined): boolean {
    return !trial || (!this.called.has(trial.closure.node) && this.counts(trial.parent));
  }

  within<Result>(trial: Trial | undefined, work: () => Result): Result {
    const outer = this.current;
    this.current = trial;
    try {
      return work();
    } finally {
      this.current = outer;
    }
  }
}
