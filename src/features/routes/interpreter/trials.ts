import type { Definition, Scope } from "../../../model/model.js";
import { ADDS_ROUTES, holdsRouter, peek, type Closure, type Instance, type TypeValue } from "./values.js";

/** A run of a function that nothing was seen to call, with arguments guessed from their types. */
export interface Trial {
  readonly closure: Closure;
  /** The trial in which the closure was made. */
  readonly parent: Trial | undefined;
}

const MAX_TRIALS_PER_FUNCTION = 32;

/** An extension shares its scope with its other name. A file's script has no scope of its own. */
const identityOf = (node: Definition): Scope | Definition => node.inner ?? node;

/**
 * Every function is tried, since any may be an entry point. A trial is void while its function is called by code that
 * counts: the top of a file, or a trial that is not void itself.
 */
export class Trials {
  current: Trial | undefined;
  /** The functions that were made more often than they were tried, each with a closure that was left out. */
  readonly skipped = new Map<Definition, Closure>();
  private readonly waiting = new Set<Trial>();
  private readonly done: Trial[] = [];
  private readonly timesTried = new Map<Definition, number>();
  private readonly callers = new Map<Scope | Definition, Set<Trial | undefined>>();
  private readonly handlers = new Set<Definition>();
  private readonly objects = new Map<TypeValue, Map<Instance, Trial | undefined>>();
  /** Trials of methods on an unknown object, which were made again on known ones. */
  private readonly replaced = new Set<Trial>();
  private readonly verdicts = new Map<Trial, boolean>();

  /** Closures can make each other without end, so one is never tried from within its own trial, and only so often. */
  propose(closure: Closure): void {
    const { node } = closure;
    for (let trial = this.current; trial; trial = trial.parent) if (trial.closure.node === node) return;
    this.waiting.add({ closure, parent: this.current });
  }

  noteCall(node: Definition): void {
    this.callers.set(identityOf(node), (this.callers.get(identityOf(node)) ?? new Set()).add(this.current));
    this.verdicts.clear();
  }

  noteObject(object: Instance & { readonly type: TypeValue }): Instance {
    const made = this.objects.get(object.type) ?? new Map<Instance, Trial | undefined>();
    this.objects.set(object.type, made.set(object, this.current));
    return object;
  }

  /** A function that answers requests does not declare routes. */
  noteHandler(node: Definition): void {
    this.handlers.add(node);
  }

  /** The trials still to run, with those that are proposed along the way, and those that count again because their caller is void. */
  *untried(): Generator<Trial> {
    for (let before = -1; before < this.done.length;) {
      before = this.done.length;
      for (const trial of this.waiting) {
        const { node } = trial.closure;
        if (!this.counts(trial) || this.handlers.has(node)) continue;
        this.waiting.delete(trial);
        const times = this.timesTried.get(node) ?? 0;
        this.timesTried.set(node, times + 1);
        if (times >= MAX_TRIALS_PER_FUNCTION) {
          this.skipped.set(node, trial.closure);
          continue;
        }
        this.done.push(trial);
        yield trial;
      }
    }
  }

  /** Once all objects have been made, a method that nothing called is tried on those of its type that hold a router. */
  proposeOnObjects(): void {
    for (const trial of this.done.filter((each) => this.counts(each))) {
      const { closure } = trial;
      const self = closure.frame.self && peek(closure.frame.self);
      // The framework calls an override of its own method.
      if (ADDS_ROUTES.test(closure.node.name) && closure.node.parameters?.length) continue;
      const made = self?.is === "object" && self === self.type?.shared ? this.objects.get(self.type) : undefined;
      for (const [object, parent] of made ?? []) {
        if (!holdsRouter(object) || !this.counts(parent) || parent === trial) continue;
        this.replaced.add(trial);
        this.waiting.add({ closure: { ...closure, frame: { ...closure.frame, self: object } }, parent });
      }
    }
    this.verdicts.clear();
  }

  /** The trials that were made of methods with this name. */
  methodsNamed(name: string): Trial[] {
    return this.done.filter(({ closure }) => closure.node.name === name && closure.owner !== undefined);
  }

  /** Whether a trial is not void. The top of a file has no trial, and always counts. */
  counts(trial: Trial | undefined): boolean {
    if (!trial) return true;
    if (!this.verdicts.has(trial)) {
      // Of functions that only call each other, one has to count.
      this.verdicts.set(trial, false);
      const callers = [...(this.callers.get(identityOf(trial.closure.node)) ?? [])];
      const isCalled = callers.some((caller) => this.counts(caller));
      this.verdicts.set(trial, !isCalled && !this.replaced.has(trial) && this.counts(trial.parent));
    }
    return this.verdicts.get(trial) === true;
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
