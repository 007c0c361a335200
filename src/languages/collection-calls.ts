// The calls of standard libraries that build a list or a map, or visit its items, under their names in several languages.
import type { Reply, Term } from "../model/framework.js";

export const VISITS = /^(?:for_?each|each(?:_with_index)?|(?:flat_?)?map|select(?:many)?)$/i;
const FOLDS = /^(?:reduce|fold|inject|Aggregate)$/;
const ADDS = /^(?:push|append|extend|insert|unshift|[aA]dd(?:All|Range)?)$/;
const CONCATENATES = /^(?:[cC]oncat|chain|array_merge)$/;
const FLATTENS = /^(?:flat(?:ten)?|sum|from_iterable)$/;
/** Every branch is taken, so a filter keeps each item. Their order does not matter. */
const KEEPS_ITEMS =
  /^(?:filter|reject|where|sort(?:ed|_by)?|orderby|reversed?|uniq|compact|(?:to_?)?(?:list|a|array|vec|set|tuple)|(?:into_)?iter|stream|collect|from|all|copy|clone)$/i;

const spread = (term: Term): readonly Term[] => (term.isList ? term.elements : [term]);

const isFunction = (term: Term): boolean => term.declaration?.is === "function";

function listCall(name: string, list: Term, args: readonly Term[]): Reply {
  const { elements } = list;
  if (ADDS.test(name)) return list.push(args.slice(name === "insert" ? 1 : 0));
  if (VISITS.test(name)) {
    const visit = args.at(-1);
    // Ruby's `select` is a filter.
    return name === "select" ? list : elements.map((item, at) => visit?.call(item, String(at)));
  }
  if (FOLDS.test(name)) {
    const [step, start] = [args.find(isFunction), args.find((each) => !isFunction(each))];
    return start && elements.reduce((result, item) => step?.call(result, item) ?? result, start);
  }
  if (CONCATENATES.test(name)) return [list, ...args].flatMap(spread);
  if (FLATTENS.test(name)) return elements.flatMap(spread);
  if (name === "zip") return elements.map((item, at) => [item, ...args.map((other) => other.elements[at])]);
  if (name === "enumerate") return elements.map((item, at) => [String(at), item]);
  return KEEPS_ITEMS.test(name) ? list : undefined;
}

/** `subject` is the receiver, or a function's first argument. A block that follows the call is the last of `args`. */
export function collectionCall(name: string, subject: Term, args: readonly Term[]): Reply {
  if (subject.isList) return listCall(name, subject, args);
  const entries = /^(?:items|entries|keys|values)$/i.test(name) ? subject.entries : [];
  if (entries.length === 0) return undefined;
  return /keys|values/i.test(name) ? entries.map((entry) => entry[Number(/values/i.test(name))]) : entries;
}

/** One map with the entries of each, as `Object.assign` makes. */
export const mergedEntries = (maps: readonly Term[]): Map<string, Term> =>
  new Map(maps.flatMap(({ entries }) => entries));
