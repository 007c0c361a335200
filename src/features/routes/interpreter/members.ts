// The members of objects and types, with those that they inherit or that other files attach.
import { firstOf } from "../../../collections.js";
import { mentionIn, typeNamedBy } from "../../../model/expressions.js";
import type { Definition, Space } from "../../../model/model.js";
import { isInSpace } from "../../../resolve/values.js";
import { lastPartOf } from "../../../syntax/nodes.js";
import { boundMethod, memberFrame, type Frame } from "./frames.js";
import type { Interpreter } from "./interpreter.js";
import type { RouterNode } from "./route-table.js";
import {
  ADDS_ROUTES,
  binding,
  force,
  holdsRouter,
  NOTHING,
  pending,
  readVariable,
  UNKNOWN,
  type Instance,
  type Known,
  type TypeValue,
  type Value,
} from "./values.js";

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

export class Members {
  constructor(private readonly interpreter: Interpreter) {}

  basesOf(type: TypeValue): readonly Known[] {
    if (!type.bases) {
      // A type may be its own ancestor in broken code.
      type.bases = [];
      const written = type.node.bases?.flatMap((base) => typeNamedBy(base) ?? []) ?? [];
      type.bases = written.map((base) => this.interpreter.names.unwrap(this.interpreter.evaluate(base, type.frame)));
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

  inObject(object: Instance, name: string, space?: Space): Value | undefined {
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
    const member = declaredBy(type) ?? firstOf(this.ancestorsOf(type), declaredBy);
    if (member) return member;
    const companion = typeNamedBy(type.node.companion);
    const beside = companion && force(this.interpreter.evaluate(companion, memberFrame(type, type.shared)));
    const shared = beside?.is === "type" && beside !== type ? this.inObject(beside.shared, name, space) : undefined;
    if (shared) return shared;
    // A method may be named where a value is expected.
    return space === "value" || space === "property" ? this.inObject(object, name, "method") : undefined;
  }

  inForeignBase(object: Instance, name: string): Value {
    if (!object.type) return NOTHING;
    const router = this.routerWithin(object);
    if (router?.options.aliases?.includes(name)) return router;
    if (router && ADDS_ROUTES.test(name)) return { is: "method", router, name };
    // The object of a script has the functions at the top of its file as methods.
    const own = object.type.frame.model?.exports[0]?.scope.bindings?.get(name)?.find(({ space }) => space === "method");
    if (own && object.type.node.name === "") return this.interpreter.definitions.valueOf(own, object.type.frame);
    const [base] = this.foreignBasesOf(object.type);
    return base === undefined ? UNKNOWN : { is: "foreign", name: `${base}.${name}` };
  }

  /** A member of the repository's types above `type`, as a method of `self`. With no name, the constructor. */
  inherited(type: TypeValue, self: Instance, name?: string): Value | undefined {
    const { constructorName } = this.interpreter.plan.store.rules;
    return firstOf(this.ancestorsOf(type), (ancestor) => {
      const member = memberIn(ancestor.node, name ?? constructorName ?? ancestor.node.name, undefined);
      return member && this.readMember(member, ancestor, self);
    });
  }

  /** A type that embeds or extends a router has that router's methods. */
  routerWithin(object: Instance): RouterNode | undefined {
    for (const base of object.type ? this.foreignBasesOf(object.type) : []) {
      const part = force(this.inObject(object, lastPartOf(base)) ?? UNKNOWN);
      if (part.is === "router") return part;
    }
    return undefined;
  }

  private ancestorsOf(type: TypeValue): TypeValue[] {
    return this.lineageOf(type).slice(1);
  }

  /** A partial class is declared in several places. */
  private partsOf({ node, frame }: TypeValue): TypeValue[] {
    if (!node.attachedTo || node.name === "") return [];
    const { interpreter } = this;
    const namespace = namespaceOf(node, frame);
    return (interpreter.plan.store.modules.filesExtending?.(node, node.name) ?? [])
      .flatMap((path) => interpreter.definitions.typesIn(path))
      .filter((part) => part.node.name === node.name && namespaceOf(part.node, part.frame) === namespace);
  }

  private readMember(member: Definition, type: TypeValue, self: Instance): Value {
    const { interpreter } = this;
    if (member.kind === "function") {
      const method = boundMethod(type, member, self);
      if (!member.isGetter) return method;
      // A call on a value that waits may never be made, so a getter that may give a router runs at once.
      const read = (): Value => interpreter.functions.callBack(method, []);
      return holdsRouter(self, 1) ? read() : pending(read);
    }
    if (member.kind === "type" && self !== type.shared) return this.inObject(type.shared, member.name) ?? UNKNOWN;
    const frame = memberFrame(type, self);
    const trial = self === self.type?.shared ? undefined : interpreter.trials.current;
    const field = binding(() =>
      interpreter.trials.within(trial, () => interpreter.definitions.initialValueOf(member, frame)),
    );
    self.fields.set(member.name, field);
    return readVariable(field);
  }

  private attachedMember(type: TypeValue, name: string, self: Instance): Value | undefined {
    const { node, frame: own } = type;
    const extending = this.interpreter.plan.store.modules.filesExtending?.(node, name) ?? [];
    for (const path of new Set([own.file, ...extending])) {
      const frame = this.interpreter.frameOf(path);
      for (const part of frame.model?.attachments ?? []) {
        const member = (part.name || mentionIn(part.attachedTo)?.name) === node.name && memberIn(part, name, undefined);
        if (member) return this.readMember(member, { ...type, node: { ...node, inner: part.inner }, frame }, self);
      }
    }
    return undefined;
  }
}
