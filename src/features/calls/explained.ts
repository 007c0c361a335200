// Which matches of a name a search for callers has settled. `accounting/` looks at the rest.
import { definitionsNamed } from "../../model/indexes.js";
import type { Definition, Reference } from "../../model/model.js";
import type { AliasSearch } from "../../resolve/aliases.js";
import type { Binder } from "../../resolve/binder.js";
import { containingTypeOf, isField } from "../../resolve/values.js";
import type { Explained } from "../accounting/accounting.js";
import { membersHolding } from "./held-functions.js";
import { usesIn } from "./uses.js";

/** The member that a variable takes under the same name, as in the pattern `{ total = 0 }` or in `{ total: cart.total }`. */
export function memberTakenBy(variable: Definition, value = variable.value): Reference | undefined {
  if (value?.op === "either") return value.options.map((each) => memberTakenBy(variable, each)).find(Boolean);
  if (value?.op === "typed") return memberTakenBy(variable, value.value);
  return variable.kind === "variable" && value?.op === "reference" && value.of && value.name === variable.name
    ? value
    : undefined;
}

const isPattern = (variable: Definition): boolean => memberTakenBy(variable)?.at === variable.at;

/** What defines a name may also use a member of that name. So does a later assignment, or the key of a nameless object. */
function mayUse(definition: Definition, target: Definition): boolean {
  const [owner, own] = [containingTypeOf(target), containingTypeOf(definition)];
  if (!owner || definition.kind === "alias" || (own === owner && definition.at === target.at)) return false;
  return isPattern(definition) || (isField(target) && (own?.name === "" || (own === owner && isField(definition))));
}

export function explainedIn(
  binder: Binder,
  targets: readonly Definition[],
  aliases: AliasSearch,
  name: string,
): (path: string) => Explained {
  const { store } = binder;
  // The search itself lists a definition that is known to set a target.
  const mayUseTarget = (definition: Definition): boolean =>
    targets.some((target) => mayUse(definition, target) && !binder.dispatch.isAssignedTo(definition, target)) ||
    (isPattern(definition) && targets.some((target) => membersHolding(binder)(target).length > 0));
  const fields = targets.filter(isField);
  return (path) => {
    if (!store.holds(path)) return "none";
    if (!aliases.searches(name, path)) {
      const named = targets.filter((each) => each.name === name);
      if (named.length > 0 && named.every((each) => store.isHiddenIn(path, each))) return "code";
      // The model lacks some symbols, such as a shell's variable. And a field is also named with no receiver, as a key is.
      const isOpen = targets.length === 0 || fields.some((field) => store.modules.maySee?.(path, field) !== false);
      return isOpen ? { text: store.textOf(path), offsets: new Set() } : "unrelated";
    }
    const model = store.summaryOf(path);
    if (!model) return "none";
    const namesakes = definitionsNamed(model, name);
    const others = namesakes.filter((each) => targets.includes(each) || !mayUseTarget(each));
    // A destructor is no use of its class. Its name starts after a sigil, as a Ruby symbol's does.
    const defined = [...others, ...definitionsNamed(model, `~${name}`)].map(({ at }) =>
      model.text.startsWith(name, at) ? at : at + 1,
    );
    // In `{ total }`, a variable's name is a key too.
    const keys = new Set(namesakes.filter(isField).map(({ at }) => at));
    const used = usesIn(binder)(model)(name).flatMap(({ at, of }) => (!of && keys.has(at) ? [] : at));
    return { text: model.text, offsets: new Set([...used, ...defined]) };
  };
}

/** The resolver follows the imports of its own files, but not a module that is loaded and handed on, as to React's `lazy`. */
export const isSettledIn =
  ({ store }: Binder, home: string) =>
  (path: string, at: number): boolean => {
    if (!store.holds(path)) return false;
    const text = store.textOf(path);
    const isHandedOn =
      /(?:=>|return)\s*import\([^()]*$/.test(text.slice(Math.max(0, at - 300), at)) &&
      !/^[^()]*\)\s*\.then\((?![^]{0,40}default)/.test(text.slice(at, at + 200));
    return !isHandedOn || !store.imports(path, home);
  };
