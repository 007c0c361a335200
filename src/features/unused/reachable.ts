// The definitions that are reached from outside the code that we can see: by a tool, a framework, a package's users or a
// computed name.
import { derived, memoised } from "../../memoise.js";
import type { FileModel } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { Importers, stemOf } from "../../resolve/importers.js";
import { isNamed } from "../../resolve/values.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { escapeRegExp } from "../../text/regexp.js";
import { folderOf } from "../../workspace/paths.js";
import { isProse } from "../accounting/accounting.js";
import { isMarkup, runtimeOf } from "../accounting/runtimes.js";
import { ownerOf } from "../definitions/name-query.js";
import { isScript, type EntryPoints, type Survey } from "./entry-points.js";
import { isImportedByFile, isModule } from "./import-graph.js";

/** A shell script that builds a command's name, or takes it from its arguments. */
const BUILDS_COMMAND = /(?:^|[;&|(`]|\b(?:then|do|else|eval|if|exec))[ \t]*[\w"':-]*\$/m;

/** A Python module that looks its own names up. */
const READS_OWN_NAMES = /\b(?:globals|locals|vars)\(\)|\bmodules\[__name__\]/;

const isPrivate = ({ name, signature }: CodeSymbol): boolean => /^[#_]/.test(name) || /\bprivate\b/.test(signature);

export class Reachable {
  private readonly importersFor = derived((binder: Binder) => new Importers(binder));
  private readonly offered = new Map<string, boolean>();

  constructor(
    private readonly survey: Survey,
    private readonly entryPoints: EntryPoints,
  ) {}

  includes(binder: Binder, model: FileModel, symbol: CodeSymbol): boolean {
    const { routed, computed, graph } = this.survey;
    const { path } = model;
    const { name, line, kind, exported, signature, depth } = symbol;
    const [runtime, owner = ""] = [runtimeOf(path), ownerOf(symbol.qualifiedName)];
    if (routed.has(`${path}:${line}`) || computed.mayName(name)) return true;
    if (runtime === "bash") {
      // What it sources from outside may call back, as an init system's library does.
      const sourcesUnknown = binder.store.modules.importsOf(path).some(({ files }) => files.length === 0);
      return sourcesUnknown || BUILDS_COMMAND.test(model.text) || !(isScript(model) || graph.isImported(path));
    }
    if (runtime === "python" && depth === 0 && READS_OWN_NAMES.test(model.text)) return true;
    if (
      kind === "method" &&
      !isPrivate(symbol) &&
      (isImportedByFile(path) || runtime === "php") &&
      computed.mayCallMemberOf(owner)
    )
      return true;
    if (runtime === "ruby" && this.entryPoints.isLoaded(path)) return true;
    if (runtime === "native" && /\.h\w*$/.test(path) && !/\bprivate\b/.test(signature)) return true;
    if (kind === "method" && isImportedByFile(path) && !isPrivate(symbol) && this.isHandedOn(owner)) return true;
    const isGlobal = depth === 0 && runtime === "javascript" && !isModule(model);
    // The host of a plain script, such as an extension's or a spreadsheet's, reads its globals by name.
    if (isGlobal && !isMarkup(path) && binder.store.modules.importsOf(path).length === 0) return true;
    return (exported || isGlobal || /\bprotected\b/.test(signature)) && this.isPublic(binder, model, symbol);
  }

  /** Whether code outside the repository may use a name that its file exports. */
  private isPublic(binder: Binder, model: FileModel, { name, kind, signature }: CodeSymbol): boolean {
    const { packages, computed, mentions } = this.survey;
    const { path, text } = model;
    const [runtime, isLibrary] = [runtimeOf(path), packages.isLibrary(path)];
    if (runtime === "go")
      return /^package main\b/m.test(text)
        ? !this.hasMain(folderOf(path)) || /^\/\/go:build .*\bmage\b/m.test(text)
        : !/(?:^|\/)internal\//.test(path);
    if (runtime === "rust") return isLibrary && !signature.startsWith("pub(");
    if (!isImportedByFile(path)) return isLibrary || runtime === "native" || computed.mayLoad(path);
    // A library may hand out an object of any class.
    if (kind === "method") return isLibrary || this.entryPoints.isLoaded(path);
    if (isLibrary && runtime === "python" && mentions.isDocumented(name)) return true;
    return this.isOffered(binder, model) || this.isImportedAsDefault(binder, model, name);
  }

  /** A Go package `main` with no such function is a plugin, whose names are looked up. */
  private readonly hasMain = memoised((folder) =>
    this.survey.search.finds("main", ({ path }) => folderOf(path) === folder, /^func main\(/m),
  );

  /** Whether a method's class is named in a setting, or an object of it is passed or returned, so that a library may call it. */
  private isHandedOn(owner: string): boolean {
    const word = escapeRegExp(owner);
    const use = new RegExp(String.raw`[.:"']${word}["']|(?:\breturn|=>|[(,[]|\w:|\w=)\s*(?:new )?${word}\(`);
    return this.survey.search.finds(owner, ({ path, kind }) => kind !== "test" && !isProse(path), use);
  }

  /** A default export is imported under any name. */
  private isImportedAsDefault({ store, evaluator }: Binder, { path, exports }: FileModel, name: string): boolean {
    const aliases = exports.flatMap(({ scope }) => scope.bindings?.get(store.rules.defaultExport ?? "") ?? []);
    const isDefault = aliases.some((alias) =>
      evaluator.lookup.follow(alias).some((each) => isNamed(each) && each.definition.name === name),
    );
    return isDefault && (this.survey.graph.isImported(path) || this.survey.mentions.namesFile(path));
  }

  /** Whether all of a module's names are public, or are taken by an import that does not spell them. */
  private isOffered(binder: Binder, model: FileModel): boolean {
    const { path } = model;
    const known = this.offered.get(path);
    if (known !== undefined) return known;
    // Barrels that export each other count as public, which errs the safe way.
    this.offered.set(path, true);
    const importers = this.importersFor(binder);
    const isTakenBy = (importer: FileModel | undefined): boolean =>
      !importer ||
      importers.takesWhole(importer, model) ||
      (importers.passesOnAll(importer, model) && this.isOffered(binder, importer));
    const isOffered =
      this.entryPoints.isLoaded(path) ||
      this.entryPoints.isReadByTool(model) ||
      this.isNamedInString(stemOf(path)) ||
      this.survey.graph.importersOf(path).some((other) => isTakenBy(binder.store.summaryOf(other)));
    this.offered.set(path, isOffered);
    return isOffered;
  }

  /** A module that is named in a string, as a worker or a plugin is, may be asked for any of its names. */
  private isNamedInString(stem: string): boolean {
    const quoted = String.raw`["'][\w./@-]*[./]${escapeRegExp(stem)}(?:\.\w+)?["']`;
    const named = new RegExp(String.raw`(?<!\b(?:from|import|require\(|mock\() ?)${quoted}`);
    return this.survey.search.finds(stem, ({ kind }) => kind === "source", named);
  }
}
