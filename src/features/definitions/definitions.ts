// A `NameQuery` says what matches a name. The index gives the `CandidateFile`s that hold it, a look at their lines
// drops those that only use it, and the parser confirms each `SymbolMatch`, within a `ParseBudget`.
import { preferring } from "../../collections.js";
import { Trait } from "../../index/file-roles.js";
import type { IndexedFile } from "../../workspace/file-set.js";
import type { SegmentFile } from "../../index/segment.js";
import type { Snapshot } from "../../index/snapshot.js";
import { languageWithId } from "../../languages/catalog.js";
import type { CodeSymbol, FileSymbols, SymbolKind } from "../../syntax/symbol.js";
import { syntaxOf } from "../../languages/symbols.js";
import { firstFew, plural } from "../../text/lines.js";
import { compareText } from "../../text/order.js";
import { componentsMatching } from "./components.js";
import { mayDefine } from "./definition-sites.js";
import { excerptOf, candidateFiles, ownerTest, MatchKind, type CandidateFile } from "./candidates.js";
import { IN_SUBPACKAGE, type NameQuery } from "./name-query.js";
import { ParseBudget } from "./parse-budget.js";
import { skeletonOf } from "../../syntax/skeleton.js";

export interface SymbolMatch {
  readonly file: SegmentFile;
  readonly symbol: CodeSymbol;
  /** How loosely it matches, by `NameQuery.distanceTo`. */
  readonly distance: number;
}

export interface DefinitionRequest {
  readonly name: NameQuery;
  /** How many the caller will show. A search that has found as many may stop early. With 0, it stops at the first. */
  readonly limit: number;
  readonly signal: AbortSignal;
  readonly acceptsFile?: (file: Pick<IndexedFile, "path" | "language">) => boolean;
  readonly acceptsKind?: (kind: SymbolKind) => boolean;
  /** Whether uses will be looked for next, so that one parse should serve both. */
  readonly keepSpans?: boolean;
  /** Whether a trace comes next. Its parses are kept on disk, so that a second trace makes none. */
  readonly isTraced?: boolean;
}

export interface SymbolMatches {
  /** The best match first; then the product's before a test's, and a type or function before a field. */
  readonly found: readonly SymbolMatch[];
  /** A sentence for each reason why some may be missing. */
  readonly gaps: readonly string[];
  /** Those of `gaps` that only say why finding none proves nothing. */
  readonly doubts: readonly string[];
}

const MINOR_KINDS: readonly SymbolKind[] = ["property", "variable", "constructor", "enum-member", "module"];

/** 0 for the product's own code. */
export const remoteness = ({ kind, traits }: SegmentFile): number =>
  Number(kind === "test") * 2 + Number((traits & (Trait.Example | Trait.Foreign)) !== 0);

const obscurity = ({ local, kind, exported, isPrototype }: CodeSymbol): number =>
  Number(local) * 4 + Number(MINOR_KINDS.includes(kind)) * 2 + (isPrototype ? 1.5 : Number(!exported));

const bestFirst = (a: SymbolMatch, b: SymbolMatch): number =>
  a.distance - b.distance ||
  remoteness(a.file) - remoteness(b.file) ||
  obscurity(a.symbol) - obscurity(b.symbol) ||
  (a.file.traits & Trait.Shim) - (b.file.traits & Trait.Shim) ||
  compareText(a.file.path, b.file.path) ||
  a.symbol.line - b.symbol.line;

/** The likeliest first, so that a search which stops early has the best. */
function candidatesFor(files: Snapshot, { name, acceptsFile }: DefinitionRequest): CandidateFile[] {
  const whole = name.isPartial ? candidateFiles(files, { ...name, isPartial: false }) : [];
  const definesWhole = new Set(whole.filter(({ match }) => match === MatchKind.Defined).map(({ file }) => file));
  // A file cannot define `Cart.total` without naming `Cart`.
  const namesOwner = ownerTest(files, name.isPartial ? undefined : name.owner);
  return candidateFiles(files, name)
    .filter(({ file }) => file.language && namesOwner(file) && (acceptsFile?.(file) ?? true))
    .sort(
      (a, b) =>
        Number(definesWhole.has(b.file)) - Number(definesWhole.has(a.file)) ||
        a.match - b.match ||
        remoteness(a.file) - remoteness(b.file),
    );
}

/** Looks at the passages first, and at the whole file only where they leave a doubt. */
function textIfMayDefine(
  files: Snapshot,
  candidate: CandidateFile,
  name: NameQuery,
  budget: ParseBudget,
): string | undefined {
  const language = languageWithId(candidate.file.language);
  const passes = (text: string): boolean => {
    budget.scanned(text);
    const isLikely = candidate.match === MatchKind.Defined;
    return name.spansIn(text).some((span) => isLikely || (language && mayDefine(text, span, language)));
  };
  if (!passes(excerptOf(files, candidate).text)) return undefined;
  const text = files.textOf(candidate.file);
  return passes(text) ? text : undefined;
}

async function symbolsAround(
  files: Snapshot,
  path: string,
  text: string,
  { name, keepSpans = false, isTraced }: DefinitionRequest,
  budget: ParseBudget,
): Promise<FileSymbols> {
  const parse = async (source: string): Promise<FileSymbols> => {
    budget.parsed(source);
    return (await syntaxOf(path, source, keepSpans, isTraced ? files.cache : undefined)).symbols;
  };
  const skeleton = skeletonOf(text, name.spansIn(text));
  const symbols = await parse(skeleton);
  // How the parser recovers from an error depends on all that surrounds it.
  return symbols.status === "syntax-errors" && skeleton !== text ? parse(text) : symbols;
}

/** The index names the files, a look at their lines drops those that only use the name, and the parser confirms. */
export async function findDefinitions(files: Snapshot, request: DefinitionRequest): Promise<SymbolMatches> {
  const { limit, acceptsKind } = request;
  const budget = new ParseBudget(request.signal);
  const found: SymbolMatch[] = [];
  const flawed: { path: string; status: FileSymbols["status"]; isLost: boolean }[] = [];
  const candidates = candidatesFor(files, request);
  let looked = 0;
  for (const candidate of candidates) {
    if (limit === 0 && found.length > 0) break;
    const hasSome = found.length > 0 && candidate.match !== MatchKind.Defined;
    if (!(await budget.allowsMore(found.length >= limit ? "enough" : hasSome ? "some" : "nothing"))) break;
    looked++;
    const { file } = candidate;
    const name = (languageWithId(file.language)?.ignoresCase && request.name.inAnyCase) || request.name;
    const text = textIfMayDefine(files, candidate, name, budget);
    if (text === undefined) continue;
    const { symbols, status } = await symbolsAround(files, file.path, text, { ...request, name }, budget);
    // The line scan saw a definition that the parser lost.
    const isLost = candidate.match === MatchKind.Defined && !symbols.some((each) => name.spansIn(each.name).length > 0);
    if (status !== "parsed") flawed.push({ path: file.path, status, isLost });
    for (const symbol of symbols) {
      const distance = name.distanceTo(symbol, file.path);
      if (distance !== undefined && (acceptsKind?.(symbol.kind) ?? true)) found.push({ file, symbol, distance });
    }
  }
  found.push(...componentsMatching(files, request));
  const named = (some: typeof flawed): string => firstFew(some.map(({ path }) => path));
  const slow = flawed.filter(({ status }) => status === "timed-out");
  const broken = flawed.filter(({ status, isLost }) => status === "syntax-errors" && (isLost || found.length === 0));
  const left = candidates.length - looked;
  const hidden = broken.length > 0 ? [`A syntax error may hide a definition of the name in ${named(broken)}.`] : [];
  const doubts = broken.some(({ isLost }) => isLost) ? [] : hidden;
  const gaps = [
    files.partial,
    left > 0 &&
      `The name is common: ${plural(left, "more file")} with it went unparsed. ${request.name.owner ? "Narrow the search" : "Qualify it, as in Class.method, or narrow the search"}.`,
    slow.length > 0 && `Parsing took too long in ${named(slow)}. Search the text there instead.`,
    ...hidden,
  ];
  const nearest = preferring(found.sort(bestFirst), ({ distance }) => distance !== IN_SUBPACKAGE);
  return { found: nearest, gaps: gaps.filter((gap) => typeof gap === "string"), doubts };
}
