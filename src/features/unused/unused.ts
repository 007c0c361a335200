// A false "unused" gets working code deleted, so everything here errs towards "used". A `Survey` holds what is known of the
// whole repository. From it, `EntryPoints` tells the files that run though nothing imports them, and `Reachable` the
// definitions that are used from outside. `isCandidate` rules out those that a language or framework may call by itself. What
// is left is unused only if `Mentions` explains every match of its name as a comment or as another symbol.
import { present } from "../../collections.js";
import { isPeripheral, Trait } from "../../index/file-roles.js";
import type { SegmentFile } from "../../index/segment.js";
import type { Snapshot } from "../../index/snapshot.js";
import type { FileModel } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import type { CodeSymbol, SymbolKind } from "../../syntax/symbol.js";
import { plural, type LineRange } from "../../text/lines.js";
import { isInScope } from "../../workspace/paths.js";
import { runtimeOf } from "../accounting/runtimes.js";
import { binderFor } from "../calls/places.js";
import { isInLanguages } from "../language-filter.js";
import { listEndpoints } from "../routes/list.js";
import { hasAnnotations, isCandidate } from "./candidates.js";
import { ComputedNames } from "./computed-names.js";
import { EntryPoints, type Survey } from "./entry-points.js";
import { ImportGraph, isModule } from "./import-graph.js";
import { Mentions } from "./mentions.js";
import { Packages } from "./packages.js";
import { Reachable } from "./reachable.js";
import { TextSearch } from "./text-search.js";

export interface UnusedRequest {
  readonly path?: string;
  readonly language?: string;
}

export interface UnusedDefinition {
  readonly path: string;
  readonly line: number;
  readonly symbol: string;
  readonly kind: SymbolKind;
  readonly range: LineRange;
}

export interface UnusedFile {
  readonly path: string;
  /** What it defines. These are not listed again. */
  readonly symbols: readonly string[];
}

/** A trace opens a bounded amount of source, so a large repository is judged by one after another. */
const SOURCE_PER_BINDER = 8_000_000;
const MAX_GAPS = 3;

const contains = (outer: CodeSymbol, inner: CodeSymbol): boolean =>
  outer.depth < inner.depth && outer.range.start <= inner.line && inner.line <= outer.range.end;

/** `symbols` are in source order. */
function outermostOf(symbols: readonly CodeSymbol[]): CodeSymbol[] {
  let last: CodeSymbol | undefined;
  return symbols.filter((symbol) => !(last && contains(last, symbol)) && (last = symbol));
}

/** An extension method is used without its class's name. */
const isExtension = ({ signature }: CodeSymbol): boolean => /\(this /.test(signature);

class UnusedSearch {
  readonly files: UnusedFile[] = [];
  readonly definitions: UnusedDefinition[] = [];

  private readonly entryPoints: EntryPoints;
  private readonly reachable: Reachable;

  constructor(private readonly survey: Survey) {
    this.entryPoints = new EntryPoints(survey);
    this.reachable = new Reachable(survey, this.entryPoints);
  }

  async judge(binder: Binder, model: FileModel): Promise<void> {
    const { path } = model;
    const symbols = model.symbols.filter(({ local, kind }) => !local && kind !== "module");
    if (await this.isUnusedFile(binder, model, symbols)) {
      return void this.files.push({ path, symbols: [...new Set(outermostOf(symbols).map(({ name }) => name))] });
    }
    const extensions = symbols.filter(isExtension);
    let listed: CodeSymbol | undefined;
    for (const symbol of symbols) {
      if ((listed && contains(listed, symbol)) || !isCandidate(binder, model, symbol)) continue;
      if (this.reachable.includes(binder, model, symbol)) continue;
      if (await this.survey.mentions.mayUse(binder, model, symbol, symbol.range)) continue;
      if (extensions.some((each) => contains(symbol, each))) continue;
      const { line, qualifiedName, kind, range } = (listed = symbol);
      this.definitions.push({ path, line, symbol: qualifiedName, kind, range });
    }
  }

  private async isUnusedFile(binder: Binder, model: FileModel, symbols: readonly CodeSymbol[]): Promise<boolean> {
    const { path } = model;
    const { hasFixedNames } = binder.store.rules;
    // In Go an import is of the whole package, and says nothing of one file.
    const isImported = !hasFixedNames && this.survey.graph.isImported(path);
    if (
      symbols.length === 0 ||
      model.errors.length > 0 ||
      isImported ||
      this.entryPoints.includes(model) ||
      this.survey.mentions.namesFile(path)
    )
      return false;
    const isImportedOnly = isModule(model);
    for (const symbol of [...outermostOf(symbols), ...symbols.filter(isExtension)]) {
      if (isImportedOnly && !symbol.exported) continue;
      // Python's frameworks find a class by its base, in a module that they load themselves.
      const isJudgedAlone = isImportedOnly && !(symbol.kind === "class" && runtimeOf(path) === "python");
      if (!isJudgedAlone && !isCandidate(binder, model, symbol)) return false;
      if (this.reachable.includes(binder, model, symbol)) return false;
      if (await this.survey.mentions.mayUse(binder, model, symbol, { start: 1, end: Infinity })) return false;
    }
    return !isImportedOnly || !hasAnnotations(model);
  }
}

/** A script with no extension is run by a tool, which may read any of its names. */
const isOwnSource = ({ path, kind, traits, language }: SegmentFile): boolean =>
  kind === "source" &&
  language !== undefined &&
  runtimeOf(path) !== undefined &&
  !(traits & (Trait.Foreign | Trait.Example)) &&
  !isPeripheral(path);

async function surveyOf(files: Snapshot, signal: AbortSignal): Promise<Survey> {
  const graph = await ImportGraph.of(files, signal);
  const { endpoints } = await listEndpoints(files, { signal });
  const routed = new Set(
    endpoints.flatMap(({ file, handler }) => [file, handler.file ?? "", `${handler.file}:${handler.line}`]),
  );
  const search = new TextSearch(files);
  const [mentions, computed] = [new Mentions(files, search), new ComputedNames(files)];
  return { files, search, graph, mentions, computed, routed, packages: new Packages(files, routed) };
}

export async function findUnused(files: Snapshot, request: UnusedRequest, signal: AbortSignal) {
  const scope = files.workspace.resolve(request.path ?? "").path;
  const languages = request.language === undefined ? undefined : [request.language];
  // Until every file is indexed, any name may have a use that is not known.
  const wanted = files.partial
    ? []
    : files.files.filter(
        (file) => isOwnSource(file) && isInScope(file.path, scope) && isInLanguages(file.path, languages),
      );
  const survey = await surveyOf(files, signal);
  const search = new UnusedSearch(survey);
  const binders = new Map<string | undefined, Binder | undefined>();
  const skipped: string[] = [];
  for (const { path, language } of wanted) {
    if ((binders.get(language)?.store.sourceRead ?? Infinity) > SOURCE_PER_BINDER)
      binders.set(language, await binderFor(files, path, signal));
    const binder = binders.get(language);
    await binder?.store.pause();
    const model = binder?.store.summaryOf(path);
    if (binder && model) await search.judge(binder, model);
    else skipped.push(language ?? "");
  }
  const notes = [
    files.partial,
    ...[...survey.mentions.gaps].slice(0, MAX_GAPS).map((gap) => `${gap} What it may use is not listed.`),
    skipped.length > 0 &&
      `Not judged: ${plural(skipped.length, "file")} of ${[...new Set(skipped)].join(", ")} that could not be traced.`,
  ];
  return {
    files: search.files,
    definitions: search.definitions,
    counts: {
      files: search.files.length,
      definitions: search.definitions.length,
      filesJudged: wanted.length - skipped.length,
    },
    notes: present(notes),
  };
}
