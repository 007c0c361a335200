// What each kind of statement does. Every branch is taken.
import { methodNamed } from "../../../languages/routes.js";
import type { Case, Expression, Loop, Statement } from "../../../model/model.js";
import { replacing } from "./choices.js";
import { findFrame, innerFrame, selfIn, type Frame } from "./frames.js";
import type { Interpreter } from "./interpreter.js";
import { membersOf } from "./members.js";
import {
  force,
  holdsRouter,
  isVague,
  itemsOf,
  peek,
  textOrPlaceholder,
  textValue,
  UNKNOWN,
  type Value,
} from "./values.js";

export class Statements {
  constructor(private readonly interpreter: Interpreter) {}

  execute(statement: Statement, frame: Frame): void {
    switch (statement.op) {
      case "call":
        // It may have run already, for a definition that was needed early.
        if (!frame.values.has(statement))
          frame.values.set(statement, this.interpreter.calls.evaluate(statement, frame));
        return;
      case "declare":
        return this.interpreter.definitions.declare(statement.definition, frame);
      case "assign": {
        const value = this.interpreter.evaluate(statement.value, frame);
        // A condition that puts a slash before a text is there to rule out the empty text.
        const isRuledOut =
          this.interpreter.isConditional && statement.value.op === "join" && value.is === "text" && value.text === "/";
        return isRuledOut ? undefined : this.assign(statement.target, value, frame);
      }
      case "return": {
        const value = this.interpreter.evaluate(statement.value, frame);
        if (value.is !== "nothing") findFrame(frame, ({ results }) => results)?.results?.push(value);
        return;
      }
      case "branch":
        if (statement.when && this.isRuledOut(statement.when, frame)) return;
        return this.interpreter.run(statement.body, frame, true);
      case "loop":
        return this.loop(statement, frame);
    }
  }

  /** Only a switch on an HTTP method is decided, since any other known text may be a setting's default. */
  private isRuledOut({ subject, values }: Case, frame: Frame): boolean {
    const known = peek(this.interpreter.evaluate(subject, frame));
    if (known.is !== "text" || !methodNamed(known.text)) return false;
    return values
      .map((each) => force(this.interpreter.evaluate(each, frame)))
      .every((each) => each.is === "text" && each.text !== known.text);
  }

  private loop({ item, key, body, result }: Loop, frame: Frame): void {
    const { interpreter } = this;
    const entries = this.entriesToVisit(interpreter.evaluate(item.of, frame));
    // The body of a loop over something unknown is still read once.
    const items = (entries ?? [[UNKNOWN, UNKNOWN]]).map((entry) => {
      const inner = innerFrame(frame);
      inner.values.set(key, entry[0]).set(item, entry[1]);
      return interpreter.functions.inLoop(entries && entry, () => {
        interpreter.run(body, inner, interpreter.isConditional);
        return result ? interpreter.evaluate(result.item, inner) : UNKNOWN;
      });
    });
    if (result) frame.values.set(result.list, { is: "list", items });
  }

  private entriesToVisit(collection: Value): (readonly [key: Value, item: Value])[] | undefined {
    const look = this.interpreter.plan.seeksRequests ? peek : force;
    const known = look(collection);
    // A condition keeps null from a loop. Without one, code that was not followed must have replaced it.
    if (known.is === "nothing" && this.interpreter.isConditional && look === force) return [];
    if (known.is === "list" && (known.isWhole || known.items.length > 0))
      return itemsOf(known, look).map(({ value }, at) => [textValue(String(at)), value]);
    // A named type of list or map has no members of its own.
    if (known.is === "object" && known.fields.size > 0 && !(known.type && membersOf(known.type.node, "variable")[0]))
      return [...known.fields].map(([key, item]) => [textValue(key), item]);
    return undefined;
  }

  private assign(target: Expression, value: Value, frame: Frame): void {
    const variable = target.op === "reference" && !target.of && this.interpreter.names.variableOf(target, frame);
    if (!variable) return this.assignMember(target, value, frame);
    const { values } = findFrame(frame, (each) => each.values.has(variable)) ?? frame;
    const earlier = values.get(variable) ?? UNKNOWN;
    // What the variable's type told is worth more than a value that tells nothing.
    if (isVague(peek(value)) && ["router", "object"].includes(peek(earlier).is)) return;
    values.set(variable, this.interpreter.isConditional ? replacing(earlier, value) : value);
  }

  private assignMember(target: Expression, value: Value, frame: Frame): void {
    const name =
      target.op === "element"
        ? this.interpreter.expressions.keyOf(target, frame)
        : target.op === "reference"
          ? target.name
          : undefined;
    if (name === undefined || isVague(value)) return;
    // Only a router, or a package's variable that is set as a file loads, is worth the parsing to find its place.
    const isRouter = holdsRouter(value, 0);
    const isSought = target.op === "reference" && (isRouter || (!target.of && !this.interpreter.trials.current));
    if (isSought && this.interpreter.names.assignElsewhere(target, value, frame)) return;
    const written = "of" in target ? target.of : undefined;
    const receiver = written ? this.interpreter.evaluate(written, frame) : (selfIn(frame) ?? UNKNOWN);
    const owner = isRouter ? force(receiver) : peek(receiver);
    const object = owner.is === "type" ? owner.shared : owner;
    if (object.is === "object") object.fields.set(name, value);
    if (object.is === "router" && /^(?:url_)?prefix$/.test(name)) object.prefix = textOrPlaceholder(force(value), name);
  }
}
