import { setImmediate } from "node:timers/promises";
import { groupBy } from "../collections.js";
import type { FileSet, IndexedFile } from "../index/file-set.js";
import { languageIdOf } from "../languages/catalog.js";
import { wordOffsets } from "../languages/scans.js";
import { loadGrammar } from "../languages/grammars.js";
import type { LanguageId } from "../languages/language.js";
import { BoundedCache } from "../syntax/bounded-cache.js";
import type { Grammar } from "../syntax/grammar.js";
import { openTreeReader, type TreeReader } from "../syntax/parser.js";
import { covers, type Span } from "../text/spans.js";
import { plural } from "../text/lines.js";
import { escapeRegExp } from "../text/regexp.js";
import { mayHoldWord } from "../workspace/content.js";
import { MAX_RANKED_FILE_BYTES } from "../workspace/limits.js";
import type { CallRules, ModuleResolver } from "../model/call-rules.js";
import type { Definition, FileFacts, Reference } from "../model/facts.js";
import { moduleResolverOf } from "./imports.js";
import { ParsedFile } from "../model/parsed-file.js";
import { Sources } from "./sources.js";
import { holderOf } from "./values.js";

/** In characters of source. The facts of a whole file take some twenty times as many bytes. */
const CACHED_SOURCE = 6_000_000;
const MAX_SOURCE_PER_TRACE = 24_000_000;
/** A name that more files than this declare as a method tells nothing by itself. */
const MAX_DECLARING_FILES = 24;

const wordPattern = (name: string, prefix = "(?<!\\w)"): RegExp => new RegExp(`${prefix}${escapeRegExp(name)}(?!\\w)`);

const cache = new BoundedCache<IndexedFile, ParsedFile>(CACHED_SOURCE);

/** A file as one trace sees it. */
interface Opened {
  readonly file: IndexedFile;
  readonly parsed: ParsedFile;
  /** What this trace has asked for. An earlier one may have had more parsed. */
  readonly pieces: Set<Span>;
  readonly names: Set<string>;
}

const piecesAt = ({ outline, pieces }: ParsedFile, offsets: readonly number[]): readonly Span[] =>
  outline ? offsets.flatMap((offset) => outline.pieceAt(offset) ?? []) : pieces;

/** The facts of the files that one trace touches, each read when it is first needed. */
export class FactStore {
  readonly modules: ModuleResolver;
  private readonly sources: Sources;
  private readonly opened = new Map<string, Opened | undefined>();
  private readonly declaring = new Map<string, readonly string[]>();
  private readonly unread = new Set<string>();
  private readonly untraced = new Set<string>();
  private sourceRead = 0;

  private constructor(
    readonly files: FileSet,
    readonly rules: CallRules,
    private readonly grammars: ReadonlyMap<LanguageId | undefined, Grammar>,
    private readonly readTree: TreeReader,
    private readonly signal: AbortSignal | undefined,
  ) {
    this.sources = new Sources(files);
    this.modules = moduleResolverOf(files, rules);
  }

  static async open(files: FileSet, rules: CallRules, signal?: AbortSignal): Promise<FactStore> {
    const grammars = await Promise.all(rules.languages.map(async (id) => [id, await loadGrammar(id)] as const));
    return new FactStore(files, rules, new Map(grammars), await openTreeReader(rules.wasms), signal);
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
    this.signal?.throwIfAborted();
  }

  pathsMentioning(name: string): string[] {
    return this.files
      .filesWithIdentifier(name)
      .flatMap(({ path, language }) => (this.grammars.has(language) ? [path] : []));
  }

  /** A fragment, or a file that is too large to be indexed, is never parsed, so one that holds the name is a gap. */
  noteUnparsed(name: string): void {
    const { listing, workspace } = this.files;
    for (const file of listing.files) {
      const { path, size } = file;
      const isOversized = size > MAX_RANKED_FILE_BYTES && this.grammars.has(languageIdOf(path));
      if (!isOversized && !this.rules.fragments?.test(path)) continue;
      if (mayHoldWord(workspace, file, name) && wordPattern(name).test(this.textOf(path)))
        (isOversized ? this.unread : this.untraced).add(path);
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
      paths = this.modules.filesDeclaringMethod?.(name).slice(0, MAX_DECLARING_FILES + 1) ?? this.scanForMethod(name);
      this.declaring.set(name, paths);
    }
    return { paths, isComplete: paths.length <= MAX_DECLARING_FILES };
  }

  definitionsIn(paths: readonly string[], name: string): Definition[] {
    return paths.flatMap((path) => {
      const definitions = this.factsDeclaring(path, name)?.definitions.filter((each) => each.name === name) ?? [];
      const pieces = this.opened.get(path)?.parsed.outline?.declaring(name);
      return definitions.filter(({ at }) => pieces?.some((piece) => covers(piece, at)) ?? true);
    });
  }

  /** All of a file's facts. The other ways to ask may give only a part, which grows as more is asked for. */
  factsOf(path: string): FileFacts | undefined {
    return this.read(path, (parsed) => parsed.pieces);
  }

  /** The symbols may be left out. */
  factsDeclaring(path: string, name: string): FileFacts | undefined {
    const opened = this.opened.get(path);
    if (opened?.names.has(name)) return opened.parsed.facts;
    const facts = this.read(path, ({ outline }) => outline?.declaring(name) ?? [], false);
    this.opened.get(path)?.names.add(name);
    return facts;
  }

  factsAt(path: string, offsets: readonly number[], withSymbols = true): FileFacts | undefined {
    return this.read(path, (parsed) => piecesAt(parsed, offsets), withSymbols);
  }

  factsMentioning(path: string, name: string): FileFacts | undefined {
    return this.read(path, (parsed) => piecesAt(parsed, wordOffsets(parsed.facts.text, name)));
  }

  /** The uses of a name in a file: all, or those at `offsets`, which are in order. */
  usesOf(path: string, name: string, offsets?: readonly number[]): Reference[] {
    const places = offsets ?? (this.rules.outline ? wordOffsets(this.textOf(path), name) : []);
    const wanted = offsets && new Set(offsets);
    const facts = this.factsAt(path, places, false);
    const kept = facts?.references.filter(({ at }) => wanted?.has(at) ?? true) ?? [];
    return [...kept, ...this.readBodies(path, places, true)].filter((each) => each.name === name);
  }

  /** The uses of all names in the pieces of a file that hold `offsets`, and perhaps in others. */
  usesAround(path: string, offsets: readonly number[]): Reference[] {
    return [...(this.factsAt(path, offsets)?.references ?? []), ...this.readBodies(path, offsets, false)];
  }

  private scanForMethod(name: string): string[] {
    const found: string[] = [];
    if (!this.rules.methodPattern) return found;
    const pattern = new RegExp(this.rules.methodPattern(escapeRegExp(name)), "m");
    const isHolder = this.sources.holding(name);
    for (const path of this.pathsMentioning(name)) {
      if (found.length > MAX_DECLARING_FILES) break;
      // The index folds case, so most files of a short name do not hold it at all.
      if (isHolder(path) && pattern.test(this.textOf(path))) found.push(path);
    }
    return found;
  }

  private textOf(path: string): string {
    const file = this.files.file(path);
    const parsed = this.opened.get(path)?.parsed ?? (file && cache.get(file));
    return parsed?.facts.text ?? this.sources.textOf(path);
  }

  private read(
    path: string,
    wanted: (parsed: ParsedFile) => readonly Span[],
    withSymbols = true,
  ): FileFacts | undefined {
    if (!this.opened.has(path)) this.opened.set(path, this.openFile(path));
    const opened = this.opened.get(path);
    if (!opened) return undefined;
    const { file, parsed, pieces } = opened;
    const asked = [...new Set([parsed.pieces[0]!, ...wanted(parsed)])];
    const added = asked.filter((piece) => !pieces.has(piece));
    if ((added.length > 0 && this.sourceRead > MAX_SOURCE_PER_TRACE) || !parsed.read(asked, withSymbols)) {
      this.unread.add(path);
      this.opened.set(path, undefined);
      return undefined;
    }
    if (parsed.wasTooDeep) this.unread.add(path);
    for (const piece of added) {
      pieces.add(piece);
      this.sourceRead += parsed.lengthRead(piece);
    }
    if (added.length > 0) cache.set(file, parsed, parsed.facts.text.length);
    return parsed.facts;
  }

  private readBodies(path: string, offsets: readonly number[], isPruned: boolean): Reference[] {
    const parsed = this.opened.get(path)?.parsed;
    const outline = parsed?.outline;
    if (!outline) return [];
    return [...groupBy(offsets, (offset) => outline.pieceAt(offset))].flatMap(([piece, inside]) => {
      const isAllowed = this.sourceRead <= MAX_SOURCE_PER_TRACE;
      const body =
        piece && isAllowed ? parsed.readBody(piece, isPruned ? inside : undefined, this.modules.isGeneric) : undefined;
      if (!isAllowed || body?.isComplete === false) this.unread.add(path);
      this.sourceRead += body?.length ?? 0;
      return body?.references ?? [];
    });
  }

  private openFile(path: string): Opened | undefined {
    const file = this.files.file(path);
    const grammar = file && this.grammars.get(file.language);
    if (!file || !grammar) return undefined;
    const known = cache.get(file);
    const text = known?.facts.text ?? this.sources.textOf(path);
    if (this.rules.isUntraced?.(path, text)) this.untraced.add(path);
    else if ((text === "" && this.files.workspace.tryReadText(path) === undefined) || "scan" in grammar)
      this.unread.add(path);
    else {
      const outline = () => this.rules.outline && this.sources.scanned(path, this.rules.outline);
      const parsed = known ?? new ParsedFile(path, text, outline(), this.rules, grammar, this.readTree);
      return { file, parsed, pieces: new Set(), names: new Set() };
    }
    return undefined;
  }
}
