// Whether two methods' signatures are sure to differ, so that one cannot implement the other.
import type { Definition, Expression, Scope } from "../../model/model.js";
import type { Evaluation, Value } from "../../resolve/values.js";
import { folderOf } from "../../workspace/paths.js";
import { BASIC_TYPES, isExported, MAP } from "./names.js";

const BASIC_ALIASES = new Map([
  ["byte", "uint8"],
  ["rune", "int32"],
]);
/** It also ends a ring of aliases. */
const MAX_NESTING = 4;

/** As much of a type as the model keeps: pointers, lengths and a map's key are not among it. */
type Shape =
  | { readonly is: "predeclared" | "library"; readonly name: string }
  | { readonly is: "declared"; readonly name: string; readonly folder: string }
  | { readonly is: "collection"; readonly element: () => readonly Value[] };

function shapeOf(value: Value): Shape | undefined {
  if (value.is !== "foreign" && value.is !== "instance") return undefined;
  const { name } = value.is === "foreign" ? value : value.type;
  if (name === "error" || BASIC_TYPES.has(name)) return { is: "predeclared", name: BASIC_ALIASES.get(name) ?? name };
  // A package may declare a type once for each platform.
  if (value.is === "instance")
    return name ? { is: "declared", name, folder: folderOf(value.type.scope.path) } : undefined;
  const element = value.args.at(-1);
  return name && name !== MAP ? { is: "library", name } : element && { is: "collection", element };
}

function shapesDiffer(a: Shape | undefined, b: Shape | undefined, nesting: number): boolean {
  if (!a || !b) return false;
  if (a.is === "collection" && b.is === "collection")
    return nesting < MAX_NESTING && typesDiffer(a.element(), b.element(), nesting + 1);
  // A library's name may be an alias of anything but the repository's own types.
  if (a.is === "library") return b.is === "declared";
  if (b.is === "library") return shapesDiffer(b, a, nesting);
  if (a.is === "declared" && b.is === "declared") return a.name !== b.name || a.folder !== b.folder;
  return a.is !== "predeclared" || b.is !== "predeclared" || a.name !== b.name;
}

const typesDiffer = (a: readonly Value[], b: readonly Value[], nesting = 0): boolean =>
  a.length > 0 &&
  b.length > 0 &&
  a.every((one) => b.every((other) => shapesDiffer(shapeOf(one), shapeOf(other), nesting)));

/** No results, or several, are read as a tuple. A collection has one part. */
const resultsOf = ({ value }: Definition): readonly (Expression | undefined)[] =>
  value?.op === "builtin" && value.args.length !== 1 ? value.args : [value];

const typesIn = (method: Definition): (Expression | undefined)[] => [
  ...resultsOf(method),
  ...(method.parameters ?? []).map(({ definition }) => definition.value),
];

const outlineOf = (method: Definition): string =>
  [resultsOf(method).length, ...(method.parameters ?? []).map(({ count }) => count)].join();

/** Whether a scope below the file's own declares a type parameter, which may stand for any type. */
function isGeneric(scope: Scope | undefined): boolean {
  if (!scope?.parent?.parent) return false;
  const declared = [...(scope.bindings?.values() ?? [])].flat();
  return declared.some(({ kind }) => kind === "type-alias") || isGeneric(scope.parent);
}

export function signaturesDiffer(a: Definition, b: Definition, evaluation: Evaluation): boolean {
  if (a.kind !== "function" || b.kind !== "function") return false;
  // A name that is not exported is a different name in each package.
  if (!isExported(a.name) && folderOf(a.scope.path) !== folderOf(b.scope.path)) return true;
  if (outlineOf(a) !== outlineOf(b)) return true;
  if (isGeneric(a.scope) || isGeneric(b.scope)) return false;
  const others = typesIn(b);
  return typesIn(a).some((type, index) => typesDiffer(evaluation.evaluate(type), evaluation.evaluate(others[index])));
}
