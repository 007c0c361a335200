// The values that an expression may have, each once.
import { compareText } from "../text/order.js";
import { isNamed, type Named, type Value } from "./values.js";

/** A union wider than this says too little to be worth following. */
const MAX_ALTERNATIVES = 12;

const isPartialType = (value: Value): value is Named =>
  isNamed(value) && value.definition.name !== "" && value.definition.attachedTo !== undefined;

/** A type that is declared in parts goes by its first, wherever it is named from. */
function withFirstPart(values: readonly Value[]): readonly Value[] {
  const parts = values
    .filter(isPartialType)
    .sort(({ definition: a }, { definition: b }) => compareText(a.scope.path, b.scope.path) || a.at - b.at);
  const isFirst = (part: Named): boolean =>
    parts.find(({ definition }) => definition.name === part.definition.name) === part;
  return parts.length > 1 ? values.filter((value) => !isPartialType(value) || isFirst(value)) : values;
}

export function distinct(values: readonly Value[]): readonly Value[] {
  if (values.length < 2) return values;
  // A class goes by its scope, to stay apart from its objects.
  const identityOf = (value: Value): unknown =>
    value.is === "instance"
      ? value.type
      : value.is === "definition"
        ? (value.definition.inner ?? value.definition)
        : value.is === "foreign" && value.args.length === 0
          ? `${value.name} ${value.isOpaque === true} ${value.global === value.name}`
          : value;
  const kept = [
    ...new Map(
      withFirstPart(values)
        .toReversed()
        .map((value) => [identityOf(value), value]),
    ).values(),
  ].reverse();
  return kept.length > MAX_ALTERNATIVES ? [] : kept;
}
