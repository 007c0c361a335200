// What still imports or names a file that was deleted or renamed.
import { extname } from "node:path";
import { preferring, present } from "../../collections.js";
import type { FileChange } from "../../git/changes.js";
import type { Snapshot } from "../../index/snapshot.js";
import { REGISTERED, tagsOf } from "../../languages/vue/modules.js";
import { isEntryName, stemOf } from "../../resolve/importers.js";
import { readSource } from "../../resolve/scans.js";
import { positionsIn } from "../../syntax/positions.js";
import type { SymbolKind } from "../../syntax/symbol.js";
import { escapeRegExp } from "../../text/regexp.js";
import { fileNameOf, folderOf, joinPath, withoutExtension } from "../../workspace/paths.js";
import { importsByText, isProse, setWeakAside, type OpenMatch } from "../accounting/accounting.js";
import { isInCommentLine, surroundingsAt } from "../accounting/appearance.js";
import { fileMentions, pathsWithStem } from "../accounting/file-mentions.js";
import { templateUses } from "../accounting/template-uses.js";
import { binderFor } from "../calls/places.js";
import { findDefinitions } from "../definitions/definitions.js";
import { exactName } from "../definitions/name-query.js";
import type { Break } from "./breaks.js";
import type { ChangedSymbol } from "./changed-symbols.js";

/** The path that a change has left, by deleting or renaming its file. */
export const formerPathOf = ({ status, path, from }: FileChange): string | undefined =>
  status === "deleted" ? path : from;

const RELATIVE = /["'](\.\.?\/[^"']*)/;

/** The lines that take a file as a member of its folder: `from shop import cart`, or `mod cart;` in the folder's own module. */
function importsAsMember(files: Snapshot, gone: string): Break[] {
  const unit = isEntryName(gone) ? folderOf(gone) : withoutExtension(gone);
  const [name, folder] = [fileNameOf(unit), folderOf(unit)];
  const word = escapeRegExp(name);
  // The module may have become a folder, or a definition of the folder's own.
  const isReplaced =
    ["", "/mod", "/__init__"].some((entry) => files.file(`${unit}${entry}${extname(gone)}`)) ||
    new RegExp(String.raw`^(?:(?:def|class) ${word}\b|${word} *[:=])`, "m").test(
      readSource(files, joinPath(folder, "__init__.py")),
    );
  return (isReplaced ? [] : files.filesWithIdentifier(name)).flatMap(({ path }) => {
    if (extname(path) !== extname(gone)) return [];
    const isBeside = folderOf(path) === folder;
    const sources = present([
      folder && String.raw`[\w.]*\b${escapeRegExp(fileNameOf(folder))}`,
      isBeside && String.raw`\.`,
    ]);
    const forms = present([
      sources.length > 0 &&
        String.raw`^[ \t]*from (?:${sources.join("|")}) import (?:\([^()]*?|[\w, ]*?)(?<! as )\b${word}\b`,
      ((isBeside && isEntryName(path)) || withoutExtension(path) === folder) &&
        String.raw`(?<!#\[path.*\n[ \t]*)^[ \t]*(?:pub\S* )?mod ${word};`,
    ]);
    if (forms.length === 0) return [];
    const text = readSource(files, path);
    const positionOf = positionsIn(text);
    return Array.from(text.matchAll(new RegExp(forms.join("|"), "gm")), ({ index, 0: { length } }) => ({
      path,
      line: positionOf(index + length - 1).line,
      why: `imports ${gone}, which is gone`,
    }));
  });
}

/** The imports that spell a deleted or renamed file, and lead to no other. */
async function importsOf(files: Snapshot, gone: string, signal: AbortSignal): Promise<Break[]> {
  const stem = withoutExtension(isEntryName(gone) ? `${folderOf(gone)}.index` : gone);
  // A template may have changed only its language, which matters only where the extension is written.
  const isReplaced = pathsWithStem(files, stemOf(gone)).some(
    (path) => withoutExtension(path) === withoutExtension(gone),
  );
  const isLostBy = ({ snippet }: OpenMatch): boolean => !isReplaced || snippet.includes(fileNameOf(gone));
  const breaks = templateUses(files, gone)
    .filter(isLostBy)
    .map(({ path, line }): Break => ({
      path,
      line,
      why: `names the template ${gone}, which is gone`,
    }));
  // A folder's entry may also be imported by its own name, as `./index`.
  const byOwnName = isEntryName(gone) ? importsByText(files, gone, () => false, stemOf(gone)) : [];
  const nearby = byOwnName.filter(({ snippet }) => RELATIVE.test(snippet));
  for (const { path, line, snippet } of [...importsByText(files, gone, () => false), ...nearby]) {
    if (breaks.some((each) => each.path === path && each.line === line)) continue;
    const relative = RELATIVE.exec(snippet)?.[1];
    if (relative && ![gone, stem, `${stem}.js`, `${stem}/index`].includes(joinPath(folderOf(path), relative))) continue;
    const { store } = (await binderFor(files, path, signal)) ?? {};
    const spelling = store?.modules.importsOf(path).filter(({ specifier }) => specifier.includes(fileNameOf(stem)));
    // A file may import a library of the same name on another line.
    const positionOf = positionsIn(store?.textOf(path) ?? "");
    const written = spelling && preferring(spelling, ({ at }) => positionOf(at).line === line);
    const isLost = ({ specifier, files: found }: NonNullable<typeof written>[number]): boolean =>
      // A header beside its includer is not replaced by another platform's.
      joinPath(folderOf(path), specifier) === gone ||
      (found.length === 0 &&
        (store?.modules.resolve(specifier, path) !== "foreign" || store.modules.isDeclared?.(specifier) === false));
    if (relative ? !written?.some((each) => each.files.length > 0) : (written?.some(isLost) ?? true))
      breaks.push({ path, line, why: `imports ${gone}, which is gone` });
  }
  return breaks;
}

/** The tags that named a Vue component with no import, by its folders too, as `<BaseIcon>` does `components/base/Icon.vue`. */
async function lostTags(files: Snapshot, gone: string, signal: AbortSignal): Promise<Break[]> {
  const tags = tagsOf(gone);
  const peer = tags.length > 0 && files.files.find(({ language }) => language === "vue");
  const store = peer ? (await binderFor(files, peer.path, signal))?.store : undefined;
  if (!store) return [];
  return [...new Set(store.modules.importersOf?.(gone))].flatMap((path) => {
    const model = store.summaryOf(path);
    return (model?.definitions ?? []).flatMap(({ name, value, at }) => {
      const source = value?.op === "reference" && value.of?.op === "module" ? value.of.specifier : undefined;
      const isLost = source === REGISTERED + name && tags.includes(name) && store.moduleOf(source, path) === "foreign";
      return isLost ? { path, line: model!.positionOf(at).line, why: `names ${gone}, which is gone` } : [];
    });
  });
}

const isInComment = ({ snippet }: OpenMatch): boolean =>
  isInCommentLine(surroundingsAt(snippet, snippet.length, "")) || snippet.startsWith("##");

/** A stem alone counts only if it is the name of no definition: neither one that is left, nor one that was removed. */
async function mentionsOf(
  files: Snapshot,
  gone: string,
  importers: ReadonlySet<string>,
  symbols: readonly ChangedSymbol[],
  signal: AbortSignal,
) {
  const matters = (match: OpenMatch): boolean =>
    isProse(match.path) ? isProse(gone) && !match.isWeak : !isInComment(match) && !match.path.endsWith("ignore");
  const all = fileMentions(files, gone, importers).filter(matters);
  const stem = stemOf(gone);
  const acceptsKind = (kind: SymbolKind): boolean => kind !== "module";
  const isDefined =
    all.length > 0 &&
    (symbols.some(({ name }) => name === stem) ||
      (await findDefinitions(files, { name: exactName(stem), limit: 1, signal, acceptsKind })).found.length > 0);
  return all.filter(({ snippet }) => !isDefined || snippet.includes(fileNameOf(gone)));
}

/** `aside` names the matches that are usually a coincidence. */
export async function usesOfGoneFile(
  files: Snapshot,
  change: FileChange,
  symbols: readonly ChangedSymbol[],
  signal: AbortSignal,
): Promise<{ breaks: Break[]; aside?: string }> {
  const gone = formerPathOf(change);
  if (gone === undefined || files.file(gone)) return { breaks: [] };
  const imports = [
    ...(await importsOf(files, gone, signal)),
    ...importsAsMember(files, gone),
    ...(await lostTags(files, gone, signal)),
  ];
  const importers = new Set(imports.map(({ path }) => path));
  const mentions = await mentionsOf(files, gone, importers, symbols, signal);
  const sure = new Set(mentions.flatMap(({ path, isWeak }) => (isWeak ? [] : path)));
  const { matches, aside } = setWeakAside(
    mentions.filter(({ path, isWeak }) => !isWeak || !sure.has(path)),
    stemOf(gone),
  );
  const named = matches.map(({ path, line }): Break => ({ path, line, why: `names ${gone}, which is gone` }));
  return { breaks: [...imports, ...named], aside };
}
