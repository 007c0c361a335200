import type { Snapshot } from "../../index/snapshot.js";
import { definitionsOf } from "../../model/indexes.js";
import { namePartsOf } from "../../syntax/names.js";
import { mayHaveSubtypes } from "../../syntax/symbol.js";
import { findDefinitions, type DefinitionRequest } from "../definitions/definitions.js";
import { exactName } from "../definitions/name-query.js";
import { binderFor, placeOf, type SymbolPlace } from "./places.js";

/** What `Type.member` means where the type has the member from an ancestor, a trait or an embedded type. */
export async function inheritedMembers(
  files: Snapshot,
  wanted: string,
  request: Omit<DefinitionRequest, "name">,
): Promise<SymbolPlace[]> {
  const parts = namePartsOf(wanted);
  const [name, owner] = [parts.pop(), parts.join(".")];
  if (!name || !owner) return [];
  const { found } = await findDefinitions(files, { ...request, name: exactName(owner) });
  const places: SymbolPlace[] = [];
  for (const { file, symbol } of found.filter((each) => mayHaveSubtypes(each.symbol))) {
    const binder = await binderFor(files, file.path, request.signal);
    const model = binder?.store.summaryOf(file.path);
    if (!binder || !model) continue;
    for (const type of definitionsOf(model, [symbol])) {
      const members = binder.dispatch.membersOf(type, name);
      places.push(...members.flatMap((definition) => placeOf(binder.store, definition) ?? []));
    }
  }
  return places;
}
