import { createHash } from "node:crypto";
import { createNavigator } from "../src/index.js";
import { isCompilerSource, isDeclarationFile } from "../src/features/compiler/sources.js";
import { compareText } from "../src/text/order.js";
import { Walker } from "../src/workspace/walker.js";
import { Workspace } from "../src/workspace/workspace.js";
import type { Place } from "./semantic-tsserver.js";

export interface Sample extends Place {
  readonly name: string;
}

const TEST_FILE = /(?:^|\/)(?:tests?|__tests__)\/|\.(?:test|spec)\./;

/** An order that looks random and is the same on every run. */
function shuffled<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const rank = (item: Item): string => createHash("sha256").update(keyOf(item)).digest("hex");
  return items.toSorted((a, b) => compareText(rank(a), rank(b)));
}

/** Declarations from the files below `scope` that are not tests: one a file, then a second from each, and so on. */
export async function sampleSymbols(root: string, count: number, scope = ""): Promise<Sample[]> {
  const paths = (await new Walker(root).walk()).files
    .map(({ path }) => path)
    .filter(
      (path) => path.startsWith(scope) && isCompilerSource(path) && !isDeclarationFile(path) && !TEST_FILE.test(path),
    );
  const navigator = createNavigator({ root });
  const workspace = new Workspace(root);
  const drawn: (Sample & { readonly round: number })[] = [];
  for (const path of shuffled(paths, String)) {
    const { symbols } = (await navigator.documentSymbols({ file: path })).result;
    const named = symbols.filter(({ name }) => /^[\w$]+$/.test(name) && name !== "constructor");
    shuffled(named, ({ name }) => path + name).forEach(({ name, range }, round) => {
      drawn.push({ name, file: workspace.absolute(path), ...range.start, round });
    });
    if (drawn.filter(({ round }) => round === 0).length >= count) break;
  }
  await navigator.close();
  return drawn
    .sort((a, b) => a.round - b.round)
    .slice(0, count)
    .sort((a, b) => compareText(a.file, b.file))
    .map(({ name, file, line, column }) => ({ name, file, line, column }));
}
