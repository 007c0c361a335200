// From a name to its value: in scopes and modules.
import { typeNamedBy } from "../../../model/expressions.js";
import type { Definition, Expression, Reference, Scope, Space } from "../../../model/model.js";
import type { Module } from "../../../resolve/family.js";
import { isInSpace } from "../../../resolve/values.js";
import { findFrame, valueIn, type Frame } from "./frames.js";
import type { Interpreter } from "./interpreter.js";
import {
  ADDS_ROUTES,
  force,
  isBeingComputed,
  isVague,
  NOTHING,
  peek,
  pending,
  readVariable,
  textValue,
  UNKNOWN,
  type Known,
  type Value,
} from "./values.js";

type Wanted = Pick<Reference, "name" | "space"> & { readonly at?: number };

/** Stands for a name that a file which is not parsed yet may declare. */
const UNPARSED: Known = { is: "unknown" };

/** The members by which a class gives its name. */
const OWN_NAME = /^(?:__name__|[nN]ame|simpleName)$/;

export class Names {
  /** The scopes whose wildcards are being searched, for each name, since modules may open each other in a ring. */
  private readonly searching = new Map<string, Set<Scope>>();
  private readonly opened = new Map<Expression, Value>();

  constructor(private readonly interpreter: Interpreter) {}

  private get rules() {
    return this.interpreter.plan.store.rules;
  }

  /** A name that nothing in the repository binds is foreign. With `mayWait`, no file is parsed until the value matters. */
  lookUp(reference: Reference, frame: Frame, mayWait = true): Value {
    const { name } = reference;
    const isLibrary = this.interpreter.plan.rules.libraries?.test(name);
    for (let scope: Scope | undefined = reference.scope; scope; scope = scope.parent) {
      const value =
        scope.owner?.kind === "type"
          ? this.inSelf(scope, reference, frame)
          : (this.bound(scope, reference, frame) ??
            (isLibrary ? undefined : this.inWildcards(scope, name, frame, mayWait)));
      if (value === UNPARSED) return pending(() => this.lookUp(reference, frame, false));
      if (value) return value;
    }
    return { is: "foreign", name };
  }

  /** The variable that an assignment to a bare name changes. */
  variableOf(reference: Reference, frame: Frame): Definition | undefined {
    for (let scope: Scope | undefined = reference.scope; scope; scope = scope.parent) {
      const candidates = scope.owner?.kind === "type" ? [] : this.candidatesIn(scope, reference);
      if (candidates.length > 0) return candidates.findLast((each) => valueIn(frame, each)) ?? candidates.at(-1);
    }
    return undefined;
  }

  /** Changes a variable of another file, such as one of the same package. False if there is none. */
  assignElsewhere({ of, name, scope: from }: Reference, value: Value, frame: Frame): boolean {
    const sources = of ? [of] : [];
    for (let scope: Scope | undefined = from; scope && !of; scope = scope.parent)
      sources.push(...(scope.wildcards ?? []));
    for (const source of sources.map((each) => force(this.interpreter.evaluate(each, frame)))) {
      for (const path of source.is === "module" ? source.module.filesDeclaring(name) : []) {
        const { model, values } = this.interpreter.frameOf(path);
        const variable = model?.exports[0]?.scope.bindings?.get(name)?.findLast(({ kind }) => kind === "variable");
        if (!variable) continue;
        values.set(variable, value);
        return true;
      }
    }
    return false;
  }

  memberOf(value: Value, name: string, space?: Space): Value {
    const known = peek(value);
    switch (known.is) {
      case "pending":
        return pending(() => this.memberOf(force(known), name, space));
      case "module":
        return this.inModuleWhenNeeded(known.module, { name, space });
      case "namespace":
        return this.inScope(known.scope, { name, space }, known.frame) ?? UNKNOWN;
      case "object":
        return (
          this.interpreter.members.inObject(known, name, space) ?? this.interpreter.members.inForeignBase(known, name)
        );
      case "type":
        return (
          this.interpreter.members.inObject(known.shared, name, space) ??
          (OWN_NAME.test(name) ? textValue(known.node.name) : UNKNOWN)
        );
      case "list":
        return known.items[Number(name)] ?? UNKNOWN;
      case "text":
        return this.interpreter.plan.rules.textAliases?.includes(name) ? known : UNKNOWN;
      case "router":
        if (known.options.aliases?.includes(name)) return known;
        return ADDS_ROUTES.test(name) ? { is: "method", router: known, name } : UNKNOWN;
      case "method":
        return name === "bind" ? known : UNKNOWN;
      case "foreign":
        return name === this.rules.defaultExport ? known : this.interpreter.foreignValue(`${known.name}.${name}`);
      default:
        return UNKNOWN;
    }
  }

  /** A module that is used as a value stands for its default export. */
  unwrap(value: Value): Known {
    return force(this.orDefault(force(value)));
  }

  orDefault(value: Value): Value {
    const { defaultExport } = this.rules;
    return (
      (value.is === "module" && defaultExport !== undefined && this.exportOf(value.module, defaultExport)) || value
    );
  }

  /** `value`, or where that tells nothing, what a variable of this written type, or else of this name, is taken to hold. */
  orByType(value: Value, written: Expression | undefined, frame: Frame, name?: string): Value {
    const known = peek(value);
    const type = typeNamedBy(written);
    if (known.is === "pending")
      return type ? pending(() => this.orByType(force(known), written, frame), known.origin) : value;
    if (!isVague(known)) return value;
    const { file } = frame;
    if (!type) return (name ? this.interpreter.assume({ name, file }) : undefined) ?? value;
    const ofType = (found: Known): Value => {
      if (found.is === "foreign") return this.interpreter.assume({ type: found.name, file }) ?? value;
      if (found.is === "type") return found.shared;
      return found.is === "object" ? found : value;
    };
    const named = peek(this.interpreter.evaluate(type, frame));
    return named.is === "pending" ? pending(() => ofType(force(named))) : ofType(named);
  }

  exportOf(module: Module, name: string, space?: Space): Value | undefined {
    for (const path of module.filesDeclaring(name)) {
      const frame = this.interpreter.frameOf(path);
      for (const { namespace, scope } of frame.model?.exports ?? []) {
        const found = (module.namespace ?? namespace) === namespace && this.inScope(scope, { name, space }, frame);
        if (found) return found;
      }
    }
    return undefined;
  }

  private candidatesIn(scope: Scope, { name, space, at = Infinity }: Wanted): Definition[] {
    const isVisible = ({ reach }: Definition): boolean => !reach || reach.isHoisted || reach.from <= at;
    // A function may call a static method of its type parameter.
    const fits = (each: Definition): boolean =>
      isInSpace(each, space) || (each.kind === "type-alias" && !!this.rules.hasWrittenTypes && !!scope.parent);
    return scope.bindings?.get(name)?.filter((each) => fits(each) && isVisible(each)) ?? [];
  }

  /** The latest definition that has run. Before any has, the last that holds for its whole scope is worked out. */
  private bound(scope: Scope, wanted: Wanted, frame: Frame): Value | undefined {
    const candidates = this.candidatesIn(scope, wanted).reverse();
    const waiting: Definition[] = [];
    for (const definition of candidates) {
      const value = valueIn(frame, definition);
      if (!value) waiting.push(definition);
      else if (!isBeingComputed(value)) return readVariable(value);
    }
    const hoisted = waiting.find(({ reach }) => !reach);
    if (hoisted) return readVariable(this.interpreter.definitions.hoist(hoisted, frame));
    return waiting.length > 0 ? UNKNOWN : undefined;
  }

  private inScope(scope: Scope, wanted: Wanted, frame: Frame): Value | undefined {
    return this.bound(scope, wanted, frame) ?? this.inWildcards(scope, wanted.name, frame);
  }

  private inSelf(members: Scope, { name, space }: Wanted, frame: Frame): Value | undefined {
    const self = this.rules.hasImplicitReceiver && findFrame(frame, ({ scope }) => scope === members)?.self;
    const object = force(self || UNKNOWN);
    if (object.is === "object") return this.interpreter.members.inObject(object, name, space);
    if (object.is !== "router") return undefined;
    const isMethod = ADDS_ROUTES.test(name) || this.interpreter.extensions.on(object, name).length > 0;
    return isMethod ? { is: "method", router: object, name } : undefined;
  }

  private inWildcards(scope: Scope, name: string, frame: Frame, mayWait = false): Value | undefined {
    if (!scope.wildcards) return undefined;
    const searching = this.searching.get(name) ?? new Set();
    if (searching.has(scope)) return undefined;
    this.searching.set(name, searching.add(scope));
    try {
      for (const wildcard of scope.wildcards) {
        const source = this.opened.get(wildcard) ?? pending(() => this.interpreter.evaluate(wildcard, frame));
        this.opened.set(wildcard, source);
        const known = force(source);
        if (mayWait && known.is === "module" && this.needsParsing(known.module, name)) return UNPARSED;
        const found = this.inOpened(known, name);
        if (found) return found;
      }
      return undefined;
    } finally {
      searching.delete(scope);
    }
  }

  private inOpened(source: Known, name: string): Value | undefined {
    if (source.is === "module") return this.inModule(source.module, { name });
    if (source.is === "namespace") return this.inScope(source.scope, { name }, source.frame);
    if (source.is === "object") return this.interpreter.members.inObject(source, name);
    return source.is === "type" ? this.interpreter.members.inObject(source.shared, name) : undefined;
  }

  /** A file without a framework's marker is parsed only if the value turns out to matter. */
  private inModuleWhenNeeded(module: Module, wanted: Wanted): Value {
    const find = (): Value => this.inModule(module, wanted) ?? this.besideExports(module, wanted.name);
    return this.needsParsing(module, wanted.name) ? pending(find) : find();
  }

  private needsParsing(module: Module, name: string): boolean {
    const paths = module.filesDeclaring(name);
    return paths.length > 0 && !paths.some((path) => this.interpreter.isAtHand(path));
  }

  private besideExports(module: Module, name: string): Value {
    const { defaultExport } = this.rules;
    if (defaultExport === undefined) return { is: "foreign", name };
    if (name === defaultExport) return { is: "module", module };
    const whole = this.exportOf(module, defaultExport);
    return whole && force(whole).is !== "module" ? this.memberOf(whole, name) : NOTHING;
  }

  private inModule(module: Module, { name, space }: Wanted): Value | undefined {
    const exported = this.exportOf(module, name, space);
    const child = exported ? undefined : module.child?.(name);
    return child ? { is: "module", module: child } : exported;
  }
}
