import { setImmediate } from "node:timers/promises";
import { groupBy } from "../collections.js";
import { memoised, once } from "../memoise.js";
import { definitionsNamed } from "../model/indexes.js";
import type { Definition, FileModel, Scope } from "../model/model.js";
import { modelOf, textInMemory } from "../model/summaries.js";
import { startParser } from "../syntax/instance.js";
import { plural } from "../text/lines.js";
import { escapeRegExp } from "../text/regexp.js";
import type { FileSet } from "../workspace/file-set.js";
import type { Family, Module, ModuleResolver } from "./family.js";
import { moduleResolverOf } from "./imports.js";
import { mayDeclareMethod } from "./heads.js";
import { signatureOf } from "./overloads.js";
import { moduleOfFiles, readSource } from "./scans.js";
import { containingTypeOf, isHiddenFrom } from "./values.js";

/** In bytes. */
const MAX_SOURCE_PER_TRACE = 24_000_000;
/** A name that more files than this declare as a method tells nothing by itself. */
const MAX_DECLARING_FILES = 24;

const wordPattern = (name: string, prefix = "(?<!\\w)"): RegExp => new RegExp(`${prefix}${escapeRegExp(name)}(?!\\w)`);

/** The models of the files that one trace touches, each read when it is first needed. */
export class ModelStore {
  readonly modules: ModuleResolver;
  private readonly opened = new Map<string, FileModel | undefined>();
  private readonly unread = new Set<string>();
  /** The bytes of source that this trace has opened. */
  sourceRead = 0;

  private constructor(
    readonly files: FileSet,
    readonly rules: Family,
    private readonly signal: AbortSignal | undefined,
    /** The one name whose uses are all in the models. With none, every name's are. */
    readonly focus: string | undefined,
  ) {
    this.modules = moduleResolverOf(files, rules);
  }

  /** A request that follows the uses of one name, or with the empty name of none, spares most of the parsing by saying so. */
  static async open(files: FileSet, rules: Family, signal?: AbortSignal, focus?: string): Promise<ModelStore> {
    await startParser();
    return new ModelStore(files, rules, signal, rules.hasWrittenTypes ? focus : undefined);
  }

  /** A sentence for each reason why the trace may have missed something. */
  get gaps(): string[] {
    const [first] = this.unread;
    const unread = `${plural(this.unread.size, "file")}, such as ${first}, could not be read in full within the limits of one trace. Search them for the name.`;
    return [this.files.partial, first && unread].filter((gap) => gap !== undefined);
  }

  /** Lets a cancellation through between two stretches of parsing. */
  async pause(): Promise<void> {
    await setImmediate();
    this.signal?.throwIfAborted();
  }

  /** Whether the file is in one of this store's languages. */
  holds(path: string): boolean {
    return this.rules.frontEnds.has(this.files.file(path)?.language);
  }

  imports(importer: string, target: string): boolean {
    return this.modules.importsOf(importer).some(({ files }) => files.includes(target));
  }

  pathsMentioning(name: string): string[] {
    return this.files
      .filesWithIdentifier(name)
      .flatMap(({ path, language }) => (this.rules.frontEnds.has(language) ? [path] : []));
  }

  /**
   * Whether a compiler keeps this file's code from naming a member, and its text shows no attempt to, as it would where the
   * member was public a moment ago. A class with prototypes has its bodies in other files.
   */
  isHiddenIn(path: string, member: Definition): boolean {
    const { hasWrittenTypes, hasPrototypes } = this.rules;
    if (!hasWrittenTypes || hasPrototypes || !isHiddenFrom(member, path)) return false;
    const [text, owner] = [this.textOf(path), containingTypeOf(member)?.name];
    return !!owner && !text.includes(owner) && !wordPattern(member.name, String.raw`(?<!this|self)[.:]`).test(text);
  }

  /** The index folds case and knows no scopes, so each of its files is looked at before it is parsed. */
  mayUse(path: string, name: string, definition: Definition, contracts?: readonly string[]): boolean {
    if (this.isHiddenIn(path, definition) || this.modules.maySee?.(path, definition, contracts) === false) return false;
    const isMethod = definition.kind === "function" && containingTypeOf(definition) !== undefined;
    return wordPattern(name, isMethod ? this.rules.methodPrefix : undefined).test(this.textOf(path));
  }

  /** The files that seem to declare a method of this name. */
  readonly allPathsDeclaring = memoised(
    (name): readonly string[] => this.modules.filesDeclaringMethod?.(name) ?? this.scanForMethod(name),
  );

  /** As many of those as it pays to parse for a guess. The ones that the trace has opened already come first. */
  readonly pathsDeclaring = memoised((name) => {
    const all = this.allPathsDeclaring(name);
    const isComplete = all.length <= MAX_DECLARING_FILES;
    const opened = isComplete ? [] : all.filter((path) => this.opened.has(path));
    return { paths: [...new Set([...opened, ...all])].slice(0, MAX_DECLARING_FILES), isComplete };
  });

  definitionsIn(paths: readonly string[], name: string): Definition[] {
    return paths.flatMap((path) => {
      const model = this.summaryOf(path);
      return model ? definitionsNamed(model, name) : [];
    });
  }

  /** Those that no twin with the same signature stands for, as seen from `scope`. */
  builtWith(
    definitions: readonly Definition[],
    scope: Scope | undefined,
    twinsShare: "name" | "place",
  ): readonly Definition[] {
    const { withoutTwins } = this.modules;
    if (!scope || !withoutTwins || definitions.length < 2) return definitions;
    const pathsOf = (some: readonly Definition[]): string[] => [...new Set(some.map((each) => each.scope.path))];
    const all = pathsOf(definitions);
    if (withoutTwins(all, scope.path, twinsShare).length === all.length) return definitions;
    const alike = groupBy(definitions, signatureOf);
    const seen = memoised((signature) => withoutTwins(pathsOf(alike.get(signature)!), scope.path, twinsShare));
    return definitions.filter((each) => seen(signatureOf(each)).includes(each.scope.path));
  }

  /** With no specifier, the file itself. */
  moduleOf(specifier: string | undefined, from: string): Module | "foreign" | undefined {
    return specifier === undefined ? moduleOfFiles(from) : this.modulesFrom(from)(specifier);
  }

  private readonly modulesFrom = memoised((from) => memoised((specifier) => this.modules.resolve(specifier, from)));

  /** Undefined for a file outside this store's languages, and for one that `gaps` tells of. */
  summaryOf(path: string): FileModel | undefined {
    if (!this.opened.has(path)) this.opened.set(path, this.openFile(path));
    return this.opened.get(path);
  }

  private scanForMethod(name: string): string[] {
    return this.pathsMentioning(name).filter((path) => mayDeclareMethod(this.textOf(path), name));
  }

  /** The whole text, of which a model's may be a part. */
  readonly textOf = memoised((path) => {
    const file = this.files.file(path);
    return (file && textInMemory(file)) ?? readSource(this.files, path);
  });

  /** The text that the offsets of a file's model count in. With a focus, it lacks the bodies that were skipped. */
  modelTextOf(path: string): string {
    return this.summaryOf(path)?.text ?? "";
  }

  private readonly pathsInFocus = once(() => new Set(this.focus ? this.pathsMentioning(this.focus) : []));

  private openFile(path: string): FileModel | undefined {
    const file = this.files.file(path);
    const frontEnd = this.rules.frontEnds.get(file?.language);
    if (!file || !frontEnd) return undefined;
    if (this.sourceRead > MAX_SOURCE_PER_TRACE) return void this.unread.add(path);
    this.sourceRead += file.size;
    const focus = this.focus && !this.pathsInFocus().has(path) ? "" : this.focus;
    const model = modelOf(this.files, file, frontEnd, () => this.textOf(path), focus);
    const isGone = model?.text === "" && this.files.workspace.tryReadText(path) === undefined;
    if (!model || model.wasTooDeep || isGone) this.unread.add(path);
    return model;
  }
}
