import type { Node } from "web-tree-sitter";
import { builtin, either, instanceOf, UNKNOWN, valueOf } from "../languages/expressions.js";
import type { CallRules } from "../resolve/call-rules.js";
import type { Call, Definition, Expression, Parameter, Reference, Relation, Scope, Space } from "./model.js";

type Maybe<T> = T | null | undefined;
/** A node, or a name that is not spelt as it stands in the text. */
export type Name = Maybe<Pick<Node, "text" | "startIndex">>;
type Extent = Pick<Node, "startIndex" | "endIndex">;
type Traits = Partial<Omit<Definition, "kind" | "name" | "at">>;

/** Deeper code is generated, and would overflow the stack. */
const MAX_DEPTH = 500;

export interface FunctionParts {
  readonly name?: Name;
  readonly traits?: Traits;
  /** Declares the type parameters and parameters, and gives the written return type. */
  readonly signature: (definition: Definition) => Expression | undefined;
  readonly body?: Maybe<Node>;
  /** The body is an expression, whose value is returned. */
  readonly returnsBody?: boolean;
}

export interface TypeParts {
  readonly name?: Name;
  readonly traits?: Traits;
  /** What the type's own code calls the current object. */
  readonly self?: string;
  /** Declares the type parameters, and gives the base types. */
  readonly header?: (definition: Definition) => Expression[];
  readonly members: (definition: Definition) => void;
}

/** Collects a file's model while a language's readers walk its tree. Names are looked up later, so order is free. */
export class ModelBuilder {
  readonly references: Reference[] = [];
  readonly definitions: Definition[] = [];
  readonly attachments: Definition[] = [];
  readonly exports: { namespace: string; scope: Scope }[] = [];
  wasTooDeep = false;
  private depth = 0;
  private returned: Expression[] = [];

  constructor(
    readonly path: string,
    private readonly rules: CallRules,
    public scope: Scope = { path, parent: undefined, start: 0, end: Infinity },
  ) {}

  read(node: Maybe<Node>): Expression {
    if (!node) return UNKNOWN;
    return this.descend(() => {
      const reader = this.rules.readers[node.type];
      return reader ? reader(node, this) : this.readChildren(node);
    });
  }

  readChildren(node: Maybe<Node>): void {
    for (const child of node?.namedChildren ?? []) this.read(child);
  }

  /** A value of the written type, or undefined where none is written. */
  readType(node: Maybe<Node>): Expression | undefined {
    return node ? this.descend(() => this.rules.typeReaders[node.type]?.(node, this)) : undefined;
  }

  readTypes(nodes: readonly Node[] = []): Expression[] {
    return nodes.map((node) => this.readType(node) ?? UNKNOWN);
  }

  /** Opens a scope that lasts until the one around it is left. */
  enter({ startIndex, endIndex }: Extent, owner?: Definition): Scope {
    const { path, scope: parent } = this;
    return (this.scope = { path, parent, start: startIndex, end: endIndex, owner });
  }

  within<Result>(extent: Extent, work: () => Result, owner?: Definition): Result {
    const outer = this.scope;
    const inner = this.enter(extent, owner);
    if (owner) owner.inner = inner;
    const result = work();
    this.scope = outer;
    return result;
  }

  /** The nearest function or type around the current place that passes `test`. */
  enclosing(test: (owner: Definition) => boolean): Definition | undefined {
    let scope: Scope | undefined = this.scope;
    while (scope && !(scope.owner && test(scope.owner))) scope = scope.parent;
    return scope?.owner;
  }

  /** A name that is not itself a use of a function: a type, an import, a qualifier. */
  mention(name: Name, space?: Space, of?: Expression): Reference {
    return {
      op: "reference",
      name: name?.text ?? "",
      of,
      at: name?.startIndex ?? 0,
      scope: this.scope,
      space,
      relation: "references",
    };
  }

  /** A name used as a value. */
  use(name: Name, of?: Expression, space: Space = "value"): Reference {
    const reference = this.mention(name, space, of);
    if (name) this.references.push(reference);
    return reference;
  }

  module(specifier: string): Expression {
    return { op: "module", specifier, from: this.path };
  }

  importAll(source: Expression, scope = this.scope): void {
    (scope.wildcards ??= []).push(source);
  }

  /** With no `argumentNodes`, the number of arguments is not known. */
  call(
    callee: Expression,
    argumentNodes?: readonly Node[],
    relation: Relation = "calls",
    typeArgs?: Expression[],
  ): Call {
    const given = argumentNodes?.filter((node) => !node.type.endsWith("comment"));
    if (callee.op === "reference") Object.assign(callee, { relation, arity: given?.length });
    const args = given?.map((node) => this.read(node)) ?? [];
    args.forEach((argument, index) => this.expect(argument, { op: "parameter", of: callee, index }));
    return { op: "call", callee, args, typeArgs };
  }

  /** Gives a closure's bare parameters, or an object literal, the type that its place calls for. */
  expect(value: Expression, expected: Expression): void {
    const literal = value.op === "instance" ? value.type : value;
    if (literal.op !== "definition") return;
    if (literal.definition.name === "") literal.definition.bases?.push(expected);
    literal.definition.parameters?.forEach(({ definition }, index) => {
      definition.value ??= { op: "parameter", of: expected, index };
    });
  }

  declare(kind: Definition["kind"], name: Name, traits: Traits = {}): Definition {
    const space = kind === "variable" || kind === "function" ? "value" : kind === "type-alias" ? "type" : undefined;
    const at = name?.startIndex ?? this.scope.start;
    const definition: Definition = { kind, name: name?.text ?? "", at, scope: this.scope, space, ...traits };
    if (definition.name === "") return definition;
    const bindings = (definition.scope.bindings ??= new Map<string, Definition[]>());
    const namesakes = bindings.get(definition.name);
    if (namesakes) namesakes.push(definition);
    else bindings.set(definition.name, [definition]);
    this.definitions.push(definition);
    return definition;
  }

  /** A variable that is visible after `statement`, to the end of the scope. */
  declareLocal(name: Name, value: Maybe<Expression>, statement: Pick<Node, "endIndex">): void {
    this.declare("variable", name, {
      value: value ?? undefined,
      reach: { from: statement.endIndex, to: Infinity, isHoisted: false },
    });
  }

  /** An assignment that declares its variable. It hides earlier ones only inside `block`, which may not be run. */
  declareAssigned(name: Name, value: Maybe<Expression>, from: number, block: Maybe<Extent>): void {
    this.declare("variable", name, {
      value: value ?? undefined,
      reach: { from, to: block?.endIndex ?? from, isHoisted: true },
    });
  }

  /** After a test of its type, a local variable may have that type as well. */
  narrow(name: Name, value: Maybe<Expression>, test: Pick<Node, "endIndex">): void {
    if (this.scope.bindings?.get(name?.text ?? "")?.some(({ reach }) => reach))
      this.declareAssigned(name, value, test.endIndex, undefined);
  }

  declareParameter(name: Name, value: Expression | undefined, count: Parameter["count"] = "one"): Definition {
    const reach = { from: this.scope.start, to: Infinity, isHoisted: true };
    const definition = this.declare("variable", name, {
      value: count === "rest" ? builtin(value ?? UNKNOWN) : value,
      reach,
    });
    this.scope.owner?.parameters?.push({ definition, count });
    return definition;
  }

  declareTypeParameter(owner: Definition, name: Name, bounds: readonly Expression[] = []): void {
    (owner.typeParameters ??= []).push(this.declare("type-alias", name, { value: either(...bounds) }));
  }

  /** `read` declares the alias's type parameters, in a scope of their own, and gives the type that it stands for. */
  declareTypeAlias(extent: Extent, name: Name, read: (alias: Definition) => Expression | undefined): void {
    const alias = this.declare("type-alias", name);
    alias.value = this.within(extent, () => read(alias));
  }

  declareFunction(extent: Extent, { name, traits, signature, body, returnsBody }: FunctionParts): Expression {
    const definition = this.declare("function", name, { parameters: [], isAbstract: !body, ...traits });
    const outer = this.returned;
    const returned: Expression[] = (this.returned = []);
    const readParts = (): void => {
      const written = signature(definition);
      const value = this.read(body);
      if (returnsBody) returned.push(value);
      if (written) for (const each of returned) this.expect(each, written);
      definition.value = written ?? either(...returned);
    };
    this.within(extent, readParts, definition);
    this.returned = outer;
    return valueOf(definition);
  }

  addReturn(value: Expression): void {
    this.returned.push(value);
  }

  declareType(extent: Extent, { name, traits, self, header, members }: TypeParts): Definition {
    const definition = this.declare("type", name, { bases: [], ...traits });
    this.within(extent, () => {
      definition.bases?.push(...(header?.(definition) ?? []));
      if (self)
        this.declare(
          "variable",
          { text: self, startIndex: extent.startIndex },
          { value: instanceOf(valueOf(definition)) },
        );
      this.within(extent, () => members(definition), definition);
    });
    if (definition.attachedTo) this.attachments.push(definition);
    return definition;
  }

  private descend(work: () => Expression | void): Expression {
    if (this.depth >= MAX_DEPTH) {
      this.wasTooDeep = true;
      return UNKNOWN;
    }
    this.depth++;
    const value = work();
    this.depth--;
    return value ?? UNKNOWN;
  }
}
