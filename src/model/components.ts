// A single-file component is a definition that only its file's name spells. Its summary has it as the default export,
// at the start of the file, and its symbol is added when the path is known.
import type { CodeSymbol } from "../syntax/symbol.js";
import { fileNameOf, withoutExtension } from "../workspace/paths.js";

export const pascalCase = (name: string): string =>
  name.replace(/(?:^|-)(\p{L})/gu, (_, letter: string) => letter.toUpperCase());

/** `price-tag.vue` and `PriceTag/index.vue` are both `PriceTag`. */
export const componentNameOf = (path: string): string =>
  pascalCase(fileNameOf(withoutExtension(path).replace(/\/index$/, "")));

export function componentSymbol(path: string, text: string): CodeSymbol {
  const name = componentNameOf(path);
  return {
    name,
    qualifiedName: name,
    kind: "function",
    line: 1,
    column: 1,
    range: { start: 1, end: text.trimEnd().split("\n").length },
    signature: `<${name}>`,
    exported: true,
    depth: 0,
    local: false,
  };
}
