import { posix } from "node:path";
import { groupBy } from "../../../collections.js";
import { NavigatorError } from "../../../errors.js";
import { hyphenated } from "../../../syntax/names.js";
import type { UnresolvedReason } from "../protocol.js";
import { mayBeUse } from "../reasons.js";
import { isIdentifier, isVueFile } from "../sources.js";
import { declarationsOf, doubtAbout, isName, tokensAt } from "./binding.js";
import { ts, type TS } from "./compiler.js";
import type { Config } from "./configs.js";
import type { Engine } from "./engine.js";
import { LoneFiles } from "./lone-files.js";
import type { Project } from "./project.js";
import { isTooLarge, keyOf, matchesOf, type Site } from "./text-matches.js";

export interface FoundReference extends Site {
  readonly inOwner: boolean;
}

export interface SearchOptions {
  readonly crossWorkspace: boolean;
  /** How many text matches to check, in path order. */
  readonly maxCandidates?: number;
  /** Only these files matter, besides those that may pass the symbol on under another name. */
  readonly only?: ReadonlySet<string>;
  /** Called for each program that holds the symbol, while it is loaded, with the symbol's place in it. */
  readonly visit?: (project: Project, seed: Seed) => void;
}

/** An offset in what the compiler reads, which for a component is not its source. */
export interface Seed {
  readonly file: string;
  readonly offset: number;
}

const NOT_NAMES = new Set(["default", "this", "super", "constructor", "exports", "module"]);
/** The text before a name that a module exports as its whole value. */
const DEFAULT_EXPORT =
  /(?:\bexport\s+default\s+(?:\w+[\s*]+){0,2}|\bexport\s*=\s*|\bmodule\.exports\s*=\s*(?:\w+\s+){0,2})$/;

function seedOf(declaration: TS.Declaration): Seed {
  const name = ts.getNameOfDeclaration(declaration);
  const keyword = declaration.getChildren().find((child) => child.kind === ts.SyntaxKind.DefaultKeyword);
  const modifier = ts.canHaveModifiers(declaration) ? ts.getModifiers(declaration)?.at(1) : undefined;
  const anchor = (ts.isExportAssignment(declaration) ? keyword : name) ?? modifier ?? declaration;
  return { file: declaration.getSourceFile().fileName, offset: anchor.getStart() };
}

function isCommonJsExport(declaration: TS.Declaration): boolean {
  const assignment = ts.isShorthandPropertyAssignment(declaration) ? declaration.parent.parent : declaration;
  return ts.isBinaryExpression(assignment) && assignment.left.getText() === "module.exports";
}

/**
 * Finds every use of one symbol. A text search picks the files; the compiler, in each file's own project, says which
 * matches are the symbol. Each new name that it finds the symbol under widens the text search, until none is new.
 */
export class ReferenceSearch {
  readonly references = new Map<string, FoundReference>();
  /** Why a checked match that is no reference is also not known to be anything else. */
  private readonly doubts = new Map<string, UnresolvedReason>();
  readonly names = new Set<string>();
  readonly name: string;
  readonly owner: Project;
  readonly declarations: Site[] = [];
  readonly configsSearched = new Set<Config>();
  /** The files that the text search covers. */
  readonly scope: readonly string[];
  matches: Site[] = [];
  checked: Site[] = [];

  private readonly origin: Seed[];
  private seeds: Seed[] = [];
  private readonly loneFiles: LoneFiles;
  private readonly isPrivate: boolean;
  /** Modules whose importers may call the symbol anything. */
  private readonly defaultExporters = new Set<string>();

  constructor(
    private readonly engine: Engine,
    private readonly file: string,
    offset: number,
    private readonly options: SearchOptions,
  ) {
    this.owner = engine.projectOf(file);
    // A component may be named by a tag or a prop in any spelling, so no text search can pick its files.
    if (!options.crossWorkspace || this.owner.allFiles().some(isVueFile)) this.owner.open(this.owner.allFiles());
    this.scope = [...new Set([...engine.sources, file])].filter(
      (source) => options.crossWorkspace || this.owner.holds(source),
    );

    this.origin = engine
      .document(file)
      .toCompiled(offset)
      .map((at) => ({ file, offset: at }));
    this.name = nameAt(engine, file, offset);
    this.names.add(this.name);
    this.loneFiles = new LoneFiles(engine);
    this.isPrivate = this.loneFiles.isPrivate(file, offset);
    for (let searched = 0; searched < this.breadth;) {
      searched = this.breadth;
      this.searchOnce(offset);
    }
  }

  /** Grows with each new way to name the symbol. */
  private get breadth(): number {
    return this.names.size + this.defaultExporters.size;
  }

  /** Stops as soon as a new name turns up, since the search must then start over with more files. */
  private searchOnce(offset: number): void {
    const { engine, owner, options } = this;
    const { breadth } = this;
    const hasWidened = (): boolean => this.breadth > breadth;
    const everyMatch = [...this.names].flatMap((name) => matchesOf(engine, name, this.scope));
    const matchesByFile = groupBy(everyMatch, ({ file }) => file);
    this.matches = this.scope.flatMap((file) => matchesByFile.get(file)?.sort((a, b) => a.start - b.start) ?? []);
    this.checked = this.matches.slice(0, options.maxCandidates);

    const checkedByFile = groupBy(this.checked, ({ file }) => file);
    const unnamed = new Set(this.filesWithoutTheName());
    const pending = new Set([...checkedByFile.keys(), ...unnamed].filter(this.isWanted));
    const giveUp = (file: string, reason: UnresolvedReason): void => {
      for (const site of checkedByFile.get(file) ?? []) this.doubts.set(keyOf(site), reason);
      pending.delete(file);
    };
    for (const file of pending) {
      if (isTooLarge(engine, file)) giveUp(file, "file-too-large");
    }

    const settleAlone = (files: readonly string[]): void => {
      const sites = new Map(files.map((file) => [file, checkedByFile.get(file) ?? []]));
      for (const [file, outsideCode] of this.loneFiles.settle(sites, this.isPrivate)) {
        for (const [site, reason] of outsideCode) this.doubts.set(keyOf(site), reason);
        pending.delete(file);
      }
    };
    if (this.isPrivate) settleAlone([...pending].filter((file) => file !== this.file));

    owner.open([...pending].filter((file) => owner.owns(file)));
    this.searchOwner(offset);
    if (hasWidened()) return;
    for (const file of pending) {
      if (!owner.holds(file)) continue;
      const isSettled = this.classify(owner, checkedByFile.get(file) ?? []);
      if (isSettled || !options.crossWorkspace || engine.configs.ownerOf(file) === owner.config) pending.delete(file);
    }

    settleAlone([...pending].filter((file) => !unnamed.has(file)));
    for (const [config, files] of groupBy(pending, (file) => engine.configs.ownerOf(file))) {
      if (config.fault) {
        for (const file of files) giveUp(file, "broken-project-config");
        continue;
      }
      const project = engine.project(config).open(files);
      const seeds = [this.origin, this.seeds].find((list) => list.some(({ file }) => project.holds(file)));
      this.searchFrom(project, [...(seeds ?? []), ...this.seeds]);
      if (hasWidened()) return;
      for (const file of files) this.classify(project, checkedByFile.get(file) ?? []);
    }
  }

  private readonly isWanted = (file: string): boolean => {
    const { only } = this.options;
    return (
      !only || only.has(file) || /\bexport\s*(?:type\s*)?\{|\bexport\s+default\b/.test(this.engine.document(file).text)
    );
  };

  private searchOwner(offset: number): void {
    const { engine, owner } = this;
    const tokens = tokensAt(engine, owner, this.file, offset);
    const found = this.searchFrom(owner, this.origin);
    const declared = tokens.flatMap((token) => declarationsOf(owner, token)).filter((node) => !ts.isSourceFile(node));
    if (found.size === 0 && declared.length === 0) {
      const advice = "Check its spelling and its import; if it comes from a package, install that.";
      throw new NavigatorError("SYMBOL_NOT_FOUND", `The compiler knows no symbol "${this.name}" here. ${advice}`);
    }
    // A type and a value may share a name: the search from the position has told which is meant. From a renamed
    // import it stops at the import, so then it goes on from the declarations.
    const all = declared.map(seedOf);
    const meant = all.filter(({ file, offset }) => found.has(`${offset}:${file}`));
    this.seeds = meant.length > 0 ? meant : all;
    if (meant.length === 0 && tokens.some(isName)) this.searchFrom(owner, this.seeds);

    this.declarations.length = 0;
    for (const { file: name, offset } of this.seeds) {
      const file = engine.listedSpelling(name);
      const start = engine.document(file).toSource({ start: offset, length: 0 })?.start;
      if (start !== undefined) this.declarations.push({ file, start, end: start });
      else if (isVueFile(file)) this.defaultExporters.add(file);
    }
  }

  /** Returns the compiled offsets of what it found. */
  private searchFrom(project: Project, seeds: readonly Seed[]): Set<string> {
    this.configsSearched.add(project.config);
    const found = new Set<string>();
    for (const seed of seeds) {
      if (found.has(`${seed.offset}:${seed.file}`) || !project.holds(seed.file)) continue;
      for (const { references } of project.service.findReferences(seed.file, seed.offset) ?? []) {
        for (const { fileName, textSpan } of references) {
          found.add(`${textSpan.start}:${fileName}`);
          this.record(fileName, textSpan, project === this.owner);
        }
      }
      this.options.visit?.(project, seed);
    }
    return found;
  }

  private record(name: string, compiled: TS.TextSpan, inOwner: boolean): void {
    const document = this.engine.document(name);
    const { file } = document;
    const span = document.toSource(compiled);
    if (!span || span.start === span.end) return;
    const site = { file, ...span };
    if (inOwner || !this.references.has(keyOf(site))) this.references.set(keyOf(site), { ...site, inOwner });
    if (!this.engine.lists(file)) return;

    const text = document.text.slice(span.start, span.end);
    if (isIdentifier(text) && !NOT_NAMES.has(text)) this.names.add(text);
    const before = document.text.slice(Math.max(0, span.start - 60), span.start);
    if (text === "default" || DEFAULT_EXPORT.test(before)) this.defaultExporters.add(file);
  }

  /** Files that may use the symbol without spelling any name that it is known by. */
  private filesWithoutTheName(): string[] {
    const { engine, owner } = this;
    const specifiers = [...this.defaultExporters].flatMap((file) => {
      const stem = posix.basename(file).replace(/\..*/, "");
      return [
        stem,
        stem === "index" ? posix.basename(posix.dirname(file)) : [],
        engine.packages.nameOf(file) ?? [],
      ].flat();
    });
    const inTemplates = [...this.names].map(hyphenated);
    return this.scope.filter((file) => {
      if (specifiers.length > 0 && owner.owns(file)) return true;
      const text = engine.disk.readFile(file) ?? "";
      const isImported = (specifier: string): boolean => [`"`, `'`, "."].some((end) => text.includes(specifier + end));
      return specifiers.some(isImported) || (isVueFile(file) && inTemplates.some((name) => text.includes(name)));
    });
  }

  /** Returns whether nothing in code is left in doubt. */
  private classify(project: Project, sites: readonly Site[]): boolean {
    let isSettled = true;
    for (const site of sites) {
      if (!this.isReference(site)) this.followCommonJs(project, site);
      const doubt = this.isReference(site) ? undefined : doubtAbout(this.engine, project, site);
      if (doubt) this.doubts.set(keyOf(site), doubt);
      else this.doubts.delete(keyOf(site));
      if (doubt && mayBeUse(doubt)) isSettled = false;
    }
    return isSettled;
  }

  /** The compiler's search does not pass through `module.exports = { name }`, though its checker does. */
  private followCommonJs(project: Project, site: Site): void {
    const isTheSymbol = (declaration: TS.Declaration): boolean => {
      if (!(declaration.flags & ts.NodeFlags.JavaScriptFile)) return false;
      const { file, offset } = seedOf(declaration);
      if (this.seeds.some((seed) => seed.file === file && seed.offset === offset)) return true;
      return isCommonJsExport(declaration) && this.isReference({ file, start: offset, end: offset });
    };
    for (const token of tokensAt(this.engine, project, site.file, site.start)) {
      if (!isName(token) || !declarationsOf(project, token).some(isTheSymbol)) continue;
      this.record(site.file, { start: token.getStart(), length: token.getWidth() }, project === this.owner);
      const local = ts.isBindingElement(token.parent) ? token.parent.name : token;
      if (local !== token) this.searchFrom(project, [{ file: site.file, offset: local.getStart() }]);
    }
  }

  /** Undefined for a reference, and for a match that is known to be another symbol. */
  doubtOf(site: Site): UnresolvedReason | undefined {
    return this.isReference(site) ? undefined : this.doubts.get(keyOf(site));
  }

  isReference(site: Site): boolean {
    return this.references.has(keyOf(site));
  }
}

/** The word at an offset, or just before it. */
function nameAt(engine: Engine, file: string, offset: number): string {
  const { text } = engine.document(file);
  const head = /#?[\p{ID_Continue}$]*$/u.exec(text.slice(Math.max(0, offset - 500), offset))?.[0] ?? "";
  const name = head + (/^#?[\p{ID_Continue}$]*/u.exec(text.slice(offset, offset + 500))?.[0] ?? "");
  if (name) return name;
  throw new NavigatorError(
    "SYMBOL_NOT_FOUND",
    "There is no name at this position. Point at a character of an identifier.",
  );
}
