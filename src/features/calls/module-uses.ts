// A module that is used as a value, as in `handlers[name]()`, lets any of its functions run with no word of that function's name.
import type { Definition, Reference } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { Importers, importsOfFile, offeredBy } from "../../resolve/importers.js";
import { containingTypeOf } from "../../resolve/values.js";
import { describerOf, type OpenMatch } from "../accounting/accounting.js";
import { surroundingsAt } from "../accounting/appearance.js";

/** As in `spyOn(module, "name")`, the member is named after all. So it is where the module is taken apart. */
const NAMES_MEMBER = /^(?:(?:, |\[)["']\w+["']|\s*[?!]?\.)/;

/** The places where the module that offers `definition` is such a value. */
export function usesOfModule(binder: Binder, definition: Definition): OpenMatch[] {
  const { store } = binder;
  const source = store.summaryOf(definition.scope.path);
  if (!source || store.rules.checksArity || store.rules.hasFixedNames || containingTypeOf(definition)) return [];
  if (!offeredBy(source).includes(definition.name)) return [];
  const importers = new Importers(binder);
  return [...importsOfFile(store, source.path).keys()].flatMap((path) => {
    const model = store.summaryOf(path);
    if (!model) return [];
    const isOpen = ({ relation, at, name }: Reference): boolean => {
      const { before, after } = surroundingsAt(model.text, at, name);
      return relation === "references" && !NAMES_MEMBER.test(after) && !before.endsWith("} = ");
    };
    const describe = describerOf(path, model.text);
    return importers
      .usesAsValue(model, source)
      .filter(isOpen)
      .map(({ at }): OpenMatch => ({ ...describe(at), reason: "unknown-receiver", isWeak: true }));
  });
}
