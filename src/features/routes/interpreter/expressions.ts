// The value of each kind of expression.
import { mentionIn, SPREAD, typeNamedBy } from "../../../model/expressions.js";
import type { Arguments, Element, Expression } from "../../../model/model.js";
import { firstKnown, merge } from "./choices.js";
import { findFrame, selfIn, valueIn, type Frame } from "./frames.js";
import type { Interpreter } from "./interpreter.js";
import { membersOf } from "./members.js";
import { listItem, mapItem } from "./rows.js";
import { spellingOf } from "./spelling.js";
import {
  force,
  holdsRouter,
  itemsOf,
  NOTHING,
  peek,
  pending,
  readVariable,
  textOrPlaceholder,
  textValue,
  UNKNOWN,
  type Argument,
  type Instance,
  type TypeValue,
  type Value,
} from "./values.js";

type Literal = Extract<Expression, { op: "record" }>;

const MAX_JOINED_LENGTH = 10_000;
const ROUTE_KEY = /^(?:[A-Z]+ +)?\//;

/** A list that is spread keeps its value and loses its type. So does a sum, which is no spread. */
const isSpread = (item: Expression): boolean =>
  item.op === "typed" && item.type.op === "unknown" && item.value.op !== "join";

/** The pieces of a path that a condition chooses between. A choice of hosts is a setting, and stays unknown. */
const pathsAmong = (value: Value | undefined): readonly string[] | undefined =>
  value?.is === "unknown" && value.choices?.every((each) => !each.includes("://")) ? value.choices : undefined;

function join(parts: readonly Expression[], values: readonly Value[], keepsChoices: boolean): Value {
  const compute = (): Value => {
    const known = values.map(force);
    if (known.some((part) => part.is === "list" || part.is === "router")) {
      const items = known.flatMap((part) => (part.is === "list" ? part.items : [part]));
      return items.length > MAX_JOINED_LENGTH ? UNKNOWN : { is: "list", items };
    }
    const texts = known.map((part, at) => textOrPlaceholder(part, spellingOf(parts[at])));
    const at = keepsChoices ? known.findLastIndex((part) => pathsAmong(part)) : -1;
    const choices = pathsAmong(known[at])?.map((each) => texts.with(at, each).join(""));
    if (choices?.every(({ length }) => length <= MAX_JOINED_LENGTH)) return { is: "unknown", choices };
    const [left = "", right = ""] = texts;
    // `index + 1` is a sum, of which nothing is known.
    const isSum = texts.length === 2 && known[0]?.is !== "text" && /^\d+$/.test(right);
    const text = isSum ? left : texts.join("");
    return text.length > MAX_JOINED_LENGTH ? UNKNOWN : textValue(text);
  };
  return values.some((value) => peek(value).is === "pending") ? pending(compute) : compute();
}

export class Expressions {
  constructor(private readonly interpreter: Interpreter) {}

  compute(expression: Expression, frame: Frame): Value {
    const { definitions, plan, names, statements } = this.interpreter;
    const valueOf = (part: Expression): Value => this.interpreter.evaluate(part, frame);
    switch (expression.op) {
      case "text":
        return textValue(expression.text);
      case "join":
        return join(expression.parts, expression.parts.map(valueOf), plan.seeksRequests === true);
      case "reference": {
        const { of, name, space } = expression;
        return of ? names.memberOf(valueOf(of), name, space) : names.lookUp(expression, frame);
      }
      case "call":
        if (!valueIn(frame, expression)) statements.execute(expression, frame);
        return valueIn(frame, expression) ?? UNKNOWN;
      case "element": {
        // Of a call's several results, only the first is followed.
        if (plan.rules.hasStructs && expression.index && expression.of.op === "call") return UNKNOWN;
        const known = valueIn(frame, expression);
        const key = known ? undefined : this.keyOf(expression, frame);
        return known ?? (key === undefined ? UNKNOWN : names.memberOf(valueOf(expression.of), key));
      }
      case "list": {
        const { items, isTuple } = expression;
        return {
          is: "list",
          items: items.map((item) => listItem(valueOf(item), item, frame)),
          spellings: items.map(spellingOf),
          spreads: isTuple ? [] : items.map(isSpread),
        };
      }
      case "record":
        return this.record(expression, frame);
      case "typed":
        return names.orByType(valueOf(expression.value), expression.type, frame);
      case "instance": {
        const members = expression.type.op === "definition" && expression.type.definition.inner;
        const self = members && findFrame(frame, ({ scope }) => scope === members)?.self;
        return self ? readVariable(self) : names.orByType(UNKNOWN, expression, frame);
      }
      case "receiver": {
        const self = selfIn(frame);
        return self ? readVariable(self) : valueOf(expression.otherwise);
      }
      case "definition":
        return definitions.valueOf(expression.definition, frame);
      case "module":
        return this.interpreter.moduleAt(expression.specifier, frame.file);
      case "either": {
        const options = expression.options.map(valueOf);
        // With null for its URL, a request is not made.
        const given = plan.seeksRequests ? options.filter(({ is }) => is !== "nothing") : options;
        return expression.isFallback ? firstKnown(given) : merge(given);
      }
      case "super": {
        const self = force(valueOf(expression.of));
        return (self.is === "object" && this.interpreter.members.routerWithin(self)) || UNKNOWN;
      }
      case "nothing":
        return NOTHING;
      default:
        return UNKNOWN;
    }
  }

  argumentsOf({ args, labels }: Arguments, frame: Frame): Argument[] {
    return args.flatMap((each, at): readonly Argument[] => {
      const label = labels?.[at];
      const name = label === SPREAD ? undefined : label;
      const given = { name, value: this.argumentOf(each, frame), spelling: spellingOf(each) };
      const rest = isSpread(each) ? peek(given.value) : undefined;
      if (rest?.is === "list" && (rest.isWhole || rest.items.length > 0)) return itemsOf(rest, peek);
      const spread = label === SPREAD || label === "**" ? force(given.value) : undefined;
      if (spread?.is === "object")
        return Array.from(spread.fields, ([name, value]) => ({ name, value, spelling: name }));
      // A rest parameter holds the arguments of both kinds that it took.
      const named = (spread?.is === "list" && spread.named) || undefined;
      return label === SPREAD ? [given, ...(named ?? [])] : (named ?? [given]);
    });
  }

  keyOf({ key, index, by }: Element, frame: Frame, look: (value: Value) => Value = peek): string | undefined {
    const computed = by && look(this.interpreter.evaluate(by, frame));
    return key ?? index?.toString() ?? (computed?.is === "text" ? computed.text : undefined);
  }

  /** Nothing can fill a struct between its literal and the call that it is written in. */
  private argumentOf(argument: Expression, frame: Frame): Value {
    const isStruct = argument.op === "record" && this.interpreter.plan.rules.hasStructs;
    return isStruct ? this.record(argument, frame, true) : this.interpreter.evaluate(argument, frame);
  }

  private record({ entries, type: declared }: Literal, frame: Frame, isComplete = false): Value {
    const written = typeNamedBy(declared);
    const fields = new Map<string, Value>();
    for (const { name, value } of entries) {
      const given = this.interpreter.evaluate(value, frame);
      const spread = name === undefined ? force(given) : undefined;
      if (name !== undefined) fields.set(name, ROUTE_KEY.test(name) ? mapItem(given, value, frame) : given);
      else if (spread?.is === "object") for (const [key, field] of spread.fields) fields.set(key, field);
    }
    const type = written && peek(this.interpreter.evaluate(written, frame));
    const make = (): Value => this.objectOf({ is: "object", fields, entries }, type, isComplete);
    // Only a router's holder is worth the parsing that it may take to find its type at once.
    if (type?.is !== "pending" || holdsRouter({ is: "object", fields })) return make();
    const trial = this.interpreter.trials.current;
    return pending(() => this.interpreter.trials.within(trial, make));
  }

  private objectOf(literal: Instance, written: Value | undefined, isComplete: boolean): Value {
    const { fields } = literal;
    const named = written && force(written);
    if (named?.is === "foreign" && fields.size === 0) return named;
    const type = named?.is === "object" ? named.type : named;
    if (type?.is !== "type") return literal;
    this.typeItems(fields, type);
    // A literal may give its fields by position.
    for (const [at, { name }] of fields.has("0") ? membersOf(type.node, "variable").entries() : []) {
      const field = fields.get(String(at));
      if (field) fields.set(name, field);
    }
    const object = this.interpreter.trials.noteObject({ ...literal, type });
    if (this.interpreter.plan.rules.hasStructs && (isComplete || holdsRouter(object))) this.fillStruct(fields, type);
    return object;
  }

  /** The literal of a named list or map may leave out the type of its items. */
  private typeItems(items: Map<string, Value>, { node, frame }: TypeValue): void {
    const [collection] = node.bases ?? [];
    const written = collection?.op === "builtin" ? typeNamedBy(collection.args.at(-1)) : undefined;
    for (const [key, item] of items)
      if (written && item.is === "object" && !item.type)
        items.set(key, this.objectOf(item, this.interpreter.evaluate(written, frame), false));
  }

  /**
   * Gives a struct the fields of those that it embeds, and an empty text for each that is left out. This holds only for an
   * argument or a router's wrapper: any other struct may be filled from settings, by code that is not followed.
   */
  private fillStruct(fields: Map<string, Value>, type: TypeValue): void {
    for (const base of this.interpreter.members.basesOf(type)) {
      const part = base.is === "type" ? peek(fields.get(base.node.name) ?? UNKNOWN) : UNKNOWN;
      for (const [name, field] of part.is === "object" ? part.fields : [])
        if (!fields.has(name)) fields.set(name, field);
    }
    for (const { name, value } of membersOf(type.node, "variable"))
      if (!fields.has(name) && mentionIn(value)?.name === "string") fields.set(name, textValue(""));
  }
}
