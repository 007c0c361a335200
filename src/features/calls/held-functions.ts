// A function that is no method may be called as one: on an object that holds it, or on its module once that is used as a value.
import { derived } from "../../memoise.js";
import { componentNameOf } from "../../model/components.js";
import type { Definition, Reference } from "../../model/model.js";
import { isUnknown, meantBy, type Binder, type Binding } from "../../resolve/binder.js";
import { Importers, importsOfFile, isEntryName, offeredBy, stemOf } from "../../resolve/importers.js";
import { containingTypeOf, isField, isNamed, isOptionalMember, named } from "../../resolve/values.js";
import { isCoinedName } from "../../syntax/names.js";
import { wholeWordOffsets } from "../../syntax/positions.js";
import { describerOf, type OpenMatch } from "../accounting/accounting.js";
import { surroundingsAt } from "../accounting/appearance.js";
import type { OpenUse } from "./doubts.js";
import { hasOtherMembers } from "./lookalikes.js";

/** As in `spyOn(module, "name")`, the member is named after all. So it is where the module is taken apart. */
const NAMES_MEMBER = /^(?:(?:, |\[)["']\w+["']|\s*[?!]?\.)/;

const COMPONENT = /\.(?:vue|svelte|[jt]sx)$/;

const TAKES_NAMES = /(?:\bfrom [\w.]*|\} from ["'][^"'\n]*|\} = require\(["'][^"'\n]*)$/;

/** False where the module's name only says where other names come from, as in `from cart import total`. */
const mayTakeWhole = (text: string, module: string): boolean =>
  isEntryName(module) ||
  wholeWordOffsets(text, stemOf(module)).some((at) => !TAKES_NAMES.test(text.slice(Math.max(0, at - 200), at)));

function findUsesOfModule(binder: Binder, definition: Definition): OpenMatch[] {
  const { store } = binder;
  const source = store.summaryOf(definition.scope.path);
  if (!source || store.rules.hasWrittenTypes || containingTypeOf(definition)) return [];
  if (!offeredBy(source).includes(definition.name)) return [];
  const importers = new Importers(binder);
  return [...importsOfFile(store, source.path).keys()].flatMap((path) => {
    const model = mayTakeWhole(store.textOf(path), source.path) ? store.summaryOf(path) : undefined;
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

/** The places where the module that offers a definition is a value, as in `handlers[name]()`. */
export const usesOfModule = derived((binder: Binder) =>
  derived((definition: Definition) => findUsesOfModule(binder, definition)),
);

/** The members that hold a function under its own name, as `{ total }` does. */
export const membersHolding = derived(({ store, evaluator }: Binder) =>
  derived((target: Definition): Definition[] => {
    if (!store.rules.acceptsLookalikes || target.kind !== "function" || containingTypeOf(target)) return [];
    const holdsIt = (member: Definition): boolean =>
      evaluator.read(named(member)).some((each) => isNamed(each) && each.definition === target);
    // A local function can be named only in its own file.
    const paths = target.scope.parent ? [target.scope.path] : store.pathsMentioning(target.name);
    return store.definitionsIn(paths, target.name).filter((each) => isField(each) && holdsIt(each));
  }),
);

/** Whether the function's module offers all else that the interface of `required` asks for. */
function hasModuleFitting({ store, conformance }: Binder, { scope }: Definition, required: Definition): boolean {
  const [model, contract] = [store.summaryOf(scope.path), containingTypeOf(required)];
  const isOffered = (member: Definition): boolean =>
    isOptionalMember(member) || (!!model && offeredBy(model).includes(member.name));
  return !!contract && conformance.requiredBy(contract).every(isOffered);
}

/** A framework hands a component's instance to the file that shows it, through a `ref` or `bind:this`. */
function mayBeOnInstance(binder: Binder, { of, scope, relation }: Reference, target: Definition): boolean {
  const { store, evaluator } = binder;
  const { path } = target.scope;
  if (!COMPONENT.test(path) || relation !== "calls") return false;
  if (evaluator.evaluate(of).some((each) => each.is !== "foreign" || (each.global && !each.isObject))) return false;
  const isExposed = path.endsWith(".svelte")
    ? offeredBy(store.summaryOf(path)!).includes(target.name)
    : membersHolding(binder)(target).length > 0;
  return isExposed && (store.textOf(scope.path).includes(componentNameOf(path)) || store.imports(scope.path, path));
}

/** A member of an unknown object, or of an interface, may be the function that some object holds under that name. */
export function doubtOfHeld(binder: Binder, use: Reference, binding: Binding, target: Definition): OpenUse | undefined {
  const { of, name } = use;
  if (!of || name !== target.name || target.kind !== "function") return undefined;
  if (binding.by !== "types" && mayBeOnInstance(binder, use, target)) return { reason: "unknown-receiver" };
  // What a library makes of a component, as `memo` does, keeps the parts that it is given.
  const isOnAny =
    isUnknown(binding) || (use.relation === "renders" && binding.by === "nothing" && binder.isOpaque(use));
  const required = meantBy(binding).filter((each) => containingTypeOf(each)?.isAbstract);
  const fits = (holder: Definition): boolean =>
    required.some((each) => hasOtherMembers(binder, containingTypeOf(holder)!, each));
  if (!isOnAny && required.length === 0) return undefined;
  const reason = "unknown-receiver";
  if (membersHolding(binder)(target).some((holder) => isOnAny || fits(holder)))
    return { reason, isWeak: isOnAny && !isCoinedName(name) && use.relation !== "renders" };
  const mayBeModule = isOnAny || required.some((each) => hasModuleFitting(binder, target, each));
  return mayBeModule && usesOfModule(binder)(target).length > 0 ? { reason, isWeak: true } : undefined;
}
