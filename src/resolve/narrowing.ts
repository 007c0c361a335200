// Lets a language rule out uses of a function's name before they are parsed.
import { memoised } from "../memoise.js";
import type { Binder } from "./binder.js";
import type { Definition } from "../model/facts.js";
import { holderOf, named } from "./values.js";

/** By path, the only offsets where `method` may be used. Undefined where any place with its name may use it. */
export async function narrowedUses(
  binder: Binder,
  method: Definition,
): Promise<ReadonlyMap<string, readonly number[]> | undefined> {
  const { store } = binder;
  if (method.kind !== "function") return undefined;
  if (!holderOf(method)) return store.modules.placesOf?.(method);
  return store.modules.usesOf?.({
    method,
    hasSibling: memoised((name) => binder.conformance.hasSibling(method, name)),
    isRelated(path, at) {
      const found = store.factsAt(path, [at], false)?.definitions.find((definition) => definition.at === at);
      if (!found || found === method) return true;
      if (found.kind === "function") return binder.areRelated(named(found), method);
      return method.isAbstract === true || binder.conformance.serves(method, found);
    },
    pause: () => store.pause(),
  });
}
