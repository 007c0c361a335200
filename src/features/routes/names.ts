// From a name to its value: in scopes, modules, objects and types.
import { mentionIn, typeNamedBy } from "../../model/expressions.js";
import type { Definition, Expression, Reference, Scope, Space } from "../../model/model.js";
import type { Module } from "../../resolve/family.js";
import { isInSpace } from "../../resolve/values.js";
import { lastPartOf } from "../../syntax/nodes.js";
import type { Interpreter } from "./interpreter.js";
import type { RouterNode } from "./route-table.js";
import {
  ADDS_ROUTES,
  binding,
  findFrame,
  force,
  isBeingComputed,
  isVague,
  NOTHING,
  peek,
  pending,
  readVariable,
  UNKNOWN,
  valueIn,
  type Frame,
  type Instance,
  type Known,
  type TypeValue,
  type Value,
} from "./values.js";

type Wanted = Pick<Reference, "name" | "space"> & { readonly at?: number };

/** Stands for a name that a file which is not parsed yet may declare. */
const UNPARSED: Known = { is: "unknown" };

/** A type's own members of one kind, in the order written. */
export const membersOf = (type: Definition, kind: Definition["kind"]): Definition[] =>
  [...(type.inner?.bindings?.values() ?? [])]
    .flat()
    .filter((member) => member.kind === kind)
    .sort((a, b) => a.at - b.at);

export const namespaceOf = ({ at }: Definition, { model }: Frame): string =>
  model?.exports.findLast(({ scope }) => scope.start <= at)?.namespace ?? "";

/** Of overloads, the last has the body. Of a variable's definitions, the first is the type's own. */
function memberIn(type: Definition, name: string, space: Space | undefined): Definition | undefined {
  const namesakes = type.inner?.bindings?.get(name)?.filter((each) => isInSpace(each, space));
  return namesakes?.findLast(({ kind }) => kind === "function") ?? namesakes?.[0];
}

export class Names {
  /** The scopes whose wildcards are being searched, for each name, since modules may open each other in a ring. */
  private readonly searching = new Map<string, Set<Scope>>();
  private readonly opened = new Map<Expression, Value>();

  constructor(private readonly interpreter: Interpreter) {}

  private get rules() {
    return this.interpreter.language.store.rules;
  }

  /** A name that nothing in the repository binds is foreign. With `mayWait`, no file is parsed until the value matters. */
  lookUp(reference: Reference, frame: Frame, mayWait = true): Value {
    const { name } = reference;
    const isLibrary = this.interpreter.language.rules.libraries?.test(name);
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
        if (variable) return Boolean(values.set(variable, value));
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
        return this.inObject(known, name, space) ?? this.inForeignBase(known, name);
      case "type":
        return this.inObject(known.shared, name, space) ?? UNKNOWN;
      case "list":
        return known.items[Number(name)] ?? UNKNOWN;
      case "text":
        return this.interpreter.language.rules.textAliases?.includes(name) ? known : UNKNOWN;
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
    const known = force(value);
    const { defaultExport } = this.rules;
    const inner =
      known.is === "module" && defaultExport !== undefined ? this.exportOf(known.module, defaultExport) : undefined;
    return inner ? force(inner) : known;
  }

  basesOf(type: TypeValue): readonly Known[] {
    if (!type.bases) {
      type.bases = [];
      const written = type.node.bases?.flatMap((base) => typeNamedBy(base) ?? []) ?? [];
      type.bases = written.map((base) => this.unwrap(this.interpreter.evaluate(base, type.frame)));
    }
    return type.bases;
  }

  /** The type, then its other parts and its ancestors in the repository. */
  lineageOf(type: TypeValue): TypeValue[] {
    const lineage = new Set([type, ...this.partsOf(type)]);
    for (const each of lineage) for (const base of this.basesOf(each)) if (base.is === "type") lineage.add(base);
    return [...lineage];
  }

  foreignBasesOf(type: TypeValue): string[] {
    return this.lineageOf(type).flatMap((each) =>
      this.basesOf(each).flatMap((base) => (base.is === "foreign" ? [base.name] : [])),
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
      return found.is === "type" ? found.shared : found.is === "object" ? found : value;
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

  /** A member of the repository's types above `type`, as a method of `self`. With no name, the constructor. */
  inherited(type: TypeValue, self: Instance, name?: string): Value | undefined {
    for (const ancestor of this.lineageOf(type).slice(1)) {
      const member = memberIn(ancestor.node, name ?? this.rules.constructorName ?? ancestor.node.name, undefined);
      if (member) return this.readMember(member, ancestor, self);
    }
    return undefined;
  }

  /** A type that embeds or extends a router has that router's methods. */
  routerWithin(object: Instance): RouterNode | undefined {
    for (const base of object.type ? this.foreignBasesOf(object.type) : []) {
      const part = force(this.inObject(object, lastPartOf(base)) ?? UNKNOWN);
      if (part.is === "router") return part;
    }
    return undefined;
  }

  /** A partial class is declared in several places. */
  private partsOf({ node, frame }: TypeValue): TypeValue[] {
    if (!node.attachedTo || node.name === "") return [];
    const { interpreter } = this;
    const namespace = namespaceOf(node, frame);
    return (interpreter.language.store.modules.filesExtending?.(node, node.name) ?? [])
      .flatMap((path) => interpreter.typesIn(path))
      .filter((part) => part.node.name === node.name && namespaceOf(part.node, part.frame) === namespace);
  }

  private candidatesIn(scope: Scope, { name, space, at = Infinity }: Wanted): Definition[] {
    const isVisible = ({ reach }: Definition): boolean => !reach || reach.isHoisted || reach.from <= at;
    return scope.bindings?.get(name)?.filter((each) => isInSpace(each, space) && isVisible(each)) ?? [];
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
    if (hoisted) return readVariable(this.interpreter.hoist(hoisted, frame));
    return waiting.length > 0 ? UNKNOWN : undefined;
  }

  private inScope(scope: Scope, wanted: Wanted, frame: Frame): Value | undefined {
    return this.bound(scope, wanted, frame) ?? this.inWildcards(scope, wanted.name, frame);
  }

  private inSelf(members: Scope, { name, space }: Wanted, frame: Frame): Value | undefined {
    const self = this.rules.hasImplicitReceiver && findFrame(frame, ({ scope }) => scope === members)?.self;
    const object = self && force(self);
    if (
      object &&
      object.is === "router" &&
      (ADDS_ROUTES.test(name) || this.interpreter.extensions.on(object, name).length > 0)
    )
      return { is: "method", router: object, name };
    return object && object.is === "object" ? this.inObject(object, name, space) : undefined;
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
    if (source.is === "object") return this.inObject(source, name);
    return source.is === "type" ? this.inObject(source.shared, name) : undefined;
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

  private inObject(object: Instance, name: string, space?: Space): Value | undefined {
    const { fields, type } = object;
    // Where a field may share a method's name, it does not hide the method.
    const isHidden = space !== "field" && type && memberIn(type.node, name, "field")?.space === "field";
    const field = space && isHidden ? undefined : fields.get(name);
    if (field) return readVariable(field);
    if (!type) return undefined;
    const declaredBy = (each: TypeValue): Value | undefined => {
      const member = memberIn(each.node, name, space);
      return member ? this.readMember(member, each, object) : this.attachedMember(each, name, object);
    };
    const own = declaredBy(type);
    if (own) return own;
    for (const ancestor of this.lineageOf(type).slice(1)) {
      const inherited = declaredBy(ancestor);
      if (inherited) return inherited;
    }
    const companion = typeNamedBy(type.node.companion);
    const beside =
      companion && force(this.interpreter.evaluate(companion, this.interpreter.memberFrame(type, type.shared)));
    const shared = beside?.is === "type" && beside !== type ? this.inObject(beside.shared, name, space) : undefined;
    if (shared) return shared;
    // A method may be named where a value is expected.
    return space === "value" || space === "property" ? this.inObject(object, name, "method") : undefined;
  }

  private readMember(member: Definition, type: TypeValue, self: Instance): Value {
    const { interpreter } = this;
    if (member.kind === "function") {
      const method = interpreter.methodOf(type, member, self);
      return member.isGetter ? pending(() => interpreter.calls.callBack(method, [])) : method;
    }
    if (member.kind === "type" && self !== type.shared) return this.inObject(type.shared, member.name) ?? UNKNOWN;
    const frame = interpreter.memberFrame(type, self);
    const trial = self === self.type?.shared ? undefined : interpreter.trials.current;
    const field = binding(() => interpreter.trials.within(trial, () => interpreter.initialValueOf(member, frame)));
    self.fields.set(member.name, field);
    return readVariable(field);
  }

  private attachedMember(type: TypeValue, name: string, self: Instance): Value | undefined {
    const { node, frame: own } = type;
    for (const path of new Set([
      own.file,
      ...(this.interpreter.language.store.modules.filesExtending?.(node, name) ?? []),
    ])) {
      const frame = this.interpreter.frameOf(path);
      for (const part of frame.model?.attachments ?? []) {
        const member = (part.name || mentionIn(part.attachedTo)?.name) === node.name && memberIn(part, name, undefined);
        if (member) return this.readMember(member, { ...type, node: { ...node, inner: part.inner }, frame }, self);
      }
    }
    return undefined;
  }

  private inForeignBase(object: Instance, name: string): Value {
    if (!object.type) return NOTHING;
    const router = this.routerWithin(object);
    if (router?.options.aliases?.includes(name)) return router;
    const [base] = this.foreignBasesOf(object.type);
    return base === undefined ? UNKNOWN : { is: "foreign", name: `${base}.${name}` };
  }
}
