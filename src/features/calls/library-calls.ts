import type { Reference } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { instanceOfType } from "../../resolve/hierarchy.js";
import { containingTypeOf, type Value } from "../../resolve/values.js";
import { placeOf, type SymbolPlace } from "./places.js";

const foreignNames = (values: readonly Value[]): string[] =>
  values.flatMap((value) => (value.is === "foreign" && value.name !== "" ? value.name : []));

/** The repository's methods that a call on a library's interface may run: those of the types that derive from it. */
export function implementationsBehind({ store, evaluator }: Binder, { name, of }: Reference): SymbolPlace[] {
  const { hierarchy } = evaluator;
  const contracts = foreignNames(evaluator.evaluate(of).flatMap((value) => hierarchy.lineageOf(value)));
  const { paths } = contracts.length > 0 ? store.pathsDeclaring(name) : { paths: [] };
  return store.definitionsIn(paths, name).flatMap((method) => {
    const owner = method.kind === "function" ? containingTypeOf(method) : undefined;
    const bases = foreignNames(owner ? hierarchy.ancestorsOf(instanceOfType(owner)) : []);
    return (bases.some((base) => contracts.includes(base)) && placeOf(store, method)) || [];
  });
}
