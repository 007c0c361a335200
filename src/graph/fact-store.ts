import { setImmediate } from "node:timers/promises";
import type { FileSet, IndexedFile } from "../index/file-set.js";
import { languageIdOf } from "../languages/catalog.js";
import { escapeRegExp } from "../languages/scans.js";
import { loadGrammar } from "../languages/grammars.js";
import type { LanguageId } from "../languages/language.js";
import { BoundedCache } from "../syntax/bounded-cache.js";
import type { Grammar } from "../syntax/grammar.js";
import { openTreeReader, type TreeReader } from "../syntax/parser.js";
import { positionsIn } from "../syntax/positions.js";
import { readTreeSymbols } from "../syntax/tree-symbols.js";
import { plural } from "../text/lines.js";
import { MAX_RANKED_FILE_BYTES } from "../workspace/limits.js";
import type { CallRules, ModuleResolver } from "./call-rules.js";
import { FactBuilder } from "./fact-builder.js";
import type { Definition, FileFacts } from "./facts.js";
import { moduleResolverOf } from "./imports.js";
import { holderOf } from "./values.js";

/** In characters of parsed source. Facts take some twenty times as many bytes. */
const CACHED_SOURCE = 6_000_000;
const MAX_SOURCE_PER_TRACE = 24_000_000;
/** A name that more files than this declare as a method tells nothing by itself. */
const MAX_DECLARING_FILES = 24;

interface Entry {
  readonly facts: FileFacts;
  readonly isWhole: boolean;
  /** The name that the text was skimmed for. */
  readonly focus: string | undefined;
  readonly weight: number;
}

/** What a character that was skimmed away still costs, beside one that was parsed. */
const SKIMMED_WEIGHT = 1 / 20;

const wordPattern = (name: string, prefix = "(?<!\\w)"): RegExp => new RegExp(`${prefix}${escapeRegExp(name)}(?!\\w)`);

const weightOf = (source: string): number => source.replace(/ {8,}/g, "").length + source.length * SKIMMED_WEIGHT;

const cache = new BoundedCache<IndexedFile, Entry>(CACHED_SOURCE);

export interface StoreOptions {
  readonly signal?: AbortSignal;
  /** The only name whose uses will be asked for, which lets a language skip code. */
  readonly focus?: string;
}

/** The facts of the files that one trace touches, each read when it is first needed. */
export class FactStore {
  readonly modules: ModuleResolver;
  private readonly opened = new Map<string, FileFacts | undefined>();
  private readonly declaring = new Map<string, readonly string[]>();
  private readonly unread = new Set<string>();
  private readonly untraced = new Set<string>();
  private sourceRead = 0;

  private constructor(
    readonly files: FileSet,
    readonly rules: CallRules,
    private readonly grammars: ReadonlyMap<LanguageId | undefined, Grammar>,
    private readonly readTree: TreeReader,
    private readonly options: StoreOptions,
  ) {
    this.modules = moduleResolverOf(files, rules);
  }

  static async open(files: FileSet, rules: CallRules, options: StoreOptions): Promise<FactStore> {
    const grammars = await Promise.all(rules.languages.map(async (id) => [id, await loadGrammar(id)] as const));
    return new FactStore(files, rules, new Map(grammars), await openTreeReader(rules.wasms), options);
  }

  /** A sentence for each reason why the trace may have missed something. */
  get gaps(): string[] {
    const [first] = this.unread;
    const unread = `${plural(this.unread.size, "file")}, such as ${first}, could not be read in full within the limits of one trace. Search them for the name.`;
    const [other] = this.untraced;
    const untraced = `${plural(this.untraced.size, "file")} in a language that is not traced, such as ${other}, may hold more calls. Search there for the name.`;
    return [this.files.partial, first && unread, other && untraced].filter((gap) => gap !== undefined);
  }

  /** Lets a cancellation through between two stretches of parsing. */
  async pause(): Promise<void> {
    await setImmediate();
    this.options.signal?.throwIfAborted();
  }

  pathsMentioning(name: string): string[] {
    return this.files
      .filesWithIdentifier(name)
      .flatMap(({ path, language }) => (this.grammars.has(language) ? [path] : []));
  }

  /** A fragment, or a file that is too large to be indexed, is never parsed, so one that holds the name is a gap. */
  noteUnparsed(name: string): void {
    for (const { path, size } of this.files.listing.files) {
      const isOversized = size > MAX_RANKED_FILE_BYTES && this.grammars.has(languageIdOf(path));
      if (isOversized && wordPattern(name).test(this.textOf(path))) this.unread.add(path);
      if (this.rules.fragments?.test(path) && wordPattern(name).test(this.textOf(path))) this.untraced.add(path);
    }
  }

  /** The index folds case and knows no scopes, so each of its files is looked at before it is parsed. */
  mayUse(path: string, name: string, definition: Definition): boolean {
    if (this.modules.maySee?.(path, definition) === false) return false;
    return wordPattern(name, holderOf(definition) && this.rules.methodPrefix).test(this.textOf(path));
  }

  /** The files that seem to declare a method of this name. The list stops once it is too long to be of use. */
  pathsDeclaring(name: string): { readonly paths: readonly string[]; readonly isComplete: boolean } {
    let paths = this.declaring.get(name);
    if (!paths) {
      const pattern = new RegExp(this.rules.methodPattern(escapeRegExp(name)), "m");
      const found: string[] = [];
      for (const path of this.pathsMentioning(name)) {
        if (found.length > MAX_DECLARING_FILES) break;
        if (pattern.test(this.textOf(path))) found.push(path);
      }
      this.declaring.set(name, (paths = found));
    }
    return { paths, isComplete: paths.length <= MAX_DECLARING_FILES };
  }

  definitionsIn(paths: readonly string[], name: string): Definition[] {
    return paths.flatMap((path) => this.factsOf(path)?.definitions.filter((each) => each.name === name) ?? []);
  }

  factsOf(path: string): FileFacts | undefined {
    if (!this.opened.has(path)) this.opened.set(path, this.load(path));
    return this.opened.get(path);
  }

  private textOf(path: string): string {
    const file = this.files.file(path);
    return (file && cache.get(file)?.facts.text) ?? this.files.workspace.tryReadText(path) ?? "";
  }

  private load(path: string): FileFacts | undefined {
    const file = this.files.file(path);
    if (!file || !this.grammars.has(file.language)) return undefined;
    if (this.rules.isUntraced?.(path, this.textOf(path))) {
      this.untraced.add(path);
      return undefined;
    }
    const entry = this.sourceRead > MAX_SOURCE_PER_TRACE ? undefined : (this.cached(file) ?? this.parse(file));
    if (!entry?.isWhole) this.unread.add(path);
    this.sourceRead += entry?.weight ?? 0;
    return entry?.facts;
  }

  private cached(file: IndexedFile): Entry | undefined {
    const entry = cache.get(file);
    const { focus } = this.options;
    if (entry?.focus === undefined || entry.focus === focus) return entry;
    return focus !== undefined && !wordPattern(focus).test(entry.facts.text) ? entry : undefined;
  }

  private parse(file: IndexedFile): Entry | undefined {
    const { path, language } = file;
    const text = this.files.workspace.tryReadText(path);
    const grammar = this.grammars.get(language);
    if (text === undefined || !grammar || "scan" in grammar) return undefined;
    const read = (source: string, focus?: string) =>
      this.readTree(grammar.input(path, source), (root): Entry => {
        const builder = new FactBuilder(path, this.rules);
        this.rules.readFile(root, builder);
        const { exports, references, definitions, attachments, wasTooDeep } = builder;
        const symbols = readTreeSymbols(root, text, grammar);
        const facts = {
          path,
          text,
          exports,
          references,
          definitions,
          attachments,
          symbols,
          positionOf: positionsIn(text),
        };
        return { facts, isWhole: !wasTooDeep, focus, weight: weightOf(source) };
      });
    const { focus } = this.options;
    const skimmed =
      focus !== undefined && this.rules.skim ? read(this.rules.skim(text, wordPattern(focus)), focus) : undefined;
    // Skimming goes by layout, which a file need not keep to.
    const entry = skimmed?.status === "parsed" ? skimmed.value : read(text).value;
    if (entry) cache.set(file, entry, entry.weight);
    return entry;
  }
}
