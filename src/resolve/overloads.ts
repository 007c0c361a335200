// Which overloads a call can mean, by the types of its arguments. A type that is not known rules nothing out.
import { elementOf } from "../model/expressions.js";
import type { Definition, Expression, Reference } from "../model/model.js";
import type { Evaluator } from "./evaluator.js";
import type { Foreign, Instance } from "./values.js";

type Fit = "exact" | "derived" | "wrong";

/** An object's type, where there is just one and it has a name. */
function typeOf(expression: Expression | undefined, evaluator: Evaluator): Instance | Foreign | undefined {
  const [value, another] = evaluator.evaluate(expression);
  if (another) return undefined;
  return value?.is === "instance" || (value?.is === "foreign" && value.name !== "" && !value.isOpaque)
    ? value
    : undefined;
}

function fitOf(
  given: Instance | Foreign,
  { parameters = [] }: Definition,
  index: number,
  evaluator: Evaluator,
): Fit | undefined {
  const { definition, count } = parameters[index] ?? parameters.at(-1) ?? {};
  const wanted = typeOf(
    count === "rest" && definition?.value ? elementOf(definition.value) : definition?.value,
    evaluator,
  );
  if (!wanted) return undefined;
  const lineage = evaluator.hierarchy.lineageOf(given);
  const distance = lineage.findIndex((each) =>
    each.is === "instance"
      ? wanted.is === "instance" && each.type === wanted.type
      : each.is === "foreign" && wanted.is === "foreign" && each.name === wanted.name,
  );
  if (distance !== -1) return distance === 0 ? "exact" : "derived";
  // What a library's type derives from is not known, and every type derives from the root of all.
  const mayDerive =
    wanted.is === "foreign" &&
    (/^(Any|Object|object)$/.test(wanted.name) || lineage.some(({ is }) => is === "foreign"));
  return mayDerive ? undefined : "wrong";
}

/** For each argument, an overload is dropped if another takes it better. With none better, a conversion may apply. */
export function closestOverloads(
  overloads: readonly Definition[],
  { args = [], labels }: Reference,
  evaluator: Evaluator,
): readonly Definition[] {
  return args.reduce((left, argument, index) => {
    const given = left.length > 1 && !labels?.[index] ? typeOf(argument, evaluator) : undefined;
    if (!given) return left;
    const fits = left.map((overload) => fitOf(given, overload, index, evaluator));
    const best = (["exact", "derived", undefined] as const).find((fit) => fits.includes(fit));
    const closest = left.filter((_, at) => fits[at] === best);
    return closest.length > 0 ? closest : left;
  }, overloads);
}
