// The interpreter's functions and types as frameworks see them.
import { typeNamedBy } from "../../../model/expressions.js";
import type { Annotated, Declaration, Handler, Term } from "../../../model/framework.js";
import type { Definition, Scope } from "../../../model/model.js";
import { lastPartOf } from "../../../syntax/nodes.js";
import { annotationsOn } from "./annotations.js";
import { ValueArguments } from "./call-terms.js";
import { boundMethod, innerFrame, isInCall, lineAt } from "./frames.js";
import type { Interpreter } from "./interpreter.js";
import { membersOf, namespaceOf } from "./members.js";
import { spellingOf } from "./spelling.js";
import { ValueTerm } from "./terms.js";
import { NOTHING, type Closure, type TypeValue } from "./values.js";

export const ANONYMOUS = "(anonymous)";

export class ValueDeclaration implements Declaration {
  readonly is: Declaration["is"];
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly modifiers: readonly string[];

  constructor(
    private readonly interpreter: Interpreter,
    private readonly value: Closure | TypeValue,
  ) {
    this.is = value.is;
    this.name = value.node.name;
    this.file = value.frame.file;
    const { name, at, inner } = value.node;
    this.line = lineAt(value.frame, name === "" ? (inner?.start ?? at) : at);
    this.modifiers = value.node.modifiers ?? [];
  }

  get handler(): Handler {
    const { value, file, line } = this;
    if (value.is === "function") this.interpreter.trials.noteHandler(value.node);
    const owner = value.is === "function" && value.owner ? `${value.owner}.` : "";
    return { name: this.name === "" ? ANONYMOUS : owner + this.name, file, line };
  }

  get parameterNames(): string[] {
    return this.value.node.parameters?.map(({ definition }) => definition.name) ?? [];
  }

  get parameterTypes(): string[] {
    const { parameters = [] } = this.value.node;
    return parameters.map(({ definition }) => lastPartOf(spellingOf(typeNamedBy(definition.value))));
  }

  get namespace(): string {
    return namespaceOf(this.value.node, this.value.frame);
  }

  get calls(): string[] {
    return (this.value.node.body ?? []).flatMap((each) =>
      each.op === "call" ? [lastPartOf(spellingOf(each.callee))] : [],
    );
  }

  receiversOf(method: string): Term[] {
    const {
      value: { node, frame },
      interpreter,
    } = this;
    return (node.body ?? []).flatMap((each) =>
      each.op === "call" && each.callee.op === "reference" && each.callee.name === method && each.callee.of
        ? new ValueTerm(
            interpreter,
            interpreter.evaluate(each.callee.of, innerFrame(frame)),
            spellingOf(each.callee.of),
          )
        : [],
    );
  }

  get methods(): Declaration[] {
    const { value: type, interpreter } = this;
    if (type.is !== "type") return [];
    return membersOf(type.node, "function").map(
      (method) => new ValueDeclaration(interpreter, boundMethod(type, method, type.shared)),
    );
  }

  get lineage(): Declaration[] {
    const { value, interpreter } = this;
    return value.is === "type"
      ? interpreter.members.lineageOf(value).map((type) => new ValueDeclaration(interpreter, type))
      : [];
  }

  get foreignBases(): string[] {
    return this.value.is === "type" ? this.interpreter.members.foreignBasesOf(this.value).map(lastPartOf) : [];
  }

  get result(): Term {
    const { value, interpreter } = this;
    return new ValueTerm(interpreter, value.is === "function" ? interpreter.functions.try(value) : NOTHING, "");
  }

  get returnType(): Term {
    const { value, interpreter } = this;
    const written = typeNamedBy(value.node.returnType);
    return new ValueTerm(interpreter, written ? interpreter.evaluate(written, value.frame) : NOTHING, "");
  }

  annotations(...names: readonly string[]): Annotated[] {
    return this.annotationsOf(this.value.node, names);
  }

  annotationsAround(...names: readonly string[]): Annotated[] {
    const found: Annotated[] = [];
    for (let scope: Scope | undefined = this.value.node.scope; scope; scope = scope.parent)
      if (scope.owner) found.unshift(...this.annotationsOf(scope.owner, names));
    return found;
  }

  private annotationsOf(node: Definition, names: readonly string[]): Annotated[] {
    const { value, interpreter } = this;
    // The annotations of a local definition may use the arguments of the call that made it.
    const cache = isInCall(value.frame) ? undefined : interpreter.annotations;
    const applied = cache?.get(node) ?? annotationsOn(interpreter, value, node);
    cache?.set(node, applied);
    return applied
      .filter(({ name }) => names.includes(name))
      .map((each) => {
        const instance = new ValueTerm(interpreter, each.instance ?? NOTHING, "");
        return Object.assign(new ValueArguments(interpreter, each.given()), {
          name: each.name,
          qualifier: each.qualifier,
          instance,
        });
      });
  }
}
