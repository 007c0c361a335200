// A route's handler is the application's own function, not the adapter or the guard that is wrapped around it.
import { firstOf } from "../../../collections.js";
import type { Call, Term } from "../../../model/framework.js";
import { referencesWithin } from "../../../model/indexes.js";
import type { Expression, Reference } from "../../../model/model.js";
import { findFrame } from "./frames.js";
import type { Interpreter } from "./interpreter.js";
import { spellingOf } from "./spelling.js";
import { force, isFirstVisit, madeByCall, UNKNOWN, type Known, type Value } from "./values.js";

/**
 * The function that a helper was given, if this is a closure of that helper which hands its request on to it, to another
 * function together with it, or returns its result.
 */
export function wrappedBy({ names }: Interpreter, closure: Known): Value | undefined {
  if (closure.is !== "function") return undefined;
  const { node, frame } = closure;
  const given = findFrame(frame, ({ results }) => results)?.scope?.owner?.parameters ?? [];
  const request = node.parameters?.slice(0, 2).map(({ definition }) => definition.name) ?? [];
  if (!node.inner || !frame.model || given.length === 0 || request.length === 0) return undefined;
  const last = node.body?.at(-1);
  const handedOn = (call: Reference): Expression[] => {
    if (request.every((name) => call.args?.some((argument) => spellingOf(argument) === name)))
      return [call, ...(call.args ?? [])];
    return last?.op === "return" && last.value.op === "call" && last.value.callee === call ? [call] : [];
  };
  return firstOf(referencesWithin(frame.model, node.inner).flatMap(handedOn), (each) => {
    if (each.op !== "reference" || each.of) return undefined;
    const variable = names.variableOf(each, frame);
    const value = given.some(({ definition }) => definition === variable) ? force(names.lookUp(each, frame)) : UNKNOWN;
    return value.is === "function" && value.node !== node ? value : undefined;
  });
}

/** A wrapper takes its handler as an argument, among its options, or as its receiver. */
export function functionGivenTo({ args, receiver }: Call): Term | undefined {
  const lastFunction = (terms: readonly Term[]) => terms.findLast((each) => isOrWrapsFunction(each, new Set()));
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
