// The files that most others depend on, estimated from a bounded sample.
import { groupBy } from "../../collections.js";
import { fileKindOf, isPeripheral } from "../../index/file-roles.js";
import { languageIdOf, loadFamily } from "../../languages/catalog.js";
import { symbolsOf } from "../../languages/symbols.js";
import { memoised } from "../../memoise.js";
import { moduleResolverOf } from "../../resolve/imports.js";
import { filesOf } from "../../resolve/scans.js";
import { qualifierOf } from "../../syntax/names.js";
import { compareText } from "../../text/order.js";
import type { ListedFile, Listing } from "../../workspace/listing.js";
import { fileNameOf, folderOf, isInScope, withoutExtension } from "../../workspace/paths.js";
import type { Workspace } from "../../workspace/workspace.js";
import { sampledFiles } from "./sampled-files.js";

const SAMPLE_SIZE = 1_500;
const MAX_FILE_BYTES = 400_000;
const MAIN_SYMBOLS = 4;
const DEPENDENTS_CONSULTED = 40;

/** A file that opens with a package or namespace, or imports whole modules, uses its neighbours' types unannounced. */
const SHARES_A_NAMESPACE = /^(?:package|namespace) [\w.\\]+|^import [A-Z]\w+$/m;
const TYPE_DEFINITION =
  /^(?:[a-z]+ ){0,4}(?:class|struct|interface|enum|protocol|record|object|type) ([A-Z]\w{2,})|^ {4}public (?:[a-z]+ ){0,3}(?:class|struct|interface) ([A-Z]\w{2,})/gm;
const TYPE_USE = /(?:\b([a-z]\w{0,30})\.)?\b(?<!\\|\b[A-Z]\w{0,40}\.)([A-Z]\w{2,})/g;

export interface KeyFile {
  readonly path: string;
  /** How many of the files read depend on it. */
  readonly usedBy: number;
  readonly symbols: readonly string[];
}

function evenSample<Item>(items: readonly Item[]): Item[] {
  const step = Math.max(1, items.length / SAMPLE_SIZE);
  return items.filter((_, at) => Math.floor(at / step) !== Math.floor((at - 1) / step));
}

const isNamedAfter = ({ path, name }: { path: string; name?: string }): boolean =>
  fileNameOf(withoutExtension(path)) === name;

const isNamedIn = (text: string, path: string): boolean =>
  /^[A-Z]/.test(fileNameOf(path)) && text.includes(fileNameOf(withoutExtension(path)));

/** Finds the files whose types a file names, where the name can mean only one. */
function typeUseFinder(texts: ReadonlyMap<string, string>): (path: string, text: string) => string[] {
  const sharing = new Set([...texts].filter(([, text]) => SHARES_A_NAMESPACE.test(text)).map(([path]) => path));
  const definitions = [...sharing].flatMap((path) =>
    [...(texts.get(path) ?? "").matchAll(TYPE_DEFINITION)].map((match) => ({ path, name: match[1] ?? match[2] })),
  );
  const byName = groupBy(definitions, ({ name }) => name);
  const packageOf = memoised((path) => /^package ([\w.]+)/m.exec(texts.get(path) ?? "")?.[1] ?? "");
  return (path, text) => {
    if (!sharing.has(path)) return [];
    return [...text.matchAll(TYPE_USE)].flatMap(([, qualifier, name = ""]) => {
      const inReach = byName.get(name)?.filter((definition) => {
        const folder = folderOf(definition.path);
        if (qualifier) return qualifier === fileNameOf(folder);
        // A type of another package is in reach only where that package is named.
        return folder === folderOf(path) || (isNamedAfter(definition) && text.includes(packageOf(definition.path)));
      });
      const likely = inReach?.some(isNamedAfter) ? inReach.filter(isNamedAfter) : inReach;
      return likely?.length === 1 ? likely.map((definition) => definition.path) : [];
    });
  };
}

/** The file's public names that its dependents mention most. */
async function mainSymbols(workspace: Workspace, path: string, dependents: readonly string[]): Promise<string[]> {
  const { symbols } = await symbolsOf(path, workspace.tryReadText(path) ?? "");
  const visible = symbols.filter(({ exported, local, kind }) => exported && !local && kind !== "module");
  const modules = new Set(symbols.filter(({ kind }) => kind === "module").map(({ qualifiedName }) => qualifiedName));
  const outermost = visible.filter(
    (symbol) => symbol.name === symbol.qualifiedName || modules.has(qualifierOf(symbol)),
  );
  // Type variables and include guards tell a reader nothing.
  const names = new Set(outermost.map(({ name }) => name).filter((name) => !/^[A-Z](?:_|$)|^_|_H_*$/.test(name)));
  const vocabularies = dependents.slice(0, DEPENDENTS_CONSULTED).map((text) => new Set(text.match(/\w+/g)));
  return [...names]
    .map((name) => ({ name, uses: vocabularies.filter((words) => words.has(name)).length }))
    .sort((a, b) => b.uses - a.uses)
    .slice(0, MAIN_SYMBOLS)
    .map(({ name }) => name);
}

export async function findKeyFiles(
  workspace: Workspace,
  listing: Listing,
  files: readonly ListedFile[],
  scope: string,
  count: number,
) {
  const code = files
    .filter(({ path, size }) => isInScope(path, scope) && size <= MAX_FILE_BYTES && languageIdOf(path))
    .map(({ path }) => path);
  const own = code.filter((path) => fileKindOf(path) === "source" && !isPeripheral(path.slice(scope.length)));
  const sources = own.length > 0 ? own : code;
  const sample = evenSample(sources);
  const { view, texts } = sampledFiles(workspace, listing, sample);
  const typesUsedBy = typeUseFinder(texts);
  const isSource = new Set(sources);
  const edges: { target: string; text: string }[] = [];
  for (const [path, text] of texts) {
    const rules = await loadFamily(languageIdOf(path));
    const imports = rules ? moduleResolverOf(view, rules, false).importsOf(path) : [];
    // An import of a whole package does not tell which of its files is used. The names in the text do.
    const isWhole = SHARES_A_NAMESPACE.test(text);
    const used = filesOf(imports).filter((target) => !isWhole || isNamedIn(text, target));
    for (const target of new Set([...used, ...typesUsedBy(path, text)]))
      if (target !== path && isSource.has(target)) edges.push({ target, text });
  }
  const ranked = [...groupBy(edges, (edge) => edge.target)].sort(
    ([a, x], [b, y]) => y.length - x.length || compareText(a, b),
  );
  const keyFiles: KeyFile[] = [];
  for (const [path, uses] of ranked.slice(0, count)) {
    const dependents = uses.map(({ text }) => text);
    keyFiles.push({ path, usedBy: uses.length, symbols: await mainSymbols(workspace, path, dependents) });
  }
  const note =
    sample.length < sources.length && `usedBy counts a sample of ${sample.length} of ${sources.length} source files.`;
  return { keyFiles, note };
}
