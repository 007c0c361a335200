// A library's source is not read, so the type of what it gives is not known. But that is mostly made of what the library was
// given: `useState<Cart>()`, `sortBy(carts)` and `session.query(Cart)` all give a cart, or something that holds some. So a
// receiver is followed back to the repository's objects that went in, and a member is sought among theirs.
import { isWrittenType, resultOf, UNKNOWN, valueOf } from "../model/expressions.js";
import type { Definition, Expression, Reference } from "../model/model.js";
import type { Evaluator } from "./evaluator.js";
import { instanceOfType } from "./hierarchy.js";
import { TAKES_NO_ITEM } from "./library.js";
import { isNamed, named, type Instance, type Named, type Value } from "./values.js";

/** These give what their callback returns, in place of what they had. */
const MAPS = /^(?:then\w*|and_then|Select(?:Many)?|(?:flat|filter|switch|merge|concat|compact)?_?[mM]ap\w*|let|run)$/;

/** A collection, a query or a stream has these itself. */
const OF_HOLDER =
  /^(?:all|any|count|each|every|length|limit|order|pipe|reduce|select|size|some|sort|subscribe|sum|then|where)$/i;

/** How many expressions one search may visit, and how deep an object may lie in type arguments. */
const MAX_STEPS = 60;
const MAX_NESTING = 3;

const isClosure = (value: Expression): boolean => value.op === "definition" && value.definition.kind === "function";

/** One search. It is short-lived, since what it has visited depends on where it began. */
export class Provenance {
  private readonly visited = new Set<Expression | Definition>();

  constructor(
    private readonly evaluator: Evaluator,
    /** It goes on past a type that seems known, to all else that the library was given. */
    private readonly takesAll = false,
  ) {}

  /** The members that a use names on the objects behind its receiver. */
  meaningsOf(use: Reference): Named[] {
    if (OF_HOLDER.test(use.name)) return [];
    return this.membersOf(this.takesAll ? this.behind(use.of) : this.behindOwner(use.of), use);
  }

  private membersOf(objects: readonly Instance[], use: Reference): Named[] {
    return objects.flatMap((object) => this.evaluator.lookup.memberOf(object, use, false)).filter(isNamed);
  }

  /** The objects that these values are, hold or make. */
  private objectsIn(values: readonly Value[], nesting = 0): Instance[] {
    return values.flatMap((value): Instance[] => {
      if (value.is === "instance") return [value];
      if (value.is === "foreign")
        return nesting < MAX_NESTING ? value.args.flatMap((held) => this.objectsIn(held(), nesting + 1)) : [];
      if (!isNamed(value)) return [];
      return value.definition.kind === "type" ? [instanceOfType(value.definition)] : this.behindContent(value);
    });
  }

  /** What a variable holds, or a function returns. */
  private behindContent({ definition, environment }: Named): Instance[] {
    if (this.visited.has(definition)) return [];
    this.visited.add(definition);
    const { kind, isGetter, value = UNKNOWN, hint } = definition;
    const content = kind === "function" && !isGetter ? resultOf(valueOf(definition)) : valueOf(definition);
    const objects = this.behindValues(this.evaluator.evaluate(content, environment), value);
    return objects.length > 0 ? objects : this.behind(hint);
  }

  private behind(value: Expression | undefined): Instance[] {
    if (!value || this.visited.has(value) || this.visited.size > MAX_STEPS) return [];
    this.visited.add(value);
    return this.behindValues(this.evaluator.evaluate(value), value);
  }

  /** The type arguments of an opaque value are those of whatever it was read from, so they tell least. */
  private behindValues(values: readonly Value[], source: Expression): Instance[] {
    const sure = values.filter((each) => each.is !== "foreign" || !each.isOpaque);
    const known = this.objectsIn(sure);
    if (this.takesAll && !isWrittenType(source)) return [...known, ...this.traceBack(source)];
    // A part whose type is known has nothing of the other parts.
    const isSettled = known.length > 0 || (source.op === "element" && sure.length > 0);
    const traced = isSettled ? known : this.traceBack(source);
    return traced.length > 0 || source.op === "reference" ? traced : this.objectsIn(values);
  }

  /** What one of our objects lacks comes from a library's base, which was given its type arguments: `props` of `Component<Props>`. */
  private behindOwner(owner: Expression | undefined): Instance[] {
    const { hierarchy } = this.evaluator;
    const objects = this.evaluator.evaluate(owner).filter((each) => each.is === "instance");
    if (objects.length === 0) return this.behind(owner);
    const bases = objects.flatMap((each) => hierarchy.ancestorsOf(each).filter(({ is }) => is === "foreign"));
    // A base that is given its own heir, as `Comparable<Cart>` is, tells nothing.
    return this.objectsIn(bases).filter(({ type }) => !objects.some((each) => hierarchy.derivesFrom(each.type, type)));
  }

  /** For an expression whose own type shows none of our objects. */
  private traceBack(value: Expression): Instance[] {
    if (this.visited.size > MAX_STEPS) return [];
    switch (value.op) {
      case "reference":
        return this.behindName(value);
      case "call":
        return this.behindCall(value.callee, value);
      case "parameter":
        return this.givenToCallback(value.of);
      case "definition":
        return this.behindContent(named(value.definition));
      case "element":
        return this.behind(value.of);
      case "typed":
        return this.firstOf([value.type, value.value]);
      case "either":
        return this.behindAll(value.options);
      case "list":
        return this.behindAll(value.items);
      case "record":
        return this.behindAll(value.entries.slice(0, MAX_STEPS).map((each) => each.value));
      case "join":
        return value.parts.some(({ op }) => op === "text") ? [] : this.firstOf(value.parts);
      case "builtin":
      case "instance":
        return this.behindAll(value.args);
      default:
        return [];
    }
  }

  private behindAll(values: readonly Expression[]): Instance[] {
    return values.slice(0, MAX_STEPS).flatMap((each) => this.behind(each));
  }

  private firstOf(values: readonly (Expression | undefined)[]): Instance[] {
    for (const value of values) {
      const objects = this.behind(value);
      if (objects.length > 0) return objects;
    }
    return [];
  }

  /** The definitions that a name means, or else the objects behind the library's value that it is a member of. */
  private follow(name: Reference): { meanings: Named[]; objects: Instance[] } {
    const own = this.evaluator.lookup.meaningsOf(name).filter(isNamed);
    // A promise has been read as what it gives.
    const objects = own.length > 0 ? [] : name.name === "then" ? this.behind(name.of) : this.behindOwner(name.of);
    return { meanings: [...own, ...this.membersOf(objects, name)], objects };
  }

  private behindName(name: Reference): Instance[] {
    const { meanings, objects } = this.follow(name);
    return meanings.length > 0 ? meanings.flatMap((each) => this.behindContent(each)) : objects;
  }

  private behindCall(
    callee: Expression,
    { args = [], typeArgs = [] }: Pick<Reference, "args" | "typeArgs">,
  ): Instance[] {
    if (callee.op !== "reference") return this.behind(callee);
    const { meanings, objects } = this.follow(callee);
    const results = meanings.flatMap((each) => this.behindContent(each));
    if (results.length > 0 || !meanings.every(({ definition }) => mayHandOn(definition))) return results;
    const written = this.behindAll(typeArgs);
    if (written.length > 0) return written;
    if (MAPS.test(callee.name) && args.length > 0) return this.behind(args.at(-1));
    // A collection's method is given tests and keys, of which only a callback's may be the result.
    return [...objects, ...this.behindAll(objects.length > 0 && !this.takesAll ? args.filter(isClosure) : args)];
  }

  /** A callback gets what the function that takes it was given besides, or else what the call around that one was. */
  private givenToCallback(type: Expression): Instance[] {
    if (type.op !== "parameter") return type.op === "reference" ? [] : this.behind(type);
    const { of: callee, index } = type;
    if (callee.op !== "reference" || TAKES_NO_ITEM.test(callee.name)) return [];
    const { meanings, objects } = this.follow(callee);
    if (!meanings.every(({ definition }) => mayHandOn(definition))) return [];
    if (objects.length > 0 && !this.takesAll) return objects;
    const others = (callee.args ?? []).filter((each, at) => at !== index && !isClosure(each));
    const given = [...objects, ...this.behindAll([...(callee.typeArgs ?? []), ...others])];
    return given.length > 0 || !callee.passedAs ? given : this.givenToCallback(callee.passedAs);
  }
}

/** A generic function of our own hands on what it is given, as a library's does. */
const mayHandOn = ({ kind, typeParameters }: Definition): boolean =>
  kind === "function" && typeParameters !== undefined;
