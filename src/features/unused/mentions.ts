// Whether any match of a name could be a use. Only a comment, a document or another symbol explains one away.
import type { Snapshot } from "../../index/snapshot.js";
import { occurrencesOf } from "../../languages/occurrences.js";
import { definitionsNamed, referencesWithin } from "../../model/indexes.js";
import type { Definition, FileModel } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { stemOf } from "../../resolve/importers.js";
import { readSource } from "../../resolve/scans.js";
import { isNamed } from "../../resolve/values.js";
import { hyphenated } from "../../syntax/names.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import type { LineRange } from "../../text/lines.js";
import { escapeRegExp } from "../../text/regexp.js";
import type { IndexedFile } from "../../workspace/file-set.js";
import { fileNameOf, folderOf } from "../../workspace/paths.js";
import { isProse, unreadFor } from "../accounting/accounting.js";
import { isMarkup, isTwin, mayCallInto, runtimeOf } from "../accounting/runtimes.js";
import { otherNamesOf } from "../accounting/spellings.js";
import { meaningsAt } from "../symbols/namesakes.js";
import { isModule } from "./import-graph.js";
import type { TextSearch } from "./text-search.js";

/** A comment that a compiler or a generator reads. */
const LIVE_COMMENT = /@\w|\bgo:\w|\btype:|cref=|<reference\b/;

/** Whether a namesake is surely no twin for another platform, no prototype, and no variable that imports the original. */
const isApart = ({ scope, kind, value, isAbstract }: Definition, home: FileModel): boolean =>
  (kind !== "variable" || value?.op !== "reference") &&
  (scope.owner?.kind === "function" ||
    (scope.path !== home.path && !(kind === "function" && isAbstract) && !isTwin(scope.path, home.path)));

export class Mentions {
  /** What was never read, and kept something off the list. */
  readonly gaps = new Set<string>();

  constructor(
    private readonly files: Snapshot,
    private readonly search: TextSearch,
  ) {}

  /** `own` are the lines of its own file that would be deleted with it. */
  async mayUse(binder: Binder, home: FileModel, symbol: CodeSymbol, own: LineRange): Promise<boolean> {
    const { name } = symbol;
    const others = this.files
      .filesWithIdentifier(name)
      .flatMap(({ path }) => (this.isOtherCode(path, home.path) ? path : []));
    for (const path of [home.path, ...others])
      if (await this.mayUseIn(path, binder, home, symbol, path === home.path ? own : undefined)) return true;
    const views = otherNamesOf(this.files, { ...symbol, path: home.path });
    if (views.some((view) => this.search.finds(view.name, ({ path }) => path.endsWith(view.from)))) return true;
    const tag = hyphenated(name);
    const asTag = tag.includes("-") ? undefined : new RegExp(String.raw`<${escapeRegExp(tag)}\b`);
    if (tag !== name && this.search.finds(tag, ({ path }) => isMarkup(path), asTag)) return true;
    // Another file may use a name that is only not exported, as in a package. It cannot use a private one.
    const isPrivate =
      /\bprivate\b/.test(symbol.signature) ||
      (!symbol.exported && isModule(home) && runtimeOf(home.path) === "javascript");
    return !isPrivate && this.mayBeUnread(name, home.path);
  }

  private mayBeUnread(name: string, path: string): boolean {
    const gaps = unreadFor(this.files, { name, path }, false);
    for (const gap of gaps) this.gaps.add(gap);
    return gaps.length > 0;
  }

  /** Whether something other than prose spells a file's name as a path, a module, a string or a tag. */
  namesFile(path: string): boolean {
    const stem = stemOf(path);
    const pascal = stem.replace(/(?:^|[-_])(\w)/g, (_, letter: string) => letter.toUpperCase());
    const isSpelt = (name: string): boolean => {
      const word = escapeRegExp(name);
      const pattern = String.raw`[/\\"'<]${word}(?![\w-])|(?<![\w-])${word}\.[a-z]{1,6}\b(?!\()|\.${word}["':.]|-m [\w.]*${word}\b`;
      return this.search.finds(name, (file) => this.isOtherCode(file.path, path), new RegExp(pattern));
    };
    const names = isMarkup(path) ? [stem, pascal, hyphenated(stem)] : [stem];
    return names.some(isSpelt) || this.isConfigured(path) || this.mayBeUnread(stem, path);
  }

  /** Whether a manifest, a setting or a build script has the file as a path or as a module. */
  isConfigured(path: string): boolean {
    const [word, folder] = [stemOf(path), fileNameOf(folderOf(path)) || "src"].map(escapeRegExp);
    const asFile = String.raw`(?<![\w-])${word}(?:\.(?:d\.)?(?:[cm]?[jt]sx?|py|vue)\b|:[a-zA-Z_])`;
    const asModule = String.raw`(?:\b(?:${folder}|dist|build|lib)[/.]|\./|-m )${word}(?![\w/-])`;
    const isSetting = ({ language, path: other }: IndexedFile): boolean =>
      (!language || /\.config\.|(?:^|\/)(?:scripts?\/|setup\.py)/.test(other)) && this.isOtherCode(other, path);
    return this.search.finds(stemOf(path), isSetting, new RegExp(`${asFile}|${asModule}`));
  }

  isDocumented(name: string): boolean {
    const isGuide = ({ path }: IndexedFile): boolean => isProse(path) && !/change|history|news/i.test(path);
    return this.search.finds(name, isGuide);
  }

  private isOtherCode(path: string, home: string): boolean {
    return path !== home && !isProse(path, () => readSource(this.files, path));
  }

  private async mayUseIn(
    path: string,
    binder: Binder,
    home: FileModel,
    symbol: CodeSymbol,
    own?: LineRange,
  ): Promise<boolean> {
    const { name, kind } = symbol;
    const text = binder.store.textOf(path);
    const offsets = this.search.offsetsOf(name, path);
    if (offsets.length === 0) return false;
    const model = binder.store.summaryOf(path);
    const isOwn = (at: number): boolean => {
      const { line } = home.positionOf(at);
      return own !== undefined && own.start <= line && line <= own.end;
    };
    const open = offsets.flatMap((at, index) => (isOwn(at) ? [] : [{ at, index }]));
    if (open.length === 0) return false;
    if (!model && mayCallInto(path, home.path) && !this.files.file(path)?.language) return true;
    const isUse = (at: number): boolean => !!model && referencesWithin(model, { start: at, end: at + 1 }).length > 0;
    // A call on any object may reach a method, and a namesake may override it.
    const isAnother = (at: number): boolean => {
      // A function may assign to a variable of its file, as after PHP's `global`, and seem to have one of its own.
      if (!model || kind === "method" || (kind === "variable" && model === home)) return false;
      const declared = definitionsNamed(model, name).find((each) => each.at === at && each.kind !== "alias");
      if (declared && !isUse(at)) return isApart(declared, home);
      const meanings = meaningsAt(binder, model, name, at);
      return meanings.length > 0 && meanings.every((each) => isNamed(each) && isApart(each.definition, home));
    };
    if (open.some(({ at }) => isUse(at) && !isAnother(at))) return true;
    const left = open.filter(({ at }) => !isUse(at) && !isAnother(at));
    if (left.length === 0) return false;
    const { occurrences } = await occurrencesOf(path, text, name);
    const lineOf = (at: number): string => text.slice(text.lastIndexOf("\n", at) + 1, at);
    return left.some(({ at, index }) => occurrences[index]?.context !== "comment" || LIVE_COMMENT.test(lineOf(at)));
  }
}
