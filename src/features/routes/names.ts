// From a name to its value: in scopes, modules, objects and types.
import type { Module } from "../../resolve/call-rules.js";
import type { Definition } from "../../model/model.js";
import { lastPartOf } from "../../languages/nodes.js";
import type { Interpreter } from "./interpreter.js";
import type { Binding, Expression } from "../../model/program.js";
import {
  force,
  isBeingComputed,
  isVague,
  NOTHING,
  peek,
  pending,
  readVariable,
  UNKNOWN,
  type Instance,
  type Known,
  type Scope,
  type TypeValue,
  type Value,
} from "./values.js";

export class Names {
  /** The modules that are being searched, for each name, since they may open each other in a ring. */
  private readonly searching = new Map<string, Set<Scope>>();

  constructor(private readonly interpreter: Interpreter) {}

  /** A name that nothing in the repository binds is foreign. */
  lookUp(name: string, from: Scope): Value {
    const { hasImplicitReceiver } = this.interpreter.language.callRules;
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
      const value =
        this.inScope(scope, name, name) ?? (hasImplicitReceiver ? this.inObject(scope.self, name) : undefined);
      if (value) return value;
    }
    return { is: "foreign", name };
  }

  memberOf(value: Value, name: string): Value {
    const known = peek(value);
    switch (known.is) {
      case "pending":
        return pending(() => this.memberOf(force(known), name));
      case "module":
        return this.inModuleWhenNeeded(known.module, name);
      case "object":
        return this.inObject(known, name) ?? (known.type ? this.inForeignBase(known.type, name) : NOTHING);
      case "type":
        return this.inObject(known.shared, name) ?? UNKNOWN;
      case "list":
        return known.items[Number(name)] ?? UNKNOWN;
      case "router":
        return known.options.aliases?.includes(name) ? known : UNKNOWN;
      case "foreign":
        return name === this.interpreter.language.callRules.defaultExport
          ? known
          : this.interpreter.foreignValue(`${known.name}.${name}`);
      default:
        return UNKNOWN;
    }
  }

  /** A module that is used as a value stands for its default export. */
  unwrap(value: Value): Known {
    const known = force(value);
    const { defaultExport } = this.interpreter.language.callRules;
    const inner =
      known.is === "module" && defaultExport !== undefined ? this.exportOf(known.module, defaultExport) : undefined;
    return inner ? force(inner) : known;
  }

  basesOf(type: TypeValue): readonly Known[] {
    if (!type.bases) {
      type.bases = [];
      type.bases = type.node.bases.map((base) => this.unwrap(this.interpreter.evaluate(base, type.scope)));
    }
    return type.bases;
  }

  /** The type, then its ancestors in the repository. */
  lineageOf(type: TypeValue): TypeValue[] {
    const lineage = new Set([type]);
    for (const each of lineage) for (const base of this.basesOf(each)) if (base.is === "type") lineage.add(base);
    return [...lineage];
  }

  foreignBasesOf(type: TypeValue): string[] {
    return this.lineageOf(type).flatMap((each) =>
      this.basesOf(each).flatMap((base) => (base.is === "foreign" ? [base.name] : [])),
    );
  }

  /** `value`, or where that tells nothing, what a variable of this type or name is taken to hold. */
  orByType(value: Value, variable: { readonly type?: Expression; readonly name?: string }, scope: Scope): Value {
    const known = peek(value);
    const { type, name } = variable;
    if (known.is === "pending")
      return type ? pending(() => this.orByType(force(known), variable, scope), known.origin) : value;
    if (!isVague(known)) return value;
    const { file } = scope;
    if (!type) return this.interpreter.assume({ name, file }) ?? value;
    const ofType = (found: Known): Value =>
      found.is === "type"
        ? found.shared
        : ((found.is === "foreign" ? this.interpreter.assume({ type: found.name, file }) : undefined) ?? value);
    const written = peek(this.interpreter.evaluate(type, scope));
    return written.is === "pending" ? pending(() => ofType(force(written))) : ofType(written);
  }

  private inScope(scope: Scope, key: string, name: string): Value | undefined {
    const bound = scope.names.get(key);
    if (bound && !isBeingComputed(bound)) return readVariable(bound);
    if (!scope.opened) return undefined;
    const searching = this.searching.get(name) ?? new Set();
    if (searching.has(scope)) return undefined;
    this.searching.set(name, searching.add(scope));
    try {
      for (const source of scope.opened) {
        const found = this.inOpened(force(source), name);
        if (found) return found;
      }
      return undefined;
    } finally {
      searching.delete(scope);
    }
  }

  private inOpened(source: Known, name: string): Value | undefined {
    if (source.is === "module") return this.inModule(source.module, name);
    return source.is === "type" ? this.inObject(source.shared, name) : undefined;
  }

  /** A file without a framework's clue is parsed only if the value turns out to matter. */
  private inModuleWhenNeeded(module: Module, name: string): Value {
    const find = (): Value => this.inModule(module, name) ?? this.besideExports(module, name);
    const paths = module.filesDeclaring(name);
    return paths.length === 0 || paths.some((path) => this.interpreter.isAtHand(path)) ? find() : pending(find);
  }

  private besideExports(module: Module, name: string): Value {
    const { defaultExport } = this.interpreter.language.callRules;
    if (defaultExport === undefined) return { is: "foreign", name };
    if (name === defaultExport) return { is: "module", module };
    const whole = this.exportOf(module, defaultExport);
    return whole && force(whole).is !== "module" ? this.memberOf(whole, name) : NOTHING;
  }

  exportOf(module: Module, name: string): Value | undefined {
    const key = (this.interpreter.language.rules.exportPrefix ?? "") + name;
    for (const path of module.filesDeclaring(name)) {
      const found = this.inScope(this.interpreter.scopeOf(path), key, name);
      if (found) return found;
    }
    return undefined;
  }

  private inModule(module: Module, name: string): Value | undefined {
    const exported = this.exportOf(module, name);
    const child = exported ? undefined : module.child?.(name);
    return child ? { is: "module", module: child } : exported;
  }

  private inObject(object: Instance | undefined, name: string): Value | undefined {
    const field = object?.fields.get(name);
    if (field) return readVariable(field);
    if (!object?.type) return undefined;
    const declaredBy = (type: TypeValue): Value | undefined => {
      const member = type.node.members.findLast((each) => each.name === name);
      return member ? this.readMember(member, type, object) : this.attachedMethod(type, name, object);
    };
    const own = declaredBy(object.type);
    if (own) return own;
    for (const ancestor of this.lineageOf(object.type).slice(1)) {
      const inherited = declaredBy(ancestor);
      if (inherited) return inherited;
    }
    return undefined;
  }

  private readMember(member: Binding, type: TypeValue, self: Instance): Value {
    const { interpreter } = this;
    if (member.value.op === "function") return interpreter.methodOf(type, member.value, self);
    const isOwnType = member.value.op === "type";
    if (isOwnType && self !== type.shared) return this.inObject(type.shared, member.name) ?? UNKNOWN;
    const scope = interpreter.memberScope(type, self);
    const trial = self === self.type?.shared ? undefined : interpreter.trials.current;
    const compute = (): Value => interpreter.trials.within(trial, () => interpreter.valueOfBinding(member, scope));
    const field: Value = { is: "pending", isBinding: true, compute };
    self.fields.set(member.name, field);
    return readVariable(field);
  }

  private attachedMethod({ node, scope }: TypeValue, name: string, self: Instance): Value | undefined {
    const place = { path: scope.file, parent: undefined, start: 0, end: 0 };
    const type: Definition = { kind: "type", name: node.name, at: 0, scope: place };
    for (const path of this.interpreter.language.modules.filesExtending?.(type, name) ?? []) {
      const method = force(this.interpreter.scopeOf(path).names.get(`${node.name}.${name}`) ?? UNKNOWN);
      if (method.is === "function") return { ...method, self };
    }
    return undefined;
  }

  /** A type that embeds or extends a router has that router's methods. */
  routerWithin(object: Instance): Value | undefined {
    for (const base of object.type ? this.foreignBasesOf(object.type) : []) {
      const part = force(this.inObject(object, lastPartOf(base)) ?? UNKNOWN);
      if (part.is === "router") return part;
    }
    return undefined;
  }

  private inForeignBase(type: TypeValue, name: string): Value {
    const [base] = this.foreignBasesOf(type);
    return base === undefined ? UNKNOWN : { is: "foreign", name: `${base}.${name}` };
  }
}
