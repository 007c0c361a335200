import { withoutComments } from "../syntax/nodes.js";
import type { Node } from "../syntax/tree.js";
import { expect } from "./expectations.js";
import { builtin, either, elementOf, instanceOf, mayAlsoBe, typed, UNKNOWN, valueOf } from "./expressions.js";
import { guardedBy } from "./guards.js";
import type { Lowering } from "./lowering.js";
import type {
  Annotation,
  Arguments,
  Call,
  Case,
  Definition,
  Expression,
  Parameter,
  Reference,
  Relation,
  Scope,
  Space,
  Statement,
} from "./model.js";

type Maybe<T> = T | null | undefined;
/** A node, or a name that is not spelt as it stands in the text. */
export type Name = Maybe<Pick<Node, "text" | "startIndex">>;
type Extent = Pick<Node, "startIndex" | "endIndex">;
type Traits = Partial<Omit<Definition, "kind" | "name" | "at">>;

/** Deeper code would overflow the stack. A node counts as one level, and a scope or an argument list as two more. */
const MAX_DEPTH = 1_400;

const offsetOf = (callee: Expression): number | undefined =>
  callee.op === "typed" ? offsetOf(callee.value) : "at" in callee ? callee.at : undefined;

/** A name that stands for `node` but is spelt otherwise. */
export const spelt = (text: string, node: Maybe<Pick<Node, "startIndex">>): Name => ({
  text,
  startIndex: node?.startIndex ?? 0,
});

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
  /** The code among its members runs where the type is declared, as in an object literal or a Python class. */
  readonly runsBody?: boolean;
}

/**
 * Collects a file's model while a language's readers walk its tree. Names are looked up later, so they may be declared
 * in any order. Each call, declaration and assignment becomes the next statement, so code is read in the order it runs.
 */
export class ModelBuilder {
  scope: Scope = { path: "", parent: undefined, start: 0, end: Infinity };
  readonly scopes = [this.scope];
  readonly references: Reference[] = [];
  readonly tentativeUses: Reference[] = [];
  readonly definitions: Definition[] = [];
  readonly attachments: Definition[] = [];
  readonly exports: { namespace: string; scope: Scope }[] = [];
  /** The annotations that the next definition takes. */
  annotations: Annotation[] | undefined;
  wasTooDeep = false;
  private depth = 0;
  private returned: Expression[] = [];
  private statements: Statement[] = [];

  constructor(
    private readonly lowering: Lowering,
    /** The file as it was written, of which the tree may show only a part. */ readonly text: string,
  ) {}

  read(node: Maybe<Node>): Expression {
    if (!node || this.isTooDeep()) return UNKNOWN;
    const reader = this.lowering.readers[node.type];
    this.depth++;
    const value = reader ? reader(node, this) : this.readChildren(node);
    this.depth--;
    return value ?? UNKNOWN;
  }

  readAll(nodes: readonly Node[] = []): Expression[] {
    return withoutComments(nodes).map((node) => this.read(node));
  }

  readChildren(node: Maybe<Node>): void {
    for (const child of node?.namedChildren ?? []) this.read(child);
  }

  /** A value of the written type, or undefined where none is written. */
  readType(node: Maybe<Node>): Expression | undefined {
    if (!node) return undefined;
    if (this.isTooDeep()) return UNKNOWN;
    this.depth += 3;
    const type = this.lowering.typeReaders[node.type]?.(node, this);
    this.depth -= 3;
    return type ?? UNKNOWN;
  }

  readTypes(nodes: readonly Node[] = []): Expression[] {
    return nodes.map((node) => this.readType(node) ?? UNKNOWN);
  }

  readArguments(nodes: readonly Node[] = []): Arguments {
    const given = withoutComments(nodes);
    const labels = this.lowering.labelOf && given.map((node) => this.lowering.labelOf?.(node));
    this.depth += 2;
    const args = given.map((node) => this.read(node));
    this.depth -= 2;
    return labels?.some(Boolean) ? { args, labels } : { args };
  }

  /** The statements that `work` reads, which are kept out of the current ones. */
  collect(work: () => unknown): Statement[] {
    const outer = this.statements;
    const inner = (this.statements = []);
    work();
    this.statements = outer;
    return inner;
  }

  emit(statement: Statement): void {
    this.statements.push(statement);
  }

  assign(target: Expression, value: Expression): Expression {
    this.emit({ op: "assign", target, value });
    return value;
  }

  /** For code that may not run. */
  branch<Result>(work: () => Result, when?: Case): Result {
    let result: Result | undefined;
    const body = this.collect(() => (result = work()));
    if (body.length > 0) this.emit(when ? { op: "branch", body, when } : { op: "branch", body });
    return result as Result;
  }

  loop(collection: Expression, readBody: (item: Expression, key: Expression) => unknown): void {
    const [item, key] = [elementOf(collection), elementOf(collection, 0)];
    this.emit({ op: "loop", item, key, body: this.collect(() => readBody(item, key)) });
  }

  /** A loop whose value is the list of what its body gives. */
  comprehension(collection: Expression, readBody: (item: Expression) => Expression): Expression {
    const [item, key] = [elementOf(collection), elementOf(collection, 0)];
    const result = { list: elementOf(UNKNOWN), item: UNKNOWN };
    this.emit({ op: "loop", item, key, body: this.collect(() => (result.item = readBody(item))), result });
    return typed(result.list, builtin(result.item));
  }

  /** Reads an annotation of the next definition. A closure among its arguments is not that definition. */
  annotate(name: string, readArguments: () => Arguments, qualifier?: string): void {
    const earlier = this.annotations ?? [];
    this.annotations = undefined;
    const { args, labels } = readArguments();
    this.annotations = [...earlier, { name, args, labels, qualifier }];
  }

  /** Opens a scope that lasts until the one around it is left. */
  enter({ startIndex, endIndex }: Extent, owner?: Definition): Scope {
    this.scope = { path: "", parent: this.scope, start: startIndex, end: endIndex, owner };
    this.scopes.push(this.scope);
    return this.scope;
  }

  within<Result>(extent: Extent, work: () => Result, owner?: Definition): Result {
    const outer = this.scope;
    const inner = this.enter(extent, owner);
    if (owner) owner.inner = inner;
    this.depth += 2;
    const result = work();
    this.depth -= 2;
    this.scope = outer;
    return result;
  }

  /** For code that stands in the current scope, and is evaluated in the one around it. */
  outside<Result>(work: () => Result): Result {
    const inner = this.scope;
    this.scope = inner.parent ?? inner;
    const result = work();
    this.scope = inner;
    return result;
  }

  /** The nearest function or type around the current place that passes `test`. */
  enclosing(test: (owner: Definition) => boolean): Definition | undefined {
    let scope: Scope | undefined = this.scope;
    while (scope && !(scope.owner && test(scope.owner))) scope = scope.parent;
    return scope?.owner;
  }

  /** The nearest type around the current place. */
  get enclosingType(): Definition | undefined {
    return this.enclosing(({ kind }) => kind === "type");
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

  /** A name that may be no use at all. Where nothing binds it, it is judged as the text that no parser reads is. */
  tryUse(name: Name, of?: Expression, space?: Space): Reference {
    const reference = this.mention(name, space, of);
    if (name) this.tentativeUses.push(reference);
    return reference;
  }

  /** A value of the type that goes by this name, as a literal's type does without being written. */
  typeNamed(name: string, node: Pick<Node, "startIndex">, args: Expression[] = []): Expression {
    return instanceOf(this.mention(spelt(name, node), "type"), args);
  }

  /** With no specifier, the file itself. */
  module(specifier?: string): Expression {
    return { op: "module", specifier, scope: this.scope };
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
    const given = this.readArguments(argumentNodes);
    this.markCalled(callee, argumentNodes && given, relation);
    return this.invoke(callee, given, typeArgs);
  }

  /** Makes a use count as a call, and adds no statement. */
  markCalled(callee: Expression, given: Arguments | undefined, relation: Relation = "calls"): void {
    if (callee.op === "reference") Object.assign(callee, { relation, arity: given?.args.length, args: [], ...given });
  }

  /** A call whose arguments have been read. It does not make its callee count as called. */
  invoke(callee: Expression, { args, labels }: Arguments, typeArgs?: Expression[]): Call {
    args.forEach((argument, index) =>
      this.expect(argument, { op: "parameter", of: callee, index, label: labels?.[index] }),
    );
    if (typeArgs?.length && callee.op === "reference") Object.assign(callee, { typeArgs });
    const call: Call = { op: "call", callee, args, labels, typeArgs, at: offsetOf(callee) ?? this.scope.start };
    this.emit(call);
    return call;
  }

  readonly expect = expect;

  /** A member is no statement: it gets its value when it is first read. */
  declare(kind: Definition["kind"], name: Name, traits: Traits = {}): Definition {
    const definition = this.define(kind, name, traits);
    if (definition.scope.owner?.kind !== "type" && kind !== "type-alias") this.emit({ op: "declare", definition });
    return definition;
  }

  private define(kind: Definition["kind"], name: Name, traits: Traits): Definition {
    const space = kind === "variable" || kind === "function" ? "value" : kind === "type-alias" ? "type" : undefined;
    const at = name?.startIndex ?? this.scope.start;
    const definition: Definition = { kind, name: name?.text ?? "", at, scope: this.scope, space, ...traits };
    if (this.annotations) definition.annotations = this.annotations;
    this.annotations = undefined;
    if (definition.name === "") return definition;
    this.bind(definition, definition.scope);
    this.definitions.push(definition);
    return definition;
  }

  /** Makes a definition known by its name in `scope`, which need not be its own. */
  bind(definition: Definition, scope: Scope): void {
    const bindings = (scope.bindings ??= new Map<string, Definition[]>());
    const namesakes = bindings.get(definition.name);
    if (namesakes) namesakes.push(definition);
    else bindings.set(definition.name, [definition]);
  }

  /** A variable that is visible after `statement`, to the end of the scope. */
  declareLocal(name: Name, value: Maybe<Expression>, statement: Pick<Node, "endIndex">): Definition {
    return this.declare("variable", name, {
      value: value ?? undefined,
      reach: { from: statement.endIndex, to: Infinity, isHoisted: false },
    });
  }

  /** An assignment that declares its variable. It hides earlier ones only inside `block`, which may not be run. */
  declareAssigned(name: Name, value: Maybe<Expression>, from: number, block: Maybe<Extent>, traits?: Traits): void {
    this.declare("variable", name, {
      ...traits,
      value: value ?? undefined,
      reach: { from, to: block?.endIndex ?? from, isHoisted: true },
    });
  }

  /** After a test of its type, a local variable may have that type as well. */
  narrow(name: Name, value: Maybe<Expression>, test: Node): void {
    if (!this.scope.bindings?.get(name?.text ?? "")?.some(({ reach }) => reach)) return;
    const tested = typed(this.mention(name), value ?? UNKNOWN);
    this.declareAssigned(name, tested, test.endIndex, undefined, { guarded: guardedBy(test) });
  }

  declareParameter(
    name: Name,
    value: Expression | undefined,
    count: Parameter["count"] = "one",
    fallback?: Expression,
  ): Definition {
    const reach = { from: this.scope.start, to: Infinity, isHoisted: true };
    const definition = this.define("variable", name, {
      value: count === "rest" ? builtin(value ?? UNKNOWN) : value,
      reach,
    });
    this.scope.owner?.parameters?.push({ definition, count, fallback });
    return definition;
  }

  declareTypeParameter(owner: Definition, name: Name, bounds: readonly Expression[] = []): void {
    (owner.typeParameters ??= []).push(
      this.declare("type-alias", name, { value: either(...bounds), isTypeParameter: true }),
    );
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
      if (returnsBody) this.addReturn(value);
      if (written) for (const each of returned) this.expect(each, written);
      definition.returnType ??= written;
      definition.value = written ?? either(...returned);
    };
    definition.body = this.collect(() => this.within(extent, readParts, definition));
    this.returned = outer;
    return valueOf(definition);
  }

  /** What a generator gives is no sure sign of its type, since a decorator may make it a fixture or a context. */
  addYield(value: Expression): void {
    const generator = this.enclosing(({ kind }) => kind === "function");
    if (generator) mayAlsoBe(generator, value);
  }

  addReturn(value: Expression): void {
    this.returned.push(value);
    this.emit({ op: "return", value });
  }

  declareType(extent: Extent, { name, traits, self, header, members, runsBody }: TypeParts): Definition {
    const definition = this.declare("type", name, { bases: [], ...traits });
    this.within(extent, () => {
      definition.bases?.push(...(header?.(definition) ?? []));
      if (self) this.define("variable", spelt(self, extent), { value: instanceOf(valueOf(definition)) });
      const readMembers = (): void => this.within(extent, () => members(definition), definition);
      if (runsBody) readMembers();
      else this.collect(readMembers);
    });
    if (definition.attachedTo) this.attachments.push(definition);
    return definition;
  }

  private isTooDeep(): boolean {
    this.wasTooDeep ||= this.depth >= MAX_DEPTH;
    return this.depth >= MAX_DEPTH;
  }
}
