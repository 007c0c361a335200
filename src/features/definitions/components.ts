import type { Snapshot } from "../../index/snapshot.js";
import { fileNameOf, withoutExtension } from "../../workspace/paths.js";
import { splitLines } from "../../text/lines.js";
import type { SymbolMatch } from "./definitions.js";

const COMPONENT_FILE = /\.(?:vue|svelte|astro)$/;

/** A single-file component's name is written nowhere in it: the file is the definition. */
export function componentsNamed(files: Snapshot, wanted: string): SymbolMatch[] {
  const name = wanted.trim();
  const spells = (stem: string): boolean =>
    stem === name || stem.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase()) === name;
  return files.files
    .filter(({ path }) => COMPONENT_FILE.test(path) && spells(fileNameOf(withoutExtension(path))))
    .map((file) => ({
      file,
      distance: 0,
      symbol: {
        ...{ name, qualifiedName: name, kind: "module", line: 1, column: 1, signature: `<${name}>` },
        range: { start: 1, end: Math.max(1, splitLines(files.textOf(file)).length) },
        ...{ exported: true, depth: 0, local: false },
      },
    }));
}
