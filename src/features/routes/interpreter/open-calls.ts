// An open call hands a router, or a route, to a method whose class is not known. Injection or a scan may supply that class.
import { groupBy } from "../../../collections.js";
import type { CallSite } from "./call-terms.js";
import type { Interpreter } from "./interpreter.js";
import type { Trial } from "./trials.js";
import { peek, spellsRoute, type Known } from "./values.js";

export class OpenCalls {
  private readonly calls: { readonly name: string; readonly site: CallSite; readonly trial: Trial | undefined }[] = [];

  constructor(private readonly interpreter: Interpreter) {}

  note(callee: Known, site: CallSite): void {
    const isAbstract = callee.is === "function" && callee.node.isAbstract;
    if (!isAbstract && !(callee.is === "unknown" && site.receiver)) return;
    if (site.args.some(({ value }) => peek(value).is === "router") || (isAbstract && spellsRoute(site.args)))
      this.calls.push({
        name: isAbstract ? callee.node.name : site.name,
        site,
        trial: this.interpreter.trials.current,
      });
  }

  /**
   * A route goes to each method of the call's name. A router goes to those that nothing else calls, unless there are
   * several such calls, each of which may be meant for another class.
   */
  follow(): void {
    const { interpreter } = this;
    const { trials, functions } = interpreter;
    const counting = this.calls.filter(({ trial }) => trials.counts(trial));
    for (const [name, calls] of groupBy(counting, (call) => call.name)) {
      const areRoutes = calls.every(({ site }) => spellsRoute(site.args));
      const methods = trials
        .methodsNamed(name)
        .filter((each) => areRoutes || (calls.length === 1 && trials.counts(each)));
      for (const { site, trial } of calls)
        for (const { closure } of methods.filter((method) => method !== trial))
          interpreter.start(site.at.file, () => trials.within(trial, () => functions.follow(closure, site.args, site)));
    }
  }
}
