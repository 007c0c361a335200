// What a type inherits, and whether its own method still fits that.
import type { Definition } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { instanceOfType } from "../../resolve/hierarchy.js";
import { signatureOf } from "../../resolve/overloads.js";
import { containingTypeOf, isPrivate } from "../../resolve/values.js";
import { wholeWordOffsets } from "../../syntax/positions.js";
import { wholeSignatureOf } from "../../syntax/symbol.js";
import { hasOtherMembers } from "../calls/lookalikes.js";
import { placeOf } from "../calls/places.js";

/** A member's signature and the names of its annotations. */
export const marksOf = ({ store }: Binder, member: Definition): string =>
  [placeOf(store, member)?.symbol.signature, ...(member.annotations ?? []).map(({ name }) => name)].join(" ");

export const saysOverride = (binder: Binder, member: Definition): boolean =>
  /\boverride\b/i.test(marksOf(binder, member));

export const ownMembersOf = (binder: Binder, type: Definition, name: string): Definition[] =>
  binder.dispatch.membersOf(type, name).filter((each) => {
    const part = containingTypeOf(each);
    return part !== undefined && (part === type || binder.evaluator.hierarchy.typesOf(part).includes(type));
  });

/** The members of this name that a type's ancestors declare. */
export const inheritedBy = (binder: Binder, type: Definition, name: string): Definition[] =>
  binder.evaluator.hierarchy
    .ancestorsOf(instanceOfType(type))
    .flatMap((base) => (base.is === "instance" && base.type !== type ? ownMembersOf(binder, base.type, name) : []));

/** The parameters of a method as they are written, with what stands in brackets left out. */
function parametersIn(signature: string, name: string): string[] {
  const list = signature.slice(signature.indexOf("(", wholeWordOffsets(signature, name)[0]) + 1);
  const [flat = ""] = list.replace(/\([^()]*\)|<[^<>]*>|\s/g, "").split(")");
  return flat.split(",").filter(Boolean);
}

const parametersOf = ({ store }: Binder, method: Definition): string[] => {
  const symbol = placeOf(store, method)?.symbol;
  return symbol ? parametersIn(wholeSignatureOf(symbol), method.name) : [];
};

/** A method's labels and types, less the words that matter only to its body. */
const shapeOf = (method: Definition): string =>
  `${method.parameters?.map(({ label }) => label).join()} ${signatureOf(method).replace(/\b(?:final|const)\b/g, "")}`;

/** The interfaces' methods that a method no longer matches, where no type names the interfaces that it implements. */
function unmatchedRequirements(binder: Binder, type: Definition, method: Definition, former: readonly string[]) {
  const { store, conformance } = binder;
  return store
    .definitionsIn(store.modules.filesRequiring?.(method.name) ?? [], method.name)
    .filter((required) => required.isAbstract && parametersOf(binder, required).length === former.length)
    .filter((required) => !conformance.mayMatch(method, required) && hasOtherMembers(binder, type, required));
}

/** The methods of a type's bases that its own `method` no longer fits. */
export function unfittedBases(
  binder: Binder,
  type: Definition,
  method: Definition,
  formerSignature: string,
): Definition[] {
  const former = parametersIn(formerSignature, method.name);
  const { checksArity, hasStructuralInterfaces } = binder.store.rules;
  if (hasStructuralInterfaces) return method.isAbstract ? [] : unmatchedRequirements(binder, type, method, former);
  // Where no compiler compares the two, an override may have differed all along.
  if (!checksArity && parametersOf(binder, method).length <= former.length) return [];
  const isMethod = (each: Definition): boolean => each.kind === "function" && !each.isStatic && !isPrivate(each);
  const own = ownMembersOf(binder, type, method.name).filter(isMethod);
  const fits = (mine: Definition, base: Definition): boolean => {
    const [parameters = [], given = []] = [mine.parameters, base.parameters];
    if (!checksArity)
      return (
        given.some(({ count }) => count === "rest") ||
        parameters.filter(({ count }) => count === "one").length <= given.length
      );
    // A type parameter may be filled in, so types are compared only where the two were written alike.
    const wasAlike = parametersOf(binder, base).join() === former.join();
    return wasAlike ? shapeOf(mine) === shapeOf(base) : parameters.length === given.length;
  };
  const bases = inheritedBy(binder, type, method.name).filter(isMethod);
  if (own.length === 0 || bases.some((base) => own.some((each) => fits(each, base)))) return [];
  // Where there are overloads, a namesake need not be meant as an override.
  return bases
    .filter((base) => !checksArity || base.isAbstract || own.some((each) => saysOverride(binder, each)))
    .slice(0, 1);
}
