// Imports, the other way round: the files that import one, and the names that each takes from it.
import { derived } from "../memoise.js";
import { typePartOf } from "../model/expressions.js";
import { referencesNamed } from "../model/indexes.js";
import type { Definition, Expression, FileModel, FileSummary, Reference } from "../model/model.js";
import { escapeRegExp } from "../text/regexp.js";
import { fileNameOf, folderOf } from "../workspace/paths.js";
import type { Binder } from "./binder.js";
import type { Import, Module } from "./family.js";
import { moduleOfFiles } from "./scans.js";
import type { ModelStore } from "./store.js";
import { containingTypeOf, isNamed, type Value } from "./values.js";

/** It stands for its folder or its package, so an import need not spell its name. */
export const isEntryName = (path: string): boolean => /^(?:index|main|__init__|mod)\.|^lib\.rs$/.test(fileNameOf(path));

export const stemOf = (path: string): string => fileNameOf(path).replace(/(?<=.)\..*/, "");

export const moduleNameOf = (path: string): string => (isEntryName(path) && fileNameOf(folderOf(path))) || stemOf(path);

const isExport = ({ exports }: FileModel, { scope }: Definition): boolean =>
  exports.some((each) => each.scope === scope);

/** The names that a file offers to others, less those that come with a wildcard. */
export const offeredBy = derived((model: FileSummary): readonly string[] => [
  ...new Set([
    ...model.exports.flatMap(({ scope }) => [...(scope.bindings?.keys() ?? [])]),
    ...model.symbols.flatMap(({ isPrototype, kind, name }) => (isPrototype && kind === "function" ? name : [])),
  ]),
]);

function importsAmong(store: ModelStore, target: string, paths: readonly string[]): Map<string, Import[]> {
  const found = paths.map(
    (path) => [path, store.modules.importsOf(path).filter(({ files }) => files.includes(target))] as const,
  );
  return new Map(found.filter(([path, imports]) => path !== target && imports.length > 0));
}

/** The imports that lead to `target`, in the files that hold one of `words`. */
export const importsSpelling = (store: ModelStore, target: string, words: readonly string[]): Map<string, Import[]> =>
  importsAmong(store, target, [...new Set(words.flatMap((word) => store.pathsMentioning(word)))].sort());

/** The imports that lead to `target`, by file. Only the files that spell its name, its folder's or one that it offers are scanned. */
export function importsOfFile(store: ModelStore, target: string): Map<string, Import[]> {
  const model = store.summaryOf(target);
  const folder = fileNameOf(folderOf(target));
  // An import of a package ends in its folder's name, unless that is the root of a module with another.
  const ofPackage = store.rules.hasFixedNames && folder !== "" ? importsSpelling(store, target, [folder]) : undefined;
  if (ofPackage?.size) return ofPackage;
  const all = (): string[] => store.files.files.flatMap(({ path }) => (store.holds(path) ? path : []));
  const needsNoName = (isEntryName(target) && !ofPackage) || folder === "";
  if (needsNoName) return importsAmong(store, target, all());
  return importsSpelling(store, target, [stemOf(target), folder, ...(model ? offeredBy(model) : [])]);
}

export class Importers {
  /** What a file's exported wildcards lead to: files, and modules that list their files only for a name. */
  private readonly wildcardsOf = derived(({ exports }: FileModel) => {
    const sources = exports
      .flatMap(({ scope }) => scope.wildcards ?? [])
      .flatMap((each) => this.binder.evaluator.evaluate(each));
    const filesOf = (value: Value): readonly string[] => (value.is === "module" ? value.module.filesDeclaring("") : []);
    return { files: new Set(sources.flatMap(filesOf)), others: sources.filter((value) => filesOf(value).length === 0) };
  });

  constructor(private readonly binder: Binder) {}

  /** What `importer` takes from `source`: by name, as members of the module, or after a wildcard. `*` is all of it. */
  taken(importer: FileModel, source: FileModel): string[] {
    const offered = new Set(offeredBy(source));
    const isOpen = source.exports.some(({ scope }) => scope.wildcards);
    const names = new Set<string>();
    for (const definition of importer.definitions) {
      const value = definition.value && typePartOf(definition.value);
      if (!value || (definition.kind !== "alias" && !(definition.kind === "variable" && isImport(value)))) continue;
      if (
        value.op === "reference" &&
        this.leadsTo(value.of, source, value.name) &&
        (isOpen || offered.has(value.name))
      ) {
        names.add(value.name);
      } else if (this.leadsTo(value, source)) {
        const member = new RegExp(
          String.raw`(?<![\w.])${escapeRegExp(definition.name)}(?:\??\.|::)([\p{L}_$][\p{L}\p{N}_$]*)`,
          "gu",
        );
        const members = Array.from(codeOf(importer).matchAll(member), ([, name = ""]) => name);
        const used = members.filter((name) => isOpen || offered.has(name));
        const isWritten = importer.text.startsWith(definition.name, definition.at);
        const isWhole = used.length === 0 && isWritten;
        for (const name of isWhole ? ["*"] : used) names.add(name);
      }
    }
    const wildcards = importer.scopes.flatMap((scope) => scope.wildcards ?? []);
    if (names.size > 0 && !wildcards.some((each) => this.leadsTo(each, source))) return [...names];
    const used = [...new Set([...names, ...this.unqualified(importer, source)])];
    return used.length === 0 && this.passesOnAll(importer, source) ? ["*"] : used;
  }

  /** The names that `importer` asks of `source` and does not get. */
  unanswered(importer: FileModel, source: FileModel): { name: string; at: number }[] {
    return importer.definitions.flatMap((alias) => {
      const value = alias.kind === "alias" && alias.value ? typePartOf(alias.value) : undefined;
      const isAsked = value?.op === "reference" && this.leadsTo(value.of, source);
      // A missing default export is taken for the module itself, as CommonJS has it.
      return isAsked && this.binder.evaluator.lookup.follow(alias).every((each) => this.holds(each, source))
        ? { name: value.name, at: alias.at }
        : [];
    });
  }

  /** The names of `source` that a file spells and does not define. */
  unqualified(importer: FileModel, source: FileModel): string[] {
    const own = new Set(importer.definitions.flatMap((each) => (containingTypeOf(each) ? [] : each.name)));
    const words = new Set(codeOf(importer).match(/[\p{L}_$][\p{L}\p{N}_$]*/gu));
    return offeredBy(source).filter((name) => words.has(name) && !own.has(name));
  }

  /** The names that `model` passes on from `source`, each with the name that it has there. */
  passedOn(model: FileModel, source: FileModel, names: ReadonlyMap<string, string>): Map<string, string> {
    const { lookup } = this.binder.evaluator;
    const passed = new Map(this.passesOnAll(model, source) ? names : []);
    const module: Value = { is: "module", module: moduleOfFiles(source.path) };
    const origins = new Map<Definition, string>();
    for (const name of this.taken(model, source)) {
      const original = names.get(name);
      if (original)
        for (const each of lookup.memberOf(module, { name }).filter(isNamed)) origins.set(each.definition, original);
    }
    for (const alias of model.definitions.filter((each) => each.kind === "alias" && isExport(model, each))) {
      for (const value of lookup.follow(alias)) {
        const original = isNamed(value) ? origins.get(value.definition) : this.holds(value, source) ? "*" : undefined;
        if (original) passed.set(alias.name, original);
      }
    }
    return passed;
  }

  /** The names under which `importer` holds the module itself. */
  private holdersOf(importer: FileModel, source: FileModel): Definition[] {
    // Following any other name would parse the module that it comes from.
    const mayBeIt = (value: Expression): boolean =>
      value.op === "module" || (value.op === "reference" && value.name === moduleNameOf(source.path));
    return importer.definitions.filter(
      ({ kind, value }) =>
        (kind === "alias" || kind === "variable") && value && mayBeIt(typePartOf(value)) && this.leadsTo(value, source),
    );
  }

  /** Where `importer` uses the module as a value, and so may reach any member without spelling it. */
  usesAsValue(importer: FileModel, source: FileModel): Reference[] {
    return this.holdersOf(importer, source).flatMap((holder) => usesAlone(importer, holder));
  }

  /** Whether it does, or hands the module on for others to. */
  takesWhole(importer: FileModel, source: FileModel): boolean {
    const isHandedOn = (holder: Definition): boolean =>
      isExport(importer, holder) && this.binder.store.rules.defaultExport !== undefined;
    return this.holdersOf(importer, source).some((each) => usesAlone(importer, each).length > 0 || isHandedOn(each));
  }

  passesOnAll(model: FileModel, source: FileModel): boolean {
    const { files, others } = this.wildcardsOf(model);
    return files.has(source.path) || others.some((value) => this.holds(value, source));
  }

  private leadsTo(expression: Expression | undefined, source: FileModel, name?: string): boolean {
    return this.binder.evaluator.evaluate(expression).some((value) => this.holds(value, source, name));
  }

  private holds(value: Value, source: FileModel, name?: string): boolean {
    const declares = (module: Module, each: string): boolean => module.filesDeclaring(each).includes(source.path);
    const names = name === undefined ? [...offeredBy(source).slice(0, PROBES), ""] : [name];
    return value.is === "module" && names.some((each) => declares(value.module, each));
  }
}

/** The uses of a name that take no member of it. */
const usesAlone = (model: FileModel, { name }: Definition): Reference[] =>
  referencesNamed(model, name).filter(({ at }) => model.text[at + name.length] !== ".");

/** A module is asked for a few of a file's names, to learn whether it holds the file. */
const PROBES = 3;

const isImport = (value: Expression): boolean =>
  value.op === "module" || (value.op === "reference" && value.of !== undefined && isImport(typePartOf(value.of)));

/** The text without its comments and plain strings, near enough to tell which names it uses. */
export const codeOf = ({ text }: Pick<FileModel, "text">): string =>
  text.replace(/\/\*[^]*?\*\/|(?:^|\s)(?:\/\/|# ).*|"(?:[^"\\\n$]|\\.)*"/g, " ");
