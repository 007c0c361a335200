import type { Snapshot } from "../../index/snapshot.js";
import { COMPONENT_LANGUAGES } from "../../languages/catalog.js";
import { componentNameOf, componentSymbol } from "../../model/components.js";
import type { DefinitionRequest, SymbolMatch } from "./definitions.js";

/** A single-file component's name is written nowhere in it, so the index cannot find it. */
export function componentsMatching(
  files: Snapshot,
  { name, acceptsFile, acceptsKind }: DefinitionRequest,
): SymbolMatch[] {
  if (acceptsKind?.("function") === false) return [];
  return files.files.flatMap((file) => {
    if (!COMPONENT_LANGUAGES.has(file.language) || acceptsFile?.(file) === false) return [];
    const own = componentNameOf(file.path);
    const distance = name.distanceTo({ name: own, qualifiedName: own }, file.path);
    return distance === undefined ? [] : [{ file, distance, symbol: componentSymbol(file.path, files.textOf(file)) }];
  });
}
