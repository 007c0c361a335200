import { firstOf } from "../../../collections.js";
import { methodNamed } from "../../../languages/routes.js";
import type { Place } from "../../../model/framework.js";
import type { Definition } from "../../../model/model.js";
import type { CallSite } from "./call-terms.js";
import type { Row } from "./rows.js";
import { looksLikePath, peek, spellsRoute, type Argument, type Value } from "./values.js";

/** A function that is running, or one turn of a loop. */
interface Entry {
  readonly node?: Definition;
  /** The functions among its arguments. */
  readonly callbacks?: readonly Definition[];
  /** Missing for a constructor, and where a framework or a trial made the call. */
  readonly site?: CallSite;
  readonly row?: Row;
  /** The loop's items are not known, so this turn stands for any number. */
  readonly isOpenLoop?: boolean;
}

/** Whether what a helper was given is, or ends, what it gives to another call. */
function isPassedOn(outer: Value, inner: Value): boolean {
  if (outer.is === "object")
    return ["path", "Path", "url"].some((key) => {
      const path = outer.fields.get(key);
      return path && (outer === inner || peek(path) === inner);
    });
  if (outer === inner) return outer.is === "text" || outer.is === "function";
  if (outer.is !== "text" || inner.is !== "text") return false;
  if (methodNamed(outer.text) && outer.text === inner.text) return true;
  const path = outer.text.replace(/^\//, "");
  return (
    /[a-z]/.test(path) &&
    (inner.text === path || (inner.text.endsWith(path) && /[/}]$/.test(inner.text.slice(0, -path.length))))
  );
}

/** The arguments that tell one route from another. Beside a path that the call spells, a function may be a middleware. */
function identifying(args: readonly Argument[], look: (value: Value) => Value): Value[] {
  const isSpelt = args.slice(0, 2).some(({ spelling, value }) => spelling === "" && looksLikePath(value));
  const values = args.map(({ value }) => look(value));
  if (isSpelt) return values.filter((value) => looksLikePath(value) || value.is === "object");
  return values.flatMap((value) => (value.is === "list" && value.isWhole ? value.items.map(peek) : value));
}

/** For a path that was written out beside its method, that call. The helper may keep both in a table that is registered later. */
const spellers = new WeakMap<Value, CallSite>();

/** The functions that led to a call. None is entered again, so recursion ends. */
export class CallStack {
  constructor(private readonly entries: readonly Entry[] = []) {}

  get isInHelper(): boolean {
    return this.entries.some(({ site }) => site);
  }

  get isInRow(): boolean {
    return this.entries.some(({ row }) => row);
  }

  get isInOpenLoop(): boolean {
    return this.entries.some(({ isOpenLoop }) => isOpenLoop);
  }

  inLoop(turn: Pick<Entry, "row" | "isOpenLoop">): CallStack {
    return turn.row || turn.isOpenLoop ? new CallStack([...this.entries, turn]) : this;
  }

  has(node: Definition): boolean {
    return this.entries.some((entry) => entry.node === node);
  }

  /** A callback counts as called by the code that handed it on, so it may use the same helper, as nested groups do. */
  with(node: Definition, args: readonly Argument[], site?: CallSite): CallStack {
    for (const { value, spelling } of site && spellsRoute(args) ? args : [])
      if (spelling === "" && looksLikePath(value) && !spellers.has(value)) spellers.set(value, site!);
    const helper = this.entries.findIndex(({ callbacks }) => callbacks?.includes(node));
    const callbacks = args.map(({ value }) => peek(value)).flatMap((each) => (each.is === "function" ? each.node : []));
    return new CallStack([...this.entries.slice(0, helper === -1 ? undefined : helper), { node, callbacks, site }]);
  }

  /** The route is declared where the path or the handler among `args` was given: in the outermost helper's call, or the innermost row. */
  declarerOf(args: readonly Argument[], look: (value: Value) => Value): CallSite | undefined {
    const speller = firstOf(args, ({ value }) => spellers.get(peek(value)));
    if (!this.isInHelper && !this.isInRow) return speller;
    const passed = identifying(args, look);
    let declarer: CallSite | undefined;
    const isPassed = (value: Value): boolean => passed.some((inner) => isPassedOn(peek(value), inner));
    // A function that a loop calls with neither has routes of its own, whatever the row holds.
    let isFromLoop = true;
    let rowAt: Place | undefined;
    for (const { site, row } of this.entries.toReversed()) {
      if (row && isFromLoop && !rowAt && row.cells.some(isPassed)) {
        rowAt = row.place();
        if (rowAt) declarer = { name: "", args: [], ...declarer, at: rowAt };
      }
      if (!site) continue;
      isFromLoop = site.args.some(({ value }) => isPassed(value));
      if (!isFromLoop) continue;
      passed.push(...identifying(site.args, peek));
      declarer = site;
    }
    return speller ?? declarer;
  }
}
