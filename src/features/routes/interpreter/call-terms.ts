// Calls and their arguments as frameworks see them.
import type { Arguments, Call, Place, Term } from "../../../model/framework.js";
import type { Space } from "../../../model/model.js";
import type { Interpreter } from "./interpreter.js";
import { ValueTerm } from "./terms.js";
import { force, methodAmong, NOTHING, type Argument, type Value } from "./values.js";

/** A call, with its arguments evaluated. */
export interface CallSite {
  readonly name: string;
  readonly space?: Space;
  readonly args: readonly Argument[];
  readonly at: Place;
  readonly typeArguments?: () => Value[];
  /** Set for a call to a method. */
  readonly receiver?: Argument;
}

export class ValueArguments implements Arguments {
  private positional: readonly Term[] | undefined;

  constructor(
    protected readonly interpreter: Interpreter,
    readonly given: readonly Argument[],
  ) {}

  get args(): readonly Term[] {
    return (this.positional ??= this.all(undefined));
  }

  get labels(): string[] {
    return this.given.flatMap(({ name }) => name ?? []);
  }

  all(name: string | undefined): Term[] {
    return this.given.flatMap((each) => (each.name === name ? [this.termOf(each.value, each.spelling)] : []));
  }

  arg(position: number | undefined, ...names: readonly string[]): Term {
    const named = this.given.find(({ name }) => name !== undefined && names.includes(name));
    if (named) return this.termOf(named.value, named.spelling);
    return (position === undefined ? undefined : this.args.at(position)) ?? this.termOf(NOTHING);
  }

  protected termOf(value: Value, spelling = ""): Term {
    return new ValueTerm(this.interpreter, value, spelling);
  }
}

/** Most calls are never looked at, so each part is made when it is asked for. */
export class ValueCall extends ValueArguments implements Call {
  readonly name: string;
  readonly at: Place;

  constructor(
    interpreter: Interpreter,
    private readonly site: CallSite,
    private readonly called: Value,
    /** The call of a helper that was given this call's path or handler. */
    private readonly declarer: CallSite | undefined,
  ) {
    super(interpreter, site.args);
    this.name = site.name;
    this.at = (declarer ?? site).at;
  }

  get helperMethod(): string | undefined {
    return this.declarer && methodAmong(this.declarer.args);
  }

  get callee(): Term {
    return this.termOf(this.called, this.name);
  }

  get receiver(): Term {
    return this.termOf(this.site.receiver?.value ?? NOTHING, this.site.receiver?.spelling);
  }

  get typeArguments(): Term[] {
    return (this.site.typeArguments?.() ?? []).map((type) => this.termOf(type));
  }

  moduleNamed(specifier: string): Term {
    return this.termOf(this.interpreter.moduleAt(specifier, this.site.at.file), specifier);
  }

  get target(): string {
    const known = force(this.called);
    return known.is === "foreign" ? known.name : "";
  }
}
