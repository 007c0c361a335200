// A route's handler is the application's own function, not the adapter or the guard that is wrapped around it.
import { preferring } from "../../../collections.js";
import type { Call, Term } from "../../../model/framework.js";
import { referencesWithin } from "../../../model/indexes.js";
import type { Definition, Expression, Reference } from "../../../model/model.js";
import { findFrame, valueIn } from "./frames.js";
import type { Interpreter } from "./interpreter.js";
import { spellingOf } from "./spelling.js";
import { force, isFirstVisit, madeByCall, type Known, type Value } from "./values.js";

const ERROR = /^(?:e|ex|exc|err(?:or)?)$/;

/**
 * The function that a helper was given, if this is a closure of that helper which hands its request on to it, to another
 * function together with it, or returns its result. Among several functions, a part of the request is enough.
 */
export function wrappedBy({ names }: Interpreter, closure: Known, termOf: (value: Value) => Term): Term | undefined {
  if (closure.is !== "function") return undefined;
  const { node, frame } = closure;
  const given = findFrame(frame, ({ results }) => results)?.scope?.owner?.parameters ?? [];
  const request = node.parameters?.slice(0, 2).map(({ definition }) => definition.name) ?? [];
  if (!node.inner || !frame.model || given.length === 0 || request.length === 0) return undefined;
  const functionIn = (variable: Definition | undefined): Term[] => {
    const value = variable && given.some(({ definition }) => definition === variable) && valueIn(frame, variable);
    // The helper may have put this very closure in its parameter.
    const term = value && force(value) !== closure && termOf(value);
    return term && isOrWrapsFunction(term, new Set()) ? [term] : [];
  };
  const functionsNamed = (each: Expression): Term[] =>
    each.op === "reference" && !each.of ? functionIn(names.variableOf(each, frame)) : [];
  const last = node.body?.at(-1);
  const isReturned = (call: Reference): boolean =>
    last?.op === "return" && last.value.op === "call" && last.value.callee === call;
  const uses = referencesWithin(frame.model, node.inner).flatMap((call) => {
    const passed = request.filter((name) => call.args?.some((argument) => spellingOf(argument) === name));
    const isWhole = passed.length === request.length;
    const isOfSeveral = (): boolean => given.flatMap(({ definition }) => functionIn(definition)).length > 1;
    if (!isWhole && !isReturned(call) && !(passed.length > 0 && functionsNamed(call).length > 0 && isOfSeveral()))
      return [];
    return [call, ...(isWhole ? (call.args ?? []) : [])].flatMap(functionsNamed).map((term) => ({ call, term }));
  });
  // A guard runs before the handler, and a handler of errors takes the error first.
  return preferring(uses, ({ call }) => !ERROR.test(spellingOf(call.args?.[0]))).at(-1)?.term;
}

export const functionsAmong = (terms: readonly Term[]): Term[] =>
  terms.filter((each) => isOrWrapsFunction(each, new Set()));

/** A wrapper takes its handler as an argument, among its options, or as its receiver. */
export function functionGivenTo({ args, receiver }: Call): Term | undefined {
  const lastFunction = (terms: readonly Term[]) => functionsAmong(terms).at(-1);
  return (
    lastFunction(args) ??
    lastFunction(args.flatMap(({ entries }) => entries.find(([key]) => key === "handler")?.[1] ?? [])) ??
    lastFunction([receiver]) ??
    // A function that has been given a named type looks like an object of that type.
    receiver.origin?.args.find(({ declaration }) => declaration?.is === "function")
  );
}

function isOrWrapsFunction({ declaration, origin }: Term, seen: Set<Call>): boolean {
  if (declaration) return declaration.is === "function";
  return !!origin && isFirstVisit(seen, origin) && origin.args.some((inner) => isOrWrapsFunction(inner, seen));
}

/** Whether nothing is known of a helper's handler, or of what it wraps although the helper was given a function. */
export function isLost(handler: Value, given: Value): boolean {
  if (force(handler).is === "unknown") return true;
  const made = madeByCall(handler);
  const wrapped = "origin" in made ? made.origin?.given[0] : undefined;
  return !!wrapped && force(wrapped.value).is === "unknown" && force(given).is === "function";
}
