import type { FunctionExpression } from "./program.js";
import type { Closure } from "./values.js";

/** A run of a function that nothing was seen to call, with arguments guessed from their types. */
export interface Trial {
  readonly closure: Closure;
  /** The trial in which the closure was made. */
  readonly parent: Trial | undefined;
  /** Functions that touched no router when this trial called them, and so need not run again. */
  readonly idle: Set<FunctionExpression>;
}

/** Every function is tried, since any may be an entry point. A trial is void once a real call to its function turns up. */
export class Trials {
  current: Trial | undefined;
  private readonly waiting: Trial[] = [];
  private readonly called = new Set<FunctionExpression>();
  private readonly handlers = new Set<FunctionExpression>();

  propose(closure: Closure): void {
    this.waiting.push({ closure, parent: this.current, idle: new Set() });
  }

  noteCall(node: FunctionExpression): void {
    this.called.add(node);
  }

  /** A function that answers requests does not declare routes. */
  noteHandler(node: FunctionExpression): void {
    this.handlers.add(node);
  }

  /** Includes those that are proposed along the way. */
  *untried(): Generator<Trial> {
    for (const trial of this.waiting) if (this.counts(trial) && !this.handlers.has(trial.closure.node)) yield trial;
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
